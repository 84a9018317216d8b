"""A lever is a change of settings, offered by a family or a source. Pulling it means refitting."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bvtui.core.stacks import Values

MORE_DATA, ADD_FEATURES, ADD_A_COLUMN = "more data", "add features", "add a column"
ANOTHER_FAMILY, SMOOTH_MODEL = "another family", "smoother"
RECALIBRATE, MOVE_THE_CUT = "recalibrate", "move the cut"
DEEP_TREES, ROWS_FOR_DEEP_TREES = 6, 2_000  # given so many rows, trees this deep find interactions


class Lever(NamedTuple):
    name: str
    detail: str  # "{}" stands for the capacity that it ends at
    changes: Mapping[str, Any]  # naming a family starts that family from its defaults
    among: Values | None = ()  # the capacities to take the best of: () for the one it leads to, None for all
    start: Mapping[str, Any] | None = None  # changes that lead to a nearby experiment, if it is shown from there
    along_points: bool = False  # its two ends are sizes cut from the same rows
    params: Mapping[str, Any] | None = None  # an estimator's, to be set besides those that it was given
