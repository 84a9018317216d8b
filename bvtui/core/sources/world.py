"""What every simulated world can do, and the random streams that it draws from."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.catalogue import Settings
from bvtui.core.stacks import Array


class Streams(NamedTuple):
    """Separate streams, so that raising the noise rescales the picture and does not reshuffle it."""

    inputs: np.random.Generator
    noise: np.random.Generator
    hidden: np.random.Generator
    irrelevant: np.random.Generator

    @classmethod
    def separate(cls, seed: int, purpose: Purpose = Purpose.TRAINING_SETS) -> "Streams":
        return cls(*(stream(seed, purpose, part) for part in range(1, 5)))

    @classmethod
    def single(cls, seed: int) -> "Streams":
        return cls(*[np.random.default_rng(seed)] * 4)


@dataclass(frozen=True)
class World(ABC):
    settings: Settings

    @property
    def points(self) -> int:
        return self.settings.points or self.settings.named_truth.points

    @property
    def features(self) -> int:
        return self.settings.world_features

    @property
    @abstractmethod
    def noise(self) -> float:
        """The least error possible."""

    @property
    @abstractmethod
    def test_points(self) -> Array:
        """Where the terms are averaged, (m, d)."""

    @abstractmethod
    def draw(self, count: int, streams: Streams, mirrored: bool = False) -> Dataset:
        """`count` training sets. If mirrored, each has two responses: the truth plus and minus the noise."""

    @abstractmethod
    def true_error(self, predicted: Array) -> Array:
        """What predictions at the test points, (B, R, C, m), would score on new data, (B, C)."""
