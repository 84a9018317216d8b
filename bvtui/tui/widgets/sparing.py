"""Repainting only what changed, which is what keeps a slow link responsive."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.widget import Widget

from bvtui.tui.theme import content


class Sparing(Widget):
    """Textual repaints a whole widget for a new title or one changed option. This narrows that.

    List it last among a class's bases: CSS is inherited from the first alone.
    """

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


class Framed(VerticalScroll, Sparing):
    """A box that scrolls, with a title in its top border and a caption in its bottom one."""

    _title = _caption = ""

    def frame(self, title: str, caption: str) -> None:
        (left, top), (width, height) = self.content_offset if self.is_mounted else (0, 0), self.outer_size
        if title != self._title:
            with self.repainting_only(Region(-left, -top, width, 1)):
                self.border_title, self._title = content([[(title, "text")]]), title
        if caption != self._caption:
            with self.repainting_only(Region(-left, height - 1 - top, width, 1)):
                self.border_subtitle, self._caption = content([[(caption, "text")]]), caption
