"""What one model gains over another on the same held-out rows, without the optimism of having picked it there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.measures.holdout import Fold
from bvtui.core.measures.metrics import Metric
from bvtui.core.stacks import Array

_FEWEST_BLOCKS = 5  # fewer folds than this are cut up, or they would say little about chance


class Gain(NamedTuple):
    share: float  # of the shortfall from a perfect score
    se: float
    own_se: float  # of the new shortfall alone, as a share of the old


def tallies(metric: Metric, folds: Sequence[Fold]) -> Array:
    """One for each block of held-out rows, (blocks, 2, K). No group is in two blocks of a fold."""
    cuts = -(-_FEWEST_BLOCKS // len(folds))
    if cuts == 1:
        return np.array([metric.tally(fold.held_out) for fold in folds])
    found = []
    for fold in folds:
        block = np.unique(fold.groups, return_inverse=True)[1] % cuts
        found += [metric.tally(fold.held_out.at(block == each)) for each in range(block.max() + 1)]
    return np.array(found)


def picked_fairly(metric: Metric, judge: Array) -> Array:
    """For each block, the candidate that does best on all the others. `judge` is (candidates, blocks, 2, K)."""
    elsewhere = metric.shortfall(judge.sum(axis=1, keepdims=True) - judge)
    return np.asarray(np.nan_to_num(elsewhere, nan=np.inf).argmin(axis=0))


def gain(metric: Metric, before: Sequence[Fold], candidates: Sequence[Sequence[Fold]], picked_by: Metric) -> Gain:
    """From taking the best of the candidates. Each block scores one that was picked without it."""
    picks = picked_fairly(picked_by, np.array([tallies(picked_by, each) for each in candidates]))
    old = tallies(metric, before)
    new = np.array([tallies(metric, each) for each in candidates])[picks, np.arange(len(picks))]
    was, now = (float(metric.shortfall(each.sum(axis=0))) for each in (old, new))
    if not was > 0:
        return Gain(0.0, 0.0, 0.0)
    without_old, without_new = (metric.shortfall(each.sum(axis=0) - each) for each in (old, new))
    return Gain(1 - now / was, _jackknife(without_new - without_old) / was, _jackknife(without_new) / was)


def standard_error(metric: Metric, folds: Sequence[Fold]) -> float:
    blocks = tallies(metric, folds)
    return _jackknife(metric.shortfall(blocks.sum(axis=0) - blocks))


def _jackknife(without_each: Array) -> float:
    """The standard error of a figure, from its value without each block in turn."""
    known = without_each[~np.isnan(without_each)]
    return float(known.std() * (len(known) - 1) ** 0.5) if len(known) > 1 else 0.0
