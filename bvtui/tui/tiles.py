"""The widget that shows one tile of a frame."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from bvtui.charts.lines import fit
from bvtui.charts.look import Look
from bvtui.tui.frame import Tile


class TileView(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.tile: Tile | None = None
        self.pane = ""
        self._look: Look | None = None
        self._strips: list[Strip] = []

    def show(self, pane: str, tile: Tile | None, look: Look) -> None:
        """Repaint only the rows that differ, which is what keeps a slow link responsive."""
        old, self.tile, self.pane = self.tile, tile, pane
        self.display = tile is not None
        if tile is None:
            return
        box, moved = tile.box, old is None or old.box != tile.box
        lines = [*tile.lines, *[[]] * box.height][: box.height]
        if moved or look is not self._look:
            self.styles.offset, self.styles.width, self.styles.height = (box.x, box.y), box.width, box.height
            self._strips, self._look, old = [Strip([])] * box.height, look, None
        for y, line in enumerate(lines):
            if old is None or y >= len(old.lines) or old.lines[y] != line:
                strip = Strip(look.segments(fit(line, box.width)), box.width)
                if strip != self._strips[y]:
                    self._strips[y] = strip
                    self.refresh(Region(0, y, box.width, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from the strips: a tile has no border, padding or tint for Textual to work out.
        blank = Strip.blank(crop.width)
        rows = range(crop.y, crop.bottom)
        return [self._strips[y].crop_extend(crop.x, crop.right, None) if y < len(self._strips) else blank for y in rows]
