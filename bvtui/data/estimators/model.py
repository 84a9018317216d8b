"""The user's estimator, and what can be told of it without fitting."""

import importlib
import re
import sys
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sklearn import get_config
from sklearn.base import clone, is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, TargetEncoder
from sklearn.utils import get_tags

from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import Held
from bvtui.core.text import quoted
from bvtui.core.verbatim import Verbatim
from bvtui.data.estimators.quiet import quietly

_READERS = (ColumnTransformer, OneHotEncoder, OrdinalEncoder, TargetEncoder)
_VECTORIZERS = (CountVectorizer, HashingVectorizer, DictVectorizer)
# Parameters that refer to columns by name or position.
_COLUMN_LISTS = (
    "categorical_features",
    "categorical_feature",
    "cat_features",
    "feature_types",
    "monotonic_cst",
    "interaction_cst",
    "monotone_constraints",
    "interaction_constraints",
)
# To these libraries a random_state of None is a fixed seed of their own.
_SELF_SEEDING = ("xgboost", "lightgbm", "catboost")
_KNOWN_LIBRARIES = ("sklearn", "imblearn", *_SELF_SEEDING)


def library_of(estimator: object) -> str:
    """The first library known here that it inherits from, else its own."""
    libraries = [cls.__module__.partition(".")[0] for cls in type(estimator).__mro__]
    return next((library for library in libraries if library in _SELF_SEEDING), libraries[0])


@dataclass(frozen=True, eq=False)
class Model:
    estimator: Any  # never fitted: each fit is of a clone
    config: dict[str, Any] = field(default_factory=get_config)  # scikit-learn's, which workers do not inherit

    @classmethod
    def load(cls, source: str | Held, params: tuple[tuple[str, float], ...] | None) -> "Model":
        values = {name: Verbatim.typed(value).value for name, value in params or ()}
        with quietly():
            found = source.thing if isinstance(source, Held) else _imported(source)
            try:
                estimator = found(**values) if isinstance(found, type) and hasattr(found, "fit") else found
                # Asked of its class, since some estimators do not own to predicting until they are fitted.
                if all(hasattr(type(estimator), method) for method in ("fit", "predict", "get_params")):
                    return cls(clone(estimator).set_params(**values) if values else clone(estimator))
            except Exception as error:  # the user's code may raise anything
                raise BadInput(f"estimator {quoted(source)} cannot be set up: {error}") from None
        raise BadInput(f"estimator {quoted(source)} is not a scikit-learn estimator that can fit and predict")

    def __getstate__(self) -> dict[str, Any]:
        """A worker needs none of what has been worked out here."""
        return {"estimator": self.estimator, "config": self.config}

    @property
    def name(self) -> str:
        return type(self.estimator).__name__

    @property
    def last_step(self) -> str | None:
        """The name of a pipeline's final model."""
        return type(steps[-1][1]).__name__ if (steps := self.parameters.get("steps")) else None

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return dict(self.estimator.get_params())

    @cached_property
    def parts(self) -> list[Any]:
        """The estimator, and those nested in it."""
        return [self.estimator, *(value for value in self.parameters.values() if hasattr(value, "fit"))]

    def owner_of(self, parameter: str) -> Any:
        return self.parameters.get(parameter.rpartition("__")[0], self.estimator)

    def named(self, short: str) -> list[str]:
        """The full names of the parameters with this last name."""
        return [name for name in self.parameters if name.rpartition("__")[2] == short]

    @cached_property
    def classifies(self) -> bool:
        if hasattr(self.estimator, "__sklearn_tags__"):
            return bool(is_classifier(self.estimator))
        return getattr(self.estimator, "_estimator_type", None) == "classifier"

    @cached_property
    def pairwise(self) -> bool:
        """Whether X is a precomputed kernel or distance, with a column for each row."""
        return hasattr(self.estimator, "__sklearn_tags__") and bool(get_tags(self.estimator).input_tags.pairwise)

    @property
    def gives_bare_labels(self) -> bool:
        return self.classifies and hasattr(self.estimator, "predict") and not hasattr(self.estimator, "predict_proba")

    @property
    def searches(self) -> bool:
        return any(self.named(name) for name in ("param_grid", "param_distributions", "search_spaces"))

    @property
    def picks_columns(self) -> bool:
        """Whether it says that it chooses or encodes columns itself."""
        return self.pairwise or any(isinstance(part, _READERS + _VECTORIZERS) for part in self.parts)

    @property
    def points_at_columns(self) -> bool:
        """Whether a parameter refers to columns by position, so that none can be moved."""
        lists = (self.parameters[name] for short in _COLUMN_LISTS for name in self.named(short))
        return any(re.search(r"[(\[{ ](-?\d|True|False|'[cq]')", str(each)) for each in lists if not _is_by_name(each))

    @property
    def runs_own_code(self) -> bool:
        """Whether it might choose columns without saying so."""
        libraries = {type(part).__module__.partition(".")[0] for part in self.parts}
        return not libraries.issubset(_KNOWN_LIBRARIES) or any(isinstance(p, FunctionTransformer) for p in self.parts)

    @property
    def names_classes(self) -> bool:
        """Whether its parameters refer to the labels, which must then never be recoded."""
        keyed = (self.parameters[name] for short in ("class_weight", "sampling_strategy") for name in self.named(short))
        return any(isinstance(each, dict) for each in keyed)

    def seeded(self, seed: int) -> dict[str, int]:
        """The changes that make a fit repeatable, where it would otherwise draw on NumPy's global state."""
        unset = (name for name in self.named("random_state") if self.parameters[name] is None)
        return {name: seed for name in unset if library_of(self.owner_of(name)) not in _SELF_SEEDING}

    @property
    def how_to_converge(self) -> str:
        limits = {self.parameters[name] for name in self.named("max_iter")}
        more = "raise max_iter" if limits else "loosen its limits"
        if len(limits) == 1:
            more += f" from {limits.pop()}"
        if self.named("solver"):
            return f"{more}, scale the data, or try another solver"
        return f"{more}, or scale the data"


def _is_by_name(columns: object) -> bool:
    return isinstance(columns, dict) and all(isinstance(key, str) for key in columns)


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
