"""A key, for marks that overlap too much to be named where they run."""

from collections.abc import Iterable

from bvtui.figures.marks import Band, Border, Curve, Disc, Line, Mark, Points, Region, Ribbon
from bvtui.render.colours import SHADES, pattern_of
from bvtui.render.look import Look
from bvtui.render.text import Row, centred, width_of


def key(marks: Iterable[Mark], width: int, look: Look) -> list[Row]:
    """Short of room it shortens the samples, and then takes more rows."""
    samples = {
        mark.label: (sample, _ink(mark, look)) for mark in marks if mark.label and (sample := _sample(mark, look))
    }
    for length, gap in ((3, "  "), (1, "  "), (1, " ")):
        rows: list[Row] = []
        for name, (sample, ink) in samples.items():
            entry: Row = [(f"{sample[:length]} ", ink), (name, "text")]
            if rows and width_of(rows[-1]) + len(gap) + width_of(entry) <= width:
                rows[-1] += [(gap, "text"), *entry]
            else:
                rows.append(entry)
        if len(rows) <= 1:
            break
    return [centred(row, width) for row in rows]


def _ink(mark: Mark, look: Look) -> str:
    return SHADES.get(mark.ink, mark.ink) if look.is_patterned else mark.ink


def _sample(mark: Mark, look: Look) -> str:
    match mark:
        case Points() if mark.glyph:
            return mark.glyph
        case Points():
            return "⡄" if look.is_blocky or look.glyphs == "ascii" else "•"
        case Curve() | Line() | Border() if look.is_blocky:
            return "⣤⣤"
        case Curve() | Line() | Border():
            return "⠶⠶" if mark.dashed or look.glyphs == "ascii" or not look.colours else "▄▄"
        case Band() | Ribbon() | Disc() | Region():
            return 2 * (pattern_of(mark.ink) if look.is_patterned else "█")
    return ""
