"""The terms along one axis."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.report import Report, columns, paragraphs
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, Progress
from bvtui.core.settings import Settings
from bvtui.core.simulation import Simulation
from bvtui.core.stacks import Path
from bvtui.core.subsets import Subsets
from bvtui.core.terms import LABELS, UNSETTLED_MEANS, Terms
from bvtui.core.text import UNSETTLED_MARK, exact, figure, listed
from bvtui.core.world import Streams

Run = Simulation | Subsets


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
        names = ("value", "bias2", "variance", "noise", "total", "train", "median")
        names += ("bias2_se", "variance_se", "total_se", "unsettled")  # type: ignore[assignment]
        rows = [{name: getattr(row, name) for name in names} for row in self.rows]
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
        titles = LABELS | {"bias2_se": "± bias²", "variance_se": "± variance", "error_rate": "error rate"}
        table = [[self.plan.axis.label, *(titles.get(name, name) + " " for name in names + errors), ""]]
        for row in self.rows:
            cells = [
                _four_places(getattr(row, name)) + (UNSETTLED_MARK if name in row.unsettled else " ")
                for name in names + errors
            ]
            table.append([exact(row.value), *cells, "best" * (row.value == self.best)])
        notes = [*self.omissions, *[UNSETTLED_MEANS] * any(row.unsettled for row in self.rows)]
        if self.plan.table:
            notes.append("The truth is unknown, so bias² and noise come only as a sum.")
        return [*paragraphs(self.plan.notes), self.heading, "", *columns(table), "", *paragraphs(notes)]


def _four_places(value: float) -> str:
    return f"{value:.4f}" if value == 0 or 1e-3 <= value < 1e4 else figure(value, digits=5 if value > 1 else 4)


def omissions(label: str, left_out: dict[float, str]) -> list[str]:
    """A sentence for each reason that values were left out."""
    by_reason = groupby(sorted(left_out, key=lambda value: (left_out[value], value)), key=left_out.__getitem__)
    return [f"Left out {label} {listed(map(exact, values), most=5)}: {reason}." for reason, values in by_reason]


def sweep_key(settings: Settings) -> Settings:
    """The settings less the cursor and whatever else cannot change a sweep, so that results are reused."""
    return _sweep_key(plan(settings))


@lru_cache(maxsize=32)
def _sweep_key(planned: Plan) -> Settings:
    settings = planned.settings
    blanks: dict[str, Any] = {"evidence": None, "folds": None, "floor": None, "leak": None}
    values = planned.axis.ordered((*planned.values, planned.cursor))
    if not (planned.table and settings.swept == "points") and settings.swept != "hidden":
        blanks[settings.swept] = None
    return replace(settings, **blanks, values=values)


def capacity_key(settings: Settings) -> Settings:
    """The key of the sweep along capacity, whichever axis the settings are on."""
    return sweep_key(settings if settings.swept == "capacity" else along_capacity(settings))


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


def _sweep(whole: Plan, portraits: bool) -> Job[Sweep]:
    settings = whole.settings
    in_turn = settings.sampling == "textbook"
    shared = Streams.single(settings.seed) if in_turn else None

    def start(part: Plan, path: Path, sets: int) -> Run:
        seed = part.settings.seed
        if part.table:
            return Subsets(part.dataset, part.family, path, sets, seed, part.table.along if portraits else None)
        streams = Streams.single(seed) if in_turn and settings.swept == "seed" else shared
        return Simulation(part.world, part.family, path, sets, streams or Streams.separate(seed), portraits)

    runs: list[tuple[Run, Callable[[float], float]]]  # each with the swept value that a capacity stands for
    if settings.swept != "capacity":
        runs = []
        for value in whole.values:
            part = plan(along_capacity(settings).change(**{settings.swept: value}, **_kept_reveal(settings, value)))
            sets = part.sets if settings.swept == "sets" else whole.sets
            runs.append((start(part, (whole.capacity,), sets), lambda _, value=value: value))  # type: ignore[misc]
    else:
        paths = [(value,) for value in whole.values] if in_turn else [whole.values]
        runs = [(start(whole, path, whole.sets), lambda capacity: capacity) for path in paths]

    def so_far() -> Sweep:
        rows = [
            row if row.value == to(row.value) else replace(row, value=to(row.value))
            for run, to in runs
            for row in run.terms()
        ]
        left_out = {to(capacity): reason for run, to in runs for capacity, reason in run.left_out.items()}
        sizes = {to(capacity): run.size.points for run, to in runs for capacity in run.path}
        return Sweep(whole, tuple(rows), left_out, sizes, min(run.sets_done for run, _ in runs if run.done))

    def progress() -> Progress:
        return Progress(sum(run.done for run, _ in runs) / len(runs), so_far)

    if len(runs) > 1 and not in_turn:
        # A taste of every value first, so that the preview is a whole curve.
        for run, _ in runs:
            run.advance(share=2 / len(runs))
            yield Progress(progress().done)
        yield progress()
    for run, _ in runs:
        while run.done < 1:
            run.advance()
            yield progress()
    result = so_far()
    if not result.rows:
        raise BadInput(" ".join(["Nothing can be fitted.", *result.omissions]))
    return result


def _kept_reveal(settings: Settings, value: float) -> dict[str, Any]:
    """Sweeping a hidden feature's size keeps it revealed, but for size 0, where there is nothing to reveal."""
    return {"reveal": settings.reveal and value > 0} if settings.swept == "hidden" else {}
