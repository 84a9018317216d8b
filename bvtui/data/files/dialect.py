"""Finding a text file's separator, and cutting its lines into cells. pandas does the parsing."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.text import counted
from bvtui.data import limits
from bvtui.data.cells.numbers import count_numbers
from bvtui.data.files.grid import Grid
from bvtui.data.sheet import Origin

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ("\t", ";", "|", ",", " ")
_ORIGINS = {",": Origin.COMMAS, ";": Origin.SEMICOLONS}


def text_grid(text: str, name: str, first_line: int = 1) -> Grid:
    """Whatever stands above `first_line` has no say in the separator."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\n[ \t]+(?=\n)", "\n", text)
    limits.refuse_past(text.count("\n"), limits.MOST_ROWS + limits.TITLE_ROWS, "lines")
    try:
        sample = text[:500_000].split("\n")[first_line - 1 :]
        separator = _separator([*sample[:1], *(line for line in sample[1:] if not line.startswith("#"))][:300])
        # pandas pads short rows and does not count lines, so a first pass measures both.
        reader = _split(io.StringIO(text), separator)
        lengths, last_lines = np.array([(len(row), reader.line_num) for row in reader], dtype=int).reshape(-1, 2).T
        limits.refuse_past(lengths.max(initial=0) - 1, limits.MOST_COLUMNS, "or more columns")
        cells = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+" if separator == " " else separator,
            names=range(lengths.max(initial=1)),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        ).to_numpy()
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
