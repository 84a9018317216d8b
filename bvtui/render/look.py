"""How inks and glyphs reach a terminal: themes, colour depth and character set."""

import os
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from bvtui.core.settings.kinds import Choice
from bvtui.core.settings.record import checked
from bvtui.core.text import plain
from bvtui.render.colours import INKS, THEMES, colour_of
from bvtui.render.text import Row

GLYPHS = ("braille", "block", "ascii")
_C_LOCALE = ("C", "POSIX")

_BOLD = ("strong", "total", "chosen")

# Without braille or without colour, each series draws with a character of its own.
_PLAIN_MARKS = {"bias": "x", "variance": "o", "noise": "-", "total": "#", "train": "~", "accent": "+", "good": "*"}
_PLAIN_MARKS |= {"first": "a", "second": "%"}
_ASCII = {
    "-": "─┄−▄", "|": "│", "+": "╭╮╰╯┌┐└┘├┤┬┴┼▒▆", "=": "━▓▅", "#": "┃┏┓┗┛┣┫┳┻█▇", ":": "┊", ".": "·░▂▃",
    "O": "●◎", "o": "○", "@": "◆", "*": "•★✓", "^": "▲↑", "v": "▼↓", "<": "◀←≤≪", ">": "▶→▸≥", "x": "×✗",
    "_": "▁", " ": "▔▊▎", "2": "²", "s": "σ", "e": "ε", "~": "±≈…",
}  # fmt: skip
_BRAILLE = range(0x2801, 0x2900)


def _quadrants(code: int) -> str:
    lit = [code & mask for mask in (0x03, 0x18, 0x44, 0xA0)]
    return " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[sum(1 << i for i, on in enumerate(lit) if on)]


@cache
def _translation(glyphs: str, ink: str, mono: bool) -> dict[int, str]:
    table = {ord(char): simple for simple, chars in _ASCII.items() for char in chars} if glyphs == "ascii" else {}
    if glyphs == "ascii" or (mono and ink in _PLAIN_MARKS):
        return table | dict.fromkeys(_BRAILLE, _PLAIN_MARKS.get(ink, "."))
    if glyphs == "block":
        return {code: "·" if ink in ("faint", "fits") else _quadrants(code) for code in _BRAILLE}
    return table


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    glyphs: str = "braille"
    colours: int = 256  # or 16, or 0

    def colour(self, ink: str) -> int:
        return colour_of(ink, self.theme, has_only_16=self.colours == 16)

    @cached_property
    def styles(self) -> dict[str, Style]:
        def style(ink: str) -> Style:
            faint = ink in ("faint", "fits")
            # With 16 colours, bold turns black to grey.
            bold = (self.colours != 16 and (ink in _BOLD or (self.theme == "contrast" and not faint))) or None
            if not self.colours:
                return Style(bold=bold, dim=faint or None, reverse=ink == "chosen" or None)
            front, back = ("back", ink) if ink == "chosen" else (ink, "back")
            return Style(color=f"color({self.colour(front)})", bgcolor=f"color({self.colour(back)})", bold=bold)

        return {ink: style(ink) for ink in INKS}

    def spell(self, text: str, ink: str = "text") -> str:
        """The text in this character set, cell for cell."""
        text = plain(text)
        if table := _translation(self.glyphs, ink, not self.colours):
            text = text.translate(table)
        if self.glyphs == "ascii" and not text.isascii():
            return "".join(_nearest_ascii(char) for char in text)
        return text

    def segments(self, row: Row) -> list[Segment]:
        """Blanks join the run before them, because each change of colour costs some 25 bytes."""
        runs: list[list[str]] = []
        for text, ink in row:
            blank = not text.strip(" ") and ink != "chosen"
            if runs and (runs[-1][1] == ink or (blank and runs[-1][1] != "chosen")):
                runs[-1][0] += text
            elif text:
                runs.append([text, ink])
        return [Segment(self.spell(text, ink), self.styles[ink]) for text, ink in runs]

    def plain_text(self, row: Row) -> str:
        return "".join(self.spell(*span) for span in row).rstrip()

    def ansi(self, row: Row) -> str:
        """For printing, on the terminal's own background."""
        styled = ((Style(color=style.color if style else None), text) for text, style, _ in self.segments(row))
        return "".join(style.render(text, color_system=ColorSystem.EIGHT_BIT) for style, text in styled)


def look_here(theme: str | None = None, glyphs: str | None = None) -> Look:
    """What this terminal can show, unless told otherwise."""
    colours = {"standard": 16, "windows": 16, None: 0}.get(Console(force_terminal=True).color_system, 256)
    light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    return Look(
        checked("theme", Choice(THEMES), theme or ("light" if light else "dark")),
        checked("glyphs", Choice(GLYPHS), glyphs or ("braille" if _terminal_has_unicode() else "ascii")),
        0 if os.environ.get("NO_COLOR") else colours,
    )


def _terminal_has_unicode() -> bool:
    if os.environ.get("TERM") in ("linux", "vt100", "vt220") or "utf" not in (sys.stdout.encoding or "").lower():
        return False
    # Python turns to UTF-8 by itself in the C locale, so there its encoding says nothing of the terminal's.
    locale = os.environ.get("LC_ALL") or (os.environ.get("LANG") if sys.flags.utf8_mode else None)
    return locale not in _C_LOCALE


@cache
def _nearest_ascii(char: str) -> str:
    base = unicodedata.normalize("NFKD", char)[0]
    return (base if base.isascii() else "?") * cell_len(char)
