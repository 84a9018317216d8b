"""Fitting on some rows of a dataset and predicting others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import PADDING, Dataset
from bvtui.core.families.family import Family
from bvtui.core.families.linear import LinearFits
from bvtui.core.measures.losses import Loss
from bvtui.core.measures.metrics import Sample
from bvtui.core.stacks import Array, Fits, Values

# Training rows come shuffled, so the first of them are a fair sample for the training error.
SCORED_ROWS = 2_000


class Fold(NamedTuple):
    """What one fit to a table predicted, which any metric can be worked out from."""

    number: int
    size: int  # of its training set
    rows: Array  # those held out, (m,)
    groups: Array  # theirs, (m,)
    held_out: Sample
    training: Sample

    def at(self, is_kept: Array) -> "Fold":
        """At some of its held-out rows."""
        return self._replace(rows=self.rows[is_kept], groups=self.groups[is_kept], held_out=self.held_out.at(is_kept))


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
    keep: bool = False,
) -> Trial:
    """Fit on rows `train` (F, t); predict rows `test` (F, v) and, if given, along a `line` (m, d).

    `keep` asks for the fitted values even where the training error does not need them.
    """
    stack, transform = dataset.prepare(*dataset.take(train, family.scaling), family.scaling, rng)
    x, actual = dataset.take(test, family.scaling)
    fits = family.fit(stack, path)
    places = [transform(x)] if line is None else [transform(x), transform(line[None])]
    if isinstance(fits, LinearFits) and not dataset.loss.of_labels:  # they know their own training error
        found, error = fits.predict_each(*places), fits.train.sum(1)
        fitted = fits.predict(stack.x[:, :scored]) if keep else None
    else:
        fitted, *found = map(dataset.loss.bounded, fits.predict_each(stack.x[:, :scored], *places))
        error = dataset.loss.score(fitted, stack.y[:, :, None, :scored]).mean(-1)
    return Trial(found[0], actual[:, :, None], error, None if line is None else found[1], fitted, fits, dataset.loss)


def fold_of(dataset: Dataset, tried: Trial, index: int, number: int, train: Array, test: Array) -> list[Fold]:
    """One set of a trial on a table, at each capacity."""
    assert tried.fitted is not None
    y, groups = dataset.y[0], test if dataset.groups is None else dataset.groups[test]
    actual, trained_on = y[:, test], y[:, train[: tried.fitted.shape[-1]]]
    guess, folds = y[:, train].mean(axis=1, keepdims=True), []
    for i, error in enumerate(tried.train[index].tolist()):
        held_out = Sample.of(tried.predicted[index, :, i, : len(test)], actual, guess)
        training = Sample(tried.fitted[index, :, i], trained_on, guess, error)
        samples = (
            each._replace(error=0.0) if each.error < dataset.round_off else each for each in (held_out, training)
        )
        folds.append(Fold(number, len(train), test, groups, *samples))
    return folds
