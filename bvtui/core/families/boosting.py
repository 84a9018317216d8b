"""Gradient-boosted trees on one feature: one run passes through every number of rounds."""

import numpy as np

from bvtui.core.families.family import Axis, Cost, Family, Options, Size
from bvtui.core.families.steps import StepFits, midpoints, sort_by_x
from bvtui.core.families.tree import Grower
from bvtui.core.kinds import Number
from bvtui.core.stacks import Path, Stack


def fit(stack: Stack, path: Path, options: Options) -> StepFits:
    x, y = sort_by_x(stack.x, stack.y)
    grower = Grower(x[:, None], y.shape)
    residual = y - y.mean(-1, keepdims=True)
    after = dict.fromkeys(path, y)
    for rounds in range(1, int(max(path)) + 1):
        residual -= options.rate * grower.fitted(residual, options.depth)
        if rounds in after:
            after[rounds] = y - residual
    return StepFits(midpoints(x)[:, None], np.stack([after[rounds] for rounds in path], axis=2))


def cost(size: Size, options: Options) -> Cost:
    seconds = max(size.path) * min(options.depth, 20) * size.points * 1.5e-8
    return Cost(seconds, size.points * (2 * len(size.path) + min(options.depth, 50) + 8))


BOOSTING = Family(
    "boosting",
    "Small trees added one after another, each fitted to what the rest got wrong.",
    Axis(
        "rounds",
        Number(1, 5_000, whole=True),
        (1, 2, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300),
        50,
        more="more rounds",
        less="stop early",
    ),
    fit,
    cost,
    uses=("depth", "rate"),
    options=Options(depth=2),
    table_rows=25_000,
)
