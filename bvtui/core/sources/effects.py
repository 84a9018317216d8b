"""The truths of numbers in several features. Each takes x (..., d), whose features have a standard deviation of 0.4."""

import numpy as np

from bvtui.core.sources.truth import Effects
from bvtui.core.stacks import Array


def _a_little_of_each(x: Array) -> Array:
    return np.asarray(x @ np.linspace(0.45, 0.1, x.shape[-1]))


def _only_three(x: Array) -> Array:
    return np.asarray(x[..., :3] @ np.array([2.0, -1.5, 1.0]))


def _bends_and_steps(x: Array) -> Array:
    bends = np.abs(x[..., :4]) @ np.array([1.2, 1.0, 0.8, 0.6])
    return np.asarray(bends + 0.5 * (x[..., 4] > 0) * (x[..., 5] > 0))


EFFECTS = {
    "correlated": Effects(_a_little_of_each, features=15, family="ridge", points=30),
    "sparse": Effects(_only_three, features=20, family="lasso", points=30),
    "tangled": Effects(_bends_and_steps, features=8, family="forest", points=60),
}
