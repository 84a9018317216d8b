"""Tables of several features whose truth is known, so that a diagnosis can be marked."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Truth(NamedTuple):
    inputs: Callable  # (rng, rows) → x
    mean: Callable  # x → y's mean; for labels, each class's probability
    sigma: Callable | None = None  # x → the noise's standard deviation; None for labels
    shape: Callable = lambda rng, rows: rng.normal(size=rows)  # noise of mean 0 and variance 1

    def draw(self, rng, rows):
        x = self.inputs(rng, rows)
        if self.sigma:
            return x, self.mean(x) + self.sigma(x) * self.shape(rng, rows)
        labels = (self.mean(x).cumsum(axis=1) < rng.random((rows, 1))).sum(axis=1)
        return x, np.array(["a", "b", "c"])[labels]

    def expected(self, x):
        """What a perfect model predicts, (rows, responses). Two labels have one response, as in the Brier score."""
        mean = self.mean(x).reshape(len(x), -1)
        return mean[:, 1:] if mean.shape[1] == 2 else mean

    @property
    def floor(self):
        x = self.inputs(np.random.default_rng(0), 100_000)
        chances = self.expected(x)
        return float(np.mean(self.sigma(x) ** 2) if self.sigma else (chances * (1 - chances)).sum(axis=1).mean())


def uniform(features, low=0, high=1):
    return lambda rng, rows: rng.uniform(low, high, (rows, features))


def normal(features):
    return lambda rng, rows: rng.normal(size=(rows, features))


def correlated(rng, rows):
    return 0.8 * rng.normal(size=(rows, 1)) + 0.6 * rng.normal(size=(rows, 20))


def with_categories(rng, rows):
    return np.column_stack([rng.normal(size=(rows, 2)), np.eye(4)[rng.integers(4, size=rows)]])


def circuit(rng, rows):
    return rng.uniform((0, 40 * np.pi, 0, 1), (100, 560 * np.pi, 1, 11), (rows, 4))


def reactance(x):
    return x[:, 1] * x[:, 2] - 1 / (x[:, 1] * x[:, 3])


def friedman(x):
    return 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3] + 5 * x[:, 4]


def constant(sigma):
    return lambda x: np.full(len(x), sigma)


def chances(*scores):
    odds = np.exp(np.column_stack([np.zeros(len(scores[0])), *scores]))
    return odds / odds.sum(axis=1, keepdims=True)


SLOPES = np.array([2, -1.5, 1, 1, -0.5])
TRUTHS = {
    "Friedman 1": Truth(uniform(10), friedman, constant(1)),
    "Friedman 2": Truth(circuit, lambda x: np.hypot(x[:, 0], reactance(x)), constant(125)),
    "Friedman 3": Truth(circuit, lambda x: np.arctan(reactance(x) / x[:, 0]), constant(0.1)),
    "linear": Truth(normal(5), lambda x: x @ SLOPES, constant(1)),
    "5 of 50": Truth(normal(50), lambda x: x[:, :5] @ SLOPES, constant(1)),
    "products": Truth(normal(6), lambda x: x[:, 0] * x[:, 1] + x[:, 2] * x[:, 3] + x[:, 4], constant(0.5)),
    "correlated": Truth(correlated, lambda x: x @ np.linspace(-0.3, 0.7, 20), constant(1.5)),
    "own slopes": Truth(with_categories, lambda x: x[:, 0] * (x[:, 2:] @ [2, -1, 0, 1]) + x[:, 1], constant(0.7)),
    "growing noise": Truth(uniform(4), lambda x: np.sin(5 * x[:, 0]) + 2 * x[:, 1], lambda x: 0.1 + 0.7 * x[:, 1]),
    "skewed steps": Truth(
        uniform(5),
        lambda x: 2.0 * (x[:, 0] > 0.5) + 1.5 * (x[:, 1] > 0.3) * (x[:, 2] > 0.5),
        constant(0.6),
        lambda rng, rows: rng.exponential(size=rows) - 1,
    ),
    "logistic": Truth(normal(6), lambda x: chances(x[:, :5] @ SLOPES / 1.5)),
    "exclusive-or": Truth(uniform(4, -1, 1), lambda x: chances(2.0 * np.sign(x[:, 0] * x[:, 1]))),
    "rare class": Truth(normal(5), lambda x: chances(x[:, 0] - x[:, 1] - 3)),
    "three classes": Truth(normal(4), lambda x: chances(2 * x[:, 0], 2 * x[:, 1] - x[:, 2] ** 2 + 1)),
}
