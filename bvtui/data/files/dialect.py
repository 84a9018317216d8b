"""Finding a text file's separator, and cutting its lines into cells. pandas does the parsing."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.jobs import reached
from bvtui.core.stacks import Array
from bvtui.core.text import counted
from bvtui.data import limits
from bvtui.data.cells.numbers import count_numbers
from bvtui.data.files.grid import Grid
from bvtui.data.sheet import Origin

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ("\t", ";", "|", ",", " ")
_ROWS_AT_ONCE = 50_000  # between looks at whether the table is still wanted
_ORIGINS = {",": Origin.COMMAS, ";": Origin.SEMICOLONS}


def text_grid(text: str, name: str, first_line: int = 1) -> Grid:
    """Whatever stands above `first_line` has no say in the separator."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\n[ \t]+(?=\n)", "\n", text)
    limits.refuse_past(text.count("\n"), limits.MOST_ROWS + limits.TITLE_ROWS, "lines")
    try:
        sample = text[:500_000].split("\n")[first_line - 1 :]
        separator = _separator([*sample[:1], *(line for line in sample[1:] if not line.startswith("#"))][:300])
        lengths, last_lines = _measured(text, separator)
        limits.refuse_past(lengths.max(initial=0) - 1, limits.MOST_COLUMNS, "or more columns")
        cells = _cells(text, separator, rows=len(lengths), columns=lengths.max(initial=1))
    except (pd.errors.ParserError, pd.errors.EmptyDataError, csv.Error) as error:
        raise BadInput(f"{name} is not a regular table: {str(error).split('C error: ')[-1]}") from None
    if separator == " ":
        return Grid(cells, np.arange(1, len(cells) + 1), (cells != "").sum(1), Origin.TEXT)
    if len(lengths) != len(cells):
        raise BadInput(f"{name} is not a regular table: its quotation marks do not pair up")
    lines = np.concatenate([[0], last_lines])[:-1] + 1
    notes = []
    if len(long := lines[last_lines > lines]):  # a stray pair of quotation marks swallows the rows between them
        notes.append(f"Quotation marks join several lines into {counted(len(long), 'row')}, first at line {long[0]}.")
    return Grid(cells, lines, lengths, _ORIGINS.get(separator, Origin.TEXT), tuple(notes))


def _measured(text: str, separator: str) -> tuple[Array, Array]:
    """Each row's count of cells, and its last line. pandas pads short rows, and does not count lines."""
    reader, lines, found = _split(io.StringIO(text), separator), text.count("\n") + 1, []
    while part := [(len(row), reader.line_num) for row in islice(reader, _ROWS_AT_ONCE)]:
        found.append(np.array(part))
        reached(0.2 * reader.line_num / lines)
    lengths, last_lines = np.concatenate(found or [np.empty((0, 2), dtype=int)]).T
    return lengths, last_lines


def _cells(text: str, separator: str, rows: int, columns: int) -> Array:
    parts = []
    for part in pd.read_csv(
        io.StringIO(text),
        sep=r"\s+" if separator == " " else separator,
        names=range(columns),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        chunksize=_ROWS_AT_ONCE,
    ):
        parts.append(part.to_numpy())
        reached(0.2 + 0.35 * min(len(parts) * _ROWS_AT_ONCE / max(rows, 1), 1))
    return np.concatenate(parts or [np.empty((0, columns), dtype=object)])


def _separator(sample: list[str]) -> str:
    return max(_SEPARATORS, key=lambda separator: _tidiness(list(_split(sample, separator))))


def _split(lines: Iterable[str], separator: str) -> "Reader":
    spaced = (line.replace("\t", " ").strip() for line in lines) if separator == " " else lines
    return csv.reader(spaced, delimiter=separator, skipinitialspace=True)


def _tidiness(rows: list[list[str]]) -> tuple[int, int]:
    """The right separator cuts most rows to one width, cuts the header too, and cuts the most numbers free."""
    widths = Counter(len(row) for row in rows if row)
    width = widths.most_common(1)[0][0] if widths else 0
    regular = [row for row in rows if len(row) == width > 1]
    numbers = sum(map(count_numbers, regular))
    headed = any(len(row) >= max(width - 1, 2) and not count_numbers(row[:2]) for row in rows[:30])
    return 10 * numbers if headed else numbers, len(regular)
