"""From a file as someone saved it to named columns of numbers or text. pandas does the parsing."""

import csv
import io
import os
import re
import warnings
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import listed, quoted

MOST_ROWS, MOST_COLUMNS, MOST_BYTES, MOST_WORKBOOK_BYTES = 1_000_000, 500, 100_000_000, 20_000_000
UNNAMED = "(unnamed {})"

_SEPARATORS = ("\t", ";", "|", ",", " ")
_MISSING = ("", "?", "na", "n/a", "nan", "null", "#n/a", "<na>")
_MISSING_NUMBER = (*_MISSING, "none", "missing", "-", "--", "–", "—", ".", "..", "n.a.")
_SUMMARY = re.compile(r"(?i)(grand |sub)?(totals?|sum|mean|average)\b.{0,12}")
_DRESSING = r"[\s'’$€£¥%]"
_NUMBER = r"[+-]?(?=\{1}?\d)([1-9]\d{{0,2}}(\{0}\d{{2,3}})*\{0}\d{{3}}|\d*)(\{1}\d*)?([eE][+-]?\d+)?"
_STYLES = {"point": (",", "."), "comma": (".", ",")}  # thousands mark, decimal mark
_NUMBER_LIKE = re.compile(r"[$€£¥(+−-]*\d*[.,]?\d+([.,'\s]\d{3})*([.,]\d*)?([eE][+-]?\d+)?\s?[%€)]?")


@dataclass(eq=False)
class Sheet:
    cells: pd.DataFrame  # indexed by the line each row came from
    decimal: str | None
    unit: str = "line"
    notes: tuple[str, ...] = ()
    target: str | None = None  # when the input itself says which it is
    _typed: dict[str, "pd.Series[Any]"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _refuse_past(len(self.cells), MOST_ROWS, "rows")
        _refuse_past(self.cells.shape[1], MOST_COLUMNS, "columns")
        names = [" ".join(str(name).split()) or UNNAMED.format(i) for i, name in enumerate(self.cells.columns, 1)]
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise BadInput(f"two columns are both named {quoted(twice[0])}; rename one")
        self.cells = self.cells.set_axis(names, axis=1)

    @property
    def names(self) -> list[str]:
        return list(self.cells.columns)

    def find(self, typed: str, role: str) -> str:
        """The column that a user means, whatever its letter case or spacing."""
        same = [name for name in self.names if _folded(name) == _folded(typed)]
        if typed in self.names or len(same) == 1:
            return typed if typed in self.names else same[0]
        problem = "matches more than one column" if same else "is not a column"
        raise BadInput(f"{role} {quoted(typed)} {problem}; choose from {listed(same or self.names, 'or', 30)}")

    def column(self, name: str) -> "pd.Series[Any]":
        """Floats, or else text, with NaN for the gaps."""
        if name not in self._typed:
            self._typed[name] = self._type(name, self.cells[name])
        return self._typed[name]

    def _type(self, name: str, cells: "pd.Series[Any]") -> "pd.Series[Any]":
        if pd.api.types.is_numeric_dtype(cells) and not pd.api.types.is_complex_dtype(cells):
            numbers = cells.astype(float)
        else:
            codes, distinct = pd.factorize(cells.astype(object).fillna(""))
            words = pd.Series(distinct, dtype=object).map(str).str.strip()
            found = None if isinstance(cells.dtype, pd.CategoricalDtype) else self._numbers(name, words, codes)
            if found is None:
                # "Male" and "male " are one category, shown as first written.
                words = words.groupby(words.str.casefold()).transform("first").mask(words.str.lower().isin(_MISSING))
                return pd.Series(words.to_numpy(dtype=object)[codes], cells.index, dtype=object)
            numbers = pd.Series(found[codes], cells.index)
        if (wild := (numbers.abs() > 1e100).to_numpy()).any():
            raise self._fault(name, int(wild.argmax()), "is too large to compute with")
        return numbers

    def _numbers(self, name: str, words: "pd.Series[Any]", codes: Array) -> Array | None:
        """The distinct words as numbers; None if the column is text; an error if it is neither."""
        gap = words.str.lower().isin(_MISSING_NUMBER).to_numpy()
        if self.decimal != "comma" and not words.str.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}").any():
            plain = pd.to_numeric(words.mask(gap), errors="coerce").to_numpy(dtype=float)
            if (gap | ~np.isnan(plain)).all():
                return plain
        bare = _bare(words)
        fits = {style: gap | _matches(bare, style) for style in _STYLES}
        counts = np.bincount(codes)
        style = max(_STYLES, key=lambda each: (each == self.decimal, counts[fits[each]].sum()))
        if not fits[style].all():
            number_like = (fits["point"] | fits["comma"]) & ~gap
            others = ~number_like & ~gap
            if counts[number_like].sum() <= counts[others].sum() or others.sum() > max(20, len(codes) / 10):
                return None
            raise self._fault(name, int((~fits[style])[codes].argmax()), "is not a number like the others")
        marked = bare.str.contains(r"[.,]").to_numpy() & ~gap
        if all(each.all() for each in fits.values()) and marked.any() and not self.decimal:
            style = self._file_style or "point"
            if not self._file_style and bare.str.contains(",").any():
                problem = "could have a decimal or a thousands comma; set decimal to comma or point"
                raise self._fault(name, int(marked[codes].argmax()), problem, fixable=False)
        thousands, mark = _STYLES[style]
        spelled = bare.mask(gap, "nan").str.replace(thousands, "").str.replace(mark, ".")
        return np.asarray(spelled.astype(float) / np.where(words.str.endswith("%"), 100, 1))

    @cached_property
    def _file_style(self) -> str | None:
        """The decimal mark, if the cells that can be read only one way agree on it."""
        bare = _bare(pd.Series(self.cells.head(500).to_numpy().ravel(), dtype=object).map(str))
        point, comma = (_matches(bare, style) for style in _STYLES)
        shown = [style for style, only in zip(_STYLES, (point & ~comma, comma & ~point), strict=True) if only.any()]
        return shown[0] if len(shown) == 1 else None

    def _fault(self, name: str, row: int, problem: str, fixable: bool = True) -> BadInput:
        fix = "; correct or empty the cell, or name the other columns as features" * fixable
        cell = quoted(self.cells[name].iloc[row])
        return BadInput(f"{self.unit} {self.cells.index[row]}, column {quoted(name)}: {cell} {problem}{fix}")


def _folded(name: str) -> str:
    return re.sub(r"[\s_]+", " ", name.strip().casefold())


def _bare(words: "pd.Series[Any]") -> "pd.Series[Any]":
    """Without currency, spacing and the accountant's brackets."""
    bare = words.str.replace(_DRESSING, "", regex=True).str.replace("−", "-")
    return bare.str.replace(r"^\((.*)\)$|^(\d.*)-$", r"-\1\2", regex=True)


def _matches(bare: "pd.Series[Any]", style: str) -> Array:
    return bare.str.fullmatch(_NUMBER.format(*_STYLES[style])).to_numpy(dtype=bool)


def _refuse_past(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise BadInput(f"the table has {count:,} {what}, and the limit is {limit:,}; give bvtui a part of it")


def from_python(data: Any, decimal: str | None) -> Sheet:
    target = None
    if isinstance(data, tuple | list) and len(data) == 2:
        try:
            x, y = pd.DataFrame(data[0]), pd.DataFrame(data[1])
        except (ValueError, TypeError) as error:
            raise BadInput(f"data (X, y) must be a table and a column: {error}") from None
        if y.shape != (len(x), 1):
            raise BadInput(f"data (X, y) needs one y for each of X's {len(x):,} rows, not y of shape {y.shape}")
        if not isinstance(data[0], pd.DataFrame):
            x = x.set_axis([f"x{i + 1}" for i in range(x.shape[1])], axis=1)
        target = next(name for name in ("y", "target", "y (target)") if name not in x.columns)
        data = x.assign(**{target: y.iloc[:, 0].array})
    if not isinstance(data, pd.DataFrame):
        raise BadInput(f"data must be a path, a DataFrame or an (X, y) pair, not {type(data).__name__}")
    return Sheet(data.set_axis(range(1, len(data) + 1)), decimal, "row", target=target)


def from_file(path: Path, encoding: str, decimal: str | None, sheet: str | None) -> Sheet:
    workbook = path.suffix.lower() in (".xlsx", ".xlsm")
    if not os.path.isfile(path):
        raise BadInput(f"cannot read {quoted(path)}: there is no such file")
    _refuse_past(path.stat().st_size, MOST_WORKBOOK_BYTES if workbook else MOST_BYTES, "bytes")
    if sheet and not workbook:
        raise BadInput(f"sheet {quoted(sheet)} cannot be used: {quoted(path.name)} is not an xlsx workbook")
    cells = _workbook(path, sheet) if workbook else _text(path, encoding)
    return _under_header(cells.set_axis(cells.index + 1), decimal, "row" if workbook else "line")


def _workbook(path: Path, name: str | None) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=str, na_filter=False, engine="openpyxl")
    except Exception as error:  # a damaged workbook fails in any of several libraries
        raise BadInput(f"{quoted(path.name)} cannot be read as an xlsx workbook: {error}") from None
    tables = [title for title, cells in sheets.items() if cells.shape[1] > 1 and len(cells) > 10] or list(sheets)
    chosen = [title for title in sheets if _folded(title) == _folded(name)] if name else tables
    if len(chosen) != 1:
        raise BadInput(f"set sheet to one of {listed(map(quoted, tables), 'or')}")
    return sheets[chosen[0]]


def _text(path: Path, encoding: str) -> pd.DataFrame:
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        advice = "set encoding to the one it was saved in, such as cp1252 or utf-16"
        raise BadInput(f"{quoted(path.name)} is not {encoding} text ({error}); {advice}") from None
    except (OSError, LookupError) as error:
        raise BadInput(f"cannot read {quoted(path.name)}: {error}") from None
    if "\0" in text:
        raise BadInput(f"{quoted(path.name)} is not {encoding} text; save it as CSV or xlsx, or set encoding")
    _refuse_past(text.count("\n") - 1_000, MOST_ROWS, "or more rows")
    lines = text[:500_000].split("\n", 300)[:300]
    try:
        samples = {each: list(csv.reader(lines, delimiter=each, skipinitialspace=True)) for each in _SEPARATORS}
        separator = max(samples, key=lambda each: _tidiness(samples[each]))
        width = max(map(len, samples[separator]), default=0)
        _refuse_past(width - 1, MOST_COLUMNS, "or more columns")
        cells = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+" if separator == " " else separator,
            names=range(width + 1),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (ValueError, csv.Error) as error:
        raise BadInput(f"{quoted(path.name)} is not a regular table: {str(error).split('C error: ')[-1]}") from None
    return cells.rename_axis(columns="spaced" if separator == " " else None)


def _numeric_cells(row: list[str]) -> int:
    return sum(bool(_NUMBER_LIKE.fullmatch(cell.strip())) for cell in row)


def _tidiness(rows: list[list[str]]) -> tuple[int, int]:
    """The right separator cuts most rows to one width, and cuts the most numbers free."""
    width = Counter(len(row) for row in rows if row).most_common(1)
    regular = [row for row in rows if width and len(row) == width[0][0] > 1]
    if not any(len(row) > max(width[0][0] / 2, 1) and _numeric_cells(row) < len(row) for row in rows[:30] if regular):
        return 0, len(regular)
    return sum(map(_numeric_cells, regular)), len(regular)


def _under_header(cells: pd.DataFrame, decimal: str | None, unit: str) -> Sheet:
    """Find the header, and set aside the titles above it and the totals and footnotes below the rows."""
    spaced = cells.columns.name == "spaced"
    filled = pd.DataFrame(cells.to_numpy(dtype=object) != "", cells.index, cells.columns)
    cells, filled = cells[filled.any(axis=1)], filled[filled.any(axis=1)]
    top = cells.head(100).to_numpy().tolist()
    if len(top) < 2 or filled.head(100).sum(axis=1).max() < 2:
        raise BadInput("no table was found: it needs a header and at least two columns")
    numeric, widths = [_numeric_cells(row) for row in top], filled.head(100).sum(axis=1).tolist()
    usual, width = np.median(numeric), np.median(widths)
    is_data = [count > usual / 2 and wide > width / 2 for count, wide in zip(numeric, widths, strict=True)]
    start = next((i for i in range(len(top)) if all(is_data[i : i + 3])), 0)
    start = is_data.index(True) if True in is_data[:start] and widths[is_data.index(True)] >= width else start
    above = [i for i in range(start) if widths[i] >= max(width - 1, 2) and not is_data[i]]
    if usual and not above and numeric[start] >= usual:
        raise BadInput(f"{unit} {cells.index[start]} holds numbers where the column names should be; add a header")
    first_full = next(i for i in range(start, len(top)) if widths[i] >= min(width, widths[i:][0] if usual else width))
    header = min(above, key=lambda i: (abs(widths[i] - width) if spaced else -widths[i], -i), default=first_full)

    end, counts = len(cells), filled.sum(axis=1).to_numpy()
    while end > header + 1 and _is_footer(cells.iloc[end - 1].tolist(), counts[end - 1], width, spaced):
        end -= 1
    names, body, filled = top[header], cells.iloc[header + 1 : end], filled.iloc[header + 1 : end]
    named = max(i for i, name in enumerate(names) if name) + 1
    spill = filled.iloc[:, named:].any(axis=1)
    if names[0] and len(spill) and spill.mean() > 0.9 and body.iloc[:, 0].is_unique:
        names, named = ["", *names[:-1]], named + 1  # R writes no heading over its row names
        spill = filled.iloc[:, named:].any(axis=1)
    ragged = spill | (spaced & ~filled.iloc[:, :named].all(axis=1))
    if ragged.any():
        raise BadInput(f"{unit} {ragged.idxmax()} does not have the header's {named} cells; check its separators")
    used = [i for i in range(named) if names[i] or filled.iloc[:, i].any()]
    notes = [f"Skipped {header} {unit}{'s' * (header > 1)} above the header."] * (header > 0)
    notes += [f"Skipped totals or notes from {unit} {line} on." for line in cells.index[end : end + 1]]
    return Sheet(body.iloc[:, used].set_axis([names[i] for i in used], axis=1), decimal, unit, tuple(notes))


def _is_footer(row: list[str], filled: int, width: float, spaced: bool) -> bool:
    first = next(cell for cell in row if cell).strip()
    wordy = not _numeric_cells([first]) and (filled == 1 or (filled != width and (spaced or filled < width / 2)))
    return bool(wordy or _SUMMARY.fullmatch(first))
