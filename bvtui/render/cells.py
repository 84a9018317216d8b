"""The one renderer: a Figure, at a size, to rows of cells."""

from collections.abc import Callable
from typing import NamedTuple

from bvtui.figures.marks import Figure, Lane
from bvtui.figures.scales import Stops
from bvtui.render.axes import draw_on_axes
from bvtui.render.dartboard import draw_board
from bvtui.render.lanes import draw_lanes, lane_margin, place_along
from bvtui.render.text import Row, cropped

FEWEST_CHART_ROWS = 6


class Picture(NamedTuple):
    rows: list[Row]
    stops: dict[float, int] | None = None  # the column of each value on the x axis, for clicks

    def value_near(self, column: int) -> float | None:
        stops = self.stops or {}
        return min(stops, key=lambda value: abs(stops[value] - column), default=None)


Painter = Callable[[int, int], Picture]  # from a width and a height


def least_height(figure: Figure) -> int:
    lanes = sum(isinstance(mark, Lane) for mark in figure.marks)
    return lanes if figure.y is None else lanes + FEWEST_CHART_ROWS


def render(figure: Figure, width: int, height: int) -> Picture:
    """Each kind of chart has a smallest size. With less room than that, it is cut off."""
    rows, stops = _draw(figure, width, height)
    return Picture([cropped(row, width) for row in rows[:height]], stops)


def _draw(figure: Figure, width: int, height: int) -> Picture:
    if figure.shape == "board":
        return Picture(draw_board(figure, width, height))
    lanes = [mark for mark in figure.marks if isinstance(mark, Lane)]
    if figure.y is None:
        return Picture(draw_lanes(lanes, width, place_along(figure.x, lanes, width)))
    rows, column_of = draw_on_axes(figure, width, max(height - len(lanes), 4), lane_margin(lanes))
    stops = {value: column_of(value) for value in figure.x.values} if isinstance(figure.x, Stops) else None
    return Picture(rows + draw_lanes(lanes, width, column_of), stops)
