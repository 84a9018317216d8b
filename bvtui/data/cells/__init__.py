"""What a column's cells mean: numbers, categories or dates."""

import re
from collections import Counter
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
_CODES = Remark("Read as numbers, though written like codes: {}; --categories changes that.")


class Rules(NamedTuple):
    decimals: Decimals
    missing: tuple[str, ...] | None
    literal: bool  # the text was not typed into a file, so each label means just what it says


def read_column(cells: Cells, rules: Rules) -> Column:
    held = pd.api.types.infer_dtype(cells, skipna=True)
    if held == "complex" or _holds_objects(cells, held):
        return Column("objects", cells.map(repr))
    if held != "string" and cells.isna().all():
        return Column("numbers", pd.Series(np.nan, cells.index))
    if held == "categorical":
        return read_categories(cells, rules)
    if held in _NUMERIC:
        try:
            return _numbers(cells.to_numpy(dtype=float, na_value=np.nan), cells, rules)
        except OverflowError:
            raise CellFault(max(cells.dropna(), key=abs), "is too large to compute with") from None
    if held in ("timedelta", "timedelta64"):
        return _numbers(pd.to_timedelta(cells).dt.total_seconds().to_numpy(), cells, rules, _DURATIONS)
    if held in _DATED:
        return Column("dates", cells)
    if held == "string" and dates.are_dotted_months(cells):
        return replace(read_categories(cells, rules), kind="dates")
    return (held == "string" and _plain_numbers(cells, rules)) or _from_words(cells, rules)


def _holds_objects(cells: Cells, held: str) -> bool:
    """Lists and their like, which cannot even be told apart as categories."""
    if held not in ("mixed", "mixed-integer", "unknown-array"):
        return False
    try:
        pd.factorize(cells)
    except (TypeError, NotImplementedError):
        return True
    return False


def read_categories(cells: Cells, rules: Rules, merge_spellings: bool = False) -> Column:
    if _holds_objects(cells, pd.api.types.infer_dtype(cells)):
        return Column("objects", cells.map(repr))
    codes, distinct = pd.factorize(cells)
    words = list(distinct) if rules.literal else [cell.strip() if isinstance(cell, str) else cell for cell in distinct]
    marks = gaps.marks(rules.missing, frozenset() if rules.literal else gaps.AMONG_WORDS)
    absent = [word for word in words if str(word).lower() in marks or gaps.is_numeric_mark(word, rules.missing)]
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
    if rules.missing is None and (suspects := gaps.suspected_marks(values)):
        advice = f"if that marks a gap, set --missing {','.join(suspects)}"
        remarks += (Remark(f"Used as data: {listed(suspects)} in {{}}; {advice}."),)
    return Column("numbers", pd.Series(values, cells.index), remarks)


def _plain_numbers(cells: Cells, rules: Rules) -> Column | None:
    """The common case, which is many times quicker than looking at how each number is dressed."""
    codes, distinct = pd.factorize(cells.to_numpy(dtype=object))
    text = "\n".join(distinct)
    if _NOT_PLAIN.search(text) or _look_like_codes(text) or ("." in text and not rules.decimals.point_is_sure):
        return None
    try:
        values = np.append(distinct.astype(float), np.nan)[codes]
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
    native = (
        np.array([isinstance(cell, Real | Decimal) and not isinstance(cell, bool) for cell in distinct], bool) & ~absent
    )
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
        values[:-1][text], remarks = [durations.seconds(word) for word in words[text]], [_DURATIONS]
    else:
        values[:-1][text], remarks = read_numbers(words[text].tolist(), rules.decimals)
    if _look_like_codes("\n".join(words)):
        remarks.append(_CODES)
    return _numbers(values[codes], cells, rules, *remarks, *_gap_remarks(words[absent].tolist()))


def _are_labels(words: Array, counts: Array, absent: Array, strays: Array) -> bool:
    """Text from Python is read as numbers only if it plainly is: no codes, no other words, and few gap marks."""
    if _look_like_codes("\n".join(words)):
        return True
    return len(words) <= MOST_CLASSES and bool(strays.any() or counts[absent].sum() > counts.sum() / 4)


def _look_like_codes(lines: str) -> bool:
    """Leading zeros, or 3.1 beside 3.10, which only a code would tell apart."""
    sample = set(lines[:20_000].split("\n"))
    return bool(_LEADING_ZERO.search(lines)) or any(word.endswith(".1") and f"{word}0" in sample for word in sample)


def _text(cells: Cells, rules: Rules) -> Column:
    column = read_categories(cells, rules, merge_spellings=not rules.literal)
    known = column.values.dropna()
    too_many = known.nunique() > min(MOST_CATEGORIES, len(cells) // 2)
    if dates.are_dates(known) or (too_many and dates.can_be_read(known)):
        return replace(column, kind="dates")
    return column
