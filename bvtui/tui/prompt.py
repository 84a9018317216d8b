"""A line being typed. It is plain state, so keys that arrive faster than frames still land in it."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.cells import cell_len

from bvtui.charts.lines import Line

LONGEST = 2_000


@dataclass
class Prompt:
    accept: Callable[[str], None]  # may raise BadInput, which leaves the prompt open
    text: str = ""
    question: str = ""  # asked on the bottom line; without one, the typing is in the chosen row
    cursor: int | None = None  # None while the old text stands selected, to be typed over

    def insert(self, typed: str) -> None:
        text, at = ("", 0) if self.cursor is None else (self.text, self.cursor)
        self.text = (text[:at] + typed + text[at:])[:LONGEST]
        self.cursor = min(at + len(typed), len(self.text))

    def edit(self, key: str) -> None:
        at = len(self.text) if self.cursor is None else self.cursor
        if key == "ctrl+u" or (self.cursor is None and key in ("backspace", "delete")):
            self.text, self.cursor = "", 0
        elif key in ("backspace", "delete"):
            at -= key == "backspace"
            self.text, self.cursor = self.text[: max(at, 0)] + self.text[at + 1 :], max(at, 0)
        elif (moved := {"left": at - 1, "right": at + 1, "home": 0, "end": len(self.text)}.get(key)) is not None:
            self.cursor = min(max(moved, 0), len(self.text))

    def line(self, width: int) -> Line:
        if self.cursor is None:
            return [(self.text or " ", "chosen")]
        before, rest = self.text[: self.cursor][-width:], self.text[self.cursor :] + " "
        while before and cell_len(before) > width - 2:
            before = before[1:]
        return [(before, "strong"), (rest[0], "chosen"), (rest[1:-1], "strong")]
