"""The one renderer: a drawing, at a size, to rows of cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from bvtui.figures.drawing import Drawing
from bvtui.figures.flowchart import Flowchart
from bvtui.figures.marks import Figure, Panels
from bvtui.figures.scales import Scale, Stops
from bvtui.render.axes import draw_on_axes
from bvtui.render.dartboard import draw_board
from bvtui.render.flowchart import draw_flowchart
from bvtui.render.key import key
from bvtui.render.lanes import draw_lanes, draw_under_chart, has_names_above, lane_names, pitch_of, with_names_above
from bvtui.render.look import Look
from bvtui.render.text import Row, centred, cropped, fitted, last_phrases, padded, two_lines, width_of

FEWEST_CHART_ROWS = 6
_BETWEEN_PANELS = 2
_FOR_A_SQUARE = 1.25  # how much smaller its boards may be, and a square grid still be chosen
_COLUMNS_TO_A_ROW = {"axes": 3.2, "board": 2.0}  # in a panel of the best shape


class Picture(NamedTuple):
    rows: list[Row]
    # What a click picks: a value on the x axis, or a lane by its number.
    picked_at: Callable[[int, int], float | None] = lambda column, row: None


def least_height(drawing: Drawing) -> int:
    if isinstance(drawing, Flowchart):
        return 2 * (len(drawing.route) or len(drawing.unasked))
    if isinstance(drawing, Panels):
        return least_height(drawing.figures[0]) + 1
    return len(drawing.lanes) + (0 if drawing.y is None else FEWEST_CHART_ROWS)


def render(drawing: Drawing, width: int, height: int, look: Look) -> Picture:
    """Each kind of chart has a smallest size. With less room than that, it is cut off."""
    if isinstance(drawing, Flowchart):
        picture = Picture(draw_flowchart(drawing, width, height, look))
    elif isinstance(drawing, Panels):
        picture = Picture((_lanes_abreast if drawing.are_lanes else _panels)(drawing, width, height, look))
    else:
        picture = (_lanes if drawing.y is None else _figure)(drawing, width, height, look)
    return picture._replace(rows=[cropped(row, width) for row in picture.rows[:height]])


def _figure(figure: Figure, width: int, height: int, look: Look) -> Picture:
    lanes, heading = figure.lanes, _key([figure], width, look)
    if figure.shape == "board":
        return Picture(_lowered([*draw_board(figure, width, height - len(heading), look), *heading], height))
    rows, column_of = draw_on_axes(figure, width, max(height - len(lanes) - len(heading), 4), look)
    stops = figure.x.values if isinstance(figure.x, Stops) else ()
    return Picture(
        [*heading, *rows, *(draw_under_chart(lanes, width, column_of) if lanes else [])],
        lambda column, row: min(stops, key=lambda value: abs(column_of(value) - column), default=None),
    )


def _key(figures: Sequence[Figure], width: int, look: Look) -> list[Row]:
    return key((mark for figure in figures if figure.keyed for mark in figure.marks), width, look)


def _lanes(figure: Figure, width: int, height: int, look: Look) -> Picture:
    pitch = pitch_of(figure, height)
    if has_names_above(figure, width, height):
        rows = with_names_above(figure, draw_lanes(figure, width, height, look), width, height)
    else:
        names = lane_names(figure, width, height)
        rows = _abreast(names, draw_lanes(figure, max(width - width_of(names[0]), 1), height, look))
    top, count = max(height - len(rows), 0) // 2, len(figure.lanes)
    return Picture(_lowered(rows, height), lambda _, row: lane if 0 <= (lane := (row - top) // pitch) < count else None)


def _lowered(rows: list[Row], height: int) -> list[Row]:
    """To the middle of the height."""
    return [*([] for _ in range((height - len(rows)) // 2)), *rows]


def _abreast(*blocks: list[Row]) -> list[Row]:
    return [[span for part in parts for span in part] for parts in zip_longest(*blocks, fillvalue=[])]


def _lanes_abreast(panels: Panels, width: int, height: int, look: Look) -> list[Row]:
    first, count = panels.figures[0], len(panels.figures)
    between, for_names = _BETWEEN_PANELS if width > 20 * (count + 1) else 1, width * 4 // 5
    margin = width_of(lane_names(first, for_names, height - 1)[0])
    each = max((width - margin + between) // count - between, 1)
    title_rows = max(1, *(len(two_lines(figure.title, each)) for figure in panels.figures))
    if pitch_of(first, height - title_rows) != pitch_of(first, height - 1):
        title_rows = 1  # thinner lanes would be too high a price
    names = lane_names(first, for_names, height - title_rows)

    def column(figure: Figure) -> list[Row]:
        lines = two_lines(figure.title, each) if title_rows == 2 else [fitted(figure.title, each).rstrip()]
        title: list[Row] = [[(line, "strong")] for line in ("", "", *lines)[-title_rows:]]
        if isinstance(figure.x, Scale) and figure.x.low == -figure.x.high:
            title = [centred(line, each) for line in title]
        rows = *title, *draw_lanes(figure, each, height - title_rows, look)
        return [padded(row, each + between) for row in rows]

    return _lowered(_abreast([*[names[-1]] * title_rows, *names], *map(column, panels.figures)), height)


def _panels(panels: Panels, width: int, height: int, look: Look) -> list[Row]:
    """In whichever grid gives each the most room, under one key."""
    figures, heading = panels.figures, _key(panels.figures, width, look)
    grids = (
        _Grid(figures, across, width, height - len(heading))
        for across in range(1, len(figures) + 1)
        if len(figures) % across == 0 and panels.across in (None, across)
    )
    grid = max(grids, key=lambda each: each.size)
    drawn = [grid.panel(figure, look) for figure in figures]
    rows = [row for first in range(0, len(drawn), grid.across) for row in _abreast(*drawn[first : first + grid.across])]
    return _lowered(heading + rows, height)


class _Grid:
    """One way to arrange panels."""

    def __init__(self, figures: Sequence[Figure], across: int, width: int, height: int) -> None:
        self.across, self.width = across, max((width + _BETWEEN_PANELS) // across - _BETWEEN_PANELS, 1)
        self.title_rows = max(len(two_lines(figure.title, self.width)) for figure in figures)
        self.caption_rows = max(
            len(two_lines(last_phrases(figure.caption, self.width), self.width)) for figure in figures
        )
        self.rows = max(height // (len(figures) // across) - self.title_rows - self.caption_rows, 1)
        self.size = min(self.width / _COLUMNS_TO_A_ROW[figures[0].shape], self.rows)
        if figures[0].shape == "board":
            self.size *= _FOR_A_SQUARE if across**2 == len(figures) else 1
            self.rows = min(self.rows, (self.width + 1) // 2)

    def _text(self, text: str, rows: int, ink: str) -> list[Row]:
        return [centred([(line, ink)], self.width) for line in (*two_lines(text, self.width), "", "")[:rows]]

    def panel(self, figure: Figure, look: Look) -> list[Row]:
        nameless = tuple(replace(mark, label="") for mark in figure.marks) if figure.keyed else figure.marks
        body = render(replace(figure, marks=nameless), self.width, self.rows, look).rows
        rows = [
            *self._text(figure.title, self.title_rows, "strong"),
            *self._text(last_phrases(figure.caption, self.width), self.caption_rows, "text"),
            *body,
            *([] for _ in range(self.rows - len(body))),
        ]
        return [padded(row, self.width + _BETWEEN_PANELS) for row in rows]
