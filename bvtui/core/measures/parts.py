"""Fits to disjoint halves and quarters of a fold's training rows, which measure variance and the learning curve."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvtui.core.dataset import Dataset, chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.folds import Split, group_numbers
from bvtui.core.measures.holdout import Fold, fold_of, padded, trial
from bvtui.core.stacks import Array

MANY_ROWS = 400  # held out in a fold. So many measure variance well from a single pair of fits.
_SCORED_ROWS = 500  # for the training error
_NEXT_FALL = 0.7  # of the last one, if the excess falls as 1/√n


@dataclass(frozen=True, eq=False)
class Parts:
    size: int  # of each part
    fits: tuple[tuple[Fold, ...], ...]  # for each part, on each fold

    @property
    def spreads(self) -> list[Array]:
        """For each fold, the variance at each held-out row. The parts are independent, so it is unbiased."""
        by_fold = ([fit.held_out.predicted for fit in fits] for fits in zip(*self.fits, strict=True))
        return [np.var(predicted, axis=0, ddof=1).sum(axis=0) for predicted in by_fold]

    @property
    def variance(self) -> float:
        return float(np.mean([each.mean() for each in self.spreads]))


def on_parts(
    dataset: Dataset, family: Family, capacity: float, splits: dict[int, Split], cuts: int, rng: np.random.Generator
) -> Job[Parts]:
    """The training rows of each of these folds, by number, are cut into `cuts` parts."""
    numbers, size = sorted(splits), min(len(split.train) for split in splits.values()) // cuts
    count = cuts if len(splits[numbers[0]].test) < MANY_ROWS else 2  # that are fitted
    if size < 2:
        raise BadInput("there are too few rows")
    job = dataset.size(size, len(splits[numbers[0]].test) + _SCORED_ROWS, (capacity,))
    step = -(-chunk_size(family, job, count * len(splits)) // count)
    fits: list[Fold] = []
    # Each fold is cut afresh, or they would all have much the same parts, and the same luck.
    groups, shuffled = group_numbers(dataset), {}
    for k in numbers:
        rows = splits[k].train
        shuffled[k] = rows[np.lexsort((rng.random(len(rows)), rng.permutation(groups.max() + 1)[groups[rows]]))]
    for first in range(0, len(numbers), step):
        chunk = numbers[first : first + step]
        train = np.concatenate([shuffled[k][: count * size].reshape(count, size) for k in chunk])
        test = padded([splits[k].test for k in chunk])[0].repeat(count, 0)
        tried = trial(dataset, family, (capacity,), train, test, rng, scored=_SCORED_ROWS, keep=True)
        if reason := (tried.fits.left_out | tried.fits.failed).get(capacity):
            raise BadInput(reason)
        for i, k in enumerate(np.repeat(chunk, count).tolist()):
            fits += fold_of(dataset, tried, i, k, train[i], splits[k].test)
        yield Progress(len(fits) / (count * len(numbers)))
    return Parts(size, tuple(tuple(fits[part::count]) for part in range(count)))


def variance_kept(quarters: Parts | None, halves: Parts) -> float:
    """The share that is left when the rows double, held between no fall and 1/n.

    Where a quarter of the rows cannot support the model, its variance is falling as fast as can be.
    """
    return float(np.clip(halves.variance / (quarters.variance or 1), 0.5, 1)) if quarters else 0.5


def gain_from_doubling(excess: float, falls: Sequence[float], variance: float, variance_kept: float) -> float:
    """The middle one of three readings of the learning curve, each no faster than 1/n.

    `falls` are how far the error fell from a quarter of the rows, if that is known, and from a half. `excess` is over
    the floor. `variance_kept` is the share of the variance that a doubling leaves.
    """
    if excess <= 0:
        return 0.0
    *from_a_quarter, from_a_half = (max(fall, 0) for fall in falls)
    readings = [
        *(excess * (1 - (excess / (excess + fall)) ** 0.5) for fall in from_a_quarter),  # the excess, as a power of n
        _NEXT_FALL * from_a_half,
        variance * (1 - variance_kept),
    ]
    return min(float(np.median(readings)), excess / 2)


def gain_from_growing(excess: float, from_doubling: float, times: float) -> float:
    """The same power of n, carried on to so many times the rows."""
    if excess <= 0:
        return 0.0
    return float(excess * (1 - max(1 - from_doubling / excess, 0.5) ** np.log2(times)))
