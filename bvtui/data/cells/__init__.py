"""What a column's cells mean: numbers, categories or dates."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array
from bvtui.core.text import listed, quoted
from bvtui.data.cells import dates, durations, gaps
from bvtui.data.cells.column import CellFault, Cells, Column, Remark
from bvtui.data.cells.numbers import Decimals, are_numbers, read_numbers
from bvtui.data.cells.spellings import usual_spellings
from bvtui.data.limits import MOST_CATEGORIES, MOST_CLASSES

_NUMERIC = ("integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty")
_DATED = ("datetime", "datetime64", "date", "period")
_NOT_PLAIN = re.compile(r"[^0-9eE.+\- \n]")
_LEADING_ZERO = re.compile(r"^0\d+$", re.MULTILINE)
_LARGEST = 1e100

_TAKEN_AS_GAPS = "Taken as gaps: {}; --missing changes that."
_DURATIONS = Remark("Read as durations, in seconds: {}.")
_CODES = Remark("Read as numbers despite leading zeros: {}; if they are codes, set --categories.")


class Rules(NamedTuple):
    decimals: Decimals
    missing: tuple[str, ...] | None
    literal: bool  # the text was not typed into a file, so each label means just what it says


def read_column(cells: Cells, rules: Rules) -> Column:
    held = pd.api.types.infer_dtype(cells, skipna=True)
    if held == "categorical":
        return read_categories(cells, rules)
    if held in _NUMERIC:
        return _numbers(cells.to_numpy(dtype=float, na_value=np.nan), cells, rules)
    if held in ("timedelta", "timedelta64"):
        return _numbers(pd.to_timedelta(cells).dt.total_seconds().to_numpy(), cells, rules, _DURATIONS)
    if held in _DATED:
        return Column("dates", cells)
    if held == "complex" or (held != "string" and not all(isinstance(cell, Hashable) for cell in cells)):
        return Column("objects", cells.map(repr))
    return (held == "string" and _plain_numbers(cells, rules)) or _from_words(cells, rules)


def read_categories(cells: Cells, rules: Rules, merge_spellings: bool = False) -> Column:
    codes, distinct = pd.factorize(cells)
    words = list(distinct) if rules.literal else [cell.strip() if isinstance(cell, str) else cell for cell in distinct]
    marks = gaps.marks(rules.missing, frozenset() if rules.literal else gaps.AMONG_WORDS)
    numeric_marks = gaps.numeric_marks(rules.missing)
    absent = [word for word in words if str(word).lower() in marks or word in numeric_marks]
    meaning: dict[object, object] = dict.fromkeys(absent if rules.literal else ["", *absent], np.nan)
    remarks = _gap_remarks(absent)
    if merge_spellings:
        counts: Counter[str] = Counter()
        for word, count in zip(words, np.bincount(codes[codes >= 0]).tolist(), strict=True):
            if isinstance(word, str) and word not in meaning:
                counts[word] += count
        if merged := usual_spellings(counts):
            stray, usual = next(iter(merged.items()))
            detail = f"{quoted(stray)} as {quoted(usual)} in {{}}"
            remarks.append(Remark("Merged spellings, such as {}; --categories keeps them apart.", detail))
            meaning.update(merged.items())
    return Column("categories", _spread(words, meaning, codes, cells), tuple(remarks))


def _spread(words: list[object], meaning: dict[object, object], codes: Array, cells: Cells) -> Cells:
    """Each cell's meaning, from those of the distinct words. The code of an empty cell is -1."""
    meanings = pd.Series([*(meaning.get(word, word) for word in words), np.nan], dtype=object)
    return pd.Series(meanings.to_numpy()[codes], cells.index, dtype=object)


def _gap_remarks(marks: list[object]) -> list[Remark]:
    shown = list(dict.fromkeys(quoted(mark) for mark in marks if mark != ""))
    return [Remark(_TAKEN_AS_GAPS, f"{listed(shown, most=3)} in {{}}")] if shown else []


def _numbers(values: Array, cells: Cells, rules: Rules, *remarks: Remark) -> Column:
    if (marked := np.isin(values, gaps.numeric_marks(rules.missing))).any():
        remarks += tuple(_gap_remarks([f"{mark:.12g}" for mark in np.unique(values[marked])]))
        values = np.where(marked, np.nan, values)
    if (wild := np.abs(values) > _LARGEST).any():
        raise CellFault(cells.iloc[wild.argmax()], "is too large to compute with")
    if rules.missing is None and (suspect := gaps.suspected_mark(values)) is not None:
        mark = f"{suspect:.12g}"
        remarks += (Remark(f"{mark} is used as a number in {{}}; if it marks a gap, set --missing {mark}."),)
    return Column("numbers", pd.Series(values, cells.index), remarks)


def _plain_numbers(cells: Cells, rules: Rules) -> Column | None:
    """The common case, which is many times quicker than looking at how each number is dressed."""
    text = "\n".join(cells.dropna().to_numpy(dtype=object))
    point_is_sure = rules.decimals.mark == "point" or (not rules.decimals.mark and rules.decimals.doubt == "never")
    if _NOT_PLAIN.search(text) or _LEADING_ZERO.search(text) or ("." in text and not point_is_sure):
        return None
    try:
        values = cells.to_numpy(dtype=object, na_value=np.nan).astype(float)
    except ValueError:
        return None
    return _numbers(values, cells, rules)


def _from_words(cells: Cells, rules: Rules) -> Column:
    codes, distinct = pd.factorize(cells)
    words = np.array([str(cell).strip() for cell in distinct], dtype=object)
    counts = np.bincount(codes[codes >= 0])
    marks = gaps.marks(rules.missing, gaps.AMONG_NUMBERS) | {""}
    absent = np.array([word.lower() in marks for word in words], dtype=bool)
    # A workbook or an object column may hold true numbers beside text.
    native = np.array([isinstance(cell, Real | Decimal) and not isinstance(cell, bool) for cell in distinct]) & ~absent
    text = ~absent & ~native
    numeric, timed = native.copy(), np.zeros_like(native)
    numeric[text] = are_numbers(words[text].tolist())
    if not numeric[text].any():
        timed[text] = durations.are_durations(words[text].tolist())
    strays = text & ~numeric & ~timed
    mostly_read = counts[numeric | timed].sum() > counts[strays].sum() and strays.sum() <= max(20, len(cells) / 10)
    if not (mostly_read or absent.all()) or (rules.literal and _are_labels(words, counts, absent, strays)):
        return _text(cells, rules)
    if strays.any():
        raise CellFault(distinct[strays.argmax()], "is not a number like the others")

    values = np.full(len(words) + 1, np.nan)
    values[:-1][native] = [float(cell) for cell in distinct[native]]
    if timed.any():
        values[:-1][text], remarks = durations.seconds(words[text].tolist()), [_DURATIONS]
        if (unread := text & np.isnan(values[:-1])).any():
            raise CellFault(distinct[unread.argmax()], "is not a duration like the others")
    else:
        values[:-1][text], remarks = read_numbers(words[text].tolist(), rules.decimals)
    if _LEADING_ZERO.search("\n".join(words)):
        remarks.append(_CODES)
    return _numbers(values[codes], cells, rules, *remarks, *_gap_remarks(words[absent].tolist()))


def _are_labels(words: Array, counts: Array, absent: Array, strays: Array) -> bool:
    """Text from Python is read as numbers only if it plainly is: no codes, no other words, and few gap marks."""
    if len(words) > MOST_CLASSES and not absent.all():
        return bool(_LEADING_ZERO.search("\n".join(words)))
    return bool(strays.any() or counts[absent].sum() > counts.sum() / 4 or _LEADING_ZERO.search("\n".join(words)))


def _text(cells: Cells, rules: Rules) -> Column:
    column = read_categories(cells, rules, merge_spellings=not rules.literal)
    known = column.values.dropna()
    too_many = known.nunique() > min(MOST_CATEGORIES, len(cells) // 2)
    if dates.are_dates(known) or (too_many and dates.are_months(known)):
        return replace(column, kind="dates")
    return column
