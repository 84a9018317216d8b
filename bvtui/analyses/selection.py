"""Choosing a capacity from one dataset."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, paragraphs
from bvtui.analyses.validation import folds_of
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job
from bvtui.core.measures.criteria import CONVENTION, CRITERIA, Assessment, assess
from bvtui.core.measures.folds import Split, rests_on_wild_folds
from bvtui.core.stacks import Array, Values
from bvtui.core.text import exact, listed, marked, only_if, quoted, rounded
from bvtui.experiment import Experiment

Row = dict[str, Any]  # the value, each figure by name (NaN where undefined), and the names of those that are unsettled

HEADINGS = {"dof": "dof", "train": "train", "deviance": "−2logL", "aic": "AIC", "aicc": "AICc", "bic": "BIC"}
HEADINGS |= {"cv": "k-fold", "cv_se": "± se", "loo": "LOO", "true": "true"}

_PERFECT = "A fit with no error has no finite likelihood; it is picked if it has fewer parameters than points."
_ROW_BY_ROW = ("aic", "aicc", "bic", "loo")  # the criteria that take every row as independent


@dataclass(frozen=True, repr=False)
class Selection(Report):
    experiment: Experiment
    rows: tuple[Row, ...]  # `true` is that very fit's error in its world
    picks: dict[str, float | None]
    missing: dict[str, str]  # the criteria that do not apply, with the reason
    left_out: dict[float, str]
    splits: list[Split]
    by_fold: dict[float, list[float]]
    warnings: tuple[str, ...]

    @property
    def cv(self) -> list[tuple[Array, Array]]:
        """The folds, as positions in the data given, in the form that scikit-learn's `cv` argument takes."""
        source, dataset = self.experiment.source, self.experiment.dataset
        return [(source.positions(dataset, train), source.positions(dataset, test)) for train, test in self.splits]

    @property
    def truly_best(self) -> float | None:
        """The capacity whose fit to this dataset is really the best, where the truth is known."""
        if not self.experiment.source.world:
            return None
        best: float = min(self.rows, key=lambda row: row["true"])["value"]
        return best

    def at(self, value: float) -> Row | None:
        return next((row for row in self.rows if row["value"] == value), None)

    def column(self, name: str) -> tuple[float, ...]:
        return tuple(row[name] for row in self.rows)

    def has(self, name: str) -> bool:
        return any(map(math.isfinite, self.column(name)))

    def is_picked(self, name: str, value: float) -> bool:
        pick = self.truly_best if name == "true" else self.picks.get(name)
        return pick is not None and pick == value and not self.experiment.axis.is_fixed

    @property
    def remarks(self) -> list[str]:
        return [*self.caveats, *only_if("aic" not in self.missing, f"The convention is {CONVENTION}.")]

    @property
    def caveats(self) -> list[str]:
        has_likelihood, ties = "aic" not in self.missing, self.experiment.source.ties
        blind = [CRITERIA[name] for name in _ROW_BY_ROW if name not in self.missing]
        remarks = only_if(ties and blind, f"No pick by {listed(blind, 'or')}, which would ignore {ties}.")
        for reason in dict.fromkeys(self.missing.values()):
            absent = (CRITERIA[name] for name, why in self.missing.items() if why == reason)
            remarks.append(f"No {listed(absent, 'or')}: {reason}.")
        return [
            *remarks,
            *only_if(has_likelihood and 0 in self.column("train"), _PERFECT),
            *self.warnings,
            *setbacks.omissions(self.experiment.axis.label, self.left_out),
        ]

    def _content(self) -> dict[str, Any]:
        return {
            "settings": self.experiment.reproduction(),
            "points": self.experiment.dataset.points,
            "folds": len(self.splits),
            "convention": CONVENTION,
            "rows": list(self.rows),
            "picks": self.picks,
            "truly_best": self.truly_best,
            "notes": [*self.experiment.notes, *self.remarks],
        }

    def _lines(self) -> list[Passage]:
        experiment, names = (
            self.experiment,
            [name for name in HEADINGS if self.has(name) and name != self.experiment.axis.brief_label],
        )
        table = [[experiment.axis.brief_label, *(f"{HEADINGS[name]} " for name in names)]]
        table += [[exact(row["value"]), *(self._starred(row, name) for name in names)] for row in self.rows]
        heading = (
            f"{experiment.family.name} on one dataset of {experiment.dataset.points:,} rows, {len(self.splits)} folds"
        )
        if experiment.source.classes:
            heading += f", scored by {experiment.source.sweep_loss.name}"
        wild = only_if(any(self.column("unsettled")), "A ? marks a score that rests on a wild fold or two.")
        notes = paragraphs([self._picks_in_words(), *wild, *self.remarks])
        return [*paragraphs(experiment.notes), heading, "", *columns(table, gap=1), "", *notes]

    def _starred(self, row: Row, name: str) -> str:
        if self.is_picked(name, row["value"]):
            return f"{cell(row, name)}*"
        return cell(row, name) if name in row["unsettled"] else f"{cell(row, name)} "

    def _picks_in_words(self) -> str:
        if self.experiment.axis.is_fixed:
            return "The estimator is judged as given."
        picks = {CRITERIA[name]: value for name, value in self.picks.items()} | {"truly best": self.truly_best}
        said = ", ".join(f"{name} {exact(value)}" for name, value in picks.items() if value is not None)
        return f"Picks (*): {said or 'none'}."


def cell(row: Row, name: str) -> str:
    """One figure of a row, as tables show it."""
    value = row[name]
    if not math.isfinite(value):
        return "-"
    if name == "dof":
        return f"{value:.1f}".removesuffix(".0")
    if name.startswith(("deviance", "aic", "bic")):
        return f"{value:.2f}"
    return marked(rounded(value), name in row["unsettled"])


def choice_of_capacity(experiment: Experiment) -> Experiment:
    along = experiment.along_capacity
    return along.replacing(capacity=None, values=along.capacities, floor=None, sets=None)


def capacities_to_choose_from(experiment: Experiment) -> tuple[Values, Array]:
    """The path, and its indices from rigid to flexible."""
    if experiment.settings.swept != "capacity":
        raise BadInput(f"over must be capacity when choosing a model, not {quoted(experiment.settings.over)}")
    path = experiment.values
    return path, np.array([path.index(value) for value in experiment.axis.ordered(path)])


@question(choice_of_capacity)
def selection(lab: Lab, experiment: Experiment) -> Job[Selection]:
    path, rigid_first = capacities_to_choose_from(experiment)
    splits, world, axis = folds_of(experiment), experiment.source.world, experiment.axis
    at = world.test_points if world else None
    found = yield from assess(
        experiment.source.scored(experiment.dataset), experiment.family, path, splits, experiment.settings.seed, at
    )
    if not (rows := _rows(experiment, found)):
        raise BadInput(" ".join(["Nothing can be fitted.", *setbacks.omissions(axis.label, found.left_out)]))
    picks = {name: None if pick[0] < 0 else path[pick[0]] for name, pick in found.picks(rigid_first).items()}
    if experiment.source.ties:
        picks |= dict.fromkeys(_ROW_BY_ROW)
    warnings = [setbacks.untried(f"a figure at {axis.name(value)}", why) for value, why in found.failed.items()][:1]
    warnings += setbacks.unconverged(axis, found.validation.unconverged)
    if experiment.estimator and setbacks.all_alike(axis, {row["value"]: (row["cv"], row["train"]) for row in rows}):
        picks, warnings = dict.fromkeys(picks), [setbacks.changes_nothing(axis), *warnings]
    by_fold = dict(zip(path, found.validation.by_fold[0].tolist(), strict=True))
    return Selection(
        experiment=experiment,
        rows=rows,
        picks=picks,
        missing=found.missing,
        left_out=found.left_out,
        splits=[Split(np.sort(train), test) for train, test in splits],
        by_fold={value: errors for value, errors in by_fold.items() if value not in found.validation.left_out},
        warnings=tuple(warnings),
    )


def _rows(experiment: Experiment, found: Assessment) -> tuple[Row, ...]:
    figures = {name: column[0] for name, column in found.columns.items()}
    figures |= {f"{name}_penalty": figures[name] - figures["deviance"] for name in ("aic", "aicc", "bic")}
    figures["true"] = np.full(len(experiment.values), np.nan)
    if (world := experiment.source.world) and found.predictions is not None:
        figures["true"] = world.true_error(found.predictions)[0]
    return tuple(
        {"value": value}
        | {name: float(column[i]) for name, column in figures.items()}
        | {"unsettled": only_if(rests_on_wild_folds(figures["cv"][i], figures["cv_se"][i]), "cv")}
        for i, value in enumerate(experiment.values)
        if value not in found.left_out
    )
