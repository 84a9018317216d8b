"""Which of an estimator's parameters serves as its capacity, and what that parameter's values mean."""

import math
from dataclasses import dataclass
from typing import Any

from bvtui.core.axis import AS_GIVEN, Axis
from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import AnyValue, Number
from bvtui.core.stacks import Values
from bvtui.core.text import exact, listed, quoted
from bvtui.core.verbatim import UNLIMITED, Verbatim
from bvtui.data.estimators.model import Model, library_of
from bvtui.data.estimators.paths import can_read

FIXED = Axis(AS_GIVEN, Number(1, 1, whole=True), (1,), 1)

_DECADES = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
# Parameters known to set capacity, in the order they are looked for, each from rigid to flexible.
_USUAL_VALUES: dict[str, tuple[Any, ...]] = {
    "max_depth": (1, 2, 3, 4, 6, 8, 12, UNLIMITED),
    "n_neighbors": (20, 15, 10, 7, 5, 3, 2, 1),
    "C": _DECADES,
    "alpha": _DECADES[::-1],
    "degree": (1, 2, 3, 4, 5, 6),
    "n_estimators": (1, 3, 10, 30, 100, 300),
    "min_samples_leaf": (50, 20, 10, 5, 3, 2, 1),
    "min_samples_split": (100, 50, 20, 10, 5, 2),
    "max_leaf_nodes": (2, 4, 8, 16, 32, 64, 128),
    "num_leaves": (2, 4, 8, 16, 32, 64, 128),
    "gamma": _DECADES,
    "learning_rate": (0.01, 0.03, 0.1, 0.3, 1.0),
    "max_iter": (3, 10, 30, 100, 300),
}
_BACKWARDS = (
    *("n_neighbors", "alpha", "min_samples_leaf", "min_samples_split", "ccp_alpha", "l2_regularization"),
    *("reg_alpha", "reg_lambda", "epsilon", "min_child_weight", "min_child_samples", "min_impurity_decrease"),
)
# How each library spells "no limit", where that is not infinity.
_NO_LIMIT: dict[tuple[str, str], Any] = {
    ("xgboost", "max_depth"): 0,
    ("xgboost", "max_leaves"): 0,
    ("lightgbm", "max_depth"): -1,
}
_NONE_IS_NO_LIMIT = ("max_depth", "max_leaf_nodes", "max_features", "max_samples")
# What XGBoost uses for a parameter that is left as None.
_XGBOOST_DEFAULTS = {"max_depth": 6, "n_estimators": 100, "learning_rate": 0.3, "gamma": 0, "min_child_weight": 1}
_SHARES_OF_ROWS = ("max_samples", "min_samples_leaf", "min_samples_split")


@dataclass(frozen=True, eq=False)
class Capacity:
    model: Model
    parameter: str  # its full name
    rows: int
    features: int

    @classmethod
    def of(cls, model: Model, over: str | None, rows: int, features: int) -> "Capacity | None":
        """None if there is no parameter to vary. A search chooses its own, so it has none unless one is named."""
        if over is None:
            usual = (name for short in _USUAL_VALUES for name in reversed(model.named(short)))
            parameter = None if model.searches else next(usual, None)
            return None if parameter is None else cls(model, parameter, rows, features)
        alike = [name for name in model.parameters if name.rpartition("__")[2].lower() == over.lower()]
        matches = [over] if over in model.parameters else model.named(over) or alike
        if len(matches) != 1:
            choices = listed(matches or model.parameters, "or", 30)
            raise BadInput(f"over must be one of the estimator's parameters ({choices}), not {quoted(over)}")
        return cls(model, matches[0], rows, features)

    @property
    def short(self) -> str:
        return self.parameter.rpartition("__")[2]

    @property
    def library(self) -> str:
        return library_of(self.model.owner_of(self.parameter))

    @property
    def configured(self) -> Verbatim:
        return Verbatim(self.model.parameters[self.parameter])

    def axis(self, given: Values | None) -> Axis:
        usual = tuple(Verbatim(self._resolved(value)) for value in _USUAL_VALUES.get(self.short, ()))
        if not (usual or given):
            raise BadInput(f"over {quoted(self.parameter)} has no usual values; give values, such as 1,2,4")
        # A usual value that means the same as the configured one would only repeat it.
        own = self.configured
        path = tuple(own if self.size(value) == self.size(own) else value for value in usual) or given
        assert path
        backwards = self.short in _BACKWARDS or (self.library, self.short) == ("xgboost", "gamma")
        return Axis(self.short, AnyValue(), path, own, backwards, size=self.size, meaning=self.meaning)

    def changes(self, value: float) -> dict[str, Any]:
        """What to set on the estimator for it to have this value."""
        given = Verbatim.typed(value)
        return {} if given == self.configured else {self.parameter: self._resolved(given.value)}

    def held_in(self, value: float, others: Values) -> Values:
        """The other values that can be read from a fit at this one."""
        own = self.size(value)
        if own is None or not can_read(self.model.estimator, self.parameter):
            return ()
        return tuple(each for each in others if (size := self.size(each)) and 1 <= size < own and self._is_whole(each))

    def _is_whole(self, value: float) -> bool:
        """Any other is left for the estimator to refuse."""
        return type(self._resolved(Verbatim.typed(value).value)) is int

    def _resolved(self, value: object) -> Any:
        if not (isinstance(value, str) and value == UNLIMITED):
            return value
        return _NO_LIMIT.get((self.library, self.short), None if self.short in _NONE_IS_NO_LIMIT else math.inf)

    def size(self, value: float) -> float | None:
        """The number that a value stands for, by which it takes its place on the axis; None if there is none."""
        given = Verbatim(self._resolved(Verbatim.typed(value).value))
        if given.value is None and self.library == "xgboost":
            return _XGBOOST_DEFAULTS.get(self.short)
        if given.value is None:
            return math.inf if self.short in _NONE_IS_NO_LIMIT else None
        if self.short == "max_features" and given in ("sqrt", "log2"):
            return math.sqrt(self.features) if given == "sqrt" else math.log2(self.features)
        if not given.is_number:
            return None
        if (self.library, self.short) in _NO_LIMIT and given <= 0:
            return math.inf
        if isinstance(given.value, float) and self.short in ("max_features", *_SHARES_OF_ROWS):
            return float(given) * (self.features if self.short == "max_features" else self.rows)
        return float(given)

    def meaning(self, value: float) -> str:
        """A word on a value that is not what it seems."""
        given, size = Verbatim.typed(value), self.size(value)
        if size is None or given == UNLIMITED or not (given.value is None or (size == math.inf != given)):
            return ""
        return exact(size)
