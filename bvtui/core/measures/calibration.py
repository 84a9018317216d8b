"""Mending a classifier's probabilities without changing much how it ranks the rows."""

from collections.abc import Sequence

import numpy as np

from bvtui.core.measures.holdout import Fold
from bvtui.core.stacks import Array

_SUREST, _STEPS = 0.999, 15


def recalibrated(folds: Sequence[Fold]) -> list[Fold]:
    """Of two labels, by Platt's method. Each fold's curve is fitted to the other folds' predictions."""
    designs = [_design(fold.held_out.predicted[0]) for fold in folds]
    mended = []
    for i, fold in enumerate(folds):
        others = [k for k in range(len(folds)) if k != i]
        actual = np.concatenate([folds[k].held_out.actual[0] for k in others])
        weights = _fitted(np.concatenate([designs[k] for k in others]), actual)
        mended.append(fold._replace(held_out=fold.held_out.predicting(_chance(designs[i] @ weights))))
    return mended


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
