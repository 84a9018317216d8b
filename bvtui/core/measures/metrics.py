"""The scores that users report on a table, such as RMSE or AUC.

Each is a function of a tally, and tallies add. So one rule pools any metric over folds, and leaves a fold out of it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from bvtui.core.errors import BadInput
from bvtui.core.measures.losses import BRIER, Loss
from bvtui.core.stacks import Array
from bvtui.core.text import listed, marked, quoted, with_commas

_LEAST_CHANGE = 0.003


class Sample(NamedTuple):
    """One fit's predictions at some rows."""

    predicted: Array  # (R, m)
    actual: Array  # (R, m)
    guess: Array  # (R, 1): the mean of the training rows, which is the baseline's prediction
    error: float  # mean squared
    weight: float = 1  # the share of a fold that these rows are

    @classmethod
    def of(cls, predicted: Array, actual: Array, guess: Array, weight: float = 1) -> "Sample":
        return cls(predicted, actual, guess, float(((predicted - actual) ** 2).sum(axis=0).mean()), weight)

    def at(self, is_kept: Array) -> "Sample":
        return Sample.of(self.predicted[:, is_kept], self.actual[:, is_kept], self.guess, self.weight * is_kept.mean())

    def predicting(self, predicted: Array) -> "Sample":
        return Sample.of(np.broadcast_to(predicted, self.actual.shape), self.actual, self.guess, self.weight)


class Metric(NamedTuple):
    name: str
    spoken: str
    # (2, K): what was lost, and what that is out of. K is 1, or the number of classes to average over.
    tally: Callable[[Sample], Array]
    of_labels: bool
    rises: bool = False  # higher is better, and 1 is perfect
    root: bool = False
    is_rate: bool = False
    needs_chances: bool = False  # and means nothing for bare labels
    power: float | None = None  # of squared error that its shortfall goes as, if that is known
    label: str | None = None  # the one that it is for

    def shortfall(self, tally: Array) -> Array:
        """From a perfect score, (..., 2, K) → (...). It is NaN if the rows cannot tell, as one class cannot for AUC."""
        lost, out_of = np.moveaxis(tally, -2, 0)
        with np.errstate(invalid="ignore"):
            mean = np.where(out_of > 0, lost / out_of.clip(1e-300), 0).sum(axis=-1) / (out_of > 0).sum(axis=-1)
        return np.asarray(mean**0.5 if self.root else mean)

    def shortfall_in(self, samples: Iterable[Sample]) -> float:
        return float(self.shortfall(np.sum([self.tally(each) for each in samples], axis=0)))

    @property
    def is_a_share(self) -> bool:
        return self.of_labels and (self.rises or self.is_rate)

    def score(self, shortfall: float) -> float:
        shortfall = min(shortfall, 1) if self.is_a_share else shortfall
        return 1 - shortfall if self.rises else shortfall

    def can_be_seen(self, before: float, after: float) -> bool:
        """Near a perfect accuracy, a large share of the shortfall can be a fraction of one row."""
        return not self.is_a_share or abs(after - before) > _LEAST_CHANGE

    def for_labels(self, labels: tuple[str, ...], share_of_the_last: float) -> "Metric":
        """F1 is for one of two labels: 1 or True if that is one of them, and otherwise the rarer."""
        if self.tally is not _missed_or_false or len(labels) != 2:
            return self
        if labels[1].lower() in ("1", "1.0", "true") or share_of_the_last <= 0.5:
            return self._replace(label=labels[1])
        return self._replace(label=labels[0], tally=partial(_missed_or_false, of_the_first=True))

    def shown(self, score: float, unsettled: bool = False) -> str:
        return marked(f"{score:.1%}", unsettled) if self.is_rate else with_commas(score, unsettled)


def _mean(sample: Sample, value: float) -> Array:
    """Every fold counts the same, as in scikit-learn."""
    return np.array([[sample.weight * value], [sample.weight]])


def _squared(sample: Sample) -> Array:
    return _mean(sample, sample.error)


def _absolute(sample: Sample) -> Array:
    # Several outputs come scaled, so that their squared errors add up to the mean.
    return _mean(sample, np.abs(sample.predicted - sample.actual).sum(axis=0).mean() / len(sample.actual) ** 0.5)


def _unexplained(sample: Sample) -> Array:
    return np.multiply(sample.weight, [[sample.error], [sample.predicting(sample.guess).error]])


def _wrong(sample: Sample) -> Array:
    return _mean(sample, BRIER.mistakes(sample.predicted[None], sample.actual[None]).mean())


def _surprise(sample: Sample) -> Array:
    chances, actual = sample.predicted, sample.actual
    if len(actual) == 1:
        chances, actual = np.vstack([1 - chances, chances]), np.vstack([1 - actual, actual])
    least = np.finfo(float).eps
    return _mean(sample, -np.log(((chances * actual).sum(axis=0) / chances.sum(axis=0).clip(least)).clip(least)).mean())


def _misranked(sample: Sample) -> Array:
    """For each class, the pairs of a member and another row that are in the wrong order. A tie is half wrong."""
    counts = []
    for chances, is_member in zip(sample.predicted, sample.actual > 0.5, strict=True):
        members, others = np.sort(chances[is_member]), chances[~is_member]
        wrong = (np.searchsorted(members, others, "left").sum() + np.searchsorted(members, others, "right").sum()) / 2
        counts.append((wrong, len(members) * len(others)))
    return np.array(counts, dtype=float).T


def _missed_or_false(sample: Sample, of_the_first: bool = False) -> Array:
    chances, actual = sample.predicted, sample.actual > 0.5
    said = chances > 0.5 if len(actual) == 1 else np.arange(len(actual))[:, None] == chances.argmax(axis=0)
    said, actual = (~said, ~actual) if of_the_first else (said, actual)
    return np.array([(said != actual).sum(axis=1), said.sum(axis=1) + actual.sum(axis=1)], dtype=float)


_ALL = (
    Metric("mse", "squared error", _squared, of_labels=False, power=1),
    Metric("rmse", "RMSE", _squared, of_labels=False, root=True, power=0.5),
    Metric("mae", "absolute error", _absolute, of_labels=False),
    Metric("r2", "R²", _unexplained, of_labels=False, rises=True, power=1),
    Metric("brier", "Brier score", _squared, of_labels=True, power=1),
    Metric("error", "error rate", _wrong, of_labels=True, is_rate=True),
    Metric("accuracy", "accuracy", _wrong, of_labels=True, rises=True, is_rate=True),
    Metric("log-loss", "log loss", _surprise, of_labels=True, needs_chances=True),
    Metric("auc", "AUC", _misranked, of_labels=True, rises=True, needs_chances=True),
    Metric("f1", "F1", _missed_or_false, of_labels=True, rises=True),
)
METRICS = {metric.name: metric for metric in _ALL}


def metric_for(loss: Loss, name: str | None = None) -> Metric:
    """With no name, the one that the terms are in."""
    suitable = [metric for metric in _ALL if metric.of_labels == loss.of_labels]
    if name is not None and METRICS[name] not in suitable:
        target = "labels" if loss.of_labels else "a number (set labels, if it holds classes)"
        choices = listed((metric.name for metric in suitable), "or")
        raise BadInput(f"metric {quoted(name)} does not suit a target that is {target}; use {choices}")
    return suitable[0] if name is None else METRICS[name]
