"""Fits to disjoint halves and quarters of a fold's training rows, which measure variance and the learning curve."""

from dataclasses import dataclass

import numpy as np

from bvtui.core.dataset import Dataset, chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.folds import Split
from bvtui.core.measures.holdout import padded, trial
from bvtui.core.stacks import Array

_SCORED_ROWS = 10  # the training error is not wanted


@dataclass(frozen=True, eq=False)
class Parts:
    """On each fold's held-out rows, (F,)."""

    size: int  # of each part
    error: Array
    variance: Array


def on_parts(
    dataset: Dataset, family: Family, capacity: float, splits: list[Split], count: int, rng: np.random.Generator
) -> Job[Parts]:
    """Each fold is cut into `count` parts. They are independent, so their fits' variance is unbiased for that size."""
    size = min(len(split.train) for split in splits) // count
    if size < 2:
        raise BadInput("there are too few rows")
    step = -(-chunk_size(family, dataset.size(size, len(splits[0].test), (capacity,)), count * len(splits)) // count)
    errors, variances = [], []
    for first in range(0, len(splits), step):
        chunk = splits[first : first + step]
        train = np.concatenate([split.train[: count * size].reshape(count, size) for split in chunk])
        test, real = padded([split.test for split in chunk])
        tried = trial(dataset, family, (capacity,), train, test.repeat(count, 0), rng, scored=_SCORED_ROWS)
        if reason := (tried.fits.left_out | tried.fits.failed).get(capacity):
            raise BadInput(reason)
        weights = real / real.sum(1, keepdims=True)
        predicted = tried.predicted[:, :, 0].reshape(len(chunk), count, -1, test.shape[1])
        variances.append((predicted.var(axis=1, ddof=1).sum(axis=1) * weights).sum(axis=1))
        errors.append((tried.losses[:, 0].reshape(len(chunk), count, -1).mean(axis=1) * weights).sum(axis=1))
        yield Progress(min(first + step, len(splits)) / len(splits))
    return Parts(size, np.concatenate(errors), np.concatenate(variances))


def variance_at_full_size(quarters: Parts, halves: Parts) -> float:
    """Carried on by the power of n that the two sizes show, held between no fall and 1/n."""
    at_quarter, at_half = float(quarters.variance.mean()), float(halves.variance.mean())
    return at_half * float(np.clip(at_half / at_quarter, 0.5, 1)) if at_quarter else at_half


def gain_from_doubling(excess: float, last_fall: float) -> float:
    """The `excess` over the floor is taken to go on falling as a power of n, no faster than 1/n.

    `last_fall` is how far the error fell as the rows grew fourfold.
    """
    if excess <= 0 or last_fall <= 0:
        return 0.0
    return excess * (1 - max((excess / (excess + last_fall)) ** 0.5, 0.5))
