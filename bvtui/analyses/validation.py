"""Cross-validating an experiment's one dataset along its capacity path."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, question
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.folds import (
    Split,
    Validation,
    cross_validate,
    fold_standard_error,
    make_folds,
    rests_on_wild_folds,
)
from bvtui.core.measures.holdout import Fold
from bvtui.core.measures.metrics import Metric
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.subsets import Subsets
from bvtui.core.stacks import Array
from bvtui.experiment import Experiment


class CvScore(NamedTuple):
    """One model's cross-validation."""

    value: float
    train: float
    total: float
    se: float
    by_fold: Array
    error_rate: float | None
    training_size: int
    folds: tuple[Fold, ...] = ()  # on a table

    @classmethod
    def over(cls, value: float, folds: Iterable[Fold]) -> "CvScore":
        folds = tuple(sorted(folds, key=lambda fold: fold.number))
        by_fold = np.array([fold.held_out.error for fold in folds])
        return cls(
            value=value,
            train=float(np.mean([fold.training.error for fold in folds])),
            total=float(by_fold.mean()),
            se=float(fold_standard_error(by_fold)),
            by_fold=by_fold,
            error_rate=None,
            training_size=round(float(np.mean([fold.size for fold in folds]))),
            folds=folds,
        )

    @property
    def unsettled(self) -> bool:
        return rests_on_wild_folds(self.total, self.se)

    @property
    def numbers(self) -> set[int]:
        return {fold.number for fold in self.folds}

    def on(self, numbers: set[int]) -> "CvScore":
        """On just those of its folds."""
        if self.numbers <= numbers:
            return self
        return CvScore.over(self.value, (fold for fold in self.folds if fold.number in numbers))

    def shortfall(self, metric: Metric) -> float:
        return metric.shortfall_in(fold.held_out for fold in self.folds)

    def standing(self, metric: Metric) -> tuple[float, float]:
        """Lower is better. Squared error breaks ties, which rates often have."""
        shortfall = self.total if metric.power else self.shortfall(metric)
        return 1.0 if np.isnan(shortfall) else shortfall, self.total


def shared_folds(scores: Iterable[CvScore]) -> set[int]:
    return set.intersection(*(each.numbers for each in scores))


def best_by(metric: Metric, scores: Iterable[CvScore]) -> CvScore:
    return min(scores, key=lambda each: each.standing(metric))


def whole_path(experiment: Experiment) -> Experiment:
    """Less whatever cannot change cross-validation along the capacity path."""
    along = experiment.along_capacity
    family = None if along.estimator else along.settings.family_name
    blanks = "capacity", "floor", "sets", "metric", "map"
    return along.without(*blanks, family=family, values=along.capacities, points=along.points)


def folds_of(experiment: Experiment) -> list[Split]:
    return _folds(experiment.dataset, experiment.settings.folds, experiment.settings.seed)


_folds = lru_cache(maxsize=2)(make_folds)  # every model in a diagnosis asks for the same ones


@question(whole_path, kept=24)
def validation(lab: Lab, experiment: Experiment) -> Job[Validation]:
    splits = folds_of(experiment)
    return cross_validate(experiment.dataset, experiment.family, experiment.values, splits, experiment.settings.seed)


def scores_in(found: Validation) -> dict[float, CvScore]:
    error, se = found.error[0].tolist(), found.standard_error[0].tolist()
    return {
        value: CvScore(
            value=value,
            train=float(found.train[0, i]),
            total=error[i],
            se=se[i],
            by_fold=found.by_fold[0, i],
            error_rate=None if found.error_rate is None else float(found.error_rate[0, i]),
            training_size=found.training_size,
            folds=found.folds[value],
        )
        for i, value in enumerate(found.path)
        if value not in found.left_out
    }


def cv_scores(lab: Lab, experiment: Experiment) -> Job[dict[float, CvScore]]:
    """Every capacity that the folds can support, from rigid to flexible."""
    return scores_in((yield from lab.ask(validation, experiment)))


def cv_score(lab: Lab, experiment: Experiment) -> Job[CvScore]:
    """At the experiment's own capacity."""
    found, capacity = (yield from lab.ask(validation, experiment)), experiment.capacity
    if reason := found.left_out.get(capacity):
        raise BadInput(setbacks.omissions(experiment.family.capacity.label, {capacity: f"in a fold, {reason}"})[0])
    return scores_in(found)[capacity]


def lowest(found: dict[float, CvScore]) -> CvScore:
    return min(found.values(), key=lambda each: each.total)


@question(whole_path)
def terms_on_subsets(lab: Lab, experiment: Experiment) -> Job[dict[float, Terms | str]]:
    """At each capacity the terms, or why they could not be measured. A few pairs are enough for a verdict."""
    sets = min(experiment.sets, 2 * max(20_000 // experiment.points, 1), 40)
    run = Subsets(
        experiment.dataset, experiment.family, experiment.values, max(sets, 4), experiment.settings.seed, None
    )
    while run.done < 1:
        run.advance()
        yield Progress(run.done)
    return {**run.left_out, **{row.value: row for row in run.terms()}}
