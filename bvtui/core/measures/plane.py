"""The grid on two features that a decision map is drawn over. Its m places run row by row, from the bottom left."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from bvtui.core.stacks import Array

Spot: TypeAlias = tuple[float, float]  # as shares of the map, across and up
Spots: TypeAlias = tuple[Spot, Spot]

WORLD_FEATURES = ("x1", "x2")
COLUMNS, ROWS = 40, 30
_FINER = 2  # a close-up has so many times as many of each
_NEIGHBOURS = 15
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
    rows: Array | None = None  # (n, d), of a table that has other features too

    @cached_property
    def inputs(self) -> Array:
        """The places with all their features, (m, d). Any other feature is the median of the nearest rows'.

        Holding it at one value would show rows that do not exist, and put many real ones among the wrong label.
        """
        if self.rows is None:
            return self.places[:, self.columns]
        own = self.rows[:, self.columns]
        spread, count = np.where(own.std(0) > 0, own.std(0), 1), min(_NEIGHBOURS, len(own))

        def filled_in(places: Array) -> Array:
            assert self.rows is not None
            distances = sum(((places[:, [i]] - own[:, i]) / spread[i]) ** 2 for i in (0, 1))
            nearest = np.argpartition(distances, count - 1)[:, :count]
            return np.sort(self.rows[nearest], axis=1)[:, count // 2]

        inputs = np.concatenate([filled_in(row) for row in np.split(self.places, len(self.up))])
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
