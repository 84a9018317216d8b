"""The six pieces of the squared error, measured on real fits and fresh noise."""

from typing import NamedTuple

import numpy as np

from bvtui.core.measures.portrait import Portrait
from bvtui.core.randomness import Purpose, stream
from bvtui.core.sources.number_world import NumberWorld
from bvtui.core.stacks import Array

DRAWS = (10, 1_000, 100_000)
PIECES = ("bias2", "variance", "noise", "noise_bias", "noise_variance", "bias_variance")


class Miss(NamedTuple):
    """At one x: a new observation, and the way from it to one fit."""

    y: float
    truth: float
    average: float
    fit: float


def _drawn(world: NumberWorld, portrait: Portrait, draws: int) -> tuple[Array, Array, Array, Array]:
    """So many draws of a set, an x and a new noise: the noise, the truth, the average fit and that set's fit."""
    assert portrait.truth is not None
    pick, noise = stream(world.settings.seed, Purpose.DERIVATION).spawn(2)
    fits = portrait.every_fit()
    which, where = (pick.random((draws, 2)) * fits.shape).astype(int).T
    e = world.noise_at(where / (len(portrait.x) - 1), noise) + world.hidden_noise(noise, where.shape)
    return e, portrait.truth[where], portrait.average[where], fits[which, where]


def measured_pieces(world: NumberWorld, portrait: Portrait, draws: int) -> dict[str, float]:
    """The mean of each piece of (ε + b + d)².

    b is the truth less the average fit, and d is the average fit less this fit.
    """
    e, truth, average, fit = _drawn(world, portrait, draws)
    b, d = truth - average, average - fit
    pieces = (b * b, d * d, e * e, 2 * e * b, 2 * e * d, 2 * b * d)
    return {name: float(piece.mean()) for name, piece in zip(PIECES, pieces, strict=True)}


def typical_miss(world: NumberWorld, portrait: Portrait) -> Miss:
    """The real draw whose three legs come closest to their typical sizes, all in one direction."""
    e, truth, average, fit = _drawn(world, portrait, DRAWS[1])
    legs = np.stack([e, truth - average, average - fit])
    typical = np.median(np.abs(legs), axis=1, keepdims=True)
    i = np.abs(legs - typical).sum(0).argmin()
    return Miss(float(truth[i] + e[i]), float(truth[i]), float(average[i]), float(fit[i]))
