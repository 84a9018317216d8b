"""How inks and glyphs reach a terminal: themes, colour depth and character set."""

import os
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from bvtui.core.settings.kinds import Choice
from bvtui.core.settings.record import checked
from bvtui.core.text import plain
from bvtui.render.colours import SHADES, THEMES, colour_of
from bvtui.render.strokes import quarters
from bvtui.render.text import Row, layers

GLYPHS = ("braille", "block", "ascii")
_C_LOCALE = ("C", "POSIX")

_BOLD = ("strong", "total", "chosen")

# Without braille or without colour, each series draws with a character of its own.
_PLAIN_MARKS = {"bias": "x", "variance": "o", "noise": "-", "total": "*", "train": "~", "accent": "+", "good": "O"}
_PLAIN_MARKS |= {"score": "a", "second": "%", "dart": "o"}
_ASCII = {
    "-": "─┄−▄═", "|": "│▏▕▌▐", "+": "╭╮╰╯┌┐└┘├┤┬┴┼▆", "=": "━▒▅", "%": "▓", "#": "┃┏┓┗┛┣┫┳┻█▇■", ":": "┊", ".": "·░▂▃",
    "O": "●◎", "o": "○", "@": "◆", "*": "•★✓", "^": "▲↑", "v": "▼↓", "<": "◀←≤≪", ">": "▶→▸≥", "x": "×✗",
    "_": "▁", " ": "▔▊▎", "2": "²", "s": "σ", "e": "ε", "~": "±≈…", "/": "╱",
}  # fmt: skip
_BRAILLE = range(0x2801, 0x2900)


@cache
def _translation(glyphs: str, ink: str, mono: bool) -> dict[int, str]:
    table = {ord(char): simple for simple, chars in _ASCII.items() for char in chars} if glyphs == "ascii" else {}
    is_one_of_several = ink in _PLAIN_MARKS and ink not in ("dart", "total")
    if glyphs == "ascii" or (mono and is_one_of_several):
        return table | dict.fromkeys(_BRAILLE, _PLAIN_MARKS.get(ink, "."))
    return {code: quarters(code) for code in _BRAILLE} if glyphs == "block" else table


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    glyphs: str = "braille"
    colours: int = 256  # or 16, or 0

    @property
    def is_patterned(self) -> bool:
        """Whether areas are filled with patterns. Sixteen colours have no shades to fill them with."""
        return self.colours < 256 or self.glyphs == "ascii"

    @property
    def is_blocky(self) -> bool:
        """Whether even dotted lines and darts are in quarters of a cell."""
        return self.glyphs == "block" or (self.glyphs == "braille" and self.theme == "contrast")

    def colour(self, ink: str) -> int:
        return colour_of(ink, self.theme, has_only_16=self.colours == 16)

    def style(self, ink: str) -> Style:
        return _style(self, ink)

    def spell(self, text: str, ink: str = "text") -> str:
        """The text in this character set, cell for cell."""
        text = plain(text)
        if self.glyphs == "ascii":
            text = text.replace("f̂", "F")  # without its hat, the fit would be the truth
        if table := _translation("block" if self.is_blocky else self.glyphs, ink, not self.colours):
            text = text.translate(table)
        if self.glyphs == "ascii" and not text.isascii():
            return "".join(_nearest_ascii(char) for char in text)
        return text

    def segments(self, row: Row) -> list[Segment]:
        return [Segment(self.spell(text, ink), self.style(ink)) for text, ink in _runs(row)]

    def plain_text(self, row: Row) -> str:
        return "".join(self.spell(*span) for span in row).rstrip()

    def ansi(self, row: Row) -> str:
        """For printing, on the terminal's own background."""

        def style(ink: str) -> Style:
            front, back = (f"color({self.colour(each)})" if each != "back" else None for each in layers(ink))
            return Style(color=front, bgcolor=back) if front else Style(color=back, reverse=bool(back))

        return "".join(
            style(ink).render(self.spell(text, ink), color_system=ColorSystem.EIGHT_BIT) for text, ink in _runs(row)
        )


@cache
def _style(look: Look, ink: str) -> Style:
    front, back = layers(ink)
    is_faint = front == "faint" or front in SHADES
    # With 16 colours, bold turns black to grey.
    bold = (look.colours != 16 and (ink in _BOLD or (look.theme == "contrast" and not is_faint))) or None
    if not look.colours:
        return Style(bold=bold, dim=is_faint or None, reverse=ink == "chosen" or None)
    # Blanks need no colour in front, which saves bytes.
    colour = None if front == back else f"color({look.colour(front)})"
    return Style(color=colour, bgcolor=f"color({look.colour(back)})", bold=bold)


def _runs(row: Row) -> list[list[str]]:
    """Blanks join the run before them, because each change of colour costs some 25 bytes."""
    runs: list[list[str]] = []
    for text, ink in row:
        if runs and (runs[-1][1] == ink or (not text.strip(" ") and layers(ink)[1] == layers(runs[-1][1])[1])):
            runs[-1][0] += text
        elif text:
            runs.append([text, ink])
    return runs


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
