"""Minimum-norm least squares on random features, which runs on past the interpolation point."""

from functools import lru_cache

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Situation, Size, no_rival
from bvtui.core.families.linear import NestedLeastSquares
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values

# Smooth features alone never come down again in one dimension. The fine ripple acts as a ridge.
_SMOOTH, _FINE, _RIPPLE = 3.0, 1e4, 0.3
# Passing through two points closer than the ripple can tell apart takes unbounded weights. That is too rare
# to show in a run, yet makes the true variance infinite. So inputs are read no finer than the ripple.
_RESOLUTION = 2 / _FINE
_SHARED_PLACES, _IN_THE_CACHE = 500, 30_000


def features(u: Array, count: int, seed: int) -> Array:
    """(..., m, d) → (..., count, m). The first features are the same however many follow."""
    d, u = u.shape[-1], np.rint(u / _RESOLUTION) * _RESOLUTION
    weights, found = _weights(count, d, seed), np.empty((*u.shape[:-2], count, u.shape[-2]))
    inputs = np.concatenate([u, np.ones((*u.shape[:-1], 1))], axis=-1).swapaxes(-1, -2)
    step = max(_IN_THE_CACHE * d // u.size, 1)
    for some in (slice(start, start + step) for start in range(0, count, step)):
        smooth, fine = (_cosine(weights[some, i] @ inputs) for i in range(2))
        fine *= _RIPPLE
        np.add(smooth, fine, out=found[..., some, :], dtype=float)
    return found


@lru_cache(maxsize=2)
def _weights(count: int, inputs: int, seed: int) -> Array:
    """In turns, (count, [smooth, fine], inputs and then the phase)."""
    waves, phases = stream(seed, Purpose.RANDOM_FEATURES).spawn(2)
    turns = waves.standard_normal((count, 2, inputs)) * np.array([[_SMOOTH], [_FINE]]) / inputs**0.5 / (2 * np.pi)
    return np.concatenate([turns, phases.random((count, 2, 1))], axis=-1)


def _cosine(turns: Array) -> Array:
    """Single precision is many times faster, and a random feature need only be the same each time."""
    angle: Array = np.subtract(turns, np.rint(turns), out=np.empty(turns.shape, np.float32), casting="same_kind")
    angle *= 2 * np.pi
    return np.cos(angle, out=angle)


def minimum_norm(design: Array, y: Array, counts: list[int]) -> list[Array]:
    """The shortest least-squares coefficients (B, R, p) on the first p columns of design (B, P, n)."""
    sets, _, points = design.shape
    # Tied points can only be met at their mean, so the first of each tie stands for it.
    key = design[:, :8].sum(1)
    tied = key[:, :, None] == key[:, None]
    repeat = tied.argmax(2) < np.arange(points)
    distinct = points - repeat.sum(1)
    found: dict[int, Array] = {}
    if narrow := [p for p in counts if p <= distinct.max()]:
        nested = NestedLeastSquares(design[:, : max(narrow)], y).coefficients(np.array(narrow))
        found = {p: nested[:, :, i, :p] for i, p in enumerate(narrow)}
    if repeat.any():
        design, y = design * ~repeat[:, None], y @ (tied / tied.sum(1, keepdims=True))
    gram, used = repeat[:, None] * np.eye(points), 0
    for p in sorted(p for p in counts if p > distinct.min()):
        stop_if_abandoned()
        gram += design[:, used:p].swapaxes(1, 2) @ design[:, used:p]
        used, wide = p, slice(None) if p > distinct.max() else p > distinct
        dual = np.linalg.solve(gram[wide], y[wide].swapaxes(1, 2))
        found.setdefault(p, np.empty((sets, y.shape[1], p)))[wide] = (design[wide, :p] @ dual).swapaxes(1, 2)
    return [found[p] for p in counts]


@lru_cache(maxsize=2)
def _at_shared_places(at: bytes, shape: tuple[int, ...], count: int, seed: int) -> Array:
    """Every chunk of a simulation is tested at the same points."""
    return features(np.frombuffer(at).reshape(shape), count, seed)


class FeatureFits(Fits):
    def __init__(self, stack: Stack, path: Values, options: Options) -> None:
        super().__init__()
        self.x, self.seed, self.counts = stack.x, options["seed"], [int(p) for p in path]
        self.design = features(stack.x, max(self.counts), self.seed)
        # The waves have no constant among them, so they are fitted to y's departures from its mean.
        self.level = stack.y.mean(-1, keepdims=True)
        self.coefficients = minimum_norm(self.design, stack.y - self.level, self.counts)

    def predict(self, at: Array) -> Array:
        waves = self._waves(at)
        waves += self.level[..., None]
        return waves

    def _waves(self, at: Array) -> Array:
        count = max(self.counts)
        if len(at) == 1 and at.shape[1] <= _SHARED_PLACES:
            design = _at_shared_places(at.astype(float).tobytes(), at.shape, count, self.seed)
        else:
            design = self.design if at is self.x else features(at, count, self.seed)
        if len(design) == 1:
            flat = [c.reshape(-1, c.shape[-1]) @ design[0, : c.shape[-1]] for c in self.coefficients]
            return np.stack(flat, axis=1).reshape(len(self.x), -1, len(flat), at.shape[1])
        return np.stack([c @ design[:, : c.shape[-1]] for c in self.coefficients], axis=2)

    def degrees_of_freedom(self) -> Array:
        """One for each wave, and for the mean whatever share of a constant the waves could not have fitted."""
        sets, _, points = self.design.shape
        constants = minimum_norm(self.design, np.ones((sets, 1, points)), self.counts)
        covered = np.stack([(c @ self.design[:, : c.shape[-1]]).mean((1, 2)) for c in constants], axis=1)
        return np.asarray(np.minimum(self.counts + (1 - covered).clip(0, 1), points))


def cost(size: Size, options: Options) -> Cost:
    most, points = max(size.path), size.points
    solving = sum(points**3 / 2 for p in size.path if p > points) + 2 * most * points * min(most, points)
    cells = most * (points + size.places / 20)
    return Cost(cells * 8e-9 + solving * 3e-11, 2 * cells + 3 * points**2)


def path_through(points: int) -> Values:
    """Feature counts that climb to exactly `points`, where the error peaks, and run far past it."""
    near = (round(points * share) for share in (1 / 3, 1 / 2, 2 / 3, 5 / 6, 1, 7 / 6, 4 / 3, 5 / 3, 7 / 3))
    return tuple(sorted({1, 2, 3, 5, 7, 100, 200, 500, 1_000, *(p for p in near if 1 <= p <= 2_000)}))


def suited_to(family: Family, situation: Situation) -> Family:
    return family.with_path(path_through(situation.sweep_points))


FAMILY = Family(
    "random-features",
    "Random waves fitted with the smallest weights that will do. Shows double descent.",
    Axis("features", Number(1, 5_000, whole=True), path_through(30), 15),
    FeatureFits,
    cost,
    scaling="range",
    table_rows=500,
    options={"seed": 1},
    suited_to=suited_to,
    as_rival=no_rival,
)
