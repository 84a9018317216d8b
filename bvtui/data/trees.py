"""The tree families on several features, where scikit-learn grows the trees."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from bvtui.core.families.family import Cost, Family, Options, Size
from bvtui.core.stacks import Array, Path, Stack
from bvtui.data.remote import WORKERS, RemoteFits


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


def _standardised(fit_one: Any, options: Options, x: Array, y: Array, at: Array, path: Path, seed: int) -> Array:
    """scikit-learn's trees work in single precision with fixed tolerances, which far-off units would defeat."""
    level, scale = y.mean(-1, keepdims=True), y.std() or 1.0
    return np.asarray(fit_one(options, x, (y - level) / scale, at, path, seed) * scale + level[..., None])


def _in_threads(tasks: Iterable[Any]) -> Any:
    """The growers release the GIL, and threads start at once where processes take a second."""
    from joblib import Parallel

    return Parallel(n_jobs=-1, prefer="threads")(tasks)


def _cost(name: str, size: Size, options: Options) -> Cost:
    one_tree = 3e-4 + size.points * size.features * 3e-7
    seconds = {
        "tree": one_tree,
        "bagging": one_tree * max(size.path),
        "boosting": max(size.path) * min(options.depth, 10) * (1e-4 + size.points * size.features * 1e-9),
    }[name]
    nodes = 20 * size.points * (max(size.path) if name == "bagging" else 1)
    return Cost(seconds, (size.points + size.places) * size.features + nodes)


def widened(family: Family) -> Family:
    fit_one = {"tree": _tree, "bagging": _bagging, "boosting": _boosting}[family.name]

    def fit(stack: Stack, path: Path, options: Options) -> RemoteFits:
        return RemoteFits(stack, [path], partial(_standardised, fit_one, options), _in_threads)

    return replace(
        family,
        fitter=fit,
        coster=partial(_cost, family.name),
        scaling="standard",
        table_rows=3_000 if family.name == "bagging" else family.table_rows,
        workers=WORKERS,
    )
