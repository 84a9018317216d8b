"""Where a drawing goes: at whatever size the layout gives it."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region
from textual.strip import Strip

from bvtui.figures.drawing import Drawing
from bvtui.render.cells import Picture, least_height, render
from bvtui.render.look import Look
from bvtui.render.text import Row, layers, prose
from bvtui.tui.session import Command
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.sparing import Steady


class Canvas(Steady):
    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.on_pick: Callable[[float], Command] | None = (
            None  # what a click near a value on the x axis, or on a lane, does
        )
        self._drawing: Drawing | None = None
        self._look, self._dimmed = Look(), False
        self._picture, self._painted_at = Picture([]), (0, 0)
        self._strips: list[Strip] = []

    def show(self, drawing: Drawing, look: Look) -> None:
        self._drawing, self._look, self._dimmed = drawing, look, False
        self.styles.min_height = least_height(drawing)
        self._repaint()

    def dim(self) -> None:
        """While it stands in for a picture that is slow to come."""
        if not self._dimmed:
            self._dimmed = True
            self._repaint()

    def _repaint(self) -> None:
        if self._painted_at != self.size or not self.size:  # it will be painted when it is next laid out
            self._painted_at = (0, 0)
            self.refresh()
            return
        before = self._strips
        self._paint_at(self.size)
        for y, (old, new) in enumerate(zip(before, self._strips, strict=True)):
            if width := _changed_width(old, new):
                self.refresh(Region(0, y, width, 1))

    def _paint_at(self, size: tuple[int, int]) -> None:
        width, height = self._painted_at = size
        try:
            self._picture = render(self._drawing, width, height, self._look) if self._drawing else Picture([])
        except Exception as error:  # a fault in one chart must not end a class
            self._picture = Picture(prose(f"Drawing this failed: {type(error).__name__}: {error}", "warn"))
        rows = [*self._picture.rows, *([] for _ in range(height))][:height]
        self._strips = [self._strip(row, width) for row in rows]

    def _strip(self, row: Row, width: int) -> Strip:
        inked = (
            [(text, "faint" if layers(ink)[1] == "back" else "faint on track") for text, ink in row]
            if self._dimmed
            else row
        )
        return Strip(self._look.segments(inked)).adjust_cell_length(width, self._look.style("back"))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from the strips: a canvas has no border, padding or tint for Textual to work out.
        if self._painted_at != self.size:
            self._paint_at(self.size)
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    def on_click(self, event: events.Click) -> None:
        if self.on_pick and (value := self._picture.picked_at(event.x, event.y)) is not None:
            self.post_message(Act(self.on_pick(value)))


def _changed_width(old: Strip, new: Strip) -> int:
    """Up to the last run that differs. Textual resends a row from the widget's left edge anyway."""
    width = new.cell_length
    for now, before in zip(reversed(list(new)), reversed(list(old)), strict=False):
        if now != before:
            break
        width -= now.cell_length
    return width
