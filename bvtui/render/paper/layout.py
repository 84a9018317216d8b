"""A poster on the smallest 16:9 sheet that holds it, so that its type is as large as it can be.

Matplotlib's own layout moves the axes at every draw, and a name can be fitted between lines only once they are still.
"""

from collections.abc import Sequence
from typing import Protocol

from bvtui.core.text import only_if
from bvtui.figures.flowchart import Flowchart
from bvtui.figures.marks import Figure, Panels
from bvtui.render.paper.flowchart import Diagram
from bvtui.render.paper.lanes import Lanes
from bvtui.render.paper.lettering import FINE
from bvtui.render.paper.panels import Boards, Charts, caption_in_print
from bvtui.render.paper.sheet import Box, Heights, Sheet
from bvtui.render.paper.words import Heading, Prose, Table, Title
from bvtui.render.poster import Part, Poster, Section, Tabulation

_WIDTHS = range(800, 1281, 80)
_MARGIN, _BETWEEN_COLUMNS, _BETWEEN_SECTIONS, _BETWEEN_PARTS = 20, 26, 14, 8
_UNSETTLED = "Hatched or marked ?: unsettled. It rests on a few wild fits, so another seed could change it greatly."


class Piece(Protocol):
    @property
    def least_width(self) -> float: ...

    def heights(self, width: float) -> Heights: ...

    def draw(self, sheet: Sheet, box: Box) -> None: ...


def drawn(poster: Poster) -> Sheet:
    small_print = [*only_if(poster.has_unsettled, _UNSETTLED), *poster.footer]
    head: list[Piece] = [Heading(poster.heading)] if poster.heading else []
    head += only_if(poster.lead, Prose([poster.lead]))
    whole = _Stack(
        [
            *only_if(head, _Stack(head, 2)),
            _Columns([[_section(each) for each in column] for column in poster.columns]),
            *only_if(small_print, Prose([[(line, "dim")] for line in small_print], FINE)),
        ],
        _BETWEEN_SECTIONS - 2,
    )

    def holds_it(width: float) -> bool:
        room = width - 2 * _MARGIN
        return whole.least_width <= room and whole.heights(room).least + 2 * _MARGIN <= width * 9 / 16

    width = next(filter(holds_it, _WIDTHS), max(_WIDTHS[-1], whole.least_width + 2 * _MARGIN))
    least, most = whole.heights(width - 2 * _MARGIN).plus(2 * _MARGIN)
    height = max(min(width * 9 / 16, most), least)
    sheet = Sheet.of_size(width, height)
    whole.draw(sheet, Box(0, 0, width, height).inset(_MARGIN, _MARGIN, _MARGIN, _MARGIN))
    return sheet


def _section(section: Section) -> Piece:
    title = Title(section.title, caption_in_print(section.caption))
    return _Stack([title, *(_piece(part, is_first=i == 0) for i, part in enumerate(section.parts))], _BETWEEN_PARTS)


def _piece(part: Part, is_first: bool) -> Piece:
    match part:
        case Flowchart():
            return Diagram(part, in_full=is_first)
        case Panels():
            return _of_figures(part.figures, titled=True)
        case Figure():
            return _of_figures([part], titled=False)
        case Tabulation():
            return Table(part)
    return Prose(part)


def _of_figures(figures: Sequence[Figure], titled: bool) -> Piece:
    if figures[0].y is None:
        return Lanes(figures, titled)
    return Boards(figures, titled) if figures[0].shape == "board" else Charts(figures, titled)


def _shared_out(height: float, wants: Sequence[Heights]) -> list[float]:
    """Each gets its least, and the same share of what more it could use."""
    spare, wanted = height - sum(each.least for each in wants), sum(each.most - each.least for each in wants)
    share = min(max(spare / wanted, 0), 1) if wanted else 0
    return [each.least + share * (each.most - each.least) for each in wants]


def _total(wants: Sequence[Heights], gap: float) -> Heights:
    return Heights(sum(each.least for each in wants), sum(each.most for each in wants)).plus(gap * (len(wants) - 1))


class _Stack:
    """From top to bottom."""

    def __init__(self, pieces: Sequence[Piece], gap: float) -> None:
        self.pieces, self.gap = pieces, gap

    @property
    def least_width(self) -> float:
        return max(piece.least_width for piece in self.pieces)

    def heights(self, width: float) -> Heights:
        return _total([piece.heights(width) for piece in self.pieces], self.gap)

    def draw(self, sheet: Sheet, box: Box) -> None:
        self.draw_with(sheet, box, [piece.heights(box.width) for piece in self.pieces])

    def draw_with(self, sheet: Sheet, box: Box, wants: Sequence[Heights]) -> None:
        top, heights = box.top, _shared_out(box.height - self.gap * (len(wants) - 1), wants)
        for piece, height in zip(self.pieces, heights, strict=True):
            piece.draw(sheet, box._replace(top=top, height=height))
            top += height + self.gap


class _Columns:
    """Side by side. Columns with the same number of sections have them level."""

    def __init__(self, columns: Sequence[Sequence[Piece]]) -> None:
        self.stacks = [_Stack(column, _BETWEEN_SECTIONS) for column in columns]
        self._gaps = _BETWEEN_COLUMNS * (len(columns) - 1)

    @property
    def least_width(self) -> float:
        return sum(stack.least_width for stack in self.stacks) + self._gaps

    def _widths(self, width: float) -> list[float]:
        return [stack.least_width * (width - self._gaps) / (self.least_width - self._gaps) for stack in self.stacks]

    def _wants(self, width: float) -> list[list[Heights]]:
        columns = zip(self.stacks, self._widths(width), strict=True)
        wants = [[piece.heights(own) for piece in stack.pieces] for stack, own in columns]
        if len(set(map(len, wants))) > 1:
            return wants
        return [[_greatest(row) for row in zip(*wants, strict=True)]] * len(wants)

    def heights(self, width: float) -> Heights:
        return _greatest([_total(column, _BETWEEN_SECTIONS) for column in self._wants(width)])

    def draw(self, sheet: Sheet, box: Box) -> None:
        left = box.left
        for stack, width, wants in zip(self.stacks, self._widths(box.width), self._wants(box.width), strict=True):
            stack.draw_with(sheet, box._replace(left=left, width=width), wants)
            left += width + _BETWEEN_COLUMNS


def _greatest(wants: Sequence[Heights]) -> Heights:
    return Heights(max(each.least for each in wants), max(each.most for each in wants))
