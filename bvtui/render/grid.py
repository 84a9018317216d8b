"""A rectangle of cells to write on. A cell has two inks: areas go behind, and lines, points and words in front."""

import numpy as np
from rich.cells import cell_len

from bvtui.core.stacks import Array
from bvtui.core.text import plain
from bvtui.render.colours import INKS
from bvtui.render.text import Row

BLANK = ord(" ")
NUMBER_OF = {ink: number for number, ink in enumerate(INKS)}  # the background's is 0
_NAMES = [front if back == "back" else f"{front} on {back}" for back in INKS for front in INKS]


class Grid:
    """One character to a cell: any of another width is written as �. Whatever falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        shape = (self.height, self.width)
        self.chars = np.full(shape, BLANK, dtype=np.uint32)
        self.inks, self.backs = np.zeros(shape, dtype=np.uint8), np.zeros(shape, dtype=np.uint8)
        self.fills = np.zeros(shape, dtype=np.uint8)  # the area that covers most of a cell, and stays behind a mark
        self.written = np.zeros(shape, dtype=bool)  # whether it holds a mark or a letter

    def copy(self) -> "Grid":
        twin = Grid(0, 0)
        vars(twin).update({name: np.copy(each) if np.ndim(each) else each for name, each in vars(self).items()})
        return twin

    def char_at(self, row: int, column: int) -> str:
        inside = 0 <= row < self.height and 0 <= column < self.width
        return chr(self.chars[row, column] if inside else BLANK)

    def write(self, row: int, column: int, text: str, ink: str) -> None:
        text, column = text[max(-column, 0) : max(self.width - column, 0)], max(column, 0)
        if not text.isascii():
            text = "".join(char if cell_len(char) == 1 else "\ufffd" for char in plain(text))
        if 0 <= row < self.height and text:
            self.paint(
                (row, slice(column, column + len(text))), np.frombuffer(text.encode("utf-32-le"), np.uint32), ink
            )

    def paint(self, where: tuple[Array | int, Array | slice | int], chars: Array | str, ink: str | Array) -> None:
        self.chars[where] = ord(chars) if isinstance(chars, str) else chars
        self.inks[where] = NUMBER_OF[ink] if isinstance(ink, str) else ink
        self.backs[where], self.written[where] = self.fills[where], True

    def rows(self) -> list[Row]:
        # A blank takes the ink before it on the same fill, which makes for fewer and longer spans.
        is_blank = (self.chars == BLANK) & (self.inks != NUMBER_OF["chosen"])
        own = np.where(is_blank, self.backs, self.inks)
        leads = ~is_blank
        leads[:, 1:] |= (self.backs[:, 1:] != self.backs[:, :-1]) | (own[:, :-1] == NUMBER_OF["chosen"])
        last = np.maximum.accumulate(np.where(leads, np.arange(self.width), 0), axis=1)
        pairs = self.backs.astype(int) * len(INKS) + np.take_along_axis(own, last, axis=1)
        opens = np.ones(pairs.shape, dtype=bool)
        opens[:, 1:] = pairs[:, 1:] != pairs[:, :-1]
        starts, text = np.flatnonzero(opens).tolist(), self.chars.tobytes().decode("utf-32-le")
        rows: list[Row] = [[] for _ in range(self.height)]
        for start, end, pair in zip(starts, [*starts[1:], len(text)], pairs[opens].tolist(), strict=False):
            rows[start // self.width].append((text[start:end], _NAMES[pair]))
        return rows
