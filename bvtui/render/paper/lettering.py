"""Type: its sizes, its widths, and fonts for whatever characters a user's words hold."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from matplotlib import font_manager, get_data_path
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from bvtui.core.text import plain
from bvtui.render.paper.inks import Style, stroke
from bvtui.render.text import Row, Span

_FAMILY = "DejaVu Sans"  # it comes with Matplotlib, so a figure is the same on every machine
_LONGEST = 300  # characters: more than any line holds


class Type(NamedTuple):
    size: float
    is_bold: bool = False

    @property
    def line(self) -> float:
        """From one line to the next."""
        return 1.3 * self.size

    @property
    def bold(self) -> "Type":
        return self._replace(is_bold=True)

    def width(self, text: str) -> float:
        return _width(legible(text), self)

    def cut(self, text: str, width: float) -> str:
        """With an ellipsis, if it is too wide."""
        if len(text) <= _LONGEST and self.width(text) <= width + 1e-6:
            return text
        text = text[:_LONGEST]
        while text and (own := self.width(f"{text}…")) > width:
            text = text[: min(len(text) - 1, max(int(len(text) * width / own), 0) + 1)]
        return f"{text}…"

    def lines(self, text: str, width: float, most: int = 3) -> list[str]:
        """The last is cut short if there would be more than `most`."""
        found = [line[0][0].strip() for line in self.wrapped([(text, "text")], width)]
        return found if len(found) <= most else [*found[: most - 1], self.cut(" ".join(found[most - 1 :]), width)]

    def lettered(self, text: str, ink: str = "text") -> Style:
        """Matplotlib's keywords for this text, in which nothing is read as mathematics or TeX."""
        text = legible(text)
        font = _font(text, self)
        return {"text": text, "fontproperties": font, "color": stroke(ink), "parse_math": False, "usetex": False}

    def wrapped(self, row: Sequence[Span], width: float) -> list[Row]:
        lines: list[Row] = [[]]
        used = 0.0
        for word, ink in ((word, ink) for text, ink in row for word in re.findall(r"[^ ]+ *| +", text)):
            style = self.bold if ink == "strong" else self
            if lines[-1] and used + style.width(word.rstrip()[:_LONGEST]) > width:
                lines.append([])
                used = 0
            if (cut := style.cut(word.rstrip(), width)) != word.rstrip():
                word = f"{cut} "
            continues = lines[-1] and lines[-1][-1][1] == ink
            lines[-1].append((lines[-1].pop()[0] + word if continues else word, ink))
            used += style.width(word)
        return lines if lines[0] else []


HEADING, TITLE, BODY, SMALL, FINE = Type(19, True), Type(14, True), Type(13), Type(11.5), Type(9.5)


def legible(text: str) -> str:
    """A character that no font here has is spelled as its code, which says more than an empty box."""
    return "".join(char if _family_with(char) else ascii(char)[1:-1] for char in plain(text))


def _font(text: str, style: Type) -> FontProperties:
    families = [name for name in dict.fromkeys([_FAMILY, *map(_family_with, text)]) if name]
    # A font that stands in may have no bold, and Matplotlib would complain of each word.
    weight = "bold" if style.is_bold and len(families) == 1 and _has_bold(text) else "normal"
    return FontProperties(family=families, style="normal", stretch="normal", weight=weight, size=style.size)


@lru_cache(maxsize=4096)
def _width(text: str, style: Type) -> float:
    """Between two bars, so that spaces at either end count."""
    font = _font(text, style)
    barred, bars = (text_to_path.get_text_width_height_descent(each, font, False)[0] for each in (f"|{text}|", "||"))
    return float(barred - bars)


def _has_bold(text: str) -> bool:
    return set(map(ord, text)) <= _characters(f"{get_data_path()}/fonts/ttf/DejaVuSans-Bold.ttf")


@cache
def _family_with(char: str) -> str | None:
    if ord(char) in _characters(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf"):
        return _FAMILY
    return next((name for name, path in _stand_ins() if ord(char) in _characters(path)), None)


@cache
def _stand_ins() -> list[tuple[str, str]]:
    """The machine's own regular fonts, by name and path. Matplotlib's others are for mathematics."""
    fonts = (font for font in font_manager.fontManager.ttflist if not font.fname.startswith(get_data_path()))
    regular = (font for font in fonts if font.style == "normal" and font.weight in (400, "normal", "regular"))
    return sorted((font.name, font.fname) for font in regular if "lastresort" not in font.name.lower().replace(" ", ""))


@cache
def _characters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # Matplotlib's list of fonts outlives the fonts
        return frozenset()
