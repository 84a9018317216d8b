"""Regression trees. On one feature, every tree of a stack is split at once, level by level."""

import math
from collections.abc import Iterator

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Option, Options, Situation, Size
from bvtui.core.families.growing import cells_for, depth_limit, for_a_table, seconds_for_one_tree
from bvtui.core.families.steps import StepFits, midpoints, sort_by_x
from bvtui.core.families.woods import CutTrees, cost_of
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.levers import DEEP_TREES, ROWS_FOR_DEEP_TREES, Lever
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values
from bvtui.core.text import exact

_DEPTHS = Number(1, 50, whole=True, stops=(1, 2, 3, 4, 5, 6, 8, 10, math.inf), endless=True)
DEPTH = Option(
    "depth",
    _DEPTHS,
    "The depth of each tree in the ensemble.",
    unset="unlimited; boosting: 2",
    usual_values=(1, 2, 3, 4, 5, 6, 8),
)


class Grower:
    """Grows least-squares trees on sorted inputs, where every node is a run of neighbouring points."""

    def __init__(self, x: Array, shape: tuple[int, ...]) -> None:
        """x broadcasts to `shape`, which is that of the targets: (..., n)."""
        self.shape, self.points = shape, shape[-1]
        last_of_its_x = np.ones(shape, dtype=bool)
        last_of_its_x[..., :-1] = np.diff(x) > 0
        self.splittable = last_of_its_x.reshape(-1, self.points)
        self.position = np.arange(1.0, last_of_its_x.size + 1)
        left = self.position[: self.points]
        self.root_weight = self.splittable * (left < self.points) / np.maximum(left * (self.points - left), 1)

    def fitted(self, y: Array, depth: float) -> Array:
        """What trees of this depth predict at their own training points."""
        if math.isinf(depth):
            stop_if_abandoned()
            # Grown to the end, every distinct x is a leaf, wherever the splits fell.
            return self._means(y.ravel(), np.flatnonzero(np.roll(self.splittable, 1)))[0].reshape(self.shape)
        *_, deepest = self.levels(y, int(depth))
        return deepest

    def levels(self, y: Array, depth: int) -> Iterator[Array]:
        """Fitted values at depth 1, 2, ..., ending early once nothing is left to split."""
        rows, flat = y.reshape(-1, self.points), y.ravel()
        # A split's gain is (the residuals' running sum)² / (points left × points right).
        gain = (rows - rows.mean(-1, keepdims=True)).cumsum(-1) ** 2 * self.root_weight
        roots, cut = np.arange(0, flat.size, self.points), gain.argmax(-1)
        opens = np.zeros(flat.size, dtype=bool)
        opens[roots] = True
        opens[(roots + cut + 1)[gain.ravel()[roots + cut] > 0]] = True
        for level in range(1, depth + 1):
            stop_if_abandoned()
            starts = np.flatnonzero(opens)
            fitted, sizes = self._means(flat, starts)
            yield fitted.reshape(self.shape)
            if level == depth:
                return
            left = self.position - np.repeat(starts, sizes)
            pairs = left * (np.repeat(sizes, sizes) - left)
            gain = (flat - fitted).reshape(rows.shape).cumsum(-1).ravel() ** 2
            gain *= self.splittable.ravel() & (pairs > 0)
            gain /= np.maximum(pairs, 1)
            best = np.maximum.reduceat(gain, starts)
            cuts = np.flatnonzero(gain == np.repeat(np.where(best > 0, best, -1), sizes))
            if not len(cuts):
                return
            node = cuts - left[cuts]
            opens[cuts[np.diff(node, prepend=-2) > 0] + 1] = True  # the first of equal splits

    @staticmethod
    def _means(flat: Array, starts: Array) -> tuple[Array, Array]:
        sizes = np.append(starts[1:], flat.size) - starts
        return np.repeat(np.add.reduceat(flat, starts) / sizes, sizes), sizes


def fit(stack: Stack, path: Values, options: Options) -> Fits:
    if stack.x.shape[2] > 1:
        return CutTrees(stack, path)
    x, y = sort_by_x(stack.x, stack.y)
    grower = Grower(x[:, None], y.shape)
    levels = list(grower.levels(y, int(max((depth for depth in path if depth < math.inf), default=1))))
    heights = [
        grower.fitted(y, depth) if math.isinf(depth) else levels[min(int(depth), len(levels)) - 1] for depth in path
    ]
    return StepFits(midpoints(x)[:, None], np.stack(heights, axis=2))


def cost(size: Size, options: Options) -> Cost:
    if size.features > 1:
        return cost_of(size, 1, max(size.path), size.features)
    levels = min(max(size.path), 50)
    cells = size.points * (levels + len(size.path) + 8)
    return Cost(levels * size.points * 2e-8 + len(size.path) * (size.places + size.points) * 6e-9, cells)


def grow_on_a_table(options: Options, x: Array, y: Array, at: Array, path: Values, seed: int) -> Array:
    """One deep tree, read at each depth by walking back up from its leaves."""
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=depth_limit(max(path)), random_state=seed).fit(x, y.T)
    tree, node = model.tree_, model.apply(at)
    parent, inner = np.zeros(tree.node_count, dtype=int), np.flatnonzero(tree.children_left >= 0)
    parent[tree.children_left[inner]] = parent[tree.children_right[inner]] = inner
    level, found = tree.compute_node_depths() - 1, {}
    for depth in sorted(path, reverse=True):
        while (deeper := level[node] > depth).any():
            node = np.where(deeper, parent[node], node)
        found[depth] = tree.value[node, :, 0].T
    return np.stack([found[depth] for depth in path], axis=1)


def cost_on_a_table(size: Size, options: Options) -> Cost:
    return Cost(seconds_for_one_tree(size), cells_for(size, trees=1))


def suited_to(family: Family, situation: Situation) -> Family:
    if situation.is_table and situation.points > 2_000:
        family = family.with_path((*family.capacity.path, 12, 14, 16))
    return for_a_table(family, situation, grow_on_a_table, cost_on_a_table)


def levers(family: Family, depth: float, situation: Situation) -> Iterator[Lever]:
    ensembles_are_affordable = situation.features == 1 or situation.points <= (3_000 if situation.is_table else 300)
    if ensembles_are_affordable:
        yield Lever("bagging", "20 such trees", {"family": "bagging", "depth": depth, "capacity": 20})
        yield Lever("boosting", "{}", {"family": "boosting", "depth": min(depth, 2)}, among=None)


def deeper_trees(depth: float, situation: Situation, among: Values | None) -> Iterator[Lever]:
    """An ensemble's lever."""
    if depth < (DEEP_TREES if situation.is_wide_table else math.inf):
        can_go_deep = situation.is_table and situation.points >= ROWS_FOR_DEEP_TREES and depth < DEEP_TREES
        deeper = DEEP_TREES if can_go_deep else min(depth + 2, 50)
        yield Lever("deeper trees", f"depth {exact(deeper)}, {{}}", {"depth": deeper}, among)


FAMILY = Family(
    "tree",
    "Flat pieces, twice as many with each level.",
    Axis("depth", _DEPTHS, tuple(range(1, 11)), 3),
    fit,
    cost,
    table_rows=25_000,
    suited_to=suited_to,
    own_levers=levers,
    costly_with_features=True,
)
