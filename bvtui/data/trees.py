"""The tree families on a table, and on several features, where scikit-learn grows the trees."""

import math
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from bvtui.core.families.family import Cost, Family, Options, Size
from bvtui.core.stacks import Array, Fits, Path, Stack
from bvtui.data.workers import in_processes, in_threads

# Called as (options, x, y, at, path, seed) for one set, with y (K, n), to give predictions (K, C, m).
Grower = Callable[[Options, Array, Array, Array, Path, int], Array]

# A thread cannot be stopped, so a fit that may take longer than this goes to a process, which can.
_SECONDS_IN_A_THREAD = 1.0
_GRID = 2.0**-36  # fine enough to change no figure, and coarse enough that sums of many values are exact


def _limit(depth: float) -> int | None:
    return None if math.isinf(depth) else int(depth)


def _tree(options: Options, x: Array, y: Array, at: Array, path: Path, seed: int) -> Array:
    """One deep tree, read at each depth by walking back up from its leaves."""
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=_limit(max(path)), random_state=seed).fit(x, y.T)
    tree, node = model.tree_, model.apply(at)
    parent, inner = np.zeros(tree.node_count, dtype=int), np.flatnonzero(tree.children_left >= 0)
    parent[tree.children_left[inner]] = parent[tree.children_right[inner]] = inner
    level, found = tree.compute_node_depths() - 1, {}
    for depth in sorted(path, reverse=True):
        while (deeper := level[node] > depth).any():
            node = np.where(deeper, parent[node], node)
        found[depth] = tree.value[node, :, 0].T
    return np.stack([found[depth] for depth in path], axis=1)


def _bagging(options: Options, x: Array, y: Array, at: Array, path: Path, seed: int) -> Array:
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(int(max(path)), max_depth=_limit(options.depth), random_state=seed)
    forest.fit(x, y.T if len(y) > 1 else y[0])
    total, found, at = np.zeros((len(y), len(at))), {}, np.ascontiguousarray(at, dtype=np.float32)
    for members, tree in enumerate(forest.estimators_, 1):
        total += tree.predict(at, check_input=False).T
        if members in path:
            found[members] = total / members
    return np.stack([found[int(members)] for members in path], axis=1)


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _boosting(options: Options, x: Array, y: Array, at: Array, path: Path, seed: int) -> Array:
    from sklearn.ensemble import HistGradientBoostingRegressor

    model = HistGradientBoostingRegressor(
        learning_rate=options.rate,
        max_iter=int(max(path)),
        max_depth=_limit(options.depth),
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


def _cost(name: str, size: Size, options: Options) -> Cost:
    one_tree = 3e-4 + size.points * size.features * 3e-7
    leaves = min(2 ** min(options.depth, 30), size.points)
    levels = max(min(options.depth, 10), leaves / 12)  # a deep tree's time goes on its many leaves
    seconds = {
        "tree": one_tree,
        "bagging": one_tree * max(size.path),
        "boosting": max(size.path) * levels * (1e-4 + size.points * size.features * 1e-9),
    }[name]
    nodes = 20 * size.points * (max(size.path) if name == "bagging" else 1)
    return Cost(seconds, (size.points + size.places) * size.features + nodes)


class _GrownFits(Fits):
    """The fitted models stay with the workers, so fitting waits until the places to predict at are known."""

    def __init__(self, name: str, stack: Stack, path: Path, options: Options) -> None:
        super().__init__()
        self.grow = partial(_GROWERS[name], options)
        self.stack, self.path, self.seeds = stack, path, stack.seeds()
        _, points, features = stack.x.shape
        seconds = _cost(name, Size(points, features, 0, path), options).seconds
        self.run = in_threads if seconds < _SECONDS_IN_A_THREAD else in_processes

    def predict(self, at: Array) -> Array:
        from joblib import delayed

        x, y = self.stack.x, self.stack.y
        at = np.broadcast_to(at, (len(x), *at.shape[1:]))
        # Class indicators are one fit; the halves of a mirrored pair are two.
        targets = y[:, None] if self.stack.labels else y[:, :, None]
        found = self.run(
            delayed(self.grow)(x[b], target, at[b], self.path, self.seeds[b])
            for b in range(len(x))
            for target in targets[b]
        )
        return np.array(found, dtype=float).reshape(*y.shape[:2], -1, at.shape[1])

    def predict_each(self, *places: Array) -> list[Array]:
        joined = np.concatenate([np.broadcast_to(at, (len(self.stack.x), *at.shape[1:])) for at in places], axis=1)
        return np.split(self.predict(joined), np.cumsum([at.shape[1] for at in places[:-1]]), axis=-1)


_GROWERS: dict[str, Grower] = {"tree": _tree, "bagging": _bagging, "boosting": _boosting}


def widened(family: Family) -> Family:
    return replace(
        family,
        fitter=partial(_GrownFits, family.name),
        coster=partial(_cost, family.name),
        scaling="standard",
        table_rows=3_000 if family.name == "bagging" else family.table_rows,
        workers=os.cpu_count() or 1,
    )


class _StandardFits(Fits):
    """Trees grown on y in standard units.

    Two splits are often equally good, and round-off would choose between them differently in each unit of y.
    scikit-learn's trees also work in single precision with fixed tolerances, which far-off units would defeat.
    """

    def __init__(self, family: Family, stack: Stack, path: Path, options: Options) -> None:
        super().__init__()
        first = stack.y[..., :1]
        moved = stack.y - first
        mean = moved.mean(-1, keepdims=True)
        scale = (moved - mean).std(axis=(1, 2), keepdims=True)
        self.level, self.scale = (first + mean)[..., None], np.where(scale > 0, scale, 1)[..., None]
        standard = np.rint((moved - mean) / self.scale[..., 0] / _GRID) * _GRID
        self.fits = family.fitter(replace(stack, y=standard), path, options)

    def predict(self, at: Array) -> Array:
        return self.predict_each(at)[0]

    def predict_each(self, *places: Array) -> list[Array]:
        return [each * self.scale + self.level for each in self.fits.predict_each(*places)]


def in_standard_units(family: Family) -> Family:
    return replace(family, fitter=partial(_StandardFits, family))
