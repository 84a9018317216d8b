"""Experiments that each show one effect."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bvtui.core.errors import BadInput
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Choice
from bvtui.core.settings.record import checked


class Preset(NamedTuple):
    about: str
    settings: Mapping[str, Any]
    against: Mapping[str, Any] | None = None  # an experiment that the app pins for comparison
    # How the app opens it
    page: str = "explore"
    beside: bool = False
    shown: int | None = None
    probes: tuple[float, float] | None = None


_MIXTURE = {"truth": "mixture", "points": 200, "values": (100, 75, 51, 35, 25, 15, 9, 5, 3, 1)}
_TWO_POINTS = {"truth": "sin(pi*x)", "domain": (-1, 1), "points": 2, "noise": 0, "values": (0, 1), "sets": 2_000}

PRESETS = {
    "textbook": Preset(
        "The usual classroom table, draw for draw, with its false bias² at degree 12",
        {"sampling": "textbook", "sets": 200, "values": (1, 2, 4, 8, 12)},
    ),
    "bagging": Preset(
        "One full tree against a bagged forest of them",
        {"family": "bagging", "capacity": 50},
        {"family": "tree", "capacity": 10},
    ),
    "boosting": Preset("Boosting, and where to stop it early", {"family": "boosting"}),
    "double-descent": Preset(
        "Error that peaks where features equal points, then falls again",
        {"family": "random-features", "capacity": 30},
    ),
    "more-data": Preset("The learning curve of a straight line, and its plateau", {"over": "points", "capacity": 1}),
    "hidden-feature": Preset(
        "A feature that was noise until the model was given it",
        {"hidden": 0.35, "reveal": True},
        {"hidden": 0.35},
    ),
    "three-truths": Preset(
        "Splines on a nearly straight, a moderate and a wiggly truth", {"family": "spline"}, page="truths"
    ),
    "neighbours": Preset(
        "1 against 100 nearest neighbours, on a mixture of clusters",
        _MIXTURE | {"capacity": 100},
        _MIXTURE | {"capacity": 1},
        page="fits",
        beside=True,
        shown=1,
    ),
    "ridge-lasso": Preset(
        "Ridge against the lasso, where 3 of 20 features matter",
        {"truth": "sparse", "family": "lasso"},
        {"truth": "sparse", "family": "ridge", "capacity": 0.3},
        page="coefficients",
        beside=True,
    ),
    "forest": Preset(
        "Bagging against a forest, whose trees are less alike",
        {"truth": "thresholds", "family": "forest"},
        page="trees",
    ),
    "two-points": Preset(
        "A constant beats a line on sin(πx), given only two points",
        _TWO_POINTS | {"capacity": 1},
        _TWO_POINTS | {"capacity": 0},
        page="fits",
        beside=True,
        probes=(0.25, 0.75),
    ),
}


def preset_named(name: object) -> Preset:
    return PRESETS[checked("preset", Choice(tuple(PRESETS)), name)]


def settings_from(given: Mapping[str, Any], base: Settings | None = None) -> Settings:
    """Settings from a user's input, on top of `base` or of the preset that it may name."""
    own = {name: value for name, value in given.items() if name != "preset" and value is not None}
    if given.get("preset") is not None:
        if base:
            raise BadInput("preset cannot be used: the experiment file already says where to start")
        base = Settings.of(preset_named(given["preset"]).settings)
    if base is None:
        return Settings.of(own)
    settings = base.change(**own)
    settings.refuse_unused(Settings.known(own))
    return settings
