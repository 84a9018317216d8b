"""The terms along one axis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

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

    @property
    def best(self) -> float:
        """The value of lowest total; among equals, the most rigid."""
        return min(self.ordered, key=lambda row: float(f"{row.total:.12g}")).value

    @cached_property
    def ordered(self) -> list[Terms]:
        return sorted(self.rows, key=lambda row: row.value, reverse=self.plan.axis.backwards)

    @property
    def training_size(self) -> int:
        return max(self.training_sizes.values())

    def at(self, value: float) -> Terms | None:
        return next((row for row in self.rows if row.value == value), None)

    @property
    def omissions(self) -> list[str]:
        return omissions(self.plan.axis.label, self.left_out)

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
            content |= {"training_size": self.training_size, "notes": self.plan.notes}
            for row, terms in zip(rows, self.rows, strict=True):
                row["bias2_plus_noise"] = terms.bias2_plus_noise
                row["training_size"] = self.training_sizes[terms.value]
                row["error_rate"] = terms.error_rate
        left_out = [{"value": value, "reason": reason} for value, reason in self.left_out.items()]
        return content | {"rows": rows, "left_out": left_out}

    def _lines(self) -> list[str]:
        first = self.rows[0]
        names = [*first.parts, "total", "train", "median", *["error_rate"] * (first.error_rate is not None)]
        errors = ["variance_se"] if self.plan.table else ["bias2_se", "variance_se"]
        titles = LABELS | {"bias2_se": "± bias²", "variance_se": "± var", "error_rate": "error rate"}
        table = [[self.plan.axis.label, *(titles.get(name, name) + " " for name in names + errors), ""]]
        for row in self.rows:
            cells = [
                _four_places(getattr(row, name)) + (UNSETTLED_MARK if name in row.unsettled else " ")
                for name in names + errors
            ]
            table.append([exact(row.value), *cells, "*" * (row.value == self.best)])
        best = f"The lowest total (*) is at {self.plan.axis.name(self.best)}."
        notes = [best, *self.omissions, *[UNSETTLED_MEANS] * any(row.unsettled for row in self.rows)]
        if self.plan.table:
            notes.append("The truth is unknown, so bias² and noise come only as a sum.")
        return [*paragraphs(self.plan.notes), self.heading, "", *columns(table, gap=1), "", *paragraphs(notes)]


def _four_places(value: float) -> str:
    if value == 0 or 1e-3 <= value < 100:
        return f"{value:.4f}"
    return f"{value:.2f}" if 100 <= value < 1e5 else figure(value, digits=5 if value > 1 else 4)


def omissions(label: str, left_out: dict[float, str]) -> list[str]:
    """A sentence for each reason that values were left out."""
    by_reason = groupby(sorted(left_out, key=lambda value: (left_out[value], value)), key=left_out.__getitem__)
    return [f"Left out {label} {listed(map(exact, values), most=5)}: {reason}." for reason, values in by_reason]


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


def _sweep(whole: Plan, portraits: bool) -> Job[Sweep]:
    parts = list(_parts(whole, portraits))
    runs = [part.run for part in parts]

    def so_far() -> Sweep:
        rows = tuple(replace(row, value=swept[row.value]) for run, swept in parts for row in run.terms())
        left_out = {swept[capacity]: reason for run, swept in parts for capacity, reason in run.left_out.items()}
        sizes = {value: run.size.points for run, swept in parts for value in swept.values()}
        return Sweep(whole, rows, left_out, sizes, min(run.sets_done for run in runs if run.done))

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
        raise BadInput(" ".join(["Nothing can be fitted.", *result.omissions]))
    return result
