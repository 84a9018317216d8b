"""How predictions are scored. Arrays hold one response, or one for each class, on their second axis."""

import numpy as np

from bvtui.core.stacks import Array

_TIE = 1e-6  # chances this close are equal, whatever round-off makes of them


def likeliest(chances: Array) -> Array:
    """The class with the highest chance, (B, R, ...) → (B, ...). A tie goes to the first, as in scikit-learn."""
    if chances.shape[1] == 1:
        return np.asarray(chances[:, 0] > 0.5 + _TIE).view(np.uint8)
    is_beaten = chances[:, :-1] < chances.max(1, keepdims=True) - _TIE
    label, is_open = np.zeros(is_beaten[:, 0].shape, np.min_scalar_type(chances.shape[1])), True
    for own in is_beaten.swapaxes(0, 1):
        label += (is_open := is_open & own)
    return label


def as_responses(by_class: Array) -> Array:
    """(K, ...) → (R, ...): of two classes, the last says it all."""
    return by_class[1:] if len(by_class) == 2 else by_class


class Loss:
    """Squared error, whose terms add up: bias² + variance + noise."""

    title, name = "Error", "mean squared error"
    floor_name = "σ²"
    of_labels = is_rate = False
    why_no_likelihood = ""  # the reason that AIC and BIC do not apply, if they do not

    def bounded(self, predicted: Array) -> Array:
        """The predictions as they are scored."""
        return predicted

    def score(self, predicted: Array, actual: Array) -> Array:
        """The loss at each point, (B, R, ...) → (B, ...)."""
        return np.asarray(((predicted - actual) ** 2).sum(1))

    def spread(self, one: Array, other: Array) -> Array:
        """An unbiased estimate of the variance at each point, from two independent fits."""
        return self.score(one, other) / 2

    def mistakes(self, predicted: Array, actual: Array) -> Array:
        """Whether each point is given the wrong label. With numbers there are no labels to get wrong."""
        return np.zeros((len(predicted), *predicted.shape[2:]))


class Brier(Loss):
    """Squared error of the classes' probabilities: one class's for two labels, and summed over them for more."""

    title = name = "Brier score"
    floor_name = "noise"
    of_labels = True
    why_no_likelihood = "their Gaussian likelihood does not suit labels"

    def bounded(self, predicted: Array) -> Array:
        return predicted.clip(0, 1)

    def mistakes(self, predicted: Array, actual: Array) -> Array:
        return np.asarray(likeliest(predicted) != likeliest(actual), dtype=float)


class ErrorRate(Brier):
    """The share of wrong labels. `votes.py` has its terms."""

    title, name, floor_name = "Error rate", "error rate", "Bayes error"
    is_rate = True

    def score(self, predicted: Array, actual: Array) -> Array:
        has_failed = np.isnan(predicted[:, 0] + actual[:, 0])
        return np.where(has_failed, np.nan, self.mistakes(predicted, actual))


SQUARED_ERROR, BRIER, ERROR_RATE = Loss(), Brier(), ErrorRate()
