"""How predictions are scored. Arrays hold one response, or one for each class, on their second axis."""

import numpy as np

from bvtui.core.stacks import Array


class Loss:
    """Squared error, whose terms add up: bias² + variance + noise."""

    title, name = "Error", "mean squared error"
    of_labels = False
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
    of_labels = True
    why_no_likelihood = "their Gaussian likelihood does not suit labels"

    def bounded(self, predicted: Array) -> Array:
        return predicted.clip(0, 1)

    def mistakes(self, predicted: Array, actual: Array) -> Array:
        if actual.shape[1] == 1:
            return np.asarray((predicted[:, 0] > 0.5) != (actual[:, 0] > 0.5), dtype=float)
        return np.asarray(predicted.argmax(1) != actual.argmax(1), dtype=float)


SQUARED_ERROR, BRIER = Loss(), Brier()
