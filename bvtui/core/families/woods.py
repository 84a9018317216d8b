"""A stack made ready for trees on several features, and the fits that are read from those trees."""

from collections.abc import Sequence

import numpy as np

from bvtui.core.families.family import Cost, Size
from bvtui.core.families.splitting import Splitter
from bvtui.core.families.trees import ROUTES_HELD, Trees
from bvtui.core.stacks import Array, Fits, Stack, Values


class Ground:
    """Class indicators share their trees. Other responses each become a set of their own, with the same luck."""

    def __init__(self, stack: Stack) -> None:
        self.shape = stack.y.shape[:2]
        self.twins = 1 if stack.labels else stack.y.shape[1]
        self.x, self.seeds = stack.x.repeat(self.twins, axis=0), np.array(stack.seeds())
        self.sets, self.points, self.features = self.x.shape
        y = stack.y.reshape(self.sets, -1, self.points).swapaxes(0, 1)
        # The splitter takes y from 0 to 1.
        self.level, span = y.min(-1, keepdims=True), np.ptp(y, axis=-1, keepdims=True).max(0)
        self.scale = np.where(span > 0, span, 1)
        self.y = ((y - self.level) / self.scale).reshape(len(y), -1)  # (K, S × n)
        self.splitter = Splitter(self.x)

    def one_tree_each(self, y: Array, depth: float, number: int = 0) -> Trees:
        once, seeds = np.ones((self.sets, self.points), int), self.seeds.repeat(self.twins) << 16 | number
        return self.splitter.grown(y, np.arange(self.sets), once, seeds, depth, self.features)

    def on_resamples(self, members: int, depth: float, tried: Values) -> Trees:
        """So many trees for each set, set by set; and all that again for each number of features tried."""
        rows = resamples(self.seeds.tolist(), members, self.points).repeat(self.twins, axis=0).reshape(-1, self.points)
        slots = rows + np.arange(0, rows.size, self.points)[:, None]
        copies = np.bincount(slots.ravel(), minlength=rows.size).reshape(rows.shape)
        sets = np.arange(self.sets).repeat(members)
        seeds = (self.seeds.repeat(self.twins)[:, None] << 16 | np.arange(members)).ravel()
        counts = (min(int(each), self.features) for each in tried)
        return Trees.joined([self.splitter.grown(self.y, sets, copies, seeds, depth, count) for count in counts])

    def places(self, at: Array) -> Array:
        return at if len(at) == 1 else at.repeat(self.twins, axis=0)

    def as_responses(self, found: Array) -> Array:
        """(K, S, C, m) → (B, R, C, m), in y's own units."""
        if (self.scale != 1).any() or self.level.any():
            found = found * self.scale[..., None] + self.level[..., None]
        return found.swapaxes(0, 1).reshape(*self.shape, *found.shape[2:])


def resamples(seeds: Sequence[int], members: int, points: int) -> Array:
    """Rows (B, members, n). Each set seeds its own draws, so the first members do not depend on how many follow."""
    draws = np.array([np.random.default_rng(seed).random((members, points)) for seed in seeds])
    return (draws * points).astype(np.int32)


class CutTrees(Fits):
    """One deep tree for each set, read at each depth."""

    def __init__(self, stack: Stack, depths: Values) -> None:
        super().__init__()
        self.ground = Ground(stack)
        self.trees = self.ground.one_tree_each(self.ground.y, max(depths))
        self.values = np.stack([self.trees.values_when_cut_at(depth) for depth in depths], axis=1)  # (K, C, nodes)
        if stack.labels:
            self.values = self.values.astype(np.float32)

    def predict(self, at: Array) -> Array:
        found = self.values.take(self.trees.leaves(self.ground.places(at)), axis=-1)
        return self.ground.as_responses(found.swapaxes(1, 2))


class SummedTrees(Fits):
    """At each capacity, a weighted sum of groups of a set's trees."""

    def __init__(self, ground: Ground, trees: Trees, groups: Array, weights: Array) -> None:
        """`groups` (T,) numbers them within each set, and `weights` is (C, groups)."""
        super().__init__()
        self.ground, self.trees, self.weights = ground, trees, weights
        self.groups = trees.sets * weights.shape[1] + groups

    def predict(self, at: Array) -> Array:
        sets, groups = self.ground.sets, self.weights.shape[1]
        sums = self.trees.sums(self.ground.places(at), self.groups, sets * groups)
        return self.ground.as_responses(self.weights @ sums.reshape(len(sums), sets, groups, -1))


def first_so_many(members: Array, path: Values) -> tuple[Array, Array]:
    """The group of each member, counted from 0, and which groups make up the ensemble of each size, (C, groups)."""
    sizes, order = np.unique(np.array(path, dtype=int), return_inverse=True)
    return sizes.searchsorted(members, side="right"), np.tri(len(sizes))[order]


def cost_of(size: Size, trees: float, depth: float, tried: float) -> Cost:
    levels = min(depth, 1.3 * np.log2(size.points + 1))
    places = size.places if size.features != 2 else size.points + size.places / 50
    nodes = min(2.0 ** min(depth + 1, 30), size.points)
    seconds = trees * levels * (size.points * (8 + 9 * tried) + 4 * places) * 1e-9
    cells = 4 * trees * nodes + min(trees * places, ROUTES_HELD) + 6 * size.points * tried
    return Cost(seconds + len(size.path) * size.places * 5e-9, cells)
