"""The terms along one axis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from bvtui.analysis import setbacks
from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.report import Report, columns, paragraphs
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, Progress
from bvtui.core.settings import Settings
from bvtui.core.simulation import Simulation
from bvtui.core.subsets import Subsets
from bvtui.core.terms import LABELS, UNSETTLED_MEANS, Terms
from bvtui.core.text import UNSETTLED_MARK, exact, figure, listed
from bvtui.core.world import Streams

_ROW_KEYS = (
    "value",
    "bias2",
    "variance",
    "noise",
    "total",
    "train",
    "median",
    "bias2_se",
    "variance_se",
    "total_se",
    "unsettled",
)


@dataclass(frozen=True, repr=False)
class Sweep(Report):
    plan: Plan
    rows: tuple[Terms, ...]
    left_out: dict[float, str]
    training_sizes: dict[float, int]
    sets: int  # fewer than planned in a preview
    unconverged: dict[float, str]
    failures: tuple[str, ...]  # a sentence on fits that failed without costing a whole row

    @property
    def changes_nothing(self) -> bool:
        settings = self.plan.settings
        of_parameter = settings.estimator is not None and settings.swept == "capacity"
        figures = {row.value: (row.total, row.variance, row.train) for row in self.rows}
        return of_parameter and setbacks.all_alike(self.plan.axis, figures)

    @property
    def best(self) -> float | None:
        """The value of lowest total; among equals, the most rigid. A parameter that changes nothing has none."""
        if self.changes_nothing:
            return None
        return min(self.ordered, key=lambda row: float(f"{row.total:.12g}")).value

    @cached_property
    def ordered(self) -> list[Terms]:
        rows = {row.value: row for row in self.rows}
        return [rows[value] for value in self.plan.axis.ordered(tuple(rows))]

    @property
    def training_size(self) -> int:
        return max(self.training_sizes.values())

    def at(self, value: float) -> Terms | None:
        return next((row for row in self.rows if row.value == value), None)

    @property
    def remarks(self) -> list[str]:
        axis = self.plan.axis
        idle = [setbacks.changes_nothing(axis)] if self.changes_nothing else []
        omissions = setbacks.omissions(axis.label, self.left_out)
        return [*idle, *omissions, *self.failures, *setbacks.unconverged(axis, self.unconverged)]

    @property
    def heading(self) -> str:
        plan, settings = self.plan, self.plan.settings
        model = plan.family.name if settings.swept == "capacity" else plan.model
        if plan.table:
            size = "40% of the rows" if settings.swept == "points" else f"{self.training_size:,} rows"
            return f"{model}: {self.sets:,} fits, in pairs on disjoint subsets of {size} each"
        facts = {"points": f"{plan.points:,} points", "noise": f"noise σ {exact(settings.noise)}"}
        facts["sets"] = f"{self.sets:,} {settings.sampling} sets"
        return f"{model} on {settings.truth}: " + ", ".join(v for k, v in facts.items() if k != settings.swept)

    def _content(self) -> dict[str, Any]:
        rows = [{name: getattr(row, name) for name in _ROW_KEYS} for row in self.rows]
        content = {"settings": self.plan.reproduction(), "over": self.plan.settings.over, "best": self.best}
        if self.plan.table:
            content |= {"training_size": self.training_size}
            for row, terms in zip(rows, self.rows, strict=True):
                row["bias2_plus_noise"] = terms.bias2_plus_noise
                row["training_size"] = self.training_sizes[terms.value]
                row["error_rate"] = terms.error_rate
        left_out = [{"value": value, "reason": reason} for value, reason in self.left_out.items()]
        return content | {"rows": rows, "left_out": left_out, "notes": [*self.plan.notes, *self.remarks]}

    def _lines(self) -> list[str]:
        first, best = self.rows[0], None if self.plan.axis.is_fixed else self.best
        names = [*first.parts, "total", "train", "median", *["error_rate"] * (first.error_rate is not None)]
        errors = ["variance_se"] if self.plan.table else ["bias2_se", "variance_se"]
        titles = LABELS | {"bias2_se": "± bias²", "variance_se": "± var", "error_rate": "error rate"}
        table = [[self.plan.axis.label, *(titles.get(name, name) + " " for name in names + errors), ""]]
        for row in self.rows:
            cells = [
                _four_places(getattr(row, name)) + (UNSETTLED_MARK if name in row.unsettled else " ")
                for name in names + errors
            ]
            table.append([exact(row.value), *cells, "*" if best is not None and row.value == best else ""])
        notes = [] if best is None else [f"The lowest total (*) is at {self.plan.axis.name(best)}."]
        if self.plan.axis.is_fixed:
            notes = ["The estimator is judged as given; over names a parameter to vary."]
        notes += [*self._meanings(), *self.remarks]
        if any(row.unsettled for row in self.rows):
            notes.append(UNSETTLED_MEANS)
        if self.plan.table:
            notes.append("The truth is unknown, so bias² and noise come only as a sum.")
        return [*paragraphs(self.plan.notes), self.heading, "", *columns(table, gap=1), "", *paragraphs(notes)]

    def _meanings(self) -> list[str]:
        meaning = self.plan.axis.meaning
        said = [f"{exact(row.value)} means {meaning(row.value)}" for row in self.rows if meaning and meaning(row.value)]
        return [f"Here {listed(said)}."] if said else []


def _four_places(value: float) -> str:
    if value == 0 or 1e-3 <= value < 100:
        return f"{value:.4f}"
    return f"{value:.2f}" if 100 <= value < 1e5 else figure(value, digits=5 if value > 1 else 4)


def sweep_key(settings: Settings) -> Settings:
    return plan(settings).sweep_key


def capacity_key(settings: Settings) -> Settings:
    """The key of the sweep along capacity, whichever axis the settings are on."""
    return sweep_key(along_capacity(settings))


def along_capacity(settings: Settings) -> Settings:
    if settings.swept == "capacity":
        return settings
    return settings.change(over="capacity", capacity=settings.capacity)


def sweep(lab: Lab, settings: Settings) -> Job[Sweep]:
    """With the fits kept, for drawing."""
    return _sweep(plan(settings), portraits=True)


def figures(lab: Lab, settings: Settings) -> Job[Sweep]:
    """The numbers alone."""
    return _sweep(plan(settings), portraits=False)


class _Part(NamedTuple):
    run: Simulation | Subsets
    stands_for: dict[float, float]  # the swept value behind each of the run's capacities


def _parts(whole: Plan, portraits: bool) -> Iterator[_Part]:
    """One run serves a whole capacity path. Any other axis needs a run for each value."""
    settings, textbook = whole.settings, whole.settings.sampling == "textbook"
    one_stream = Streams.single(settings.seed)

    def start(planned: Plan, stands_for: dict[float, float]) -> _Part:
        path, seed = tuple(stands_for), planned.settings.seed
        sets = planned.sets if settings.swept == "sets" else whole.sets
        if planned.table:
            along = planned.table.along if portraits else None
            rows, pool = 0, planned
            if settings.swept == "points":  # every size is cut from the same rows, so that they can be compared
                rows, pool = planned.points, plan(planned.settings.change(points=max(whole.values)))
            return _Part(Subsets(pool.dataset, planned.family, path, sets, seed, along, rows), stands_for)
        streams = (
            Streams.separate(seed) if not textbook else one_stream if seed == settings.seed else Streams.single(seed)
        )
        return _Part(Simulation(planned.world, planned.family, path, sets, streams, portraits), stands_for)

    if settings.swept != "capacity":
        for value in whole.values:
            # A hidden feature stays revealed, but for size 0, where there is nothing to reveal.
            reveal = {"reveal": settings.reveal and value > 0} if settings.swept == "hidden" else {}
            changed = along_capacity(settings).change(**{settings.swept: value}, **reveal)
            yield start(plan(changed), {whole.capacity: value})
    elif textbook:  # new sets for each value, in turn
        yield from (start(whole, {value: value}) for value in whole.values)
    else:
        yield start(whole, {value: value for value in whole.values})


def _failures(runs: list[Simulation | Subsets]) -> tuple[str, ...]:
    partial = [
        (run.lost_pairs(value), run.count, reason)
        for run in runs
        if isinstance(run, Subsets)
        for value, reason in run.failed.items()
        if value not in run.left_out
    ]
    if not partial:
        return ()
    lost, pairs, reason = max(partial)
    return (f"Passed over {lost} of the {pairs} pairs of subsets, where {reason.rstrip('.')}.",)


def _sweep(whole: Plan, portraits: bool) -> Job[Sweep]:
    parts = list(_parts(whole, portraits))
    runs = [part.run for part in parts]

    def so_far() -> Sweep:
        rows = tuple(replace(row, value=swept[row.value]) for run, swept in parts for row in run.terms())
        left_out = {swept[capacity]: reason for run, swept in parts for capacity, reason in run.left_out.items()}
        sizes = {value: run.size.points for run, swept in parts for value in swept.values()}
        unconverged = {swept[value]: advice for run, swept in parts for value, advice in run.unconverged.items()}
        sets = min(run.sets_done for run in runs if run.done)
        return Sweep(whole, rows, left_out, sizes, sets, unconverged, _failures(runs))

    def done() -> float:
        return sum(run.done for run in runs) / len(runs)

    if len(runs) > 1 and whole.settings.sampling != "textbook":
        # A taste of every value first, so that the preview is a whole curve.
        for run in runs:
            run.advance(share=2 / len(runs))
            yield Progress(done(), so_far if run is runs[-1] else None)
    for run in runs:
        while run.done < 1:
            run.advance()
            yield Progress(done(), so_far)
    result = so_far()
    if not result.rows:
        raise BadInput(" ".join(["Nothing can be fitted.", *result.remarks]))
    return result
