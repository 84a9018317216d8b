"""Which row holds the column names."""

from itertools import pairwise

import numpy as np

from bvtui.core.errors import NeedsSetting
from bvtui.data.cells.gaps import is_usual_gap
from bvtui.data.cells.numbers import count_numbers, rough_number
from bvtui.data.files.grid import Grid
from bvtui.data.limits import TITLE_ROWS

Row = list[str]

_YEARS = range(1800, 2200)


def given_header(grid: Grid, line: int) -> int:
    if line not in grid.lines[:-1]:
        problem = "is empty" if line < grid.lines[-1] else "has no rows below it"
        raise NeedsSetting(f"{grid.origin.unit} {line} {problem}; set --header to the one with the names", "header")
    return int(np.searchsorted(grid.lines, line))


def first_full_row(grid: Grid) -> int:
    """Where a table without a header starts: after any titles, which are words and do not fill a row."""
    rows = _top(grid)
    width = np.median([_width(row) for row in rows])
    return next(i for i, row in enumerate(rows) if _width(row) > width / 2 or count_numbers(row))


def found_header(grid: Grid) -> int:
    """Among the rows of names above the data, the fullest. A blank line above it tells it from a title of its width."""
    rows = _top(grid)
    width = np.median([_width(row) for row in rows])
    start = _start_of_data(rows)
    below = rows[start + 1 :]
    full = [i for i in range(start + 1) if _width(rows[i]) >= max(width - 1, 2) and _holds_names(rows[i], below)]
    if not full:
        start = min(start, first_full_row(grid))
        raise NeedsSetting(
            f"{grid.place(start)} looks like data, and no column names were found above it; set --header none to "
            f"read it as data, or --header {grid.lines[start]} if it does hold the names",
            "header",
        )

    def misfit(i: int) -> tuple[float, int, int]:
        cells_short = max(width - _width(rows[i]), 0) if _width(rows[i]) <= width + 1 else 9
        blank_lines_above = grid.lines[i] - 1 - i
        return cells_short, -blank_lines_above, i

    return min([i for i in full if not count_numbers(rows[i])] or full, key=misfit)


def _top(grid: Grid) -> list[Row]:
    return [grid.words(i) for i in range(min(len(grid), TITLE_ROWS))]


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _start_of_data(rows: list[Row]) -> int:
    """The first of three rows that are about as full and as numeric as most. In a table of words, the fullest row."""
    numbers, widths = [count_numbers(row) for row in rows], [_width(row) for row in rows]
    usual_numbers, usual_width = np.median(numbers), np.median(widths)
    if not usual_numbers:
        return widths.index(max(widths))
    typical = [n > usual_numbers / 2 and w > usual_width / 2 for n, w in zip(numbers, widths, strict=True)]
    return next((i for i in range(len(rows)) if all(typical[i : i + 3])), 0)


def _holds_names(row: Row, below: list[Row]) -> bool:
    """Whether a row stands out from the columns under it. Names may be numbers, such as years."""
    columns = [[cell for cell in column if not is_usual_gap(cell)] for column in zip(*below, strict=True)]
    cells = [(cell, column) for cell, column in zip(row, columns, strict=False) if column and not is_usual_gap(cell)]
    over_numbers = [(cell, column) for cell, column in cells if count_numbers(column) > len(column) / 2]
    if not over_numbers and any(count_numbers(column) > len(column) / 2 for column in columns):
        return False
    if not over_numbers:
        return sum(cell in column for cell, column in cells) <= len(cells) / 2
    numbered = [(value, column) for cell, column in over_numbers if (value := rough_number(cell)) is not None]
    words = len(over_numbers) - len(numbered)
    if words > len(numbered):
        return True
    if any(test(row) and sum(map(test, below)) <= len(below) / 20 for test in (_counts_along, _runs_through_years)):
        return True
    stand_out = not all(_blends_in(value, column) for value, column in numbered)
    all_years = all(value in _YEARS for value, _ in numbered)
    return stand_out and (words > 0 or all_years)


def _counts_along(row: Row) -> bool:
    """Whether a row's numbers rise or fall in even steps, as years, wavelengths or 0, 1, 2 do."""
    numbers = [value for cell in row if (value := rough_number(cell)) is not None]
    steps = {round(b - a, 9) for a, b in pairwise(numbers)}
    return (len(numbers) >= 3 and len(steps) == 1 and 0 not in steps) or list(filter(None, row)) == ["0", "1"]


def _runs_through_years(row: Row) -> bool:
    numbers = [value for cell in row if (value := rough_number(cell)) is not None]
    return len(numbers) >= 2 and all(value in _YEARS for value in numbers) and numbers == sorted(set(numbers))


def _blends_in(value: float, column: list[str]) -> bool:
    numbers = [number for cell in column if (number := rough_number(cell)) is not None]
    low, high = min(numbers, default=value), max(numbers, default=value)
    return low - (high - low) <= value <= high + (high - low)
