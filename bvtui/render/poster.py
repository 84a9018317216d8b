"""What goes into one exported figure. It is data, so it can be put together without Matplotlib."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bvtui.core.text import UNSETTLED_MARK
from bvtui.figures.drawing import Drawing
from bvtui.figures.flowchart import Flowchart
from bvtui.figures.marks import Band, Bar, Figure, Line, Panels
from bvtui.render.text import Row, Span


class Tabulation(NamedTuple):
    rows: Sequence[Sequence[str | Span]]  # the first names the columns
    left: int = 1  # so many columns are flush left


Part: TypeAlias = Drawing | Tabulation | list[Row]


class Section(NamedTuple):
    title: str
    caption: str
    parts: Sequence[Part]  # from top to bottom

    @classmethod
    def of(cls, drawing: Drawing, *below: Part) -> "Section":
        return cls(drawing.title, drawing.caption, (drawing, *below))


@dataclass(frozen=True)
class Poster:
    heading: str  # what it says, in a sentence
    columns: Sequence[Sequence[Section]]
    footer: Sequence[str] = ()  # in small print
    lead: Sequence[Span] = ()  # a line under the heading

    @property
    def sections(self) -> list[Section]:
        return [section for column in self.columns for section in column]

    @property
    def has_unsettled(self) -> bool:
        """Whether anything on it is hatched, or is a number marked as unsettled."""
        parts = [part for section in self.sections for part in section.parts]
        return _is_marked(self.heading) or any(map(_has_unsettled, [[list(self.lead)], *parts]))


def _is_marked(text: str) -> bool:
    return bool(re.search(rf"\d{re.escape(UNSETTLED_MARK)}", text))


def _has_unsettled(part: Part) -> bool:
    if isinstance(part, Flowchart):
        return any(_is_marked(text) for text, _ in part.errors)
    if isinstance(part, Panels):
        return any(map(_has_unsettled, part.figures))
    if isinstance(part, Figure):
        marks = (*part.marks, *(item for lane in part.lanes for item in lane.items))
        return _is_marked(part.caption) or any(mark.unsettled for mark in marks if isinstance(mark, Line | Band | Bar))
    cells = (cell for row in (part.rows if isinstance(part, Tabulation) else part) for cell in row)
    return any(_is_marked(cell if isinstance(cell, str) else cell[0]) for cell in cells)
