"""Glyphs as Matplotlib's markers, and the texture of what is unsettled."""

from typing import Any

from matplotlib.axes import Axes

from bvtui.render.paper.inks import WHITE, Style, stroke

# Each marker, with its size beside a dot's.
_MARKERS = {"◆": ("D", 1.4), "×": ("X", 1.2), "★": ("*", 2.2), "▲": ("^", 1.4), "▼": ("v", 1.4)}
_MARKERS |= {"↑": ("^", 1.2), "↓": ("v", 1.4), "◀": ("<", 1.4), "▶": (">", 1.4)}
_MARKERS |= {"■": ("s", 0.95), "+": ("P", 1.25), "○": ("v", 1.2)}
DOT = 7.5


def symbol(glyph: str, ink: str, size: float = DOT) -> Style:
    """Keywords for a line that is only its markers. Any other glyph is a dot."""
    marker, larger = _MARKERS.get(glyph, ("o", 1))
    face = {"markerfacecolor": stroke(ink), "markeredgecolor": WHITE, "markeredgewidth": size / 12}
    return {"linestyle": "none", "marker": marker, "markersize": size * larger, **face}


def put(axes: Axes, x: Any, y: Any, glyph: str, ink: str, size: float = DOT, **more: Any) -> None:
    """In front of lines, and whole even at the edge of the axes."""
    style: Style = {**symbol(glyph, ink, size), "clip_on": False, "zorder": 4, **more}
    axes.plot(x, y, **style)


def hatched(colour: str = WHITE) -> Style:
    """Keywords for an area that is only stripes."""
    return {"facecolor": "none", "edgecolor": colour, "hatch": "//", "linewidth": 0}
