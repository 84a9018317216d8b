"""Mending a classifier's probabilities or where it cuts them, from its held-out predictions alone."""

from collections.abc import Callable, Sequence

import numpy as np

from bvtui.core.measures.holdout import Fold
from bvtui.core.measures.metrics import Metric
from bvtui.core.stacks import Array

_SUREST, _STEPS = 0.999, 15
_CUTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.15, 0.85, 0.1, 0.9, 0.05, 0.95, 0.02, 0.98)  # the nearest wins a tie


def recalibrated(folds: Sequence[Fold], in_time: bool) -> list[Fold]:
    """Of two labels, by Platt's method."""

    def mended(fold: Fold, others: list[Fold]) -> Array:
        chances, actual = (
            np.hstack([getattr(f.held_out, part)[0] for f in others]) for part in ("predicted", "actual")
        )
        return _chance(_design(fold.held_out.predicted[0]) @ _fitted(_design(chances), actual))

    return _each_by_the_others(folds, mended, in_time)


def with_the_best_cut(folds: Sequence[Fold], metric: Metric, in_time: bool) -> tuple[float, list[Fold]]:
    """The chance above which it is best to give the second label, and the labels that such cuts give."""

    def best(among: Sequence[Fold]) -> float:
        def shortfall(cut: float) -> float:
            return metric.shortfall_in(each.held_out.predicting(each.held_out.predicted > cut) for each in among)

        return min(_CUTS, key=shortfall)

    def mended(fold: Fold, others: list[Fold]) -> Array:
        return (fold.held_out.predicted > best(others)).astype(float)

    return best(folds), _each_by_the_others(folds, mended, in_time)


def _each_by_the_others(
    folds: Sequence[Fold], mended: Callable[[Fold, list[Fold]], Array], in_time: bool
) -> list[Fold]:
    """For folds `in_time` the others are the earlier ones, so the first stays as it is."""
    found = []
    for i, fold in enumerate(folds):
        others = [*folds[:i], *([] if in_time else folds[i + 1 :])]
        found.append(fold._replace(held_out=fold.held_out.predicting(mended(fold, others))) if others else fold)
    return found


def _design(chances: Array) -> Array:
    bounded = chances.clip(1 - _SUREST, _SUREST)
    return np.column_stack([np.ones(len(chances)), np.log(bounded / (1 - bounded))])


def _chance(log_odds: Array) -> Array:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _fitted(design: Array, actual: Array) -> Array:
    """By Newton's method, with a slight penalty in case the labels separate."""
    weights, penalty = np.zeros(2), 0.1
    for _ in range(_STEPS):
        chances = _chance(design @ weights)
        curvature = (design.T * chances * (1 - chances)) @ design + penalty * np.eye(2)
        weights += np.linalg.solve(curvature, design.T @ (actual - chances) - penalty * weights)
    return weights
