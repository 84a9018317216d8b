"""Any scikit-learn estimator, dressed as a family."""

import importlib
import math
import sys
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from sklearn.base import clone, is_classifier

from bvtui.core.errors import BadInput
from bvtui.core.families.family import Axis, Cost, Family, Options, Size
from bvtui.core.kinds import Held, Number, Parameters
from bvtui.core.settings import SWEEPS, Settings
from bvtui.core.stacks import Array, Path, Stack
from bvtui.core.text import exact, listed, quoted
from bvtui.data.remote import RemoteFits

if TYPE_CHECKING:
    from bvtui.data.table import Table

_DECADES = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
# Parameters known to set capacity, in the order they are looked for, each from rigid to flexible.
_CAPACITIES: dict[str, Path] = {
    "max_depth": (1, 2, 3, 4, 6, 8, 12, math.inf),
    "n_neighbors": (20, 15, 10, 7, 5, 3, 2, 1),
    "C": _DECADES,
    "alpha": _DECADES[::-1],
    "degree": (1, 2, 3, 4, 5, 6),
    "n_estimators": (1, 3, 10, 30, 100, 300),
    "min_samples_leaf": (50, 20, 10, 5, 3, 2, 1),
    "min_samples_split": (100, 50, 20, 10, 5, 2),
    "max_leaf_nodes": (2, 4, 8, 16, 32, 64, 128),
    "gamma": _DECADES,
    "learning_rate": (0.01, 0.03, 0.1, 0.3, 1.0),
    "max_iter": (3, 10, 30, 100, 300),
}
_ALSO_BACKWARDS = ("ccp_alpha", "l2_regularization", "reg_alpha", "reg_lambda", "epsilon", "min_child_weight")
_READS_COLUMNS = ("ColumnTransformer", "OneHotEncoder", "OrdinalEncoder", "TargetEncoder", "Imputer")


@lru_cache(maxsize=8)
def _load(source: str | Held, params: tuple[tuple[str, str], ...] | None) -> Any:
    found = source.thing if isinstance(source, Held) else _imported(source)
    if not all(hasattr(found, method) for method in ("fit", "predict", "get_params")):
        raise BadInput(f"estimator {quoted(source)} is not a scikit-learn estimator that can fit and predict")
    values = {name: Parameters.literal(text) for name, text in params or ()}
    try:
        return found(**values) if isinstance(found, type) else clone(found).set_params(**values)
    except Exception as error:  # the user's code may raise anything
        raise BadInput(f"estimator {quoted(source)} cannot be set up: {error}") from None


def _imported(name: str) -> Any:
    module, _, attribute = name.rpartition(".")
    if not module:
        raise BadInput(f"estimator must be module.Class, such as sklearn.svm.SVR, not {quoted(name)}")
    if "" not in sys.path:
        sys.path.append("")  # last, so that a file in this folder cannot stand in for a library
    try:
        return getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise BadInput(f"estimator {quoted(name)} cannot be imported: {error}") from None


def _estimator(settings: Settings) -> Any:
    assert settings.estimator is not None
    return _load(settings.estimator, settings.params)


def classifies(settings: Settings) -> bool:
    estimator = _estimator(settings)
    return hasattr(estimator, "__sklearn_tags__") and bool(is_classifier(estimator))


def _parameter(estimator: Any, over: str) -> str | None:
    """The parameter that serves as capacity. Within a pipeline, its last name is enough."""
    names = list(estimator.get_params())
    if over in ("capacity", *SWEEPS):
        usual = (name for short in _CAPACITIES for name in reversed(names) if name.split("__")[-1] == short)
        return next(usual, None)
    matches = [over] if over in names else [name for name in names if name.split("__")[-1].lower() == over.lower()]
    if len(matches) != 1:
        raise BadInput(
            f"over must be one of the estimator's parameters ({listed(matches or names, 'or', 30)}), not {quoted(over)}"
        )
    return matches[0]


def _axis(estimator: Any, parameter: str | None, settings: Settings) -> Axis:
    if parameter is None:
        return Axis("as given", Number(1, 1, whole=True), (1,), 1)
    short, own = parameter.split("__")[-1], estimator.get_params()[parameter]
    path = _CAPACITIES.get(short) or (settings.values if settings.swept == "capacity" else None)
    if not path:
        raise BadInput(f"over {quoted(parameter)} has no usual values; give values, such as 1,2,4")
    backwards = short in _ALSO_BACKWARDS or (short in _CAPACITIES and path[0] > path[-1])
    default = math.inf if own is None else float(own) if isinstance(own, Real) else path[len(path) // 2]
    return Axis(short, Number(endless=True), path, default, backwards)


def _set(estimator: Any, parameter: str | None, value: float, seed: int) -> Any:
    model, current = clone(estimator), estimator.get_params()
    changes: dict[str, Any] = {n: seed for n, own in current.items() if n.endswith("random_state") and own is None}
    if parameter:
        counts = current[parameter] is None or isinstance(current[parameter], Integral)
        whole = value % 1 == 0 and (counts or (value > 1 and parameter.endswith("max_features")))
        changes[parameter] = None if math.isinf(value) else int(value) if whole else float(value)
    return model.set_params(**changes)


def _fit_one(
    estimator: Any, parameter: str | None, frame: Any, x: Array, y: Array, at: Array, path: Path, seed: int
) -> Array:
    if frame is not None:
        x, at = frame.iloc[x[:, 0].astype(int)], frame.iloc[at[:, 0].astype(int)]
    model = _set(estimator, parameter, path[0], seed)
    try:
        with warnings.catch_warnings(action="ignore"):
            if hasattr(model, "__sklearn_tags__") and is_classifier(model):
                found = _probabilities(model, x, y, at)
            else:
                found = np.array([np.ravel(clone(model).fit(x, response).predict(at)) for response in y], dtype=float)
        if found.shape != (len(y), len(at)) or not (np.abs(found) < 1e120).all():
            raise ValueError("it did not predict one finite number for each row")
    except Exception as error:
        where = f" at {parameter}={exact(path[0])}" if parameter else ""
        raise BadInput(f"{type(model).__name__} failed{where} on {y.shape[1]:,} rows: {str(error)[:400]}") from None
    return found[:, None]


def _probabilities(model: Any, x: Array, y: Array, at: Array) -> Array:
    labels = y[0].astype(int) if len(y) == 1 else y.argmax(0)
    found = np.zeros((max(len(y), 2), len(at)))
    if len(present := np.unique(labels)) == 1:
        found[present] = 1
    elif hasattr(model.fit(x, labels), "predict_proba"):
        found[present] = model.predict_proba(at).T
    else:
        found[model.predict(at), np.arange(len(at))] = 1
    return found[-len(y) :]


def _in_parallel(tasks: Iterable[Any]) -> Any:
    return Parallel(n_jobs=-1)(tasks)


def start_workers() -> None:
    """Call this before a full-screen app takes over stderr, which starting the pool needs."""
    _in_parallel([delayed(int)()])


def as_family(settings: Settings, table: "Table | None") -> Family:
    estimator = _estimator(settings)
    if table is None and classifies(settings):
        raise BadInput(f"{type(estimator).__name__} predicts labels, and a simulated world has numbers; give it data")
    parameter = _parameter(estimator, settings.over)
    # A pipeline that encodes or fills in for itself is given the columns as they were read.
    own_steps = any(type(step).__name__.endswith(_READS_COLUMNS) for step in estimator.get_params().values())
    frame = table.frame if table and own_steps else None
    fit_one = partial(_fit_one, estimator, parameter, frame)
    members = max((v for n, v in estimator.get_params().items() if n.endswith("n_estimators") and v), default=1)

    def fit(stack: Stack, path: Path, options: Options) -> RemoteFits:
        too_many = [k for k in path if str(parameter).endswith("n_neighbors") and k > stack.x.shape[1]]
        fits = RemoteFits(stack, [(1 if value in too_many else value,) for value in path], fit_one, _in_parallel)
        fits.left_out = dict.fromkeys(too_many, f"there are only {stack.x.shape[1]} training points")
        return fits

    def cost(size: Size, options: Options) -> Cost:
        seconds = len(size.path) * (1e-3 + members * (3e-4 + size.points * size.features * 2e-7))
        return Cost(seconds, (size.points + size.places) * size.features)

    family = Family(type(estimator).__name__, "Your estimator.", _axis(estimator, parameter, settings), fit, cost)
    workers = 2 * effective_n_jobs(-1)
    family = replace(family, hard_labels=classifies(settings) and not hasattr(estimator, "predict_proba"))
    return replace(family, scaling="none" if frame is None else "rows", table_rows=10_000, workers=workers)
