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
        return self._correlated(_even_normals(self.features))

    def inputs_and_noise(self, count: int, streams: Streams) -> tuple[Array, Array]:
        shape = count, self.points
        own = streams.inputs.standard_normal((*shape, self._effects.features))
        x = self._correlated(np.dstack([own, streams.irrelevant.standard_normal((*shape, self.settings.irrelevant))]))
        if self.settings.noise_shape == "growing":
            return x, self.noise_at(np.vectorize(NormalDist(0, SPREAD).cdf)(x[..., 0]), streams.noise)
        return x, self.noise_at(np.zeros(shape), streams.noise)

    def _correlated(self, normals: Array) -> Array:
        """Stretching independent features along their common direction gives every pair the same correlation."""
        count, correlation, x = self._effects.features, self.settings.correlation, SPREAD * normals
        common = x[..., :count].mean(-1, keepdims=True)
        own = (x[..., :count] - common) * math.sqrt(1 - correlation)
        x[..., :count] = own + common * math.sqrt(1 + (count - 1) * correlation)
        return x


@lru_cache(maxsize=8)
def _even_normals(features: int) -> Array:
    """Fixed test points with exactly the right means and covariances, so a linear fit's error on them is exact."""
    normals = np.random.default_rng(0).standard_normal((features, TEST_POINTS)).T
    left, _, right = np.linalg.svd(normals - normals.mean(0), full_matrices=False)
    return np.asarray(left @ right * TEST_POINTS**0.5)
