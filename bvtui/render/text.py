"""Text in named inks. It holds no colours and no markup, so a user's words stay just words."""

import re
from functools import cache
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size

from bvtui.core.text import plain

Span: TypeAlias = tuple[str, str]  # text, ink. In a chart the ink may name a fill too, as in "total on variance".
Row: TypeAlias = list[Span]

_TERM = re.compile(r"(\b[Bb]ias²|\b[Bb]ias\b|\b[Vv]ariance\b|\b[Nn]oise\b)")


@cache
def layers(ink: str) -> tuple[str, str]:
    """The inks in front and behind."""
    front, _, back = ink.partition(" on ")
    return ("back", ink) if ink == "chosen" else (front, back or "back")


def fitted(text: str, width: int) -> str:
    """Padded or cut to so many cells, whatever characters it holds."""
    return (
        set_cell_size(text, width) if cell_len(text) <= width else f"{set_cell_size(text, max(width - 1, 0))}…"[:width]
    )


def first_phrases(text: str, width: int) -> str:
    """Short of room, it loses its last phrases. Only the first is ever cut."""
    phrases = re.split("(?=, | to )", text)
    while len(phrases) > 1 and cell_len("".join(phrases)) > width:
        del phrases[-1]
    return fitted("".join(phrases), width).rstrip()


def two_lines(text: str, width: int) -> list[str]:
    """One, or two if it must be broken."""
    if cell_len(text) <= width:
        return [text] if text else []
    if re.search("[,:] ", text):
        parts = re.split("(?<=[,:]) ", text, maxsplit=1)
    else:
        spaces = [found.start() for found in re.finditer(r"(?<=\w) ", text)]
        at = min(spaces, key=lambda space: abs(2 * space + 1 - len(text)), default=len(text))
        parts = [text[:at], text[at + 1 :]]
    return [fitted(part, width).rstrip() for part in parts if part]


def padded(row: Row, width: int) -> Row:
    return [*row, (" " * (width - width_of(row)), "text")]


def width_of(row: Row) -> int:
    return sum(cell_len(text) for text, _ in row)


def first_that_fits(width: int, *rows: Row) -> Row:
    return next((row for row in rows if width_of(row) <= width), rows[-1])


def cropped(row: Row, width: int) -> Row:
    """To at most so many cells, whatever characters it holds."""
    kept = []
    for text, ink in row:
        shown = plain(text)
        cells = cell_len(shown)
        if width > 0:
            kept.append((shown if cells <= width else set_cell_size(shown, width), ink))
        width -= cells
    return kept


def centred(row: Row, width: int) -> Row:
    return [(" " * max((width - width_of(row)) // 2, 0), "text"), *row]


def prose(text: str, ink: str = "text") -> list[Row]:
    """A row for each paragraph. In plain ink, each term's name takes that term's colour."""
    if ink != "text":
        return [[(paragraph, ink)] for paragraph in text.split("\n")]
    return [
        [(part, part.lower().rstrip("²") if i % 2 else ink) for i, part in enumerate(_TERM.split(paragraph)) if part]
        for paragraph in text.split("\n")
    ]


def last_phrases(caption: str, width: int) -> str:
    """Two spaces part a caption's phrases. Short of room, it loses the first ones."""
    phrases = caption.split("  ")
    while len(phrases) > 1 and cell_len(" · ".join(phrases)) > width:
        del phrases[0]
    return " · ".join(phrases)
