"""One sheet of an xlsx workbook, read row by row so that the limits hold before it is all in memory."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.errors import BadInput, NeedsSetting
from bvtui.core.jobs import reached
from bvtui.core.text import listed, quoted
from bvtui.data import limits
from bvtui.data.files.grid import Grid
from bvtui.data.sheet import Origin, folded

# One stray cell can make a sheet claim a million rows. In a workbook this small, looking is quick.
_QUICK_BYTES = 5_000_000


def grid(contents: bytes, name: str, title: str | None) -> Grid:
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(contents)).infolist())
        limits.refuse_past(unpacked, limits.MOST_UNPACKED_BYTES, "bytes once unpacked")
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(io.BytesIO(contents), read_only=True, data_only=True).worksheets
            claimed_rows = {sheet.title: sheet.max_row or 0 for sheet in sheets}
            sheet = _choose(sheets, title)
            if unpacked > _QUICK_BYTES:
                most = limits.MOST_ROWS + limits.TITLE_ROWS
                limits.refuse_past(claimed_rows[sheet.title], most, "rows, counting empty ones")
            found = _whole(sheet, claimed_rows[sheet.title])
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook fails in any of several libraries
        raise BadInput(f"{name} cannot be read as an xlsx workbook: {error}") from None
    if len(sheets) > 1 and not title:
        return replace(found, notes=(f"Read the sheet {quoted(sheet.title)}; --sheet names another.",))
    return found


def _choose(sheets: list[Any], title: str | None) -> Any:
    if title:
        chosen = [sheet for sheet in sheets if sheet.title == title]
        chosen = chosen or [sheet for sheet in sheets if folded(sheet.title) == folded(title)]
    else:
        chosen = sheets if len(sheets) == 1 else [sheet for sheet in sheets if _holds_a_table(sheet)]
    if len(chosen) != 1:
        titles = listed((quoted(sheet.title) for sheet in chosen or sheets), "or")
        problem = f"there is no sheet {quoted(title)}" if title else "the workbook has several sheets"
        raise NeedsSetting(f"{problem}; set --sheet to one of {titles}", "sheet")
    return chosen[0]


def _holds_a_table(sheet: object) -> bool:
    top = islice(_filled_rows(sheet), limits.TITLE_ROWS)
    return sum(len(row) > 1 for _, row in top) > FEWEST_ROWS


def _filled_rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """Each row that holds anything, with its number, up to its last filled cell."""
    seen = 0
    sheet.reset_dimensions()  # or every row is padded out to the farthest cell of any
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        seen += len(row)
        limits.refuse_past(seen, limits.MOST_CELLS, "or more cells, counting empty ones that are formatted")
        if row.count(None) == len(row):
            continue
        filled = [i for i, cell in enumerate(row) if cell is not None and str(cell).strip()]
        if filled and filled[-1] >= limits.MOST_COLUMNS:
            raise BadInput(f"row {number} reaches column {filled[-1] + 1:,}, and the limit is {limits.MOST_COLUMNS}")
        if filled:
            yield number, ["" if cell is None else cell for cell in row[: filled[-1] + 1]]


def _whole(sheet: Any, claimed_rows: int) -> Grid:
    rows = {}
    for number, row in _filled_rows(sheet):
        rows[number] = row
        reached(0.55 * number / max(claimed_rows, number))
    width = max(map(len, rows.values()), default=0)
    limits.refuse_past(len(rows) * width, limits.MOST_CELLS, "cells")
    cells = np.full((len(rows), width), "", dtype=object)
    for i, row in enumerate(rows.values()):
        cells[i, : len(row)] = row
    return Grid(cells, np.array(list(rows), dtype=int), np.full(len(rows), width), Origin.WORKBOOK)
