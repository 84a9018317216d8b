"""The few settings that matter for each kind of estimator, and the values that are worth a try."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bvtui.core.levers import Lever
from bvtui.core.verbatim import UNLIMITED, Verbatim
from bvtui.data.estimators.capacity import Capacity
from bvtui.data.estimators.model import Model

_MOST_SETTINGS = 3


class _Knob(NamedTuple):
    name: str  # of the remedy
    parameters: tuple[str, ...]  # as each library spells it
    values: Callable[[Capacity], tuple[Any, ...]]


def _own(capacity: Capacity) -> float:
    return capacity.size(capacity.configured) or 0


def _either_way(factor: float, whole: bool = False) -> Callable[[Capacity], tuple[Any, ...]]:
    def values(capacity: Capacity) -> tuple[Any, ...]:
        near = (_own(capacity) * factor**by for by in (-1, 1) if 0 < _own(capacity) < float("inf"))
        return tuple(max(round(each), 1) if whole else float(f"{each:.2g}") for each in near)

    return values


def _leaves(capacity: Capacity) -> tuple[Any, ...]:
    return _either_way(4, whole=True)(capacity) if _own(capacity) > 1 else (5,)


def _rounds(capacity: Capacity) -> tuple[Any, ...]:
    owner = capacity.model.owner_of(capacity.parameter)
    if "learning_rate" in owner.get_params() and not hasattr(owner, "solver") and not hasattr(owner, "eta0"):
        return _either_way(3, whole=True)(capacity)
    # More members never hurt, and past some fifty hardly help. A solver's max_iter is no setting to tune.
    return (100,) if capacity.short == "n_estimators" and _own(capacity) < 50 else ()


def _features(capacity: Capacity) -> tuple[Any, ...]:
    if not hasattr(capacity.model.owner_of(capacity.parameter), "bootstrap") or capacity.features < 2:
        return ()
    return (0.33,) if _own(capacity) > 0.6 * capacity.features else (0.7,)


def _widths(capacity: Capacity) -> tuple[Any, ...]:
    own = capacity.configured.value
    layers = (own,) if isinstance(own, int) else tuple(own)
    return tuple(tuple(max(round(width * by), 1) for width in layers) for by in (1 / 4, 2) if layers)


def _penalties(capacity: Capacity) -> tuple[Any, ...]:
    """In gradient boosting, alpha is a quantile."""
    return () if hasattr(capacity.model.owner_of(capacity.parameter), "subsample") else _either_way(10)(capacity)


def _kernel_widths(capacity: Capacity) -> tuple[Any, ...]:
    if getattr(capacity.model.owner_of(capacity.parameter), "kernel", None) != "rbf":
        return ()
    return _either_way(5)(capacity) or tuple(float(f"{by / capacity.features:.2g}") for by in (0.2, 5))


# In the order that they are looked for.
_KNOBS = (
    _Knob("depth", ("max_depth",), lambda capacity: (2, 4, 8, UNLIMITED)),
    _Knob("rounds", ("n_estimators", "max_iter"), _rounds),
    _Knob("leaf size", ("min_samples_leaf", "min_child_samples", "min_child_weight"), _leaves),
    _Knob("features tried", ("max_features",), _features),
    _Knob("width", ("hidden_layer_sizes",), _widths),
    _Knob("penalty", ("C", "alpha"), _penalties),
    _Knob("kernel width", ("gamma",), _kernel_widths),
    _Knob("degree", ("degree",), lambda capacity: (1, 2, 3) if _is_polynomial(capacity) else ()),
)


def _is_polynomial(capacity: Capacity) -> bool:
    is_affordable = capacity.features <= 20
    return is_affordable and getattr(capacity.model.owner_of(capacity.parameter), "kernel", "poly") == "poly"


def other_settings(model: Model, swept: Capacity, capacity: float) -> Iterator[Lever]:
    """Those besides the capacity, which stays where it is. Each is tried at a value or two near its own."""
    kept = {name: Verbatim(value) for name, value in swept.changes(capacity).items()}
    found = 0
    for knob in _KNOBS:
        parameter = next((name for short in knob.parameters for name in reversed(model.named(short))), None)
        if parameter in (None, swept.parameter) or found == _MOST_SETTINGS:
            continue
        other = Capacity(model, str(parameter), swept.rows, swept.features)
        own = other.size(other.configured)
        near = tuple(value for value in map(Verbatim, knob.values(other)) if own is None or other.size(value) != own)
        if near:
            found += 1
            changes: dict[str, Any] = {"over": parameter, "values": near, "capacity": near[0]}
            yield Lever(knob.name, "{}", changes, among=near, params=kept)
