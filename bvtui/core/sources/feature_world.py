"""A world of numbers in several Gaussian features, every two equally correlated. Irrelevant ones are independent."""

import math
from functools import cached_property, lru_cache
from statistics import NormalDist

import numpy as np

from bvtui.core.sources.number_world import TEST_POINTS, NumberWorld
from bvtui.core.sources.truth import Effects
from bvtui.core.sources.world import Streams
from bvtui.core.stacks import ANY_POWER, Array

SPREAD = 0.4  # of each feature, so that nearly all its values lie from −1 to 1
_TEST_POINTS, _MANY_POINTS, _ROUNDS = 400, 8_000, 8


class FeatureWorld(NumberWorld):
    along = "x1"

    @cached_property
    def _effects(self) -> Effects:
        assert isinstance(self.settings.named_truth, Effects)
        return self.settings.named_truth

    @property
    def powers(self) -> tuple[int, ...]:
        return (ANY_POWER,) * self.features

    def truth(self, x: Array) -> Array:
        return self._effects.function(x[..., : self._effects.features])

    @cached_property
    def line(self) -> Array:
        """The other features go along at their expected values, so that it runs through the points."""
        pulls = np.zeros(self.features)
        pulls[: self._effects.features], pulls[0] = self.settings.correlation, 1
        return np.linspace(-1, 1, TEST_POINTS)[:, None] * pulls

    @cached_property
    def test_points(self) -> Array:
        return _even_points(_TEST_POINTS, self._effects.features, self.settings.correlation, self.settings.irrelevant)

    @cached_property
    def many_test_points(self) -> Array:
        """A polynomial's error lies in the tails, which a few hundred points would judge by luck."""
        return _even_points(_MANY_POINTS, self._effects.features, self.settings.correlation, self.settings.irrelevant)

    def inputs_and_noise(self, count: int, streams: Streams) -> tuple[Array, Array]:
        shape = count, self.points
        own = _correlated(streams.inputs.standard_normal((*shape, self._effects.features)), self.settings.correlation)
        x = _as_features(np.dstack([own, streams.irrelevant.standard_normal((*shape, self.settings.irrelevant))]))
        if self.settings.noise_shape == "growing":
            return x, self.noise_at(np.vectorize(NormalDist(0, SPREAD).cdf)(x[..., 0]), streams.noise)
        return x, self.noise_at(np.zeros(shape), streams.noise)


def _as_features(normals: Array) -> Array:
    """Cut off at three standard deviations. Otherwise a high power's error would lie where no test point does."""
    return np.asarray(SPREAD * normals.clip(-3, 3))


def _correlated(normals: Array, correlation: float) -> Array:
    """Stretching independent features along their common direction gives every pair the same correlation."""
    common, count = normals.mean(-1, keepdims=True), normals.shape[-1]
    return np.asarray(
        (normals - common) * math.sqrt(1 - correlation) + common * math.sqrt(1 + (count - 1) * correlation)
    )


@lru_cache(maxsize=4)
def _even_points(count: int, features: int, correlation: float, irrelevant: int) -> Array:
    """Fixed points that stand for the whole world far better than random ones would.

    Each feature, and their mean, is spread exactly as a Gaussian is; and they have exactly its covariances.
    """
    rng, quantiles = np.random.default_rng(0), np.vectorize(NormalDist().inv_cdf)((np.arange(count) + 0.5) / count)

    def evened(columns: Array) -> Array:
        return np.asarray(quantiles[columns.argsort(0).argsort(0)] * columns.std(0))

    x = _correlated(rng.standard_normal((count, features)), correlation)
    for _ in range(_ROUNDS if count < _MANY_POINTS else 1):
        common = x.mean(1, keepdims=True)
        x = _correlated(_whitened(evened(x - common + evened(common))), correlation)
    independent = np.linalg.qr(np.column_stack([np.ones(count), x, rng.standard_normal((irrelevant, count)).T]))[0]
    return _as_features(np.hstack([x, independent[:, 1 + features :] * count**0.5]))


def _whitened(x: Array) -> Array:
    """The nearest columns that are uncorrelated, with mean 0 and variance 1."""
    left, _, right = np.linalg.svd(x - x.mean(0), full_matrices=False)
    return np.asarray(left @ right * len(x) ** 0.5)
