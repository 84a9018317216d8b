"""What the tree families share on a table. With several features there, scikit-learn grows the trees."""

import math
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from bvtui.core.families.family import Cost, Family, Options, Situation, Size
from bvtui.core.stacks import Array, Fits, Stack, Values
from bvtui.core.workers import in_processes, in_threads

# Called as (options, x, y, at, path, seed) for one set, with y (K, n), to give predictions (K, C, m).
Grow = Callable[[Options, Array, Array, Array, Values, int], Array]
Coster = Callable[[Size, Options], Cost]

# A thread cannot be stopped, so a fit that may take longer than this goes to a process, which can.
_SECONDS_IN_A_THREAD = 1.0
_GRID = 2.0**-36  # fine enough to change no figure, and coarse enough that sums of many values are exact


def for_a_table(family: Family, situation: Situation, grow: Grow, cost: Coster) -> Family:
    """`grow` and `cost` stand in for the family's own on a table of several features, whose few fits are large."""
    if situation.is_wide_table:
        fitter = partial(GrownFits, grow, cost)
        family = replace(family, fitter=fitter, coster=cost, scaling="standard", workers=os.cpu_count() or 1)
    return replace(family, fitter=partial(_StandardFits, family)) if situation.is_table else family


def load_growers() -> None:
    """Before several threads need them, since scikit-learn cannot be imported by two at once."""
    import sklearn.ensemble  # noqa: F401


def depth_limit(depth: float) -> int | None:
    return None if math.isinf(depth) else int(depth)


def seconds_for_one_tree(size: Size) -> float:
    return 3e-4 + size.points * size.features * 3e-7


def cells_for(size: Size, trees: float) -> float:
    return (size.points + size.places) * size.features + 20 * size.points * trees


class GrownFits(Fits):
    """The fitted models stay with the workers, so fitting waits until the places to predict at are known."""

    def __init__(self, grow: Grow, cost: Coster, stack: Stack, path: Values, options: Options) -> None:
        super().__init__()
        self.grow = partial(grow, options)
        self.stack, self.path, self.seeds = stack, path, stack.seeds()
        _, points, features = stack.x.shape
        seconds = cost(Size(points, features, 0, path), options).seconds
        self.run = in_threads if seconds < _SECONDS_IN_A_THREAD else in_processes

    def predict(self, at: Array) -> Array:
        from joblib import delayed

        x, y = self.stack.x, self.stack.y
        at = np.broadcast_to(at, (len(x), *at.shape[1:]))
        # Class indicators are one fit; the halves of a mirrored pair are two.
        targets = y[:, None] if self.stack.labels else y[:, :, None]
        found = self.run(
            delayed(self.grow)(x[b], target, at[b], self.path, self.seeds[b])
            for b in range(len(x))
            for target in targets[b]
        )
        return np.array(found, dtype=float).reshape(*y.shape[:2], -1, at.shape[1])

    def predict_each(self, *places: Array) -> list[Array]:
        joined = np.concatenate([np.broadcast_to(at, (len(self.stack.x), *at.shape[1:])) for at in places], axis=1)
        return np.split(self.predict(joined), np.cumsum([at.shape[1] for at in places[:-1]]), axis=-1)


class _StandardFits(Fits):
    """Trees grown on y in standard units.

    Two splits are often equally good, and round-off would choose between them differently in each unit of y.
    scikit-learn's trees also work in single precision with fixed tolerances, which far-off units would defeat.
    """

    def __init__(self, family: Family, stack: Stack, path: Values, options: Options) -> None:
        super().__init__()
        first = stack.y[..., :1]
        moved = stack.y - first
        mean = moved.mean(-1, keepdims=True)
        scale = (moved - mean).std(axis=(1, 2), keepdims=True)
        self.level, self.scale = (first + mean)[..., None], np.where(scale > 0, scale, 1)[..., None]
        standard = np.rint((moved - mean) / self.scale[..., 0] / _GRID) * _GRID
        self.fits = family.fitter(replace(stack, y=standard), path, options)

    def predict(self, at: Array) -> Array:
        return self.predict_each(at)[0]

    def predict_each(self, *places: Array) -> list[Array]:
        return [each * self.scale + self.level for each in self.fits.predict_each(*places)]
