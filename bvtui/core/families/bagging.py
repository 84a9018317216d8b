"""Bagged trees: a running sum over the members gives every ensemble size."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Option, Options, Situation, Size, no_rival
from bvtui.core.families.growing import cells_for, depth_limit, for_a_table, seconds_for_one_tree
from bvtui.core.families.steps import Places, midpoints, sort_by_x
from bvtui.core.families.tree import DEPTH, Grower, deeper_trees
from bvtui.core.families.woods import Ground, SummedTrees, cost_of, first_so_many, resamples
from bvtui.core.levers import Lever
from bvtui.core.settings.kinds import Choice, Number
from bvtui.core.stacks import Array, Fits, Stack, Values

AVERAGING = Option(
    "averaging",
    Choice(("resample", "fresh")),
    "Grow each member on a resample of the one set, or on a fresh set, as only a simulator can.",
    default="resample",
)


class EnsembleFits(Fits):
    def __init__(self, x: Array, heights: Array, path: Values) -> None:
        """x (B, M, n) is each member's sorted inputs, and heights (B, R, M, n) its fit at them."""
        super().__init__()
        self.sizes, self.order = np.unique(np.array(path, dtype=int), return_inverse=True)
        self.edges = np.concatenate([np.full((*x.shape[:2], 1), -np.inf), midpoints(x)], axis=-1)
        self.jumps = np.diff(heights, prepend=0)

    def predict(self, at: Array) -> Array:
        """Add up the members' jumps and integrate once, which is far less work than reading each tree."""
        places = Places(at)
        sets, responses, members, _ = self.jumps.shape
        shape = (sets, len(self.sizes), places.count + 1)
        joins_at = np.searchsorted(self.sizes, np.arange(members), side="right")
        row = np.arange(sets)[:, None] * shape[1] + joins_at
        slots = (places.up_to(self.edges) + (row * shape[2])[..., None]).ravel()
        sums = [np.bincount(slots, self.jumps[:, r].ravel(), math.prod(shape)) for r in range(responses)]
        total = np.stack([each.reshape(shape) for each in sums], axis=1)[..., :-1].cumsum(-1)
        averaging = np.tri(len(self.sizes))[self.order] / self.sizes[self.order, None]
        return places.restore(averaging @ total)


def fit(stack: Stack, path: Values, options: Options) -> Fits:
    if stack.x.shape[2] == 1:
        return _along_one_feature(stack, path, options)
    ground, members = Ground(stack), int(max(path))
    groups, among = first_so_many(np.tile(np.arange(members), ground.sets), path)
    trees = ground.on_resamples(members, options["depth"], (ground.features,))
    return SummedTrees(ground, trees, groups, among / np.array(path)[:, None])


def _along_one_feature(stack: Stack, path: Values, options: Options) -> EnsembleFits:
    members = int(max(path))
    x, y = sort_by_x(stack.x, stack.y)
    sets, responses, points = y.shape
    if options["averaging"] == "fresh" and stack.fresh:
        more_x, more_y = sort_by_x(*stack.fresh(members - 1))
        x = np.concatenate([x[:, None], more_x.reshape(sets, members - 1, points)], axis=1)
        more_y = more_y.reshape(sets, members - 1, responses, points).swapaxes(1, 2)
        y = np.concatenate([y[:, :, None], more_y], axis=2)
    else:
        picks = np.sort(resamples(stack.seeds(), members, points))
        x = x.ravel()[picks + np.arange(0, x.size, points)[:, None, None]]
        y = y.ravel()[picks[:, None] + np.arange(0, y.size, points).reshape(sets, responses, 1, 1)]
    return EnsembleFits(x, Grower(x[:, None], y.shape).fitted(y, options["depth"]), path)


def cost(size: Size, options: Options) -> Cost:
    if size.features > 1:
        return cost_of(size, max(size.path), options["depth"], size.features)
    cells = max(size.path) * size.points
    levels = 0 if math.isinf(options["depth"]) else options["depth"]
    return Cost(cells * (6 + 2 * levels) * 1e-8 + len(size.path) * size.places * 1e-8, 10 * cells)


def grow_on_a_table(options: Options, x: Array, y: Array, at: Array, path: Values, seed: int) -> Array:
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(int(max(path)), max_depth=depth_limit(options["depth"]), random_state=seed)
    forest.fit(x, y.T if len(y) > 1 else y[0])
    total, found, at = np.zeros((len(y), len(at))), {}, np.ascontiguousarray(at, dtype=np.float32)
    for members, tree in enumerate(forest.estimators_, 1):
        total += tree.predict(at, check_input=False).T
        if members in path:
            found[members] = total / members
    return np.stack([found[int(members)] for members in path], axis=1)


def cost_on_a_table(size: Size, options: Options) -> Cost:
    return Cost(seconds_for_one_tree(size) * max(size.path), cells_for(size, trees=max(size.path)))


def suited_to(family: Family, situation: Situation) -> Family:
    if situation.features > 1:
        family = replace(family, table_rows=3_000)
    return for_a_table(family, situation, grow_on_a_table, cost_on_a_table)


def levers(family: Family, members: float, situation: Situation) -> Iterator[Lever]:
    return deeper_trees(family.options["depth"], situation, among=())


FAMILY = Family(
    "bagging",
    "The average of many trees, each grown on a resample of the training set.",
    Axis(
        "members",
        Number(1, 1_000, whole=True),
        (1, 2, 3, 5, 7, 10, 15, 20, 30, 50),
        10,
        more="more members",
        less="fewer members",
    ),
    fit,
    cost,
    takes=(DEPTH, AVERAGING),
    options={"depth": math.inf, "averaging": AVERAGING.default},
    suited_to=suited_to,
    own_levers=levers,
    as_rival=no_rival,
    hugs_its_points="always",
    costly_path=True,
    costly_with_features=True,
    table_rows=25_000,
)
