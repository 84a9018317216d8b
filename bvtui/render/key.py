"""A key, for marks that overlap too much to be named where they run."""

from collections.abc import Iterable

from bvtui.figures.marks import Band, Curve, Mark, Points, Ribbon
from bvtui.render.colours import pattern_of
from bvtui.render.look import Look
from bvtui.render.text import Row, first_that_fits


def key(marks: Iterable[Mark], width: int, look: Look) -> Row:
    """Short of room it shortens the samples, and then leaves out the last entries."""
    samples = {mark.label: (sample, mark.ink) for mark in marks if mark.label and (sample := _sample(mark, look))}

    def spelled(gap: str, length: int, count: int) -> Row:
        entries = list(samples.items())[:count]
        row = [span for name, (sample, ink) in entries for span in ((f"{sample[:length]} ", ink), (name + gap, "text"))]
        return [*row[:-1], (entries[-1][0], "text")]

    if not samples:
        return []
    shorter = (spelled("  " if count < len(samples) else " ", 1, count) for count in range(len(samples), 0, -1))
    return first_that_fits(width, spelled("  ", 3, len(samples)), spelled("  ", 1, len(samples)), *shorter)


def _sample(mark: Mark, look: Look) -> str:
    match mark:
        case Points():
            return (mark.glyph or "⠰") if len(mark.x) else ""
        case Curve():
            return ("▄ ▄" if mark.dashed else "▄▄") if look.is_blocky else ("⠶ ⠶" if mark.dashed else "⠶⠶")
        case Band() | Ribbon():
            return 2 * (pattern_of(mark.ink) if look.is_patterned else "█")
    return ""
