"""A simulated world, and the training sets drawn from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.catalogue import POINTS, Settings
from bvtui.core.sources import truths
from bvtui.core.stacks import ANY_POWER, Array

TEST_POINTS = 200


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
class World:
    settings: Settings

    @property
    def points(self) -> int:
        return self.settings.points or POINTS

    @property
    def features(self) -> int:
        """x, then the hidden feature once revealed, then the irrelevant ones. All share the domain."""
        return 1 + self.settings.reveal + self.settings.irrelevant

    @property
    def noise(self) -> float:
        """σ², with whatever the model is not given counted in."""
        return self.settings.noise**2 + (0 if self.settings.reveal else self.settings.hidden**2)

    def truth(self, x: Array) -> Array:
        """(..., d) → (...)."""
        y = truths.function(self.settings.truth, *self.settings.span)(x[..., 0])
        return y + self._hidden_effect(self._share(x[..., 1])) if self.settings.reveal else y

    @cached_property
    def line(self) -> Array:
        """Evenly spaced x with any other features at the middle of their range, (m, d)."""
        x = np.full((TEST_POINTS, self.features), np.mean(self.settings.span))
        x[:, 0] = np.linspace(*self.settings.span, TEST_POINTS)
        return x

    @cached_property
    def test_points(self) -> Array:
        """Where the terms are averaged: evenly spaced x, with other features spread evenly but shuffled."""
        if self.features == 1:
            return self.line
        x = self.line.copy()
        shares = np.tile((np.arange(TEST_POINTS) + 0.5) / TEST_POINTS, (self.features - 1, 1))
        x[:, 1:] = self._spread(np.random.default_rng(0).permuted(shares, axis=1).T)
        return x

    def draw(self, count: int, streams: Streams, mirrored: bool = False) -> Dataset:
        """`count` draws of x. If mirrored, each has two responses: the truth plus and minus the noise."""
        if streams.inputs is streams.noise and count > 1:
            # The textbook's loop takes one set's x and then its noise from a single stream.
            sets = [self.draw(1, streams, mirrored) for _ in range(count)]
            return self._dataset(np.concatenate([s.x for s in sets]), np.concatenate([s.y for s in sets]))
        settings, shape = self.settings, (count, self.points)
        if settings.inputs == "grid":
            along = np.broadcast_to(np.linspace(0, 1, self.points), shape)
        else:
            along = streams.inputs.random(shape)
        shares = [along[..., None]]
        unseen = self.noise_at(along, streams.noise) + self.hidden_noise(streams.hidden, shape)
        if settings.reveal:
            shares.append(streams.hidden.random(shape)[..., None])
        shares.append(streams.irrelevant.random((*shape, settings.irrelevant)))
        x = self._spread(np.concatenate(shares, axis=-1))
        signs = np.array([[1.0], [-1.0]])[: 1 + mirrored]
        return self._dataset(x, self.truth(x)[:, None] + signs * unseen[:, None])

    def noise_at(self, along: Array, rng: np.random.Generator) -> Array:
        """Noise at points so far `along` the domain, from 0 to 1. Its variance averages σ²."""
        match self.settings.noise_shape:
            case "heavy":
                unit = rng.standard_t(4, along.shape) / 2**0.5
            case "growing":
                unit = rng.standard_normal(along.shape) * (0.2 + 1.6 * along) / (1 + 1.6**2 / 12) ** 0.5
            case _:
                unit = rng.standard_normal(along.shape)
        return np.asarray(self.settings.noise * unit)

    def hidden_noise(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Array | float:
        """What the hidden feature adds to y for as long as the model is not given it."""
        return self._hidden_effect(rng.random(shape)) if self.settings.hidden and not self.settings.reveal else 0.0

    def _dataset(self, x: Array, y: Array) -> Dataset:
        return Dataset(x, y, (ANY_POWER, *[1] * (self.features - 1)), span=self.settings.span)

    def _spread(self, share: Array) -> Array:
        low, high = self.settings.span
        return low + (high - low) * share

    def _share(self, x: Array) -> Array:
        low, high = self.settings.span
        return (x - low) / (high - low)

    def _hidden_effect(self, share: Array) -> Array:
        return np.asarray(self.settings.hidden * 12**0.5 * (share - 0.5))
