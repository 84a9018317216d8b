"""The truths of numbers in several features. Each takes x (..., d), whose features have a standard deviation of 0.4."""

import numpy as np

from bvtui.core.sources.truth import Effects
from bvtui.core.stacks import Array


def _a_little_of_each(x: Array) -> Array:
    return np.asarray(x @ np.linspace(0.45, 0.1, x.shape[-1]))


def _only_three(x: Array) -> Array:
    return np.asarray(x[..., :3] @ np.array([2.0, -1.5, 1.0]))


def _steps_on_either_side(x: Array) -> Array:
    return np.asarray((np.abs(x) > 0.4) @ np.linspace(0.45, 0.1, x.shape[-1]))


EFFECTS = {
    "correlated": Effects(
        "Each of 15 features matters a little, which suits ridge.",
        _a_little_of_each,
        features=15,
        family="ridge",
        points=30,
    ),
    "sparse": Effects(
        "Only 3 of 20 features matter, which suits the lasso.", _only_three, features=20, family="lasso", points=30
    ),
    "thresholds": Effects(
        "Each of 9 features adds a step where it is far from 0, which suits a forest.",
        _steps_on_either_side,
        features=9,
        family="forest",
        points=60,
    ),
}
