"""Choosing a capacity from one dataset."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bvtui.analysis import setbacks
from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.report import Report, columns, paragraphs
from bvtui.analysis.sweeps import along_capacity
from bvtui.core.criteria import CONVENTION, CRITERIA, assess
from bvtui.core.errors import BadInput
from bvtui.core.folds import Split, make_folds, rests_on_wild_folds
from bvtui.core.jobs import Job
from bvtui.core.settings import Settings
from bvtui.core.stacks import Array, Path, mean_square
from bvtui.core.text import exact, figure, listed, quoted

_PERFECT = "A fit with no error has no finite likelihood; it is picked if it has fewer parameters than points."
_ROW_BY_ROW = ("aic", "aicc", "bic", "loo")  # the criteria that take every row as independent


@dataclass(frozen=True, repr=False)
class Selection(Report):
    plan: Plan
    rows: tuple[dict[str, Any], ...]  # NaN where undefined; `true` is that very fit's error in its world
    picks: dict[str, float | None]
    missing: dict[str, str]
    left_out: dict[float, str]
    splits: list[Split]
    by_fold: dict[float, list[float]]
    warnings: tuple[str, ...] = ()

    @property
    def cv(self) -> list[tuple[Array, Array]]:
        """The folds, as positions in the data given, in the form that scikit-learn's `cv` argument takes."""
        return [(self.plan.positions(train), self.plan.positions(test)) for train, test in self.splits]

    @property
    def truly_best(self) -> float | None:
        """The capacity whose fit to this dataset is really the best, where the truth is known."""
        return None if self.plan.table else float(min(self.rows, key=lambda row: row["true"])["value"])

    def at(self, value: float) -> dict[str, Any] | None:
        return next((row for row in self.rows if row["value"] == value), None)

    @property
    def remarks(self) -> list[str]:
        reasons = dict.fromkeys(self.missing.values())
        absent = (listed((CRITERIA[n] for n, r in self.missing.items() if r == reason), "or") for reason in reasons)
        return [
            *self._on_ties(),
            *(f"No {names}: {reason}." for names, reason in zip(absent, reasons, strict=True)),
            *[_PERFECT] * ("aic" not in self.missing and any(row["train"] == 0 for row in self.rows)),
            *self.warnings,
            *setbacks.omissions(self.plan.family.capacity.label, self.left_out),
            *[f"The convention is {CONVENTION}."] * ("aic" not in self.missing),
        ]

    def _on_ties(self) -> list[str]:
        blind = [CRITERIA[name] for name in _ROW_BY_ROW if name not in self.missing]
        if not (self.plan.table and self.plan.table.ties and blind):
            return []
        return [f"No pick by {listed(blind, 'or')}, which would ignore {self.plan.table.ties}."]

    def _content(self) -> dict[str, Any]:
        return {
            "settings": self.plan.reproduction(),
            "points": self.plan.dataset.points,
            "folds": len(self.splits),
            "convention": CONVENTION,
            "rows": list(self.rows),
            "picks": self.picks,
            "truly_best": self.truly_best,
            "notes": [*self.plan.notes, *self.remarks],
        }

    def _lines(self) -> list[str]:
        titles = {"dof": "dof", "train": "train", "deviance": "−2logL", "aic": "AIC", "aicc": "AICc", "bic": "BIC"}
        titles |= {"cv": "k-fold", "cv_se": "± se", "loo": "LOO", "true": "true"}
        shown = [name for name in titles if any(math.isfinite(row[name]) for row in self.rows)]
        marks = {} if self.plan.axis.is_fixed else self.picks | {"true": self.truly_best}

        def marked(name: str, row: dict[str, Any]) -> str:
            return cell(name, row[name]) + (
                "?" * (name in row["unsettled"]) + "*" * (marks.get(name) is not None and marks[name] == row["value"])
                or " "
            )

        table = [[self.plan.family.capacity.label, *(titles[name] + " " for name in shown)]]
        table += [[exact(row["value"]), *(marked(n, row) for n in shown)] for row in self.rows]
        picks = [f"{CRITERIA[name]} {exact(value)}" for name, value in self.picks.items() if value is not None]
        picks += [] if self.truly_best is None else [f"truly best {exact(self.truly_best)}"]
        heading = (
            f"{self.plan.family.name} on one dataset of {self.plan.dataset.points:,} rows, {len(self.splits)} folds"
        )
        wild = ["A ? marks a score that rests on a wild fold or two."] * any(row["unsettled"] for row in self.rows)
        chosen = (
            "The estimator is judged as given."
            if self.plan.axis.is_fixed
            else f"Picks (*): {', '.join(picks) or 'none'}."
        )
        notes = paragraphs([chosen, *wild, *self.remarks])
        return [*paragraphs(self.plan.notes), heading, "", *columns(table, gap=1), "", *notes]


def cell(name: str, value: float) -> str:
    if not math.isfinite(value):
        return "-"
    if name == "dof":
        return f"{value:.1f}".removesuffix(".0")
    return f"{value:.2f}" if name in ("deviance", "aic", "aicc", "bic") else figure(value)


def selection_key(settings: Settings) -> Settings:
    settings = along_capacity(settings)
    return replace(settings, capacity=None, values=plan(settings).capacities, floor=None, sets=None)


def capacities_to_choose_from(settings: Settings) -> tuple[Path, Array]:
    """The path, and its indices from rigid to flexible."""
    if settings.swept != "capacity":
        raise BadInput(f"over must be capacity when choosing a model, not {quoted(settings.over)}")
    planned = plan(settings)
    return planned.values, np.array([planned.values.index(v) for v in planned.axis.ordered(planned.values)])


def selection(lab: Lab, settings: Settings) -> Job[Selection]:
    planned = plan(settings)
    path, rigid_first = capacities_to_choose_from(settings)
    splits = make_folds(planned.dataset, settings.folds, settings.seed)
    at = None if planned.table else planned.world.test_points
    found = yield from assess(planned.dataset, planned.family, path, splits, settings.seed, at)
    figures = {name: column[0] for name, column in found.columns.items()}
    figures |= {f"{name}_penalty": figures[name] - figures["deviance"] for name in ("aic", "aicc", "bic")}
    figures["true"] = np.full(len(path), np.nan)
    if at is not None and found.predictions is not None:
        figures["true"] = mean_square(found.predictions[0] - planned.world.truth(at)) + planned.world.noise
    rows: tuple[dict[str, Any], ...] = tuple(
        {"value": value}
        | {name: float(column[i]) for name, column in figures.items()}
        | {"unsettled": ["cv"] * bool(rests_on_wild_folds(figures["cv"][i], figures["cv_se"][i]))}
        for i, value in enumerate(path)
        if value not in found.left_out
    )
    if not rows:
        raise BadInput(" ".join(["Nothing can be fitted.", *setbacks.omissions(planned.axis.label, found.left_out)]))
    picks = {name: None if pick[0] < 0 else path[pick[0]] for name, pick in found.picks(rigid_first).items()}
    if planned.table and planned.table.ties:
        picks |= dict.fromkeys(_ROW_BY_ROW)
    notes = [setbacks.untried(f"a figure at {planned.axis.name(v)}", reason) for v, reason in found.failed.items()][:1]
    notes += setbacks.unconverged(planned.axis, found.validation.unconverged)
    errors = {row["value"]: (row["cv"], row["train"]) for row in rows}
    if settings.estimator is not None and setbacks.all_alike(planned.axis, errors):
        picks, notes = dict.fromkeys(picks), [setbacks.changes_nothing(planned.axis), *notes]
    by_fold = {
        v: found.validation.by_fold[0, i].tolist() for i, v in enumerate(path) if v not in found.validation.left_out
    }
    in_order = [Split(np.sort(train), test) for train, test in splits]
    return Selection(planned, rows, picks, found.missing, found.left_out, in_order, by_fold, tuple(notes))
