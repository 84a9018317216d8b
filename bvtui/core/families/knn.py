"""Nearest neighbours: one sort gives every k."""

from dataclasses import replace
from itertools import product

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Situation, Size
from bvtui.core.families.steps import StepFits, sort_by_x
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.measures.losses import likeliest
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values

_DISTANCES_AT_ONCE, _IN_THE_CACHE = 500_000, 65_000


class NeighbourFits(Fits):
    def __init__(self, stack: Stack, path: Values) -> None:
        super().__init__()
        self.stack = stack
        self.points = stack.x.shape[1]
        self.ks = np.minimum(path, self.points).astype(int)
        self.left_out = {k: f"there are only {self.points} training points" for k in path if k > self.points}
        self.windows = _windows(stack, self.ks) if stack.x.shape[2] == 1 else None

    def predict(self, at: Array) -> Array:
        if self.windows:
            return self.windows.predict(at)
        block = max(_DISTANCES_AT_ONCE // (len(self.stack.x) * self.points), 1)
        return np.concatenate([self._search(at[:, i : i + block]) for i in range(0, at.shape[1], block)], -1)

    def _search(self, at: Array) -> Array:
        stop_if_abandoned()
        x, y, most = self.stack.x, self.stack.y, int(self.ks.max())
        # Squared distance, less the part that is the same for every neighbour.
        distance = (-2 * at) @ x.swapaxes(1, 2)
        distance += (x**2).sum(-1)[:, None]
        if self.points > 8 * most + 200:
            near = np.argpartition(distance, most - 1)[..., :most]
            near = np.take_along_axis(near, np.take_along_axis(distance, near, -1).argsort(), -1)
        else:
            near = distance.argsort()[..., :most]
        first = np.arange(0, y.size, self.points).reshape(*y.shape[:2], 1, 1)
        averaging = (np.arange(most) < self.ks[:, None]) / self.ks[:, None]
        return np.asarray(averaging @ y.ravel()[near[:, None] + first].swapaxes(2, 3))

    def degrees_of_freedom(self) -> Array:
        return np.broadcast_to(self.points / self.ks, (len(self.stack.x), len(self.ks)))

    def leave_one_out(self) -> Array | None:
        """A point's k nearest others are its k + 1 nearest less itself, unless rows are tied."""
        x, y, ks = self.stack.x, self.stack.y[:, :, None], self.ks[:, None]
        if not np.diff(np.sort(x[..., 0])).all():
            return None
        wider = type(self)(self.stack, tuple(self.ks + 1)).predict(x)
        return np.where(ks < self.points, y - ((ks + 1) * wider - y) / ks, np.nan)


class VotingFits(NeighbourFits):
    """For simulated labels. Each label rides in the lowest bits of its distance, so a plain sort ranks the labels.

    Single precision misjudges the odd near tie, which an average over many sets cannot show.
    """

    def predict(self, at: Array) -> Array:
        x, y, most = self.stack.x, self.stack.y, int(self.ks.max())
        labels, classes = likeliest(y).astype(np.int32), max(y.shape[1], 2)
        spare_bits = np.int32(2 ** (classes - 1).bit_length() - 1)
        # Squared distance, less the part that is the same for every neighbour, is the product of these two.
        points = np.concatenate([-2 * x, (x**2).sum(-1, keepdims=True)], axis=-1).swapaxes(1, 2).astype(np.float32)
        places = np.concatenate([at, np.ones_like(at[..., :1])], axis=-1).astype(np.float32)
        counting = (np.arange(most) < self.ks[:, None]).astype(np.float32)
        counts = np.empty((len(x), classes - 1, len(self.ks), at.shape[1]), np.float32)  # of all but the first
        block = max(_IN_THE_CACHE // self.points, 1)
        for b, start in product(range(len(x)), range(0, at.shape[1], block)):
            distance = places[b % len(at), start : start + block] @ points[b]
            bits = distance.view(np.int32)
            bits &= ~spare_bits
            bits |= labels[b]
            nearest = _smallest(distance, most).view(np.int32) & spare_bits
            for label, own in enumerate(counts[b], 1):
                is_of_class = nearest if classes == 2 else nearest == label
                own[:, start : start + block] = counting @ is_of_class.astype(np.float32).T
        counts /= self.ks[:, None].astype(np.float32)
        return counts if classes == 2 else np.concatenate([1 - counts.sum(1, keepdims=True), counts], axis=1)


def _smallest(values: Array, count: int) -> Array:
    """Of each row, in order. It overwrites the values."""
    stop_if_abandoned()
    if values.shape[1] > 3 * count + 100:
        values.partition(count)
        values = values[:, :count]
    values.sort()
    return values[:, :count]


def _windows(stack: Stack, ks: Array) -> StepFits:
    """On a line the k nearest are a window, which slides on when a new point is nearer than its first."""
    x, y = sort_by_x(stack.x, stack.y)
    sets, responses, points = y.shape
    level = y.mean(-1, keepdims=True)
    sums = np.zeros((sets, responses, points + 1))
    np.cumsum(y - level, axis=-1, out=sums[..., 1:])
    edges = np.full((sets, len(ks), points - 1), np.inf)
    heights = np.zeros((sets, responses, len(ks), points))
    for i, k in enumerate(ks.tolist()):
        edges[:, i, : points - k] = (x[:, k:] + x[:, : points - k]) / 2
        heights[:, :, i, : points - k + 1] = (sums[..., k:] - sums[..., :-k]) / k + level
    return StepFits(edges, heights)


def fit(stack: Stack, path: Values, options: Options) -> NeighbourFits:
    return NeighbourFits(stack, path)


def fit_by_votes(stack: Stack, path: Values, options: Options) -> NeighbourFits:
    return VotingFits(stack, path)


def cost_by_votes(size: Size, options: Options) -> Cost:
    return Cost(size.points * size.places * 2e-9, size.points * size.features)


def suited_to(family: Family, situation: Situation) -> Family:
    if situation.of_labels and not situation.is_table:
        odd = (151, 101, 75, 51, 35, 25, 15, 9, 7, 5, 3, 1)  # so that two classes cannot tie
        family = family.with_path(tuple(k for k in odd if k <= max(0.75 * situation.points, 5)))
        return replace(family, fitter=fit_by_votes, coster=cost_by_votes)
    if not situation.is_table and situation.points <= 100:
        return family
    ks = (200, 150, 100, 70, 50, 40, 30, 20, 15, 12, 10, 7, 5, 4, 3, 2, 1)
    return family.with_path(tuple(k for k in ks if k <= max(situation.points // 4, 5)))


def cost(size: Size, options: Options) -> Cost:
    if size.features == 1:
        cells = len(size.path) * (size.points + size.places)
        return Cost(cells * 8e-9 + len(size.path) * size.points * 2e-8, 3 * cells)
    return Cost(size.points * size.places * (6 + size.features / 10) * 1e-9, size.points * size.features)


FAMILY = Family(
    "knn",
    "The average, or the vote, of the k nearest training points.",
    Axis("k", Number(1, 1_000, whole=True), tuple(range(20, 0, -1)), 5, backwards=True),
    fit,
    cost,
    suited_to=suited_to,
    loo_shortcut=True,
    scaling="standard",
    table_rows=8_000,
)
