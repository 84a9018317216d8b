"""Charts and boards: one with its key, or small multiples under one key."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bvtui.figures.marks import UNSETTLED_NOTE, Figure
from bvtui.render.paper.board import MARGIN_BELOW, draw_board, margin_left
from bvtui.render.paper.chart import ABOVE, depth_below, draw_chart
from bvtui.render.paper.key import Key
from bvtui.render.paper.lanes import LANE_UNDER_CHART
from bvtui.render.paper.lettering import BODY, SMALL, Type
from bvtui.render.paper.sheet import Box, Heights, Sheet

_BETWEEN = 14
_NARROWEST_PANEL, _LOWEST_PLOT, _SMALLEST_BOARD = 180, 125, 160
_MOST_ABREAST = 3


def caption_in_print(caption: str) -> str:
    """What is unsettled is explained once for the whole figure."""
    return " · ".join(phrase for phrase in caption.split("  ") if phrase and phrase != UNSETTLED_NOTE)


class _Multiples:
    """What charts and boards share: a grid of panels, each under its title, and the key."""

    def __init__(self, figures: Sequence[Figure], titled: bool) -> None:
        self.figures, self.titled, self.key = figures, titled, Key(figures)

    def _grid(self, width: float, most_across: int) -> tuple[int, int, float]:
        """How many go across and how many down, and the width of each."""
        down = math.ceil(len(self.figures) / min(most_across, max(int(width / _NARROWEST_PANEL), 1)))
        across = math.ceil(len(self.figures) / down)
        return across, down, (width + _BETWEEN) / across - _BETWEEN

    def _heading(self, figure: Figure, width: float) -> list[tuple[str, str, Type]]:
        texts = ((figure.title, "text", BODY.bold), (caption_in_print(figure.caption), "dim", SMALL))
        return [(line, ink, style) for text, ink, style in texts if self.titled for line in style.lines(text, width)]

    def _headings_height(self, width: float) -> float:
        return max(sum(style.line for _, _, style in self._heading(each, width)) for each in self.figures)

    def _write_heading(self, sheet: Sheet, figure: Figure, box: Box, shift: float = 0) -> None:
        """`shift` moves it to the right as far as there is room, to stand over the middle of the axes."""
        y = box.top
        for line, ink, style in self._heading(figure, box.width):
            x = box.middle[0] + min(shift, (box.width - style.width(line)) / 2)
            sheet.write(x, y + style.line / 2, line, ink, style, "center")
            y += style.line

    def _key_height(self, width: float) -> float:
        return self.key.height(width) + (6 if self.titled else 0)

    def _under_the_key(self, sheet: Sheet, box: Box) -> Box:
        self.key.draw(sheet, box._replace(height=self.key.height(box.width)))
        return box.inset(top=self._key_height(box.width))

    def _without_repeats(self, i: int, across: int) -> Figure:
        figure = self.figures[i]
        return replace(figure, y_label="") if i % across and figure.y_label == self.figures[i - 1].y_label else figure


class Charts(_Multiples):
    @property
    def least_width(self) -> float:
        return 380 if len(self.figures) == 1 else 2 * (_NARROWEST_PANEL + 2 * _BETWEEN)

    @property
    def _most_across(self) -> int:
        return len(self.figures) if len(self.figures) <= _MOST_ABREAST else math.ceil(len(self.figures) / 2)

    def heights(self, width: float) -> Heights:
        _, down, each = self._grid(width, self._most_across)
        around = self._headings_height(each) + ABOVE + max(map(depth_below, self.figures)) + _BETWEEN
        lowest = _LOWEST_PLOT + LANE_UNDER_CHART * len(self.figures[0].lanes) / 2  # or its lanes would dwarf it
        least, most = Heights(lowest, max(each, lowest)).plus(around)
        return Heights(down * least, down * most).plus(self._key_height(width) - _BETWEEN)

    def draw(self, sheet: Sheet, box: Box) -> None:
        box = self._under_the_key(sheet, box)
        across, down, width = self._grid(box.width, self._most_across)
        height = (box.height + _BETWEEN) / down - _BETWEEN
        for i, figure in enumerate(self.figures):
            row, column = divmod(i, across)
            panel = Box(box.left + column * (width + _BETWEEN), box.top + row * (height + _BETWEEN), width, height)
            self._write_heading(sheet, figure, panel, shift=12)
            draw_chart(sheet, panel.inset(top=self._headings_height(width)), self._without_repeats(i, across))


class Boards(_Multiples):
    """In one row, all of one size."""

    @property
    def least_width(self) -> float:
        return 140 + len(self.figures) * _NARROWEST_PANEL

    def _margin(self, side: float) -> float:
        return margin_left(self.figures[0], side)

    def _pitch(self, width: float) -> float:
        return (width - self._margin(_SMALLEST_BOARD)) / len(self.figures)

    def _has_key_beside(self, width: float, side: float) -> bool:
        return len(self.figures) == 1 and self._margin(side) + side + self.key.widest <= width

    def heights(self, width: float) -> Heights:
        pitch, key = self._pitch(width), self._key_height(width)
        least = _SMALLEST_BOARD + (0 if self._has_key_beside(width, _SMALLEST_BOARD + key) else key)
        return Heights(least, max(pitch - _BETWEEN + key, least)).plus(self._headings_height(pitch) + MARGIN_BELOW)

    def draw(self, sheet: Sheet, box: Box) -> None:
        left, pitch, box = box.left, self._pitch(box.width), box.inset(bottom=MARGIN_BELOW)
        if self._has_key_beside(box.width, box.height):
            box = box.centred(self._margin(box.height) + box.height + self.key.widest, box.height)
            self.key.draw(sheet, box.inset(left=box.width - self.key.widest))
            square = box.inset(left=self._margin(box.height), right=self.key.widest)
            draw_board(sheet, square, self.figures[0], room=square.width + 2 * min(square.left - left, 120))
            return
        box, above = self._under_the_key(sheet, box), self._headings_height(pitch)
        side = min(pitch - _BETWEEN, box.height - above)
        for i, figure in enumerate(self.figures):
            panel = box._replace(left=box.right - (len(self.figures) - i) * pitch, width=pitch)
            self._write_heading(sheet, figure, panel)
            # The boards are on one scale, so a second axis is drawn only if it says something else and has room.
            has_room = i == 0 or pitch - side >= margin_left(figure, side)
            own = self._without_repeats(i, len(self.figures)) if has_room else replace(figure, y_label="")
            draw_board(sheet, panel.inset(top=above).centred(side, side), own, room=pitch - 4)
