"""Rows of inked text, which Textual wraps."""

from textual.widgets import Static

from bvtui.render.text import Row
from bvtui.tui.theme import content
from bvtui.tui.widgets.sparing import Steady


class Prose(Static, Steady):
    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.rows: list[Row] = []
        self.display = False

    def show(self, rows: list[Row]) -> None:
        """With no rows it takes no room."""
        if rows == self.rows:
            return
        self.rows, self.display, text = rows, bool(rows), content(rows)
        width, height = self.size
        grows_to_fit = self.styles.height is None or self.styles.height.is_auto
        self.update(text, layout=not width or (grows_to_fit and text.get_height({}, width) != height))
