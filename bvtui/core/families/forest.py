"""A random forest: bagged trees that each try only some of the features at a split."""

from dataclasses import replace
from functools import partial

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families import bagging
from bvtui.core.families.family import Cost, Family, Option, Options, Situation, Size, no_others
from bvtui.core.families.growing import cells_for, depth_limit, for_a_table, seconds_for_one_tree
from bvtui.core.families.tree import DEPTH
from bvtui.core.families.woods import Ground, SummedTrees, cost_of
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values
from bvtui.core.text import counted

_MOST_DRAWN = 5_000  # rows in a tree's resample of a table. More would cost much, and gain little.
_SIZES = (1, 2, 5, 10, 20, 40, 100)

TREES = Option("trees", Number(1, 1_000, whole=True, stops=_SIZES), "The trees in a forest.", 40, usual_values=_SIZES)


def fit(stack: Stack, path: Values, options: Options) -> Fits:
    """With one feature there is no choice to narrow, so it is bagging."""
    members = options["trees"]
    if stack.x.shape[2] == 1:
        return bagging.fit(stack, (members,) * len(path), {**options, "averaging": "resample"})
    ground = Ground(stack)
    forests = ground.on_resamples(members, options["depth"], path)
    return SummedTrees(ground, forests, np.arange(len(path)).repeat(ground.sets * members), np.eye(len(path)) / members)


def cost(size: Size, options: Options) -> Cost:
    if size.features == 1:
        return bagging.cost(size._replace(path=(options["trees"],) * len(size.path)), options)
    tried = float(np.minimum(size.path, size.features).mean())
    return cost_of(size, options["trees"] * len(size.path), options["depth"], tried)


def grow_on_a_table(options: Options, x: Array, y: Array, at: Array, path: Values, seed: int) -> Array:
    from sklearn.ensemble import RandomForestRegressor

    found, at = np.zeros((len(y), len(path), len(at))), np.ascontiguousarray(at, dtype=np.float32)
    for i, tried in enumerate(path):
        forest = RandomForestRegressor(
            options["trees"],
            max_depth=depth_limit(options["depth"]),
            max_features=min(int(tried), x.shape[1]),
            max_samples=min(len(x), _MOST_DRAWN),
            random_state=seed,
        )
        for tree in forest.fit(x, y.T if len(y) > 1 else y[0]).estimators_:
            found[:, i] += tree.predict(at, check_input=False).T / options["trees"]
    return found


def cost_on_a_table(size: Size, options: Options) -> Cost:
    one = size._replace(points=min(size.points, _MOST_DRAWN))
    seconds = sum(seconds_for_one_tree(one._replace(features=min(int(tried), size.features))) for tried in size.path)
    return Cost(options["trees"] * (seconds + 5e-4 * len(size.path)), cells_for(one, options["trees"]))


def suited_to(family: Family, situation: Situation) -> Family:
    features = situation.features
    usual = max(round(features / 3), min(features if situation.is_table else features - 1, 2), 1)
    path = tuple(sorted({1, max(usual // 2, 1), usual, min(2 * usual, features), features}))
    family = replace(family, capacity=replace(family.capacity, path=path, default=usual))
    family = for_a_table(family, situation, grow_on_a_table, cost_on_a_table)
    return replace(family, fitter=partial(_within_the_features, family))


def _within_the_features(family: Family, stack: Stack, path: Values, options: Options) -> Fits:
    fits, features = family.fitter(stack, path, options), stack.x.shape[2]
    fits.left_out |= {tried: f"the data has only {counted(features, 'feature')}" for tried in path if tried > features}
    return fits


def as_rival(family: Family, situation: Situation) -> Options | None:
    return {} if situation.features > 1 else None


FAMILY = Family(
    "forest",
    "The average of many trees, each of which tries only some of the features at a split.",
    Axis(
        "features per split",
        Number(1, 500, whole=True),
        (1,),
        1,
        more="try more features",
        less="try fewer features",
        abbreviation="per split",
    ),
    fit,
    cost,
    takes=(DEPTH, TREES),
    options={"depth": float("inf"), "trees": TREES.default},
    members_option=TREES.name,
    suited_to=suited_to,
    as_rival=as_rival,
    comes_with=no_others,
    hugs_its_points="always",
    costly_path=True,
    costly_with_features=True,
    table_rows=25_000,
)
