"""Rows that are about the table rather than in it: totals, averages and the notes below.

A label alone proves nothing, since "Average" may be a grade and "Total War" a title. Nor does one figure that
happens to equal the mean. The row must stand where summaries stand, and its figures must bear it out.
"""

import math
import re

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array
from bvtui.core.text import quoted
from bvtui.data.cells.numbers import count_numbers
from bvtui.data.files.figures import Figures, Statistic
from bvtui.data.files.grid import Grid

_TOTAL = r"((grand|sub|sous|zwischen)[ -]?)?(total\w{0,2}|sums?|summe|somme|gesamt\w*|insgesamt)"
_STATISTICS: dict[str, Statistic] = {
    _TOTAL: np.sum,
    r"(weighted )?(means?|averages?|avg)|overall|all|mittelwert|durchschnitt|moyenne|media|promedio": np.mean,
    r"median": np.median,
    r"min|minimum": np.min,
    r"max|maximum": np.max,
    r"count|n": len,
    r"sd|std|stdev|std\.? ?dev|standard deviation": lambda values: values.std(ddof=1),
    r"var|variance": lambda values: values.var(ddof=1),
}
_NOTE = re.compile(r"(?i)[^\W\d][^\d:]*:.*|(source|notes?|generated|exported|copyright)\b.*|[#*©].*")
_LAST_ROWS, _SEARCHED_ROWS, _MOST_SUBTOTALS = 8, 100_000, 500
_COINCIDENCE = 1e-4  # how seldom an ordinary row would have to sit at the mean, for it to need no label


def without_footer(body: Grid, width: int) -> tuple[Grid, list[str]]:
    """The rows that are data, and what to say of the others."""
    end, notes = len(body), []
    while end and _is_note(body, end - 1, width):
        end -= 1
    if end < len(body):
        notes.append(f"Skipped the notes from {body.place(end)} on ({quoted(body.label(end))}).")
        body = body.rows(slice(end))
    if len(body) < 3:
        return body, notes
    figures, is_data = Figures(body), np.ones(len(body), dtype=bool)
    is_data[_subtotals(body, figures)] = False
    proven, unproven = _closing_summaries(body, figures, is_data)
    is_data[proven] = False
    if len(skipped := np.flatnonzero(~is_data)):
        more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
        notes.append(f"Skipped {body.place(skipped[0])}{more}, as totals or averages of the rows above.")
    for row in unproven[:2]:
        label = quoted(body.label(row))
        notes.append(f"Kept {body.place(row)} as data: it says {label}, but the rows above do not give its figures.")
    if is_data[0] and _is_sum(body, figures, 0, np.flatnonzero(is_data)[1:]):
        notes.append(
            f"Kept {body.place(0)} as data, though it is the sum of the rows below; remove it if it is a total."
        )
    return body.rows(is_data) if len(skipped) else body, notes


def _is_note(body: Grid, row: int, width: int) -> bool:
    """Words that do not fill a row: alone in its first cell, on a short line, or starting as "Source:" does."""
    words = body.words(row)
    filled = list(filter(None, words))
    if len(filled) < width and _NOTE.fullmatch(words[0]) and not _statistic(words[0]):
        return True
    alone = len(filled) <= 1 and bool(words[0] or not body.filled[0, 0])
    return (alone or body.lengths[row] < width) and not count_numbers(filled)


def _statistic(label: str) -> Statistic | None:
    return next((each for name, each in _STATISTICS.items() if re.fullmatch(name, label.strip(":. ").lower())), None)


def _subtotals(body: Grid, figures: Figures) -> list[int]:
    """Rows that each sum a section. They count only if the sections run on to the table's end."""
    if len(body) > _SEARCHED_ROWS:
        return []
    says_total, found = re.compile(rf"(?i)\b{_TOTAL}\b").search, [-1]
    has_blanks = ~body.filled[:, body.filled[0]].all(1) & ~body.filled[:, body.filled[0].argmax()]
    labelled = {cell for cell in set(body.cells[:, :2].flat) if isinstance(cell, str) and says_total(cell)}
    suspects = has_blanks | pd.DataFrame(body.cells[:, :2], dtype=object).isin(labelled).any(axis=1).to_numpy()
    for row in np.flatnonzero(suspects)[:_MOST_SUBTOTALS].tolist():
        if figures.adds_up(row, np.arange(found[-1] + 1, row)):
            found.append(row)
    return found[1:] if len(found) > 2 and found[-1] >= len(body) - _LAST_ROWS else []


def _closing_summaries(body: Grid, figures: Figures, is_data: Array) -> tuple[list[int], list[int]]:
    """The block of summaries that ends the table: those that the rows above bear out, and those only labelled so."""
    rows = np.flatnonzero(is_data)
    for start in range(max(len(rows) - _LAST_ROWS, 2), len(rows)):
        above, proven, unproven = rows[:start], [], []
        for row in rows[start:].tolist():
            if _summarises(body, figures, row, above, alone=start == len(rows) - 1):
                proven.append(row)
            elif _statistic(body.label(row)) and _has_own_label(body, row):
                unproven.append(row)
            else:
                break
        else:
            return proven, unproven
    return [], []


def _has_own_label(body: Grid, row: int) -> bool:
    """Whether it starts with a word that the rows of data do not have there. Subtotals may share theirs."""
    column = body.filled[row].argmax()
    label = body.cells[row, column]
    if count_numbers([str(label)]):
        return False
    return _statistic(str(label)) is np.sum or (body.cells[-_SEARCHED_ROWS:, column] == label).sum() <= 1


def _is_sum(body: Grid, figures: Figures, row: int, others: Array) -> bool:
    """One figure that is the sum of many is no accident, unless all else in the row is ordinary too."""
    sums, columns = figures.sums(row, others), figures.columns_in(row)
    if not sums:
        return False
    if re.search(rf"(?i)\b{_TOTAL}\b", " ".join(body.words(row))) and _has_own_label(body, row):
        return True
    unusual = not body.filled[row, body.filled[others[0]]].all() or _has_own_label(body, row)
    return sums > len(columns) / 2 and (sums > 1 or unusual)


def _summarises(body: Grid, figures: Figures, row: int, above: Array, alone: bool) -> bool:
    if _is_sum(body, figures, row, above):
        return True
    columns = figures.columns_in(row)
    named = _statistic(body.label(row)) if _has_own_label(body, row) else None
    other_words = sum(map(bool, body.words(row))) - len(columns) - 1
    unusual = not body.filled[row, body.filled[above[0]]].all() or _has_own_label(body, row)
    if not columns or other_words > 0 or not (named or (unusual and figures.is_near_the_mean(row, above))):
        return False
    chances = [figures.chance_of_agreeing(row, above, column, named or np.mean) for column in columns]
    agreeing = [chance for chance in chances if chance is not None]
    if not named:
        return len(agreeing) == len(columns) and math.prod(agreeing) < _COINCIDENCE
    # Max may be a person with the top score.
    could_be_a_name = alone and len(columns) == 1 and named in (np.min, np.max, len)
    return len(agreeing) > len(columns) / 2 and not could_be_a_name
