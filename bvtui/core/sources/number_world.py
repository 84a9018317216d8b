"""What the worlds of numbers share: y is the truth plus noise."""

from abc import abstractmethod

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.sources.world import Streams, World
from bvtui.core.stacks import Array, mean_square

TEST_POINTS = 200


class NumberWorld(World):
    along = "x"  # the feature that fits are drawn against

    @property
    def noise(self) -> float:
        return self.settings.noise**2

    @property
    @abstractmethod
    def powers(self) -> tuple[int, ...]:
        """The highest power of each feature that a polynomial may use."""

    @property
    @abstractmethod
    def line(self) -> Array:
        """The places that fits are drawn at, (m, d), evenly spaced in the first feature."""

    @property
    def many_test_points(self) -> Array:
        """For fits in a basis, whose cost does not grow with them."""
        return self.test_points

    @abstractmethod
    def truth(self, x: Array) -> Array:
        """(..., d) → (...)."""

    @abstractmethod
    def inputs_and_noise(self, count: int, streams: Streams) -> tuple[Array, Array]:
        """(count, n, d) and (count, n)."""

    def draw(self, count: int, streams: Streams, mirrored: bool = False) -> Dataset:
        if streams.inputs is streams.noise:  # the textbook's loop takes one set's x and then its noise
            sets = (self.inputs_and_noise(1, streams) for _ in range(count))
            x, unseen = map(np.concatenate, zip(*sets, strict=True))
        else:
            x, unseen = self.inputs_and_noise(count, streams)
        signs = np.array([[1.0], [-1.0]])[: 1 + mirrored]
        return Dataset(x, self.truth(x)[:, None] + signs * unseen[:, None], self.powers, span=self.settings.span)

    def true_error(self, predicted: Array) -> Array:
        return np.asarray(mean_square(predicted[:, 0] - self.truth(self.test_points)) + self.noise)

    def noise_at(self, along: Array, rng: np.random.Generator) -> Array:
        """Noise at points so far `along` the first feature, evenly from 0 to 1. Its variance averages σ²."""
        match self.settings.noise_shape:
            case "heavy":
                unit = rng.standard_t(4, along.shape) / 2**0.5
            case "growing":
                unit = rng.standard_normal(along.shape) * (0.2 + 1.6 * along) / (1 + 1.6**2 / 12) ** 0.5
            case _:
                unit = rng.standard_normal(along.shape)
        return np.asarray(self.settings.noise * unit)

    def hidden_noise(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Array | float:
        """What a hidden feature adds to y for as long as the model is not given it."""
        return 0.0
