"""Nearest neighbours: one sort gives every k."""

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Situation, Size
from bvtui.core.families.steps import StepFits, sort_by_x
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values

_DISTANCES_AT_ONCE = 500_000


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
        wider = NeighbourFits(self.stack, tuple(self.ks + 1)).predict(x)
        return np.where(ks < self.points, y - ((ks + 1) * wider - y) / ks, np.nan)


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


def suited_to(family: Family, situation: Situation) -> Family:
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
    "The average of the k nearest training points.",
    Axis("k", Number(1, 1_000, whole=True), tuple(range(20, 0, -1)), 5, backwards=True),
    fit,
    cost,
    suited_to=suited_to,
    loo_shortcut=True,
    scaling="standard",
    table_rows=8_000,
)
