"""Prose, headings and tables."""

from collections.abc import Sequence

from matplotlib.patches import Rectangle

from bvtui.render.paper.inks import Style, fill
from bvtui.render.paper.lettering import BODY, HEADING, SMALL, TITLE, Type
from bvtui.render.paper.sheet import Box, Heights, Sheet
from bvtui.render.poster import Tabulation
from bvtui.render.text import Row, Span, prose

_GAP, _WIDEST_GAP, _WIDEST_CELL = 12, 44, 320
_SMALLEST_HEADING = 16


class Prose:
    def __init__(self, rows: Sequence[Sequence[Span]], style: Type = BODY) -> None:
        self.rows, self.style = rows, style
        # First words that were padded to one length stand in a column, as they do in a terminal.
        firsts = [row[0][0] for row in rows if len(row) > 1]
        are_padded = len(set(map(len, firsts))) == 1 and any(first.endswith("  ") for first in firsts)
        self._tab = max(style.width(first.rstrip()) for first in firsts) + _GAP if are_padded else 0

    @property
    def least_width(self) -> float:
        """Sums in a column read badly if they are broken."""
        sums = ("".join(text for text, _ in row[1:]) for row in self.rows if self._tab)
        return min(max((self._tab + self.style.bold.width(each) for each in sums), default=200), _WIDEST_CELL)

    def _lines(self, width: float) -> list[tuple[Span | None, Row]]:
        """Each with what stands before the tab, if it is indented."""
        lines: list[tuple[Span | None, Row]] = []
        for row in self.rows:
            if self._tab and len(row) > 1:
                wrapped = self.style.wrapped(row[1:], width - self._tab)
                lines += [(("", "text") if i else row[0], line) for i, line in enumerate(wrapped)]
            else:
                lines += [(None, line) for line in self.style.wrapped(row, width)]
        return lines

    def heights(self, width: float) -> Heights:
        height = self.style.line * len(self._lines(width))
        return Heights(height, (2 if self._tab else 1) * height)

    def draw(self, sheet: Sheet, box: Box) -> None:
        lines = self._lines(box.width)
        for i, (first, line) in enumerate(lines):
            x, y = box.left, box.top + (i + 0.5) * box.height / len(lines)
            if first:
                sheet.write(x, y, first[0].rstrip(), first[1], self.style)
                x += self._tab
            for text, ink in line:
                style = self.style.bold if ink == "strong" else self.style
                indent = style.width(text[: len(text) - len(text.lstrip())])
                sheet.write(x + indent, y, text.strip(), ink, style)
                x += style.width(text)


class Heading:
    """On one line if slightly smaller type allows that."""

    least_width = 0.0

    def __init__(self, text: str) -> None:
        self.text = text

    def _prose(self, width: float) -> Prose:
        size = HEADING.size * min(0.99 * width / HEADING.width(self.text), 1)
        return Prose(prose(self.text), HEADING._replace(size=max(size, _SMALLEST_HEADING)))

    def heights(self, width: float) -> Heights:
        return self._prose(width).heights(width)

    def draw(self, sheet: Sheet, box: Box) -> None:
        self._prose(box.width).draw(sheet, box)


class Title:
    """With its caption beside it if there is room, and otherwise under it."""

    least_width = 0.0

    def __init__(self, title: str, caption: str) -> None:
        self.title, self.caption = title, caption

    def _lines(self, width: float) -> tuple[list[str], list[str], bool]:
        is_beside = TITLE.width(self.title) + _GAP + SMALL.width(self.caption) <= width
        return TITLE.lines(self.title, width, 2), [] if is_beside else SMALL.lines(self.caption, width), is_beside

    def heights(self, width: float) -> Heights:
        title, under, _ = self._lines(width)
        height = TITLE.line * max(len(title), 1) + SMALL.line * len(under)
        return Heights(height, height)

    def draw(self, sheet: Sheet, box: Box) -> None:
        title, under, is_beside = self._lines(box.width)
        for i, line in enumerate(title):
            sheet.write(box.left, box.top + (i + 0.5) * TITLE.line, line, "text", TITLE)
        for i, line in enumerate(under):
            sheet.write(box.left, box.top + TITLE.line * len(title) + (i + 0.5) * SMALL.line, line, "dim", SMALL)
        if is_beside:
            x = box.left + TITLE.width(self.title) + _GAP
            sheet.write(x, box.top + TITLE.line / 2 + 1, self.caption, "dim", SMALL)


class Table:
    def __init__(self, table: Tabulation) -> None:
        self.table = table
        self.rows = [[(cell, "text") if isinstance(cell, str) else cell for cell in row] for row in table.rows]
        self._widths = [
            min(max(_style(ink).width(text) for text, ink in column), _WIDEST_CELL)
            for column in zip(*self.rows, strict=True)
        ]

    @property
    def least_width(self) -> float:
        return sum(self._widths) + _GAP * (len(self._widths) - 1)

    def heights(self, width: float) -> Heights:
        return Heights((SMALL.size + 3) * len(self.rows), (SMALL.line + 4) * len(self.rows))

    def draw(self, sheet: Sheet, box: Box) -> None:
        gaps, pitch = max(len(self._widths) - 1, 1), min(box.height / len(self.rows), 2.2 * SMALL.line)
        gap = min((box.width - sum(self._widths)) / gaps, _WIDEST_GAP)
        width = sum(self._widths) + gap * gaps
        left = box.middle[0] - width / 2
        for i, row in enumerate(self.rows):
            x, top = left, box.top + i * pitch
            if any(ink == "chosen" for _, ink in row):
                shade: Style = {"facecolor": fill("chosen"), "linewidth": 0, "transform": sheet.in_points}
                sheet.add_artist(Rectangle((left - 4, top), width + 8, pitch, **shade))
            for column, ((text, ink), room) in enumerate(zip(row, self._widths, strict=True)):
                at, align = (x, "left") if column < self.table.left else (x + room, "right")
                sheet.write(at, top + pitch / 2, _style(ink).cut(text, room), ink, _style(ink), align)
                x += room + gap
        sheet.rule([left, left + width], [box.top + pitch] * 2)


def _style(ink: str) -> Type:
    """What is picked out by its colour is bold too, for a page printed in grey."""
    return SMALL if ink in ("text", "dim") else SMALL.bold
