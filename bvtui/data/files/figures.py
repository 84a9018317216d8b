"""Checking one row's figures against those of other rows, before it is known how the file writes its numbers."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array
from bvtui.data.cells.numbers import count_numbers, readings, rough_number
from bvtui.data.files.grid import Grid

Statistic = Callable[[Array], Any]

# Reading a whole column is slow, so a row is first held against this many others.
_GLANCE = 40


class Figures:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._columns: dict[tuple[int, str], Array] = {}
        # Each of the last rows is held against much the same cells.
        self._smaller_reading = cache(_smaller_reading)

    def columns_in(self, row: int) -> list[int]:
        """Where a row has numbers."""
        return [column for column, word in enumerate(self.grid.words(row)) if count_numbers([word])]

    def sums(self, row: int, others: Array) -> int:
        """How many of a row's figures are the sum of the others' and larger than any one of them."""
        large = [column for column in self.columns_in(row) if self._is_large(row, others, column)]
        return sum(self.chance_of_agreeing(row, others, column, _telling_sum) is not None for column in large)

    def adds_up(self, row: int, others: Array) -> bool:
        """Whether any of a row's figures is the sum of the others'."""
        return any(self.chance_of_agreeing(row, others, each, np.sum) is not None for each in self.columns_in(row))

    def is_near_the_mean(self, row: int, others: Array) -> bool:
        for column in self.columns_in(row):
            seen, own = self._glance(others, column), rough_number(str(self.grid.cells[row, column]))
            if own is None or not len(seen) or abs(own - seen.mean()) > seen.std() / 2:
                return False
        return True

    def chance_of_agreeing(self, row: int, others: Array, column: int, statistic: Statistic) -> float | None:
        """None if the figure is not that statistic of the others'. Else how often an ordinary one would be as near."""
        for mark, value, last_digit in readings(self.grid.cells[row, column]):
            values = self._column(column, mark)[others]
            if not len(values := values[~np.isnan(values)]):
                continue
            # A spreadsheet works with more digits than it shows, so each figure above may have been rounded.
            slack = np.clip(abs(value) / 1_000, last_digit / 2, last_digit * len(values) ** 0.5) + abs(value) * 1e-9
            if (len(values) > 1 or statistic is np.sum) and (miss := abs(statistic(values) - value)) <= slack:
                return float(min(max(last_digit, 2 * miss) / (2 * values.std() or last_digit), 1))
        return None

    def _glance(self, others: Array, column: int) -> Array:
        """A few of the others' figures."""
        cells = self.grid.cells[others[:: max(len(others) // _GLANCE, 1)], column]
        return np.array([value for value in map(self._smaller_reading, cells) if value is not None])

    def _is_large(self, row: int, others: Array, column: int) -> bool:
        """Whether a figure could be a sum: above a sample of the others and, in a long table, far above."""
        bar = np.abs(self._glance(others, column)).max(initial=0) * (3 if len(others) > 1_000 else 1)
        return any(abs(each.value) > bar for each in readings(self.grid.cells[row, column]))

    def _column(self, column: int, mark: str) -> Array:
        if (column, mark) not in self._columns:
            codes, distinct = pd.factorize(self.grid.cells[:, column])
            values = np.array(pd.to_numeric(distinct, errors="coerce"), dtype=float)
            for i in np.flatnonzero(~np.isfinite(values)) if mark == "point" else range(len(values)):
                values[i] = next((each.value for each in readings(distinct[i]) if each.mark == mark), np.nan)
            self._columns[column, mark] = values[codes]
        return self._columns[column, mark]


def _smaller_reading(cell: object) -> float | None:
    return min((each.value for each in readings(cell)), key=abs, default=None)


def _telling_sum(values: Array) -> float:
    return float(values.sum() if abs(values.sum()) > np.abs(values).max() else np.nan)
