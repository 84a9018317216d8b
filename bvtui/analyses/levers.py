"""What moves each term: every lever pulled, by refitting."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, paragraphs
from bvtui.analyses.sweeps import measure, sweep
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import Lever
from bvtui.core.measures.terms import LABELS, Terms, change_in, unsettled_means
from bvtui.core.stacks import Values
from bvtui.core.text import only_if, signed
from bvtui.experiment import Experiment

_MATTERS = 0.01  # of the total
_MANY_POINTS = 500  # with fewer, a whole path costs little more than one capacity, and other levers can share it


@dataclass(frozen=True)
class Move:
    """A lever with the experiments at its two ends."""

    name: str
    detail: str  # "{}" stands for the capacity chosen
    before: Experiment
    after: Experiment
    choices: Values  # the capacities to end at the best of
    along_points: bool = False

    @property
    def is_of_capacity(self) -> bool:
        """Whether nothing else changes."""
        return self.before == self.after

    def settled_on(self, capacity: float) -> "Move":
        detail = self.detail.replace("{}", self.after.family.capacity.name(capacity))
        return replace(self, detail=detail, after=self.after.replacing(capacity=capacity), choices=(capacity,))


def _changed(experiment: Experiment, changes: Mapping[str, Any]) -> Experiment:
    return experiment.with_family(**changes) if "family" in changes else experiment.change(**changes)


def _with_params(experiment: Experiment, params: Mapping[str, Any] | None) -> Experiment:
    if not params:
        return experiment
    return experiment.replacing(params=tuple((dict(experiment.settings.params or ()) | dict(params)).items()))


def _moves(experiment: Experiment, levers: Iterable[Lever]) -> Iterator[Move]:
    # Fixing the points keeps another family from choosing a sample of a table's rows for itself.
    points = experiment.points if experiment.situation.is_table else experiment.settings.points
    here = experiment.replacing(capacity=experiment.capacity, points=points)
    for lever in levers:
        with suppress(BadInput):  # it would go past a limit
            before = _changed(here, lever.start or {})
            after = _changed(_with_params(before, lever.params), lever.changes)
            choices = after.capacities if lever.among is None else lever.among or (after.capacity,)
            yield Move(lever.name, lever.detail, before, after, choices, lever.along_points)


def _capacity_levers(experiment: Experiment) -> Iterator[Lever]:
    """To more capacity and to less. From a value such as 'scale', it is not known which way the others lie."""
    axis = experiment.family.capacity
    own, elsewhere = axis.size(experiment.capacity), f"another {axis.label}"
    ways: dict[str, list[float]] = {axis.more: [], axis.less: [], elsewhere: []}
    for value in experiment.capacities:
        size = axis.size(value)
        if own is not None and size is not None and size != own:
            ways[axis.more if (size > own) != axis.backwards else axis.less].append(value)
        elif None in (own, size) and value != experiment.capacity:
            ways[elsewhere].append(value)
    return (Lever(way, "{}", {}, among=tuple(values)) for way, values in ways.items() if values)


def moves_at_hand(experiment: Experiment) -> list[Move]:
    """The levers that this very experiment has."""
    own = experiment.family.levers(experiment.capacity, experiment.situation)
    return list(_moves(experiment, [*_capacity_levers(experiment), *experiment.source.levers(experiment.points), *own]))


@dataclass(frozen=True)
class Effect:
    move: Move
    before: Terms
    after: Terms

    def change(self, term: str) -> float:
        return change_in(term, self.before, self.after)

    def matters_to(self, term: str) -> bool:
        return abs(self.change(term)) > _MATTERS * min(self.before.total, self.after.total)

    def lowers(self, term: str) -> bool:
        return self.matters_to(term) and self.after.of(term) < self.before.of(term) and term not in self.after.unsettled

    def unsettled(self, term: str) -> bool:
        return term in self.before.unsettled + self.after.unsettled


def pull(lab: Lab, move: Move) -> Job[Effect | None]:
    """Measure a lever over many training sets; None if the points cannot support either end."""
    try:
        if move.along_points:
            sizes = (move.before.points, move.after.points)
            rows = (yield from measure(move.after.replacing(over="points", values=sizes))).rows
            return Effect(move, *rows) if len(rows) == 2 else None
        before = yield from stage(_terms_at(lab, move.before, (move.before.capacity,)), 0, 2)
        after = yield from stage(_terms_at(lab, move.after, move.choices), 1, 2)
    except BadInput:
        if move.before.estimator:  # its failures are worth telling
            raise
        return None
    best = min(after, key=lambda row: row.total)
    return Effect(move.settled_on(best.value), before[0], best)


def _terms_at(lab: Lab, experiment: Experiment, capacities: Values) -> Job[list[Terms]]:
    is_costly = experiment.family.costly_path or (experiment.source.world and experiment.points > _MANY_POINTS)
    if is_costly and len(capacities) == 1:
        experiment = experiment.replacing(values=capacities)
    swept = yield from lab.ask(sweep, experiment)
    if not (rows := [row for row in swept.rows if row.value in capacities]):
        raise BadInput(swept.left_out[capacities[0]])
    return rows


@dataclass(frozen=True, repr=False)
class Levers(Report):
    experiment: Experiment
    effects: tuple[Effect, ...]
    notes: tuple[str, ...]

    @property
    def terms(self) -> tuple[str, ...]:
        return (*self.effects[0].before.parts, "total")

    def _content(self) -> dict[str, Any]:
        rows = [
            {"lever": effect.move.name, "detail": effect.move.detail}
            | {term: effect.change(term) for term in self.terms}
            | {"unsettled": [term for term in self.terms if effect.unsettled(term)]}
            for effect in self.effects
        ]
        return {"settings": self.experiment.reproduction(), "rows": rows, "notes": [*self.read, *self.notes]}

    def _lines(self) -> list[Passage]:
        table = [["lever", "", *(LABELS.get(term, term) for term in self.terms)]]
        for effect in self.effects:
            changes = (signed(effect.change(term), effect.unsettled(term)) for term in self.terms)
            table.append([effect.move.name, effect.move.detail, *changes])
        shaky = any(effect.unsettled(term) for effect in self.effects for term in self.terms)
        heading = f"The change in each term, from {self.experiment.model_label} unless a row says where it is from"
        notes = paragraphs([*self.notes, *only_if(shaky, unsettled_means(self.experiment.source.sweep_loss))])
        return [*paragraphs(self.read), heading, "", *columns(table, left=(0, 1)), "", *notes]


@question(along_capacity)
def levers(lab: Lab, experiment: Experiment) -> Job[Levers]:
    moves = moves_at_hand(experiment)
    others = experiment.source.demonstrations(experiment.family, experiment.points, {move.name for move in moves})
    moves += _moves(experiment, others)
    effects, notes = [], []
    for i, move in enumerate(moves):
        try:
            if effect := (yield from stage(pull(lab, move), i, len(moves))):
                effects.append(effect)
        except BadInput as error:
            notes.append(setbacks.untried(move.name, error))
    if not effects:
        raise BadInput(f"no lever can be measured from here. {notes[0] if notes else 'There are too few points.'}")
    if experiment.estimator:
        with suppress(BadInput):
            notes += (yield from lab.ask(sweep, experiment)).remarks
    return Levers(experiment, tuple(effects), tuple(notes))
