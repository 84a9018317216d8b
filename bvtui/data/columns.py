"""A sheet's columns as the settings say to read them. Each is read when first wanted, and only once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from bvtui.core.errors import BadInput, NeedsSetting
from bvtui.core.jobs import reached
from bvtui.core.text import listed, quoted
from bvtui.data.cells import Rules, dates, read_categories, read_column
from bvtui.data.cells.column import CellFault, Cells, Column
from bvtui.data.cells.numbers import Decimals, mark_shown_by
from bvtui.data.sheet import Origin, Sheet

_DRESSING = re.compile(r"[^\d\s.,eE+-]")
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
            reached(0.6 + 0.3 * len(self._read) / len(self.sheet.headings))
            read = read_categories if name in self.categories else read_column
            try:
                with self._placing_faults(name, self.sheet.cells[name], _OVERRIDES):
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
        if self.sheet.origin.typed:
            return read_categories(cells, self._rules)
        if column is None or self.is_dressed(name) or _would_merge_codes(cells, column):
            return read_categories(cells, self._rules, merge_spellings=True)
        if column.kind == "numbers":
            return Column("categories", _whole_if_written_so(column.values, cells).astype(object), column.remarks)
        return replace(column, values=_true_or_false(column.values))

    def times(self, name: str) -> Cells:
        """A column that orders the rows, as numbers. Dates are in years."""
        column, cells = self.readable(name), self.sheet.cells[name]
        known = column.values if column and column.kind == "dates" else read_categories(cells, self._rules).values
        if column and column.kind == "numbers":
            if (spelled_out := dates.disguised_as_numbers(cells.where(column.values.notna()))) is None:
                return column.values
            known = spelled_out
        with self._placing_faults(name, known):
            return dates.in_years(dates.read_times(known))

    def is_dressed(self, name: str) -> bool:
        """Whether it is read as numbers although pandas would see text: 12%, $5, 3 kg or 1:30."""
        column, cells = self.readable(name), self.sheet.cells[name]
        if self.sheet.origin.typed or not column or column.kind != "numbers":
            return False
        written = cells[column.values.notna()].head(1_000)
        return any(isinstance(cell, str) and _DRESSING.search(cell) for cell in written)

    def as_given(self, name: str, undress: bool = False) -> Cells:
        """With the type that it came with; from a file, the one that pandas would give it."""
        cells, column = self.sheet.cells[name], self.readable(name)
        if isinstance(doubt := self._read[name], NeedsSetting) and not self.sheet.origin.typed:
            raise doubt
        if self.sheet.origin.typed:
            own = cells.mask(column.values.isna()) if column and self.options.missing else cells
        elif pd.api.types.infer_dtype(cells, skipna=False) == "boolean":
            own = cells.astype(bool)
        elif column and column.kind == "numbers" and (undress or not self.is_dressed(name)):
            own = _whole_if_written_so(column.values, cells)
        else:
            own = _true_or_false(cells.where(read_categories(cells, self._rules).values.notna())).infer_objects()
            if column is None and not own.astype(str).str.contains("_").any():
                with suppress(ValueError, TypeError):  # as with inf, which an estimator may be able to take
                    own = own.astype(float)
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
        origin = self.sheet.origin
        # Python writes a point, so in its text a comma marks thousands unless the cells show otherwise.
        decimals = Decimals(self.options.decimal, self._mark_shown() or ("point" if origin.typed else None))
        if origin.typed or origin is Origin.COMMAS:
            decimals = decimals._replace(doubt="never")
        elif origin is Origin.SEMICOLONS:  # which are used where the comma is the decimal mark
            decimals = decimals._replace(doubt="always")
        return Rules(decimals, self.options.missing, literal=origin.typed)

    def _mark_shown(self) -> str | None:
        cells = self.sheet.cells.drop(columns=self.categories).select_dtypes(exclude="number")
        return mark_shown_by(cells.head(max(2_000 // max(cells.shape[1], 1), 10)).to_numpy().T)

    @contextmanager
    def _placing_faults(self, name: str, read_from: Cells, advice: str = "") -> Iterator[None]:
        try:
            yield
        except CellFault as fault:
            wanted = str(fault.cell).strip()
            row = next((row for row, cell in enumerate(read_from) if str(cell).strip() == wanted), 0)
            place = f"{self.sheet.origin.unit} {read_from.index[row]}, column {quoted(name)}"
            message = f"{place}: {quoted(self.sheet.cells[name].iloc[row])} {fault.problem}"
            if fault.setting:
                raise NeedsSetting(message, fault.setting) from None
            raise BadInput(f"{message}; {advice}" if advice else message) from None


def _would_merge_codes(cells: Cells, column: Column) -> bool:
    """Whether different codes, such as 1.1 and 1.10, were read as one number."""
    if column.kind != "numbers":
        return False
    written = {re.sub(r"\.0+$", "", str(cell).strip()) for cell in cells[column.values.notna()].unique()}
    return len(written) > column.values.nunique()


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
