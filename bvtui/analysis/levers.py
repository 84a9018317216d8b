"""What moves each term. A lever is a change of settings; pulling it means refitting."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bvtui.analysis import setbacks
from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.report import Report, columns, paragraphs
from bvtui.analysis.sweeps import along_capacity, capacity_key, figures
from bvtui.analysis.validation import DEEP, DEEP_ROWS, with_family
from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.errors import BadInput
from bvtui.core.families import TREE_FAMILIES
from bvtui.core.jobs import Job, stage
from bvtui.core.settings import Settings
from bvtui.core.stacks import Path
from bvtui.core.terms import LABELS, UNSETTLED_MEANS, Terms, change_in
from bvtui.core.text import exact, signed

MORE_DATA = "more data"


@dataclass(frozen=True)
class Lever:
    name: str
    before: Settings
    after: Settings
    detail: str  # "{}" stands for the capacity chosen
    among: Path = ()  # capacities to choose the best of; empty keeps the one in `after`

    def choices(self) -> Path:
        return self.among or (plan(self.after).capacity,)

    def settled_on(self, capacity: float) -> "Lever":
        detail = self.detail.replace("{}", plan(self.after).family.capacity.name(capacity))
        return replace(self, after=replace(self.after, capacity=capacity), detail=detail, among=())


def with_more_data(settings: Settings) -> Settings | None:
    """Twice the points, if the table or the limits allow."""
    try:
        return plan(settings.change(points=2 * plan(settings).points)).settings
    except BadInput:
        return None


def _other_capacities(planned: Plan) -> dict[str, Path]:
    """Those on offer, by the way that each leads. From a value such as 'scale', that is not known."""
    axis, own = planned.family.capacity, planned.family.capacity.size(planned.capacity)
    ways: dict[str, list[float]] = {axis.more: [], axis.less: [], f"another {axis.label}": []}
    for value in planned.capacities:
        size = axis.size(value)
        if own is not None and size is not None and size != own:
            ways[axis.more if (size > own) != axis.backwards else axis.less].append(value)
        elif None in (own, size) and value != planned.capacity:
            ways[f"another {axis.label}"].append(value)
    return {way: tuple(values) for way, values in ways.items() if values}


def levers_at_hand(settings: Settings) -> Iterator[Lever]:
    """The levers that this very experiment has."""
    planned = plan(settings)
    capacity, family = planned.capacity, settings.family_name
    # Fixing the rows keeps another family from choosing a subsample of its own.
    here = replace(settings, capacity=capacity, points=planned.points if planned.table else settings.points)
    for name, among in _other_capacities(planned).items():
        yield Lever(name, here, here, "{}", among)
    if not planned.table and (doubled := with_more_data(here)):
        yield Lever(MORE_DATA, here, doubled, f"{doubled.points:,} points")
    if settings.hidden and not settings.reveal:
        yield Lever("add a feature", here, here.change(reveal=True), "the hidden one")
    if settings.irrelevant:
        yield Lever("drop features", here, here.change(irrelevant=0), f"{settings.irrelevant} irrelevant")
    if planned.table and planned.table.unused:
        yield Lever("add features", here, here.change(features=None), "all usable columns")
    if settings.estimator is not None:
        return
    if family == "polynomial" and capacity >= 1:
        ridge = with_family(here, "ridge", degree=int(capacity))
        yield Lever("regularise", here, ridge, "ridge, {}", plan(ridge).capacities)
    if family == "ridge" and (degree := planned.family.options.degree) <= 4:
        yield Lever(
            "more capacity", here, here.change(degree=degree + 2), f"degree {degree + 2}, {{}}", planned.capacities
        )
    if family == "tree" and (planned.features == 1 or (planned.table and planned.points <= 3_000)):
        yield Lever("bagging", here, with_family(here, "bagging", depth=capacity, capacity=20), "20 such trees")
        boosted = with_family(here, "boosting", depth=min(capacity, 2))
        yield Lever("boosting", here, boosted, "{}", plan(boosted).capacities)
    if family in ("bagging", "boosting") and (depth := planned.family.options.depth) < math.inf:
        deeper = DEEP if planned.table and planned.points >= DEEP_ROWS and depth < DEEP else min(depth + 2, 50)
        among = planned.capacities if family == "boosting" else ()
        yield Lever("deeper trees", here, here.change(depth=deeper), f"depth {exact(deeper)}, {{}}", among)


def _demonstrations(settings: Settings, at_hand: set[str]) -> Iterator[Lever]:
    """The other levers, shown from the nearest experiment that has them."""
    planned = plan(settings)
    here = replace(settings, capacity=planned.capacity)
    if planned.table:
        if (half := planned.points // 2) >= FEWEST_ROWS:
            yield Lever(MORE_DATA, here.change(points=half), here, f"from {half:,} rows to all")
        return
    plain = here.change(irrelevant=0, reveal=False)
    wide = with_family(here, "polynomial") if settings.family in TREE_FAMILIES else here
    if not at_hand & {"regularise", "regularise more"}:
        loose = with_family(here, "ridge", capacity=0.01)
        yield Lever("regularise", loose, loose.change(capacity=1), "ridge, penalty 0.01 → 1")
    where = "" if wide is here else "degree 4, "
    if "add a feature" not in at_hand:
        hidden = wide.change(hidden=settings.hidden or settings.noise or 0.35, reveal=False)
        yield Lever("add a feature", hidden, hidden.change(reveal=True), f"{where}was hidden")
    yield Lever("irrelevant features", wide, wide.change(irrelevant=min(wide.irrelevant + 5, 100)), f"{where}5 more")
    if "bagging" not in at_hand:
        tree = with_family(plain, "tree", capacity=math.inf)
        yield Lever("bagging", tree, with_family(plain, "bagging", capacity=20), "a full tree → 20")
    if "boosting" not in at_hand:
        stump = with_family(plain, "tree", capacity=1)
        yield Lever("boosting", stump, with_family(plain, "boosting", depth=1, capacity=100), "a stump → 100")


@dataclass(frozen=True)
class Effect:
    lever: Lever
    before: Terms
    after: Terms

    def change(self, term: str) -> float:
        return change_in(term, self.before, self.after)

    def unsettled(self, term: str) -> bool:
        return term in self.before.unsettled + self.after.unsettled


def pull(lab: Lab, lever: Lever) -> Job[Effect | None]:
    """Measure a lever over many training sets; None if the points cannot support either end."""

    def measure(settings: Settings, among: Path) -> Job[list[Terms]]:
        whole_path = settings.family_name not in TREE_FAMILIES[1:] or len(among) > 1
        key = capacity_key(settings if whole_path else replace(settings, values=among))
        swept = yield from lab.ask(figures, key)
        rows = [row for row in swept.rows if row.value in among]
        if not rows and settings.estimator is not None:
            raise BadInput(swept.left_out[among[0]])
        return rows

    try:
        if lever.name == MORE_DATA and lever.before.data is not None:
            sizes = (plan(lever.before).points, plan(lever.after).points)
            rows = (yield from lab.ask(figures, replace(lever.after, over="points", values=sizes))).rows
            return Effect(lever, *rows) if len(rows) == 2 else None
        before = yield from stage(measure(lever.before, (plan(lever.before).capacity,)), 0, 2)
        after = yield from stage(measure(lever.after, lever.choices()), 1, 2)
    except BadInput:
        if lever.before.estimator is not None:  # its failures are worth telling
            raise
        return None
    if not before or not after:
        return None
    best = min(after, key=lambda row: row.total)
    return Effect(lever.settled_on(best.value), before[0], best)


@dataclass(frozen=True, repr=False)
class Levers(Report):
    settings: Settings
    effects: tuple[Effect, ...]
    notes: tuple[str, ...] = ()

    @property
    def plan(self) -> Plan:
        return plan(self.settings)

    @property
    def terms(self) -> tuple[str, ...]:
        return (*self.effects[0].before.parts, "total")

    def _content(self) -> dict[str, Any]:
        rows = [
            {"lever": effect.lever.name, "detail": effect.lever.detail}
            | {term: effect.change(term) for term in self.terms}
            | {"unsettled": [term for term in self.terms if effect.unsettled(term)]}
            for effect in self.effects
        ]
        return {"settings": self.plan.reproduction(), "rows": rows, "notes": [*self.plan.notes, *self.notes]}

    def _lines(self) -> list[str]:
        table = [["lever", "", *(LABELS.get(term, term) for term in self.terms)]]
        table += [
            [e.lever.name, e.lever.detail, *(signed(e.change(term), e.unsettled(term)) for term in self.terms)]
            for e in self.effects
        ]
        shaky = any(effect.unsettled(term) for effect in self.effects for term in self.terms)
        heading = f"The change in each term, from {self.plan.model}"
        notes = paragraphs([*self.notes, UNSETTLED_MEANS] if shaky else self.notes)
        return [*paragraphs(self.plan.notes), heading, "", *columns(table, left=(0, 1)), "", *notes]


def levers(lab: Lab, settings: Settings) -> Job[Levers]:
    settings = along_capacity(settings)
    found = list(levers_at_hand(settings))
    found += _demonstrations(settings, {lever.name for lever in found})
    effects, notes = [], []
    for i, lever in enumerate(found):
        try:
            if effect := (yield from stage(pull(lab, lever), i, len(found))):
                effects.append(effect)
        except BadInput as error:
            notes.append(setbacks.untried(lever.name, error))
    if not effects:
        raise BadInput(f"no lever can be measured from here. {notes[0] if notes else 'There are too few points.'}")
    if settings.estimator is not None:
        with suppress(BadInput):
            notes += (yield from lab.ask(figures, capacity_key(settings))).remarks
    return Levers(settings, tuple(effects), tuple(notes))
