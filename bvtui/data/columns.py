"""A sheet's columns as the settings say to read them. Each is read when first wanted, and only once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from bvtui.core.errors import BadInput, NeedsSetting
from bvtui.core.text import listed, quoted
from bvtui.data.cells import Rules, dates, read_categories, read_column
from bvtui.data.cells.column import CellFault, Cells, Column
from bvtui.data.cells.numbers import Decimals, mark_shown_by
from bvtui.data.sheet import Origin, Sheet

_OVERRIDES = (
    "correct the cell, mark it as a gap with --missing, read the column with --categories, "
    "or leave it out with --exclude"
)


class CellOptions(NamedTuple):
    """The settings that say what cells mean."""

    decimal: str | None = None
    missing: tuple[str, ...] | None = None
    categories: tuple[str, ...] | None = None


class Columns:
    def __init__(self, sheet: Sheet, options: CellOptions) -> None:
        self.sheet, self.options = sheet, options
        self.categories = sheet.find_all(options.categories, "category column")
        self._read: dict[str, Column | BadInput] = {}

    def __getitem__(self, name: str) -> Column:
        if name not in self._read:
            read = read_categories if name in self.categories else read_column
            try:
                with self._placing_faults(name, _OVERRIDES):
                    self._read[name] = read(self.sheet.cells[name], self._rules)
            except BadInput as error:
                self._read[name] = error
        if isinstance(found := self._read[name], BadInput):
            raise found
        return found

    def readable(self, name: str) -> Column | None:
        """For a column that may not be in use, whose stray cells are then no reason to stop."""
        try:
            return self[name]
        except BadInput:
            return None

    def labels(self, name: str) -> Column:
        """A column of classes or groups, in which a word among numbers is one more label."""
        column, cells = self.readable(name), self.sheet.cells[name]
        if self.sheet.origin.typed and not (column and column.kind == "objects"):
            return read_categories(cells, self._rules)
        if column is None or (column.kind == "numbers" and column.values.nunique() < _distinct_known(cells, column)):
            return read_categories(cells, self._rules, merge_spellings=True)
        if column.kind == "numbers":
            return Column("categories", _whole_if_written_so(column.values, cells).astype(object), column.remarks)
        return replace(column, values=_true_or_false(column.values))

    def times(self, name: str) -> Cells:
        """A column that orders the rows, as numbers. Dates are in years."""
        column, cells = self.readable(name), self.sheet.cells[name]
        month_dot_year = cells.dropna().head(50).astype(str).str.fullmatch(r"(0?\d|1[0-2])\.(19|20)\d\d").all()
        if column and column.kind == "numbers" and not month_dot_year:
            return column.values
        with self._placing_faults(name):
            known = column.values if column and column.kind == "dates" else read_categories(cells, self._rules).values
            return dates.in_years(dates.read_times(known))

    def as_given(self, name: str) -> Cells:
        """With the type that it came with; from a file, the one that pandas would give it."""
        cells, column = self.sheet.cells[name], self.readable(name)
        if isinstance(doubt := self._read[name], NeedsSetting) and not self.sheet.origin.typed:
            raise doubt
        if self.sheet.origin.typed:
            own = cells.mask(column.values.isna()) if column and self.options.missing else cells
        elif column and column.kind == "numbers":
            own = _whole_if_written_so(column.values, cells)
            own = cells.astype(bool) if pd.api.types.infer_dtype(cells, skipna=False) == "boolean" else own
        else:
            own = _true_or_false(read_categories(cells, self._rules).values).infer_objects()
        return own.astype("category") if name in self.categories else own

    def remarks(self, columns: Iterable[tuple[str, Column]]) -> list[str]:
        """The guesses that were made in reading these named columns, a sentence for each kind."""
        details = defaultdict(list)
        for name, column in columns:
            for sentence, detail in column.remarks:
                details[sentence].append(name.join(detail.rsplit("{}", 1)))
        return [sentence.format(listed(found, most=4)) for sentence, found in details.items()]

    @cached_property
    def _rules(self) -> Rules:
        origin, mark = self.sheet.origin, self.options.decimal
        decimals = Decimals(mark or self._mark_shown(), "beside whole numbers", insisted=bool(mark))
        if origin.typed or origin is Origin.COMMAS:
            decimals = decimals._replace(doubt="never")
        elif origin is Origin.SEMICOLONS:  # which are used where the comma is the decimal mark
            decimals = decimals._replace(doubt="always")
        return Rules(decimals, self.options.missing, literal=origin.typed)

    def _mark_shown(self) -> str | None:
        cells = self.sheet.cells.drop(columns=self.categories).select_dtypes(exclude="number")
        return mark_shown_by(cells.head(max(2_000 // max(cells.shape[1], 1), 10)).to_numpy().ravel())

    @contextmanager
    def _placing_faults(self, name: str, advice: str = "") -> Iterator[None]:
        try:
            yield
        except CellFault as fault:
            cells, wanted = self.sheet.cells[name], str(fault.cell).strip()
            line = next((line for line, cell in cells.items() if str(cell).strip() == wanted), cells.index[0])
            message = f"{self.sheet.origin.unit} {line}, column {quoted(name)}: {quoted(wanted)} {fault.problem}"
            if fault.setting:
                raise NeedsSetting(message, fault.setting) from None
            raise BadInput(f"{message}; {advice}" if advice else message) from None


def _distinct_known(cells: Cells, column: Column) -> int:
    """How many different codes were written, such as 1.1 and 1.10, which as numbers would be one."""
    written = cells[column.values.notna()].astype(str).str.strip().str.replace(r"\.0+$", "", regex=True)
    return written.nunique()


def _whole_if_written_so(numbers: Cells, cells: Cells) -> Cells:
    if numbers.isna().any() or (numbers % 1).any() or numbers.abs().max() >= 2**63:
        return numbers
    if pd.api.types.infer_dtype(cells) != "string":
        return numbers.astype("int64")
    with suppress(ValueError, OverflowError):
        return cells.astype("int64")
    return numbers


def _true_or_false(words: Cells) -> Cells:
    if not all(str(word).lower() in ("true", "false") for word in words.dropna().unique()):
        return words
    return words.map(lambda word: str(word).lower() == "true", na_action="ignore")
