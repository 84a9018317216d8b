"""The widgets that put a frame on screen.

Textual resends a changed row from its widget's left edge, and moving a widget costs a full repaint. So the
screen is a few fixed upright bands, cut where the panes' contents begin, whichever page is showing.
"""

from itertools import pairwise

from textual.containers import Horizontal
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from bvtui.charts.lines import Line
from bvtui.charts.look import Look
from bvtui.tui.layout import content_edges


class Band(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.strips: dict[int, Strip] = {}

    def put(self, y: int, strip: Strip) -> None:
        """Repaint up to the last run that differs, which is what keeps a slow link responsive."""
        old, self.strips[y] = self.strips.get(y, ()), strip
        changed = strip.cell_length
        for now, before in zip(reversed(list(strip)), reversed(list(old)), strict=False):
            if now != before:
                break
            changed -= now.cell_length
        if changed:
            self.refresh(Region(0, y, changed, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from the strips: a band has no border, padding or tint for Textual to work out.
        blank = Strip.blank(crop.width)
        rows = (self.strips.get(y) for y in range(crop.y, crop.bottom))
        return [row.crop_extend(crop.x, crop.right, None) if row else blank for row in rows]


class Bands(Horizontal):
    def __init__(self) -> None:
        self.bands = [Band() for _ in pairwise(content_edges(1))]
        super().__init__(*self.bands)
        self._rows: list[Line] = []
        self._drawn_for: object = None

    def show(self, rows: list[Line], width: int, look: Look) -> None:
        edges = content_edges(width)
        if self._drawn_for != (width, len(rows), look):
            self._drawn_for, self._rows = (width, len(rows), look), []
            for band, (left, right) in zip(self.bands, pairwise(edges), strict=True):
                band.styles.width, band.strips = right - left, {}
        for y, row in enumerate(rows):
            if y >= len(self._rows) or row != self._rows[y]:
                pieces = Strip(look.segments(row), width).divide(edges[1:])
                for band, strip in zip(self.bands, pieces, strict=False):
                    band.put(y, strip)
        self._rows = rows
