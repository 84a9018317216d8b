"""Lines of text in named inks, and the few ways they are laid out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size

from bvtui.core.text import plain

Span: TypeAlias = tuple[str, str]  # text, ink
Line: TypeAlias = list[Span]
Cell: TypeAlias = str | Span

TERM_INKS = {"bias2": "bias", "bias2_plus_noise": "bias", "variance": "variance", "noise": "noise", "total": "total"}
VERDICT_INKS = {"bias": "bias", "variance": "variance", "floor": "good", "recheck": "warn", "depends": "total"}

_TERM = re.compile(r"(\b[Bb]ias²|\b[Bb]ias\b|\b[Vv]ariance\b|\b[Nn]oise\b)")


class Target(NamedTuple):
    """Somewhere a click does something."""

    row: int | None  # None for every row
    first: int
    last: int
    action: str
    argument: Any = None

    def moved(self, down: int, across: int = 0) -> "Target":
        row = None if self.row is None else self.row + down
        return self._replace(row=row, first=self.first + across, last=self.last + across)


@dataclass(frozen=True)
class Panel:
    title: str
    lines: list[Line]
    footer: str = ""
    targets: tuple[Target, ...] = ()


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def fit(line: Line, width: int) -> Line:
    """Exactly `width` cells: padded, or cut short with an ellipsis."""
    line = [(plain(text), ink) for text, ink in line]
    if (spare := width - width_of(line)) >= 0:
        return [*line, (" " * spare, "text")]
    kept, room = [], width - 1
    for text, ink in line:
        if room <= 0:
            break
        kept.append((set_cell_size(text, min(cell_len(text), room)), ink))
        room -= cell_len(kept[-1][0])
    return [*kept, ("…", "dim")] if width > 0 else []


def centred(line: Line, width: int) -> Line:
    return [(" " * max((width - width_of(line)) // 2, 0), "text"), *line]


def first_that_fits(width: int, *lines: Line) -> Line:
    return next((line for line in lines if width_of(line) <= width), lines[-1])


def wrap(text: str, width: int, ink: str = "text") -> list[Line]:
    """Prose. In plain ink, each term's name takes that term's colour."""
    rows = []
    for paragraph in text.split("\n"):
        rows.append("")
        for word in (piece for whole in plain(paragraph).split(" ") for piece in chop_cells(whole, max(width, 2))):
            if rows[-1] and cell_len(rows[-1]) + 1 + cell_len(word) > width:
                rows.append("")
            rows[-1] += " " * bool(rows[-1]) + word
    if ink != "text":
        return [[(row, ink)] for row in rows]
    return [
        [(part, part.lower().rstrip("²") if i % 2 else ink) for i, part in enumerate(_TERM.split(row)) if part]
        for row in rows
    ]


def table(rows: Sequence[Sequence[Cell]], width: int, left: int = 1, spare: Sequence[int] = ()) -> list[Line]:
    """Aligned columns, the first `left` flush left. Those in `spare` are dropped, in order, until it fits."""
    cells = [[(cell, "text") if isinstance(cell, str) else cell for cell in row] for row in rows]
    widths = {i: max(cell_len(text) for text, _ in column) for i, column in enumerate(zip(*cells, strict=True))}
    for column in spare:
        if sum(widths.values()) + len(widths) - 1 > width:
            del widths[column]
    gap = min(max((width - sum(widths.values())) // max(len(widths) - 1, 1), 1), 3)

    def placed(i: int, text: str, ink: str) -> Line:
        before, padding = " " * gap * (i != min(widths)), " " * (widths[i] - cell_len(text))
        return [(before + padding * (i >= left), "text"), (plain(text), ink), (padding * (i < left), "text")]

    return [[span for i in widths for span in placed(i, *row[i])] for row in cells]


def beside(blocks: Sequence[list[Line]], width: int) -> list[Line]:
    """Blocks side by side, each `width` wide."""
    height = max(map(len, blocks))
    return [
        [span for block in blocks for span in fit(block[i] if i < len(block) else [], width)] for i in range(height)
    ]


def as_many_as_fit(blocks: Sequence[list[Line]], height: int) -> list[Line]:
    """Whole blocks in order of importance, spaced out if there is room. The first is always kept."""
    kept = [block for block in blocks if block]
    while len(kept) > 1 and sum(map(len, kept)) > height:
        kept.pop()
    gap = int(sum(map(len, kept)) + len(kept) - 1 <= height)
    return [line for i, block in enumerate(kept) for line in [*[[]] * (gap * bool(i)), *block]]


def window(lines: list[Line], height: int, keep: int) -> tuple[list[Line], int]:
    """The `height` lines around line `keep`, and the number of the first."""
    first = min(max(keep - height // 2, 0), max(len(lines) - height, 0))
    return lines[first : first + height], first
