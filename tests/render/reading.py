"""Reading rendered rows back, cell by cell."""

import re
from typing import NamedTuple

import numpy as np

from bvtui.render.look import Look

COLOUR, MONO, ASCII, CONTRAST = Look(), Look(colours=0), Look(glyphs="ascii"), Look(theme="contrast")
PATTERNED = (MONO, ASCII, Look(colours=16), Look(glyphs="ascii", colours=0))
LOOKS = (COLOUR, CONTRAST, Look(glyphs="block"), *PATTERNED)

_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_BRAILLE_DOTS = ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1))  # by bit: down, across


class Cell(NamedTuple):
    row: int
    column: int
    char: str
    ink: str
    back: str

    @property
    def is_stroke(self):
        return self.char in _QUARTERS[1:] or "⠁" <= self.char <= "⣿"

    def share_in(self, ink):
        """How much of it is filled with this ink."""
        front = 0.5 if self.char in "▌▐" else max(" ▁▂▃▄▅▆▇█".find(self.char), 0) / 8
        return front * (self.ink == ink) + (1 - front) * (self.back == ink)


def text(rows, look=None):
    return ["".join(look.spell(*span) if look else span[0] for span in row) for row in rows]


def cells(rows):
    for down, row in enumerate(rows):
        inked = [(char, *f"{ink} on back".split(" on ")[:2]) for part, ink in row for char in part]
        yield from (Cell(down, across, *each) for across, each in enumerate(inked))


def at(rows, place):
    return next(cell for cell in cells(rows) if cell[:2] == place)


def where(rows, glyphs):
    return [cell[:2] for cell in cells(rows) if cell.char in glyphs]


def word(rows, wanted):
    """The cells of the one place where it is written."""
    [(row, start)] = [(i, found.start()) for i, line in enumerate(text(rows)) for found in re.finditer(wanted, line)]
    return [at(rows, (row, start + i)) for i in range(len(wanted))]


def strokes(rows, ink):
    """The cells that a line in this ink runs through."""
    return {cell[:2] for cell in cells(rows) if cell.ink == ink and cell.is_stroke}


def dots(rows, ink):
    """The middle of each braille dot in this ink, (k, 2). The middle of a cell is at its row and column."""
    return np.array(
        [
            (cell.row + (down - 1.5) / 4, cell.column + (across - 0.5) / 2)
            for cell in cells(rows)
            for bit, (down, across) in enumerate(_BRAILLE_DOTS)
            if cell.ink == ink and "⠁" <= cell.char <= "⣿" and ord(cell.char) >> bit & 1
        ]
    )


def y_ticks(rows):
    """The row of each value on the y axis."""
    found = ((i, re.match(r" *(\S+?)[┤┴]", line)) for i, line in enumerate(text(rows)))
    return {float(tick[1]): i for i, tick in found if tick}


def x_ticks(rows):
    """The column of each value on the x axis, by the middle of its label."""
    under = next(i for i, line in enumerate(text(rows)) if re.match(r" *(└|\S+┴)", line)) + 1
    return {float(label[0]): label.start() + len(label[0]) // 2 for label in re.finditer(r"\S+", text(rows)[under])}


def by_ticks(ticks, values):
    """Where a ruler laid along these ticks would put the values."""
    return np.polyval(np.polyfit(list(ticks), list(ticks.values()), 1), values)
