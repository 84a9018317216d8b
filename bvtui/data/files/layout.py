"""Finding the table in a grid, and saying which rows were set aside."""

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import NONE
from bvtui.core.text import counted
from bvtui.data import limits
from bvtui.data.files.footer import without_footer
from bvtui.data.files.grid import Grid
from bvtui.data.files.header import first_full_row, found_header, given_header
from bvtui.data.sheet import Sheet


def find_table(grid: Grid, header: int | str | None) -> Sheet:
    if not (has_cells := np.asarray(grid.filled.any(1))).all():
        grid = grid.rows(has_cells)
    if len(grid) < 2 or grid.filled.sum(1).max() < 2:
        raise BadInput("no table was found: it needs a header, some rows and at least two columns")
    names, body, notes = _without_names(grid) if header == NONE else _under_names(grid, header)
    body, footer_notes = without_footer(body, sum(map(bool, names)))
    if _has_row_names(body, len(names)):
        names.insert(0, "")
    _refuse_ragged(body, names)
    used = [i for i, name in enumerate(names) if name or body.filled[:, i].any()]
    limits.refuse_past(len(used), limits.MOST_COLUMNS, "columns")
    cells = pd.DataFrame(body.cells[:, used], index=body.lines, dtype=object, copy=False).mask(~body.filled[:, used])
    return Sheet(cells.set_axis([names[i] for i in used], axis=1), grid.origin, (*grid.notes, *notes, *footer_notes))


def _under_names(grid: Grid, line: int | str | None) -> tuple[list[str], Grid, list[str]]:
    row = found_header(grid) if line is None else given_header(grid, int(line))
    names = [" ".join(word.split()) for word in grid.words(row)[: grid.lengths[row]]]
    body, notes = grid.rows(slice(row + 1, None)), []
    if row:
        override = "; --header changes that" if line is None else ""
        notes.append(f"Skipped {counted(row, grid.origin.unit)} above the header on {grid.place(row)}{override}.")
    again = np.flatnonzero(body.cells[:, 0] == grid.cells[row, 0])
    if len(again := again[(body.cells[again] == grid.cells[row]).all(1)]):  # files that were joined end to end
        notes.append(f"Skipped the header where it is repeated, first on {body.place(again[0])}.")
        body = body.rows(np.delete(np.arange(len(body)), again))
    return names, body, notes


def _without_names(grid: Grid) -> tuple[list[str], Grid, list[str]]:
    start = first_full_row(grid)
    body = grid.rows(slice(start, None))
    width = int(np.median(body.lengths))
    names = [f"column {i + 1}" if body.filled[:, i].any() else "" for i in range(width)]
    return names, body, [f"Skipped {counted(start, grid.origin.unit)} above the data."] if start else []


def _has_row_names(body: Grid, width: int) -> bool:
    """R writes no heading over them. They are words, or whole numbers, and all differ."""
    if not len(body) or not (body.lengths == width + 1).all() or not body.filled[:, width].any():
        return False
    numbers = pd.to_numeric(pd.Series(body.cells[:, 0]), errors="coerce")
    return pd.Index(body.cells[:, 0]).is_unique and not (numbers.notna().all() and (numbers % 1).any())


def _refuse_ragged(body: Grid, names: list[str]) -> None:
    named = max((i + 1 for i, name in enumerate(names) if name), default=0)
    if len(ragged := np.flatnonzero(body.filled[:, len(names) :].any(1) | (body.lengths < named))):
        raise BadInput(
            f"{body.place(ragged[0])} has {body.lengths[ragged[0]]} cells and the header has {len(names)}; "
            "check its separators, or set --header to the line with the names"
        )
