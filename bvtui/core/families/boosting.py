"""Gradient-boosted trees: one run passes through every number of rounds."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Option, Options, Situation, Size
from bvtui.core.families.growing import cells_for, depth_limit, for_a_table
from bvtui.core.families.steps import StepFits, midpoints, sort_by_x
from bvtui.core.families.tree import DEPTH, Grower, deeper_trees
from bvtui.core.families.trees import Trees
from bvtui.core.families.woods import Ground, SummedTrees, cost_of, first_so_many
from bvtui.core.levers import DEEP_TREES, ROWS_FOR_DEEP_TREES, Lever
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values

_ROWS_FOR_MANY_ROUNDS = 5_000  # with fewer, deep trees have soon learnt all there is
_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
RATE = Option(
    "rate", Number(0.001, 1, stops=_RATES), "How much of each new tree boosting adds.", default=0.1, usual_values=_RATES
)


def fit(stack: Stack, path: Values, options: Options) -> Fits:
    return (_along_one_feature if stack.x.shape[2] == 1 else _on_several)(stack, path, options)


def _on_several(stack: Stack, path: Values, options: Options) -> Fits:
    """The first tree is a lone leaf, which holds the mean."""
    ground, rounds = Ground(stack), int(max(path))
    residual, grown = ground.y.copy(), []
    for number in range(rounds + 1):
        trees = ground.one_tree_each(residual, options["depth"] if number else 0, number)
        trees.value[:] *= options["rate"] if number else 1
        residual -= trees.value.take(trees.leaves(ground.x).ravel(), axis=1)
        grown.append(trees)
    return SummedTrees(ground, Trees.joined(grown), *first_so_many(np.arange(-1, rounds).repeat(ground.sets), path))


def _along_one_feature(stack: Stack, path: Values, options: Options) -> Fits:
    x, y = sort_by_x(stack.x, stack.y)
    grower = Grower(x[:, None], y.shape)
    residual = y - y.mean(-1, keepdims=True)
    after = dict.fromkeys(path, y)
    for rounds in range(1, int(max(path)) + 1):
        residual -= options["rate"] * grower.fitted(residual, options["depth"])
        if rounds in after:
            after[rounds] = y - residual
    return StepFits(midpoints(x)[:, None], np.stack([after[rounds] for rounds in path], axis=2))


def cost(size: Size, options: Options) -> Cost:
    if size.features > 1:
        return cost_of(size, max(size.path), options["depth"], size.features)
    seconds = max(size.path) * min(options["depth"], 20) * size.points * 1.5e-8
    return Cost(seconds, size.points * (2 * len(size.path) + min(options["depth"], 50) + 8))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def grow_on_a_table(options: Options, x: Array, y: Array, at: Array, path: Values, seed: int) -> Array:
    from sklearn.ensemble import HistGradientBoostingRegressor

    model = HistGradientBoostingRegressor(
        learning_rate=options["rate"],
        max_iter=int(max(path)),
        max_depth=depth_limit(options["depth"]),
        max_leaf_nodes=None,
        min_samples_leaf=1,
        early_stopping=False,
        random_state=seed,
    )
    found = []
    with _thread_pools().limit(limits=1, user_api="openmp"):  # the sets already have a thread each
        for response in y:
            stages = {i: each for i, each in enumerate(model.fit(x, response).staged_predict(at), 1) if i in path}
            found.append([stages[int(rounds)] for rounds in path])
    return np.array(found)


def cost_on_a_table(size: Size, options: Options) -> Cost:
    leaves = min(2 ** min(options["depth"], 30), size.points)
    levels = max(min(options["depth"], 10), leaves / 12)  # a deep tree's time goes on its many leaves
    return Cost(max(size.path) * levels * (1e-4 + size.points * size.features * 1e-9), cells_for(size, trees=1))


def suited_to(family: Family, situation: Situation) -> Family:
    if not situation.has_main_x:  # these worlds have overfitted by then, and the first chart waits for every round
        family = family.with_path(tuple(rounds for rounds in family.capacity.path if rounds <= 150))
    return for_a_table(family, situation, grow_on_a_table, cost_on_a_table)


def as_rival(family: Family, situation: Situation) -> Options:
    """On several features it is deeper, to find interactions, and takes longer steps, to be quick."""
    if situation.features == 1:
        return {}
    depth = DEEP_TREES if situation.points >= ROWS_FOR_DEEP_TREES else 3
    most = 50 if ROWS_FOR_DEEP_TREES <= situation.points < _ROWS_FOR_MANY_ROUNDS else 100
    return {"depth": depth, "rate": 0.2, "values": tuple(rounds for rounds in family.capacity.path if rounds <= most)}


def levers(family: Family, rounds: float, situation: Situation) -> Iterator[Lever]:
    return deeper_trees(family.options["depth"], situation, among=None)


FAMILY = Family(
    "boosting",
    "Small trees added one after another, each fitted to what the rest got wrong.",
    Axis(
        "rounds",
        Number(1, 5_000, whole=True),
        (1, 2, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300),
        50,
        more="more rounds",
        less="stop early",
    ),
    fit,
    cost,
    takes=(DEPTH, RATE),
    options={"depth": 2, "rate": RATE.default},
    suited_to=suited_to,
    own_levers=levers,
    as_rival=as_rival,
    costly_path=True,
    costly_with_features=True,
    table_rows=25_000,
)
