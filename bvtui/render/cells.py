"""The one renderer: a drawing, at a size, to rows of cells."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from bvtui.figures.drawing import Drawing
from bvtui.figures.flowchart import Flowchart
from bvtui.figures.marks import Figure, Panels
from bvtui.figures.scales import Stops
from bvtui.render.axes import draw_on_axes
from bvtui.render.dartboard import draw_board
from bvtui.render.flowchart import draw_flowchart
from bvtui.render.key import key
from bvtui.render.lanes import draw_lanes, draw_under_chart, lane_names, pitch_of
from bvtui.render.look import Look
from bvtui.render.text import Row, centred, cropped, fitted, last_phrases, padded, width_of

FEWEST_CHART_ROWS = 6
_BETWEEN_PANELS = 2
_COLUMNS_TO_A_ROW = {"axes": 2.6, "board": 2.0}  # in a panel of the best shape


class Picture(NamedTuple):
    rows: list[Row]
    # What a click picks: a value on the x axis, or a lane by its number.
    picked_at: Callable[[int, int], float | None] = lambda column, row: None


def least_height(drawing: Drawing) -> int:
    if isinstance(drawing, Flowchart):
        return max(2 * len(drawing.route), 1)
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
        board = [*draw_board(figure, width, height - len(heading), look), *heading]
        return Picture([*([] for _ in range((height - len(board)) // 2)), *board])
    rows, column_of = draw_on_axes(figure, width, max(height - len(lanes) - len(heading), 4), look)
    stops = figure.x.values if isinstance(figure.x, Stops) else ()
    return Picture(
        [*heading, *rows, *(draw_under_chart(lanes, width, column_of) if lanes else [])],
        lambda column, row: min(stops, key=lambda value: abs(column_of(value) - column), default=None),
    )


def _key(figures: Sequence[Figure], width: int, look: Look) -> list[Row]:
    """One row or none."""
    row = key((mark for figure in figures if figure.keyed for mark in figure.marks), width, look)
    return [centred(row, width)] if row else []


def _lanes(figure: Figure, width: int, height: int, look: Look) -> Picture:
    names, pitch = lane_names(figure, width, height), pitch_of(figure, height)
    rows = _abreast(names, draw_lanes(figure, max(width - width_of(names[0]), 1), height, look))
    return Picture(rows, lambda column, row: row // pitch if row // pitch < len(figure.lanes) else None)


def _abreast(*blocks: list[Row]) -> list[Row]:
    return [[span for part in parts for span in part] for parts in zip_longest(*blocks, fillvalue=[])]


def _heading(text: str, width: int, ink: str) -> Row:
    return padded(centred([(fitted(text, width).rstrip(), ink)], width), width)


def _lanes_abreast(panels: Panels, width: int, height: int, look: Look) -> list[Row]:
    names, count = lane_names(panels.figures[0], width * 3 // 4, height - 1), len(panels.figures)
    each = max((width - width_of(names[0]) + _BETWEEN_PANELS) // count - _BETWEEN_PANELS, 1)
    columns = [
        [
            padded(row, each + _BETWEEN_PANELS)
            for row in (_heading(figure.title, each, "strong"), *draw_lanes(figure, each, height - 1, look))
        ]
        for figure in panels.figures
    ]
    return _abreast([names[-1], *names], *columns)


def _panels(panels: Panels, width: int, height: int, look: Look) -> list[Row]:
    """In whichever grid gives each the most room, under one key."""
    figures = panels.figures
    heading = _key(figures, width, look)
    height -= len(heading)
    trim = 1 + any(figure.caption for figure in figures)

    def size(across: int) -> tuple[int, int]:
        return max((width + _BETWEEN_PANELS) // across - _BETWEEN_PANELS, 1), height // math.ceil(len(figures) / across)

    across = max(
        range(1, len(figures) + 1),
        key=lambda n: min(size(n)[0] / _COLUMNS_TO_A_ROW[figures[0].shape], size(n)[1] - trim),
    )
    drawn = [_panel(figure, *size(across), trim, look) for figure in figures]
    rows = [row for first in range(0, len(drawn), across) for row in _abreast(*drawn[first : first + across])]
    return heading + rows


def _panel(figure: Figure, width: int, height: int, trim: int, look: Look) -> list[Row]:
    """`trim` is how many rows its title and caption take."""
    nameless = tuple(replace(mark, label="") for mark in figure.marks) if figure.keyed else figure.marks
    body = render(replace(figure, marks=nameless), width, max(height - trim, 1), look).rows
    body += [[] for _ in range(height - trim - len(body))]
    rows = [_heading(figure.title, width, "strong"), *body, _heading(last_phrases(figure.caption, width), width, "dim")]
    return [padded(row, width + _BETWEEN_PANELS) for row in rows[: max(height, 1)]]
