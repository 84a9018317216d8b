"""A world whose truth is a curve along x. Then come the hidden feature, once revealed, and any irrelevant ones."""

from functools import cached_property

import numpy as np

from bvtui.core.sources import truths
from bvtui.core.sources.number_world import TEST_POINTS, NumberWorld
from bvtui.core.sources.world import Streams
from bvtui.core.stacks import ANY_POWER, Array


class CurveWorld(NumberWorld):
    @property
    def noise(self) -> float:
        """σ², with whatever the model is not given counted in."""
        return super().noise + (0 if self.settings.reveal else self.settings.hidden**2)

    @property
    def powers(self) -> tuple[int, ...]:
        return (ANY_POWER, *[1] * (self.features - 1))

    def truth(self, x: Array) -> Array:
        y = truths.function(self.settings.truth, *self.settings.span)(x[..., 0])
        return y + self._hidden_effect(self._share(x[..., 1])) if self.settings.reveal else y

    @cached_property
    def line(self) -> Array:
        """Any other features are at the middle of the domain, which they all share."""
        x = np.full((TEST_POINTS, self.features), np.mean(self.settings.span))
        x[:, 0] = np.linspace(*self.settings.span, TEST_POINTS)
        return x

    @cached_property
    def test_points(self) -> Array:
        """Evenly spaced x, with other features spread evenly but shuffled."""
        if self.features == 1:
            return self.line
        x = self.line.copy()
        shares = np.tile((np.arange(TEST_POINTS) + 0.5) / TEST_POINTS, (self.features - 1, 1))
        x[:, 1:] = self._spread(np.random.default_rng(0).permuted(shares, axis=1).T)
        return x

    def inputs_and_noise(self, count: int, streams: Streams) -> tuple[Array, Array]:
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
        return self._spread(np.concatenate(shares, axis=-1)), unseen

    def hidden_noise(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Array | float:
        return self._hidden_effect(rng.random(shape)) if self.settings.hidden and not self.settings.reveal else 0.0

    def _spread(self, share: Array) -> Array:
        low, high = self.settings.span
        return low + (high - low) * share

    def _share(self, x: Array) -> Array:
        low, high = self.settings.span
        return (x - low) / (high - low)

    def _hidden_effect(self, share: Array) -> Array:
        return np.asarray(self.settings.hidden * 12**0.5 * (share - 0.5))
