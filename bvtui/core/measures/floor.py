"""Estimating the noise floor from one dataset."""

from dataclasses import dataclass

import numpy as np

from bvtui.core.dataset import Dataset

_LITTLE = 0.1  # a gain on the error of predicting the mean
_LUCK = 15  # rows' worth of that error, which the best of many tuned models can gain by luck alone


@dataclass(frozen=True)
class Floor:
    value: float
    low: float
    high: float
    method: str
    caveat: str = ""  # to be said whenever the verdict is that the floor is reached
    is_blind: bool = False  # no model tried beats the mean

    @property
    def estimated(self) -> bool:
        return self.low < self.high

    @classmethod
    def exact(cls, value: float, method: str) -> "Floor":
        return cls(value, value, value, method)


def by_differences(dataset: Dataset) -> float | None:
    """Gasser, Sroka and Jennen-Steinmetz: how far each point lies from the line through its neighbours.

    Only for one feature with no ties, where "neighbour" has one meaning, and for independent rows.
    """
    if dataset.x.shape[2] > 1 or dataset.points < 5 or dataset.groups is not None or dataset.times is not None:
        return None
    order = np.argsort(dataset.x[0, :, 0])
    x, y = dataset.x[0, order, 0], dataset.y[0][:, order]
    if not (np.diff(x) > 0).all():
        return None
    before = (x[2:] - x[1:-1]) / (x[2:] - x[:-2])
    miss = before * y[:, :-2] + (1 - before) * y[:, 2:] - y[:, 1:-1]
    return float((miss**2 / (before**2 + (1 - before) ** 2 + 1)).sum(0).mean())


def estimate(dataset: Dataset, train: float, validation: float, model: str, can_rank: bool = False) -> Floor:
    """The floor, given the training and cross-validated errors of the best model tried.

    A good model's two errors close in on the floor from either side, and its validation error is a ceiling.
    `can_rank` says that some model ranks labels better than chance, which a rare label's Brier score hardly shows.
    """
    guesses, method = [(train + validation) / 2], f"midway between the training and CV errors of {model}"
    if (differences := by_differences(dataset)) is not None:
        guesses.append(min(differences, validation))
        method = f"differences between neighbouring points, and the midpoint of the errors of {model}"
    value = float(np.mean(guesses))
    margin = 1 + 2 * (2 / dataset.points) ** 0.5
    if dataset.loss.is_rate:
        margin = 1 + 2 * ((1 - validation) / max(validation * dataset.points, 1)) ** 0.5
    high = max(validation, value * margin)
    if differences is not None:
        return Floor(value, min(guesses) / margin, high, method)
    high *= margin**0.5  # the best model's error is a ceiling, but it too is measured with these rows' luck
    gain = 1 - validation / (float(dataset.loss.score(dataset.y.mean(-1, keepdims=True), dataset.y).mean()) or 1)
    if gain < min(_LITTLE, _LUCK / dataset.points) and not can_rank:
        caveat = "No model tried beats the mean: the features say nothing, or these models cannot find it."
        return Floor(value, 0, high, method, caveat, is_blind=True)
    if gain < _LITTLE and not can_rank:
        return Floor(
            value, 0, high, method, f"The best model beats the mean by only {gain:.0%}. A better one may exist."
        )
    caveat = "This floor is only where the models tried level off. A better one may go lower."
    return Floor(value, min((train + value) / 2, value / 1.15) / margin, high, method, caveat)
