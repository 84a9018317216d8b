"""Reading several values of a parameter from one fit, for those of scikit-learn's ensembles that allow it."""

from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.pipeline import Pipeline

from bvtui.core.stacks import Array

_FORESTS = (
    ensemble.RandomForestRegressor,
    ensemble.RandomForestClassifier,
    ensemble.ExtraTreesRegressor,
    ensemble.ExtraTreesClassifier,
)
_ROUNDS_OF = {
    ensemble.GradientBoostingRegressor: "n_estimators",
    ensemble.GradientBoostingClassifier: "n_estimators",
    ensemble.HistGradientBoostingRegressor: "max_iter",
    ensemble.HistGradientBoostingClassifier: "max_iter",
}


def can_read(estimator: Any, parameter: str) -> bool:
    """Whether a fit holds the fits at all smaller values. A subclass might predict in its own way, so it does not."""
    if type(estimator) is Pipeline:
        name, estimator = estimator.steps[-1]
        if not parameter.startswith(f"{name}__"):
            return False
        parameter = parameter.removeprefix(f"{name}__")
    if type(estimator) in _FORESTS:
        is_plain = estimator.max_leaf_nodes is None and not estimator.ccp_alpha and estimator.monotonic_cst is None
        return parameter == "max_depth" and is_plain
    return _ROUNDS_OF.get(type(estimator)) == parameter


def read(fitted: Any, method: str, at: Any, sizes: tuple[float, ...]) -> list[Array]:
    """What `method` would give at each of these depths or numbers of rounds."""
    if type(fitted) is Pipeline:
        fitted, at = fitted[-1], fitted[:-1].transform(at) if len(fitted) > 1 else at
    if type(fitted) in _FORESTS:
        return _cut_back(fitted, method, at, sizes)
    found: dict[float, Array] = {}
    for rounds, last in enumerate(getattr(fitted, f"staged_{method}")(at), 1):
        if rounds in sizes:
            found[rounds] = last.copy()
    return [found.get(size, last) for size in sizes]  # it may have stopped early


def _cut_back(forest: Any, method: str, at: Any, depths: tuple[float, ...]) -> list[Array]:
    """A tree's nodes are numbered depth first, so a leaf's ancestor is the last node before it that is high enough."""
    limits, total = np.array(depths)[:, None], np.zeros(())
    for member, leaves in zip(forest.estimators_, forest.apply(at).T, strict=True):
        tree = member.tree_
        is_high_enough = tree.compute_node_depths() - 1 <= limits
        ancestors = np.maximum.accumulate(is_high_enough * np.arange(tree.node_count), axis=1)
        values = tree.value[:, 0] if method == "predict_proba" else tree.value[:, :, 0]
        total = total + values[ancestors[:, leaves]]
    return list(total / len(forest.estimators_))
