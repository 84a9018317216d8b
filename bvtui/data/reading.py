"""From a file as someone saved it to named columns of numbers or text. pandas does the parsing."""

import csv
import io
import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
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

_TITLE_ROWS = 100  # the header is looked for in so many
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
        names = [" ".join(str(name).split()) or f"(unnamed {i})" for i, name in enumerate(self.cells.columns, 1)]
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
        elif (plain := self._plain_numbers(cells)) is not None:
            numbers = plain
        else:
            codes, distinct = pd.factorize(cells.astype(object).fillna(""))
            words = pd.Series(distinct, dtype=object).map(str).str.strip()
            found = None if isinstance(cells.dtype, pd.CategoricalDtype) else self._numbers(name, words, codes)
            if found is None:
                # "Male" and "male " are one category, shown as first written.
                words = (
                    words.groupby(words.map(_folded).str.rstrip("."))
                    .transform("first")
                    .mask(words.str.lower().isin(_MISSING))
                )
                return pd.Series(words.to_numpy(dtype=object)[codes], cells.index, dtype=object)
            numbers = pd.Series(found[codes], cells.index)
        if (wild := (numbers.abs() > 1e100).to_numpy()).any():
            raise self._fault(name, int(wild.argmax()), "is too large to compute with")
        return numbers

    def _plain_numbers(self, cells: "pd.Series[Any]") -> "pd.Series[Any] | None":
        """The common case, which is many times quicker than looking at how each number is dressed."""
        if isinstance(cells.dtype, pd.CategoricalDtype) or (self.decimal or self._file_style) == "comma":
            return None
        try:
            return cells.astype(object).mask(cells.isin(("", "?", "NA"))).astype(float)
        except (ValueError, TypeError):
            return None

    def _numbers(self, name: str, words: "pd.Series[Any]", codes: Array) -> Array | None:
        """The distinct words as numbers; None if the column is text; an error if it is neither."""
        gap = words.str.lower().isin(_MISSING_NUMBER).to_numpy()
        bare = _bare(words)
        if len(words) > 10 and not gap.all() and (unit := re.search(r"(?<=\d)[^\W\d][\w/°]*$|°\w?$", bare[~gap].max())):
            bare = bare.str.removesuffix(unit[0]) if bare[~gap].str.endswith(unit[0]).all() else bare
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
        bare = _bare(pd.Series(self.cells.head(500).to_numpy().ravel()[:2_000], dtype=object).map(str))
        point, comma = (_matches(bare, style) for style in _STYLES)
        shown = [style for style, only in zip(_STYLES, (point & ~comma, comma & ~point), strict=True) if only.any()]
        return shown[0] if len(shown) == 1 else None

    def _fault(self, name: str, row: int, problem: str, fixable: bool = True) -> BadInput:
        fix = "; correct or empty the cell, or name the other columns as features" * fixable
        cell = quoted(self.cells[name].iloc[row])
        return BadInput(f"{self.unit} {self.cells.index[row]}, column {quoted(name)}: {cell} {problem}{fix}")


def _folded(name: str) -> str:
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", name).strip().casefold())


def _bare(words: "pd.Series[Any]") -> "pd.Series[Any]":
    """Without currency, spacing and the accountant's brackets."""
    bare = words.str.normalize("NFKC").str.replace(_DRESSING, "", regex=True).str.replace("−", "-")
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
    if workbook:
        cells = _workbook(path, sheet).fillna("")
        return _under_header(cells, np.full(len(cells), cells.shape[1]), decimal, "row")
    return _under_header(*_text(path, encoding), decimal, "line")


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


def _text(path: Path, encoding: str) -> tuple[pd.DataFrame, Array]:
    """Every line's cells, and how many it really had, which pandas hides by padding."""
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        advice = "set encoding to the one it was saved in, such as cp1252 or utf-16"
        raise BadInput(f"{quoted(path.name)} is not {encoding} text ({error}); {advice}") from None
    except (OSError, LookupError) as error:
        raise BadInput(f"cannot read {quoted(path.name)}: {error}") from None
    if "\0" in text:
        raise BadInput(f"{quoted(path.name)} is not {encoding} text; save it as CSV or xlsx, or set encoding")
    _refuse_past(text.count("\n"), MOST_ROWS + _TITLE_ROWS, "lines")
    sample = text[:500_000].split("\n", 300)[:300]
    try:
        separator = max(_SEPARATORS, key=lambda each: _tidiness(list(_split(sample, each))))
        lengths = np.fromiter(map(len, _split(io.StringIO(text), separator)), dtype=int)
        _refuse_past(lengths.max(initial=0) - 1, MOST_COLUMNS, "or more columns")
        cells = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+" if separator == " " else separator,
            names=range(lengths.max(initial=1)),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (pd.errors.ParserError, pd.errors.EmptyDataError, csv.Error) as error:
        raise BadInput(f"{quoted(path.name)} is not a regular table: {str(error).split('C error: ')[-1]}") from None
    if separator != " " and len(lengths) != len(cells):
        raise BadInput(f"{quoted(path.name)} is not a regular table: its quotation marks do not pair up")
    return cells, (cells.to_numpy() != "").sum(1) if separator == " " else lengths


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    spaced = (line.replace("\t", " ").strip() for line in lines) if separator == " " else lines
    return csv.reader(spaced, delimiter=separator, skipinitialspace=True)


def _numeric_cells(row: list[str]) -> int:
    return sum(bool(_NUMBER_LIKE.fullmatch(cell.strip())) for cell in row)


def _tidiness(rows: list[list[str]]) -> tuple[int, int]:
    """The right separator cuts most rows to one width, cuts the header too, and cuts the most numbers free."""
    width = max(Counter(map(len, filter(None, rows))).items(), key=lambda pair: pair[1], default=(0, 0))[0]
    regular = [row for row in rows if len(row) == width > 1]
    headed = any(len(row) >= max(width - 1, 2) and not _numeric_cells(row[:2]) for row in rows[:30])
    return sum(map(_numeric_cells, regular)) * (1 + 9 * headed), len(regular)


def _header_row(top: list[list[str]], lines: list[int], unit: str) -> int:
    """Among the rows above the data, the fullest; a blank line above it tells it from a title of its width."""
    numeric, widths = [_numeric_cells(row) for row in top], [sum(map(bool, row)) for row in top]
    usual, width = np.median(numeric), np.median(widths)
    is_data = [count > usual / 2 and wide > width / 2 for count, wide in zip(numeric, widths, strict=True)]
    start = next((i for i in range(len(top)) if all(is_data[i : i + 3])), 0) if usual else widths.index(max(widths))
    full = [i for i in range(start + 1) if widths[i] >= max(width - 1, 2) and (numeric[i] < usual or not usual)]
    if not full:
        raise BadInput(f"{unit} {lines[start]} holds numbers where the column names should be; add a header")
    wordy = [i for i in full if not numeric[i]] or full
    return min(wordy, key=lambda i: (max(width - widths[i], 0) if widths[i] <= width + 1 else 9, i - lines[i], i))


def _under_header(cells: pd.DataFrame, lengths: Array, decimal: str | None, unit: str) -> Sheet:
    """Set aside blank rows, the titles above the header, and the totals and footnotes below the data."""
    filled = cells.to_numpy(dtype=object) != ""
    kept = np.flatnonzero(filled.any(1))
    cells, filled, lengths = cells.iloc[kept].set_axis(kept + 1), filled[kept], lengths[kept]
    if len(kept) < 2 or filled.sum(1).max() < 2:
        raise BadInput("no table was found: it needs a header, some rows and at least two columns")
    header, end = (
        _header_row(cells.head(_TITLE_ROWS).to_numpy().tolist(), cells.index[:_TITLE_ROWS].tolist(), unit),
        len(cells),
    )
    names = cells.iloc[header].tolist()[: lengths[header]]
    while end > header + 1 and _is_footer(cells.iloc[end - 1].tolist(), lengths[end - 1], sum(map(bool, names))):
        end -= 1
    body, filled, lengths = cells.iloc[header + 1 : end], filled[header + 1 : end], lengths[header + 1 : end]
    if len(body) and filled[:, len(names) :].any(1).mean() > 0.5 and body.iloc[:, 0].is_unique:
        names.insert(0, "")  # R writes no heading over its row names
    named = max(i for i, name in enumerate(names) if name) + 1
    if (ragged := filled[:, len(names) :].any(1) | (lengths < named)).any():
        line, count = body.index[ragged][0], lengths[ragged][0]
        raise BadInput(f"{unit} {line} has {count} cells and the header has {len(names)}; check its separators")
    used = [i for i, name in enumerate(names) if name or filled[:, i].any()]
    notes = [f"Skipped {header} {unit}{'s' * (header > 1)} above the header."] * (header > 0)
    notes += [f"Skipped totals or notes from {unit} {line} on." for line in cells.index[end : end + 1]]
    return Sheet(body.iloc[:, used].set_axis([names[i] for i in used], axis=1), decimal, unit, tuple(notes))


def _is_footer(row: list[str], length: int, width: int) -> bool:
    first, *rest = (cell.strip() for cell in row if cell)
    sparse = not rest or (length != width and not _numeric_cells(rest))
    return bool(_SUMMARY.fullmatch(first)) or (sparse and not _numeric_cells([first]))
