"""The terms along one axis."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, paragraphs
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.likeness import Likeness
from bvtui.core.measures.terms import LABELS, Terms, unsettled_means
from bvtui.core.sources.members import BesideOneMember
from bvtui.core.sources.source import Request, Run
from bvtui.core.text import UNSETTLED_MARK, exact, listed, only_if, rounded
from bvtui.experiment import Experiment

_ROW_KEYS = ("value", "bias2", "variance", "noise", "total", "train", "median", "bias2_se", "variance_se", "total_se")
_RATE_KEYS: tuple[str, ...] = (
    "value",
    "noise",
    "bias",
    "variance",
    "variance_harmful",
    "variance_helpful",
    "total",
    "train",
    "median",
)
_RATE_KEYS += ("bias_se", "variance_se", "total_se")
_HEADINGS = LABELS | {"bias2_se": "± bias²", "bias_se": "± bias", "variance_se": "± var", "error_rate": "error rate"}
_OF_A_RATE = (
    "Noise is the Bayes error. Variance is its harmful part less its helpful part: where most fits are wrong, "
    "one that strays from them may be right."
)
_OF_A_RATE_ON_A_TABLE = (
    "The terms are of the error rate. Variance is estimated from how often two fits disagree, and bias and noise "
    "come only as a sum."
)


@dataclass(frozen=True, repr=False)
class Sweep(Report):
    experiment: Experiment
    rows: tuple[Terms, ...]
    left_out: dict[float, str]
    training_sizes: dict[float, int]
    sets: int  # fewer than planned in a preview
    unconverged: dict[float, str]
    failures: tuple[str, ...]  # on fits that failed without costing a whole row
    likeness: dict[float, Likeness]  # of a forest's trees

    @cached_property
    def ordered(self) -> list[Terms]:
        """The rows from left to right on a chart."""
        rows = {row.value: row for row in self.rows}
        return [rows[value] for value in self.experiment.axis.ordered(rows)]

    @property
    def changes_nothing(self) -> bool:
        experiment = self.experiment
        if not experiment.estimator or experiment.settings.swept != "capacity":
            return False
        return setbacks.all_alike(
            experiment.axis, {row.value: (row.total, row.variance, row.train) for row in self.rows}
        )

    @property
    def best(self) -> float | None:
        """The value of lowest total; among equals, the most rigid. A parameter that changes nothing has none."""
        if self.changes_nothing:
            return None
        return min(self.ordered, key=lambda row: float(f"{row.total:.12g}")).value

    @property
    def training_size(self) -> int:
        return max(self.training_sizes.values())

    @property
    def bias_is_known(self) -> bool:
        """Without the truth, bias² and noise come only as a sum."""
        return self.experiment.source.world is not None

    def at(self, value: float) -> Terms | None:
        return next((row for row in self.rows if row.value == value), None)

    def terms_at(self, value: float) -> Terms:
        if (row := self.at(value)) is None:
            reason = self.left_out.get(value, "it has not been measured yet")
            raise BadInput(setbacks.omissions(self.experiment.axis.label, {value: reason})[0])
        return row

    @property
    def remarks(self) -> list[str]:
        axis = self.experiment.axis
        return [
            *only_if(self.changes_nothing, setbacks.changes_nothing(axis)),
            *setbacks.omissions(axis.label, self.left_out),
            *self.failures,
            *setbacks.unconverged(axis, self.unconverged),
        ]

    def _content(self) -> dict[str, Any]:
        experiment = self.experiment
        keys = _RATE_KEYS if "bias" in self.rows[0].parts else _ROW_KEYS
        rows = [{name: getattr(row, name) for name in (*keys, "unsettled")} for row in self.rows]
        for row in rows if experiment.family.members_option else ():
            row["correlation"] = alike.correlation if (alike := self.likeness.get(row["value"])) else None
        content = {"settings": experiment.reproduction(), "over": experiment.settings.over, "best": self.best}
        if not self.bias_is_known:
            content["training_size"] = self.training_size
            for row, terms in zip(rows, self.rows, strict=True):
                row["bias2_plus_noise"] = row[terms.parts[0]] = terms.bias2_plus_noise
                row["training_size"] = self.training_sizes[terms.value]
                row["error_rate"] = terms.error_rate
        left_out = [{"value": value, "reason": reason} for value, reason in self.left_out.items()]
        return content | {"rows": rows, "left_out": left_out, "notes": [*experiment.notes, *self.remarks]}

    def _lines(self) -> list[Passage]:
        experiment = self.experiment
        model = experiment.family.name if experiment.settings.swept == "capacity" else experiment.model_label
        heading = experiment.source.describe_sweep(model, experiment.points, self.sets, self.training_size)
        notes = [
            *self._on_the_best(),
            *self.remarks,
            *only_if(any(row.unsettled for row in self.rows), unsettled_means(experiment.source.sweep_loss)),
            *self._on_the_terms(),
        ]
        return [*paragraphs(experiment.notes), heading, "", *columns(self._table(), gap=1), "", *paragraphs(notes)]

    def _table(self) -> list[list[str]]:
        first, axis = self.rows[0], self.experiment.axis
        optional = [name for name in ("error_rate", "bias2_se") if getattr(first, name) is not None]
        names = [*first.parts, "total", "train", "median", *optional, "variance_se"]
        if "bias" in names:
            names = [*first.parts, "total", "train", "variance_harmful", "variance_helpful"]
        elif self.likeness:
            names = [*first.parts, "total", "train", "variance_se"]
        headings = [*(_HEADINGS.get(name, name) for name in names), *only_if(self.likeness, "ρ")]
        table = [[axis.brief_label, *(f"{heading} " for heading in headings), ""]]
        for row in self.rows:
            cells = [_four_places(row.of(name)) + (UNSETTLED_MARK if name in row.unsettled else " ") for name in names]
            alike = self.likeness.get(row.value)
            cells += only_if(self.likeness, f"{alike.correlation:.2f} " if alike else "- ")
            is_best = not axis.is_fixed and self.best is not None and row.value == self.best
            table.append([exact(row.value), *cells, "*" if is_best else ""])
        return table

    def _on_the_terms(self) -> list[str]:
        bias = self.rows[0].parts[0]
        return [
            *only_if(bias == "bias", _OF_A_RATE),
            *only_if(bias == "bias_plus_noise", _OF_A_RATE_ON_A_TABLE),
            *only_if(bias == "bias2_plus_noise", "The truth is unknown, so bias² and noise come only as a sum."),
            *only_if(
                self.likeness,
                "ρ is the correlation between two trees: the share of a tree's variance that averaging leaves.",
            ),
        ]

    def _on_the_best(self) -> list[str]:
        axis, best = self.experiment.axis, self.best
        if axis.is_fixed:
            return ["The estimator is judged as given; over names a parameter to vary."]
        notes = [] if best is None else [f"The lowest total (*) is at {axis.name(best)}."]
        meanings = {row.value: axis.meaning(row.value) for row in self.rows if axis.meaning}
        said = [f"{exact(value)} means {meaning}" for value, meaning in meanings.items() if meaning]
        return [*notes, *only_if(said, f"Here {listed(said)}.")]


def _four_places(value: float) -> str:
    if value == 0 or 1e-3 <= value < 100:
        return f"{value:.4f}"
    return f"{value:.2f}" if 100 <= value < 1e5 else rounded(value, digits=5 if value > 1 else 4)


def _without_cursor(experiment: Experiment) -> Experiment:
    blanks: dict[str, Any] = dict.fromkeys(("evidence", "folds", "floor", "leak", "map"))
    if not experiment.source.world and not experiment.source.sweep_loss.is_rate:
        blanks["metric"] = None
    if experiment.settings.swept != "hidden":  # without a size, a hidden feature cannot stay revealed
        blanks[experiment.settings.swept] = None
    return experiment.replacing(**blanks, values=experiment.axis.ordered((*experiment.values, experiment.cursor)))


@question(_without_cursor, kept=2)  # the fits take megabytes
def sweep_with_fits(lab: Lab, experiment: Experiment) -> Job[Sweep]:
    return measure(experiment, portraits=True)


@question(_without_cursor)
def sweep(lab: Lab, experiment: Experiment) -> Job[Sweep]:
    return measure(experiment)


def measure(experiment: Experiment, portraits: bool = False) -> Job[Sweep]:
    """At just the experiment's values, in their order. `portraits` keeps the fits, for drawing."""
    requests, swept_values = zip(*_requests(experiment), strict=True)
    runs = experiment.source.runs(requests, portraits)

    if option := experiment.family.members_option:
        alone = [each._replace(family=each.family.with_options(**{option: 1})) for each in requests]
        members = [each.family.options[option] for each in requests]
        runs = list(map(BesideOneMember, runs, experiment.source.runs(alone, False), members))

    def so_far() -> Sweep:
        return _gathered(experiment, list(zip(runs, swept_values, strict=True)))

    def done() -> float:
        return sum(run.done for run in runs) / len(runs)

    if len(runs) > 1 and experiment.settings.sampling != "textbook":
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


def _requests(whole: Experiment) -> list[tuple[Request, dict[float, float]]]:
    """Each run that is needed, with the swept value behind each of its capacities."""
    settings = whole.settings

    def request(experiment: Experiment, stands_for: dict[float, float]) -> tuple[Request, dict[float, float]]:
        sets = experiment.sets if settings.swept == "sets" else whole.sets
        return Request(experiment.source, experiment.family, tuple(stands_for), experiment.points, sets), stands_for

    if settings.swept != "capacity":
        return [request(_at(whole, value), {whole.capacity: value}) for value in whole.values]
    if settings.sampling == "textbook":  # new sets for each value, in turn
        return [request(whole, {value: value}) for value in whole.values]
    return [request(whole, {value: value for value in whole.values})]


def _at(whole: Experiment, value: float) -> Experiment:
    changes: dict[str, Any] = {whole.settings.swept: value}
    if whole.settings.swept == "hidden":  # it stays revealed, but for size 0, where there is nothing to reveal
        changes["reveal"] = whole.settings.reveal and value > 0
    return whole.along_capacity.change(**changes)


def _gathered(experiment: Experiment, parts: list[tuple[Run, dict[float, float]]]) -> Sweep:
    averages = [(run, swept) for run, swept in parts if isinstance(run, BesideOneMember)]
    return Sweep(
        likeness={swept[capacity]: each for run, swept in averages for capacity, each in run.likeness().items()},
        experiment=experiment,
        rows=tuple(replace(row, value=swept[row.value]) for run, swept in parts for row in run.terms()),
        left_out={swept[capacity]: reason for run, swept in parts for capacity, reason in run.left_out.items()},
        training_sizes={value: run.size.points for run, swept in parts for value in swept.values()},
        sets=min(run.sets_done for run, _ in parts if run.done),
        unconverged={swept[capacity]: advice for run, swept in parts for capacity, advice in run.unconverged.items()},
        failures=tuple(failure for run, _ in parts for failure in run.failures)[:1],
    )
