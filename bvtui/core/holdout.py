"""Fitting on some rows of a dataset and predicting others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import PADDING, Dataset
from bvtui.core.families.family import Family
from bvtui.core.families.linear import LinearFits
from bvtui.core.stacks import Array, Fits, Path, mean_square

# Training rows come shuffled, so the first of them are a fair sample for the training error.
SCORED_ROWS = 2_000


class Trial(NamedTuple):
    predicted: Array  # (B·F, R, C, v)
    actual: Array  # (B·F, R, 1, v)
    train: Array  # (B·F, C)
    line: Array | None  # (B·F, R, C, m)
    fits: Fits

    @property
    def loss(self) -> Array:
        """Squared error, (B·F, C, v). Summed over class indicators, it is the Brier score."""
        return np.asarray(((self.predicted - self.actual) ** 2).sum(1))

    @property
    def wrong(self) -> Array:
        """Whether the likeliest label is the wrong one, (B·F, C, v)."""
        if self.actual.shape[1] == 1:
            return np.asarray((self.predicted[:, 0] > 0.5) != (self.actual[:, 0] > 0.5))
        return np.asarray(self.predicted.argmax(1) != self.actual.argmax(1))


def padded(rows: Sequence[Array]) -> tuple[Array, Array]:
    """Lists of rows of unequal length as one array (F, v), and which of its cells are real."""
    real = np.arange(max(map(len, rows))) < np.array([len(each) for each in rows])[:, None]
    table = np.full(real.shape, PADDING)
    table[real] = np.concatenate(rows)
    return table, real


def trial(
    dataset: Dataset,
    family: Family,
    path: Path,
    train: Array,
    test: Array,
    rng: np.random.Generator,
    *,
    line: Array | None = None,
    scored: int = SCORED_ROWS,
) -> Trial:
    """Fit on rows `train` (F, t); predict rows `test` (F, v) and, if given, along a `line` (m, d)."""
    stack, transform = dataset.prepare(*dataset.take(train, family.scaling), family.scaling, rng)
    x, actual = dataset.take(test, family.scaling)
    fits = family.fit(stack, path)
    places = [transform(x), *([] if line is None else [transform(line[None])])]
    if isinstance(fits, LinearFits) and not dataset.labels:
        found, error = fits.predict_each(*places), fits.train
    else:
        fitted, *found = fits.predict_each(stack.x[:, :scored], *places)
        if dataset.labels:
            fitted, *found = (each.clip(0, 1) for each in (fitted, *found))
        error = mean_square(fitted - stack.y[:, :, None, :scored])
    return Trial(found[0], actual[:, :, None], error.sum(1), None if line is None else found[1], fits)
