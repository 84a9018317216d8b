"""Fitting on some rows of a dataset and predicting others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import PADDING, Dataset
from bvtui.core.families.family import Family
from bvtui.core.families.linear import LinearFits
from bvtui.core.measures.losses import Loss
from bvtui.core.stacks import Array, Fits, Values

# Training rows come shuffled, so the first of them are a fair sample for the training error.
SCORED_ROWS = 2_000


class Trial(NamedTuple):
    predicted: Array  # (B·F, R, C, v)
    actual: Array  # (B·F, R, 1, v)
    train: Array  # (B·F, C)
    line: Array | None  # (B·F, R, C, m)
    fitted: Array | None  # (B·F, R, C, t), at the first training rows, if the training error needed them
    fits: Fits
    loss: Loss

    @property
    def losses(self) -> Array:
        """(B·F, C, v)."""
        return self.loss.score(self.predicted, self.actual)

    @property
    def mistakes(self) -> Array:
        """(B·F, C, v)."""
        return self.loss.mistakes(self.predicted, self.actual)


def padded(rows: Sequence[Array]) -> tuple[Array, Array]:
    """Lists of rows of unequal length as one array (F, v), and which of its cells are real."""
    real = np.arange(max(map(len, rows))) < np.array([len(each) for each in rows])[:, None]
    table = np.full(real.shape, PADDING)
    table[real] = np.concatenate(rows)
    return table, real


def trial(
    dataset: Dataset,
    family: Family,
    path: Values,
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
    places = [transform(x)] if line is None else [transform(x), transform(line[None])]
    if isinstance(fits, LinearFits) and not dataset.loss.of_labels:  # they know their own training error
        fitted, found, error = None, fits.predict_each(*places), fits.train.sum(1)
    else:
        fitted, *found = map(dataset.loss.bounded, fits.predict_each(stack.x[:, :scored], *places))
        error = dataset.loss.score(fitted, stack.y[:, :, None, :scored]).mean(-1)
    return Trial(found[0], actual[:, :, None], error, None if line is None else found[1], fitted, fits, dataset.loss)
