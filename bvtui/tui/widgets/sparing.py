"""Repainting only what changed, which is what keeps a slow link responsive.

List Steady and Sparing last among a class's bases: CSS is inherited from the first alone.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from rich.cells import cell_len
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.widget import Widget

from bvtui.render.text import last_phrases
from bvtui.tui.theme import content

_AROUND_A_LABEL = 6  # cells of a border that Textual keeps for itself


class Steady(Widget):
    """Textual lays out and sends a second frame whenever the first has resized something. This needs only the one."""

    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)


class Across(Horizontal, Steady):
    pass


class Down(Vertical, Steady):
    pass


class Sparing(Widget):
    """Textual repaints a whole widget for a new title or one changed option. This narrows that."""

    _narrowed_to: tuple[Region, ...] = ()

    @contextmanager
    def repainting_only(self, *regions: Region) -> Iterator[None]:
        self._narrowed_to = regions if self.is_mounted else ()
        try:
            yield
        finally:
            self._narrowed_to = ()

    def refresh(self, *regions: Region, **how: Any) -> Self:
        return super().refresh(*(regions or self._narrowed_to), **how)


class Framed(VerticalScroll, Sparing, Steady):
    """A box that scrolls, with a title in its top border and a caption in its bottom one."""

    _title = _caption = _fitted_title = _fitted_caption = ""

    def frame(self, title: str, caption: str) -> None:
        (left, top), (width, height) = self.content_offset if self.is_mounted else (0, 0), self.outer_size
        self._title, self._caption = title, caption
        if width:
            room = width - _AROUND_A_LABEL
            title, caption = _first_phrases(title, room), last_phrases(caption, room)
        if title != self._fitted_title:
            with self.repainting_only(Region(-left, -top, width, 1)):
                self.border_title = content([[(title, "text")]])
        if caption != self._fitted_caption:
            with self.repainting_only(Region(-left, height - 1 - top, width, 1)):
                self.border_subtitle = content([[(caption, "text")]])
        self._fitted_title, self._fitted_caption = title, caption

    def on_resize(self) -> None:
        self.frame(self._title, self._caption)


def _first_phrases(title: str, width: int) -> str:
    """Short of room, a title loses its last phrases whole."""
    shorter = (title[: found.start()] for found in re.finditer(", | at ", title))
    return max((each for each in (title, *shorter) if cell_len(each) <= width), key=len, default=title)
