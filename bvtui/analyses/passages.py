"""What a report says, before it is set as text or as a web page."""

import shutil
import textwrap
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

_WIDEST = 100


class Paragraph(NamedTuple):
    text: str


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]
    left: frozenset[int]  # the columns that are flush left
    gap: int
    headed: bool  # the first row names the columns


Passage: TypeAlias = str | Paragraph | Table  # plain text is a line that is never broken


def as_lines(passage: Passage, width: int | None = None) -> list[str]:
    """By default as wide as the terminal."""
    if isinstance(passage, str):
        return [passage]
    if isinstance(passage, Paragraph):
        width = width or max(min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST), 40)
        return textwrap.wrap(passage.text, width, subsequent_indent="  ")
    widths = [max(map(len, column)) for column in zip(*passage.rows, strict=True)]

    def aligned(column: int, cell: str) -> str:
        return cell.ljust(widths[column]) if column in passage.left else cell.rjust(widths[column])

    return [(" " * passage.gap).join(aligned(*each) for each in enumerate(row)) for row in passage.rows]
