"""Rows that are about the table rather than in it: totals, averages and the notes below.

A label alone proves nothing, since "Average" may be a grade and "Total War" a title. The figures must bear it out.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array
from bvtui.core.text import quoted
from bvtui.data.cells.numbers import count_numbers, readings
from bvtui.data.files.grid import Grid

Statistic = Callable[[Array], Any]

_STATISTICS: dict[str, Statistic] = {
    r"((grand|sub|sous|zwischen)[ -]?)?(total\w{0,2}|sum|summe|somme|gesamt\w*|insgesamt)": np.sum,
    r"mean|average|avg|mittelwert|durchschnitt|moyenne|promedio": np.mean,
    r"median": np.median,
    r"min|minimum": np.min,
    r"max|maximum": np.max,
    r"count": len,
    r"sd|std|stdev|std\.? ?dev|standard deviation": lambda values: values.std(ddof=1),
}
_LABEL = re.compile(rf"\b({'|'.join(_STATISTICS)})\b", re.IGNORECASE)
_LAST_ROWS, _SEARCHED_ROWS, _MOST_SUBTOTALS = 3, 100_000, 1_000


def without_footer(body: Grid, width: int) -> tuple[Grid, list[str]]:
    """The rows that are data, and what to say of the others."""
    end, notes = len(body), []
    while end and _is_note(body, end - 1, width):
        end -= 1
    if end < len(body):
        notes.append(f"Skipped the notes from {body.place(end)} on ({quoted(_labels(body)[end])}).")
        body = body.rows(slice(end))
    summaries = _Summaries(body)
    if len(skipped := np.flatnonzero(~summaries.is_data)):
        more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
        notes.append(f"Skipped {body.place(skipped[0])}{more}, as totals or averages of the rows above.")
    for row in summaries.unproven[-3:]:
        label = quoted(summaries.labels[row])
        notes.append(f"Kept {body.place(row)} as data: it says {label}, but the rows above do not give its figures.")
    return body.rows(summaries.is_data) if len(skipped) else body, notes


def _is_note(body: Grid, row: int, width: int) -> bool:
    """Words alone, which do not fill a row."""
    words = list(filter(None, body.words(row)))
    return (len(words) <= 1 or body.lengths[row] < width) and not count_numbers(words)


def _labels(body: Grid) -> Array:
    """Each row's first filled cell."""
    return np.asarray(body.cells[np.arange(len(body)), body.filled.argmax(1)])


class _Summaries:
    """Works down the table, so that a grand total is checked against the rows that are not subtotals."""

    def __init__(self, body: Grid) -> None:
        self.body, self.labels = body, _labels(body)
        self.is_data = np.ones(len(body), dtype=bool)
        self.unproven: list[int] = []  # labelled as summaries, and kept
        self._columns: dict[tuple[int, str], Array] = {}
        section = 0  # where the rows since the last subtotal begin
        for row in self._suspects():
            if any(self._summarises(row, start) for start in {0, section}):
                self.is_data[row], section = False, row + 1
            elif _LABEL.fullmatch(str(self.labels[row]).strip(":. ")) and self._has_own_label(row):
                self.unproven.append(row)

    def _suspects(self) -> list[int]:
        """Rows with a label such as Total, and the last few, which may be totals with no label."""
        rows = np.arange(len(self.body))[-_SEARCHED_ROWS:]
        codes, labels = pd.factorize(self.labels[rows])
        telling = np.array([str(label)[:1].isalpha() and bool(_LABEL.search(str(label))) for label in labels], bool)
        return sorted({*rows[telling[codes]][-_MOST_SUBTOTALS:].tolist(), *rows[-_LAST_ROWS:].tolist()})

    def _has_own_label(self, row: int) -> bool:
        """Whether its label is a word that no row of data has."""
        same = (self.labels[-_SEARCHED_ROWS:] == self.labels[row]) & self.is_data[-_SEARCHED_ROWS:]
        return bool(same.sum() <= 1) and not count_numbers([str(self.labels[row])])

    def _summarises(self, row: int, start: int) -> bool:
        words = self.body.words(row)
        columns = [column for column, word in enumerate(words) if count_numbers([word])]
        text = " ".join(words)
        named = [each for label, each in _STATISTICS.items() if re.search(rf"\b({label})\b", text, re.IGNORECASE)]
        sums = sum(self._stands_out(row, each) and self._agrees(row, start, each, _telling_sum) for each in columns)
        if not named:
            has_blanks = not self.body.filled[row, self.body.filled[0]].all()
            return sums > len(columns) / 2 and (sums > 1 or has_blanks or self._has_own_label(row))
        # An ordinary row can sit at the average by chance, so there its label must not be an ordinary one.
        if not sums and not self._has_own_label(row):
            return False
        named.append(np.mean)  # a row of totals often averages its rates and prices
        agreeing = sum(any(self._agrees(row, start, each, found) for found in named) for each in columns)
        return agreeing > len(columns) / 2 or (sums > 0 and self._has_own_label(row))

    def _stands_out(self, row: int, column: int) -> bool:
        """Whether a figure is above those just before it. In most files this spares reading the whole column."""
        nearby = slice(max(row - 3, 0), row)
        before = [readings(cell) for cell in self.body.cells[nearby, column][self.is_data[nearby]]]
        largest = max((min(abs(each.value) for each in found) for found in before if found), default=0)
        long = row > 1_000  # there a sum is many times any one figure
        return any(abs(each.value) > (10 if long else 1) * largest for each in readings(self.body.cells[row, column]))

    def _agrees(self, row: int, start: int, column: int, statistic: Statistic) -> bool:
        for mark, value, last_digit in readings(self.body.cells[row, column]):
            above = self._column(column, mark)[start:row][self.is_data[start:row]]
            if len(above := above[~np.isnan(above)]) < 2:
                continue
            # A spreadsheet works with more digits than it shows, so each figure above may have been rounded.
            slack = np.clip(abs(value) / 1_000, last_digit / 2, last_digit * len(above) ** 0.5) + abs(value) * 1e-9
            if abs(statistic(above) - value) <= slack:
                return True
        return False

    def _column(self, column: int, mark: str) -> Array:
        if (column, mark) not in self._columns:
            codes, distinct = pd.factorize(self.body.cells[:, column])
            values = [next((each.value for each in readings(cell) if each.mark == mark), np.nan) for cell in distinct]
            self._columns[column, mark] = np.array(values)[codes]
        return self._columns[column, mark]


def _telling_sum(values: Array) -> float:
    """The sum, if it is larger than any one figure and so could not pass for one."""
    return float(values.sum() if abs(values.sum()) > np.abs(values).max() else np.nan)
