"""The natural cubic smoothing spline: one eigendecomposition gives every number of degrees of freedom.

It is a line plus a weighted sum of |x − knot|³. Recombined into waves that are orthogonal over the points and equally
costly in curvature, it is ridge regression: a wave keeps the share s / (s + λ) of its least-squares size, where its
*strength* s is its sum of squares over the points.
"""

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Size, no_rival
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values

MOST_KNOTS = 100  # with more distinct x than this, a choice of them serves, as in R
_ROUND_OFF = 1e-14  # of the strongest wave
_IN_THE_CACHE = 30_000


class Lines:
    """Least-squares lines through each set's x, (B, n)."""

    def __init__(self, x: Array) -> None:
        self.middle = x.mean(-1, keepdims=True)
        length = np.linalg.norm(x - self.middle, axis=-1, keepdims=True)
        self.level, self.slope = x.shape[1] ** -0.5, (length > 1e-12) / length.clip(1e-12)
        self.own = self.basis(x)

    def basis(self, at: Array) -> Array:
        """(B, 2, m), orthonormal over the set's own x."""
        rise = (at - self.middle) * self.slope
        return np.stack([np.full_like(rise, self.level), rise], axis=1)

    def coefficients(self, values: Array) -> Array:
        return np.asarray(values @ self.own.swapaxes(1, 2))

    def removed_from(self, values: Array) -> Array:
        """(B, k, n)."""
        return np.asarray(values - self.coefficients(values) @ self.own)


class SplineFits(Fits):
    def __init__(self, stack: Stack, path: Values, options: Options) -> None:
        super().__init__()
        x, self.y = stack.x[..., 0], stack.y
        self.knots, self.lines = _knots(x), Lines(x)
        cubes = _cubes(self.knots, x)
        wave_weights, strength = _waves(self.knots, cubes, self.lines)
        self.waves = self.lines.removed_from(wave_weights @ cubes)  # (B, K, n)

        wanted, available = np.array(path) - 2, (strength > 0).sum(-1).min()
        too_many = (wanted > 0) & (wanted >= available)
        reason = "the points have too few well-separated x values for it, or one lies too far from the rest"
        self.left_out = {value: reason for value, is_out in zip(path, too_many, strict=True) if is_out}
        self.shrink = 1 / (strength[:, None] + _penalties(strength, np.where(too_many, 0, wanted))[..., None])

        sizes = (self.y @ self.waves.swapaxes(1, 2))[:, :, None] * self.shrink[:, None]  # (B, R, C, K)
        weights = sizes.reshape(len(x), -1, sizes.shape[-1]) @ wave_weights
        line_in_y = self.lines.coefficients(self.y).repeat(len(path), axis=1)
        self.coefficients = np.dstack([weights, line_in_y - weights @ self.lines.coefficients(cubes)])
        self.x, self.own = stack.x, np.hstack([cubes, self.lines.own])

    def predict(self, at: Array) -> Array:
        basis = self.own
        if at is not self.x:
            basis = np.empty((*basis.shape[:2], at.shape[1]))
            _cubes(self.knots, at[..., 0], into=basis[:, :-2])
            basis[:, -2:] = self.lines.basis(at[..., 0])
        return np.asarray(self.coefficients @ basis).reshape(*self.y.shape[:2], -1, at.shape[1])

    def _leverage(self) -> Array:
        return np.asarray((self.lines.own**2).sum(1, keepdims=True) + self.shrink @ self.waves**2)

    def degrees_of_freedom(self) -> Array:
        return np.asarray(self._leverage().sum(-1).round(6))

    def leave_one_out(self) -> Array:
        """With λ held as it is for all the points, which is the usual meaning."""
        slack = 1 - self._leverage()[:, None]
        return np.asarray((self.y[:, :, None] - self.predict(self.x)) / np.where(slack > 1e-7, slack, np.nan))


def _knots(x: Array) -> Array:
    if x.shape[1] <= MOST_KNOTS:
        return x
    return np.array([_chosen_from(np.unique(own)) for own in x])


def _chosen_from(distinct: Array) -> Array:
    """Closer where the points are, but not in proportion, which would leave a long tail with hardly any."""
    if len(distinct) <= MOST_KNOTS:
        return np.resize(distinct, MOST_KNOTS)
    steps = np.diff(distinct) ** 0.6
    along = np.r_[0, np.minimum(steps, steps.sum() / MOST_KNOTS).cumsum()]
    return np.asarray(distinct[along.searchsorted(np.linspace(0, along[-1], MOST_KNOTS)).clip(max=len(along) - 1)])


def _cubes(knots: Array, at: Array, into: Array | None = None) -> Array:
    """(B, K, m), scaled so that weights w have a curvature ∫f″² of wᵀ cubes w at the knots."""
    cubes: Array = np.subtract((knots / 12 ** (1 / 3))[..., None], (at / 12 ** (1 / 3))[:, None], out=into)
    for some in np.array_split(cubes, cubes.size // _IN_THE_CACHE + 1):
        some *= some * some
        np.abs(some, out=some)
    return cubes


def _waves(knots: Array, cubes: Array, lines: Lines) -> tuple[Array, Array]:
    """Each wave's weights on the cubes, (B, K, K), and its strength, (B, K), in rising order."""
    has_every_knot = cubes.shape[1] == cubes.shape[2]
    # Weights with no line in them keep the spline straight beyond its knots.
    at_knots, of_knots = (cubes, lines) if has_every_knot else (_cubes(knots, knots), Lines(knots))
    rows_without_lines = of_knots.removed_from(at_knots)
    curvature, directions = np.linalg.eigh(of_knots.removed_from(rows_without_lines.swapaxes(1, 2)))
    is_real = curvature > _ROUND_OFF * at_knots.max((1, 2))[:, None] * knots.shape[1]
    scale = is_real / np.where(is_real, curvature, 1) ** 0.5
    wave_weights = of_knots.removed_from(directions.swapaxes(1, 2)) * scale[..., None]
    # Each now has a curvature of 1. With a knot at every point they are orthogonal too, and otherwise are turned to be.
    if has_every_knot:
        return wave_weights, curvature * is_real
    waves = lines.removed_from(wave_weights @ cubes)
    strength, turn = np.linalg.eigh(waves @ waves.swapaxes(1, 2))
    return turn.swapaxes(1, 2) @ wave_weights, strength * (strength > _ROUND_OFF * strength[:, -1:])


def _penalties(strength: Array, wanted: Array) -> Array:
    """The λ, (B, C), at which the waves' shares add up to each of `wanted`. By Newton's method on log λ."""
    penalties, curved = np.full((len(strength), len(wanted)), np.inf), wanted > 0
    penalty = strength[:, -np.ceil(wanted[curved]).astype(int)]  # where the last wave that is wanted is half kept
    for _ in range(100):
        shares = strength[:, None] / (strength[:, None] + penalty[..., None])
        total = np.einsum("bck->bc", shares)
        step = (total - wanted[curved]) / (total - np.einsum("bck,bck->bc", shares, shares))
        penalty = penalty * np.exp(step.clip(-2, 2))
        if np.abs(step).max(initial=0) < 1e-5:
            break
    penalties[:, curved] = penalty
    return penalties


def cost(size: Size, options: Options) -> Cost:
    knots = min(size.points, MOST_KNOTS)
    cells = knots * (size.points + size.places + 3 * knots)
    return Cost(cells * 3e-9 + knots**2 * (6e-8 if knots == size.points else 1.4e-7), 2 * cells)


FAMILY = Family(
    "spline",
    "A smooth curve that pays for every bend, and runs straight beyond the data.",
    Axis("degrees of freedom", Number(2, 50), (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20), 6, abbreviation="dof"),
    SplineFits,
    cost,
    scaling="range",
    as_rival=no_rival,
    needs_one_feature=True,
    hugs_its_points="never",
    scale_free=True,
    loo_shortcut=True,
    one_fit_for_all_responses=True,
)
