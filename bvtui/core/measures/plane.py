"""The grid on two features that a decision map is drawn over. Its m places run row by row, from the bottom left."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from bvtui.core.stacks import Array

Spot: TypeAlias = tuple[float, float]  # as shares of the map, across and up
Spots: TypeAlias = tuple[Spot, Spot]

COLUMNS, ROWS = 40, 30
_FINER = 2  # a close-up has so many times as many of each
MOST_CLASSES = 6  # that a map can tell apart
# A sum over the grid is least exact where the Bayes error has a kink, which symmetry often puts through the middle.
# With the grid moved by this share of a cell, the leading error cancels.
_SHIFT = 12**-0.5


def centres_between(low: Array, high: Array, is_close_up: bool) -> tuple[Array, Array]:
    counts = (count * (_FINER if is_close_up else 1) for count in (COLUMNS, ROWS))
    across, up = ((np.arange(count) + 0.5 + _SHIFT) / count for count in counts)
    return low[0] + (high[0] - low[0]) * across, low[1] + (high[1] - low[1]) * up


@dataclass(frozen=True, eq=False)
class Plane:
    across: Array
    up: Array
    names: tuple[str, str]
    classes: tuple[str, ...]
    columns: tuple[int, int] = (0, 1)  # which of the features they are
    middle: tuple[float, ...] = (0, 0)  # of each feature, where any others are held

    @property
    def inputs(self) -> Array:
        """The places with all their features, (m, d)."""
        inputs = np.tile(np.array(self.middle, float), (len(self.places), 1))
        inputs[:, self.columns] = self.places
        return inputs

    @cached_property
    def places(self) -> Array:
        """(m, 2)."""
        return np.stack(np.meshgrid(self.across, self.up), axis=-1).reshape(-1, 2)

    def spot_of(self, place: int) -> Spot:
        row, column = divmod(place, len(self.across))
        return column / (len(self.across) - 1), row / (len(self.up) - 1)

    def place_at(self, spot: Spot) -> int:
        return round(spot[1] * (len(self.up) - 1)) * len(self.across) + round(spot[0] * (len(self.across) - 1))
