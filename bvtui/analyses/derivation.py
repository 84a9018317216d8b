"""The six pieces of the squared error, measured on real fits and fresh noise."""

from bvtui.core.measures.portrait import Portrait
from bvtui.core.randomness import Purpose, stream
from bvtui.core.sources.world import World

DRAWS = (10, 1_000, 100_000)
PIECES = ("bias2", "variance", "noise", "noise_bias", "noise_variance", "bias_variance")


def measured_pieces(world: World, portrait: Portrait, draws: int) -> dict[str, float]:
    """The mean of each piece of (ε + b + d)² over so many draws of a set, an x and a new noise.

    b is the truth less the average fit, and d is the average fit less this fit.
    """
    assert portrait.truth is not None
    pick, noise = stream(world.settings.seed, Purpose.DERIVATION).spawn(2)
    which, where = (pick.random((draws, 2)) * portrait.fits.shape).astype(int).T
    average = portrait.fits.mean(0)[where]
    b, d = portrait.truth[where] - average, average - portrait.fits[which, where]
    e = world.noise_at(where / (len(portrait.x) - 1), noise) + world.hidden_noise(noise, where.shape)
    pieces = (b * b, d * d, e * e, 2 * e * b, 2 * e * d, 2 * b * d)
    return {name: float(piece.mean()) for name, piece in zip(PIECES, pieces, strict=True)}
