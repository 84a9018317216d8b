"""A rectangle of cells to write on."""

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.colours import INKS
from bvtui.render.text import Row

BLANK = ord(" ")


class Grid:
    """For the product's own characters, each one cell wide. Whatever falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.chars = np.full((height, width), BLANK, dtype=np.uint32)
        self.inks = np.zeros((height, width), dtype=np.uint8)

    def copy(self) -> "Grid":
        twin = Grid(self.width, self.height)
        twin.chars[:], twin.inks[:] = self.chars, self.inks
        return twin

    def char_at(self, row: int, column: int) -> str:
        inside = 0 <= row < self.height and 0 <= column < self.width
        return chr(self.chars[row, column] if inside else BLANK)

    def write(self, row: int, column: int, text: str, ink: str) -> None:
        text, column = text[max(-column, 0) : max(self.width - column, 0)], max(column, 0)
        if 0 <= row < self.height:
            self.chars[row, column : column + len(text)] = [ord(char) for char in text]
            self.inks[row, column : column + len(text)] = INKS.index(ink)

    def paint(self, where: Array | tuple[Array, Array], chars: Array | str, ink: str) -> None:
        self.chars[where] = ord(chars) if isinstance(chars, str) else chars
        self.inks[where] = INKS.index(ink)

    def rows(self) -> list[Row]:
        # A blank takes the ink before it, which makes for fewer and longer spans.
        marked = (self.chars != BLANK) | (self.inks == INKS.index("chosen"))
        last = np.maximum.accumulate(np.where(marked, np.arange(self.width), 0), axis=1)
        inks = np.take_along_axis(self.inks, last, axis=1)
        inks[~marked & (inks == INKS.index("chosen"))] = 0
        opens = np.ones(inks.shape, dtype=bool)
        opens[:, 1:] = inks[:, 1:] != inks[:, :-1]
        starts, text = np.flatnonzero(opens).tolist(), self.chars.tobytes().decode("utf-32-le")
        rows: list[Row] = [[] for _ in range(self.height)]
        for start, end, ink in zip(starts, [*starts[1:], len(text)], inks[opens].tolist(), strict=False):
            rows[start // self.width].append((text[start:end], INKS[ink]))
        return rows
