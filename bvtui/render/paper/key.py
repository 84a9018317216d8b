"""A key, for marks that overlap too much to be named where they run."""

import math
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from bvtui.figures.marks import Band, Border, Curve, Disc, Figure, Line, Mark, Points, Region, Ribbon
from bvtui.render.paper.board import DISC_OPACITY
from bvtui.render.paper.chart import line_style
from bvtui.render.paper.inks import Style, fill, stroke
from bvtui.render.paper.lettering import SMALL
from bvtui.render.paper.sheet import Box, Sheet
from bvtui.render.paper.symbols import symbol

_SAMPLE, _AFTER_SAMPLE, _BETWEEN = 1.7, 0.4, 1.1  # in sizes of the type
_ROW, _WIDEST_NAME = SMALL.line + 3, 220


class Key:
    def __init__(self, figures: Sequence[Figure]) -> None:
        marks = (mark for figure in figures if figure.keyed for mark in figure.marks if mark.label)
        self.samples = {SMALL.cut(mark.label, _WIDEST_NAME): sample for mark in marks if (sample := _sample(mark))}
        self._widths = [SMALL.width(name) + (_SAMPLE + _AFTER_SAMPLE + _BETWEEN) * SMALL.size for name in self.samples]
        self.widest = max(self._widths, default=0)

    def height(self, width: float) -> float:
        return _ROW * math.ceil(len(self.samples) / self._columns(width))

    def _columns(self, width: float) -> int:
        fits_a_row = sum(self._widths) - _BETWEEN * SMALL.size <= width
        return max(len(self.samples) if fits_a_row else int(width / self.widest), 1)

    def draw(self, sheet: Sheet, box: Box) -> None:
        """In the middle of the box."""
        if not self.samples:
            return
        legend = sheet.legend(
            list(self.samples.values()),
            [""] * len(self.samples),
            loc="center",
            bbox_to_anchor=box.middle,
            bbox_transform=sheet.in_points,
            ncols=self._columns(box.width),
            fontsize=SMALL.size,
            frameon=False,
            borderpad=0,
            handlelength=_SAMPLE,
            handletextpad=_AFTER_SAMPLE,
            columnspacing=_BETWEEN,
        )
        # Named afterwards, since a legend drops any name that begins with an underscore.
        for text, name in zip(legend.get_texts(), self.samples, strict=True):
            text.set(**SMALL.lettered(name))


def _sample(mark: Mark) -> Artist | None:
    match mark:
        case Points(ink="bullseye") | Disc():
            ring: Style = {"markerfacecolor": fill(mark.ink), "markeredgecolor": stroke(mark.ink)}
            opacity = DISC_OPACITY if isinstance(mark, Disc) else 1
            return Line2D([], [], alpha=opacity, **symbol("●", mark.ink, 11) | ring)
        case Points() if len(mark.x):
            return Line2D([], [], **symbol(mark.glyph, mark.ink, 6.5))
        case Line() | Curve() | Ribbon() | Border():
            return Line2D([], [], **line_style(mark))
        case Band() | Region():
            return Patch(facecolor=fill(mark.ink), linewidth=0)
    return None
