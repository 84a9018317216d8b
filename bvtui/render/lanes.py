"""Lanes: rows of tokens along an x axis."""

from collections.abc import Callable, Sequence

from bvtui.figures.marks import Lane, Token
from bvtui.figures.scales import Scale, Stops
from bvtui.render.grid import Grid
from bvtui.render.text import Row

ColumnOf = Callable[[float], int]


def lane_margin(lanes: Sequence[Lane]) -> int:
    """The columns that their names take."""
    return max((len(lane.label) for lane in lanes), default=-1) + 1


def place_along(x: Scale | Stops, lanes: Sequence[Lane], width: int) -> ColumnOf:
    """For lanes with no chart above them."""
    assert isinstance(x, Scale)
    left = lane_margin(lanes)
    room = max(width - left - max(len(lane.note) for lane in lanes) - 2, 1)
    if any(token.length for lane in lanes for token in lane.tokens) and (units := int(x.high - x.low)) <= room:
        room -= room % units  # so that each unit has the same number of cells
    return lambda value: left + round((value - x.low) / (x.high - x.low) * room)


def draw_lanes(lanes: Sequence[Lane], width: int, column_of: ColumnOf) -> list[Row]:
    grid = Grid(width, len(lanes))
    for row, lane in enumerate(lanes):
        for token in lane.tokens:
            for x in token.x:
                _draw_token(grid, row, token, column_of(x), column_of(x + token.length) if token.length else 0)
        grid.write(row, 0, lane.label, lane.ink)
        grid.write(row, width - len(lane.note), lane.note, "text")
    return grid.rows()


def _draw_token(grid: Grid, row: int, token: Token, column: int, end: int) -> None:
    if token.length:
        cells = max(end - column, 1)
        grid.write(row, column, token.glyph * cells if token.glyph == "█" else token.glyph.center(cells), token.ink)
    elif not token.label:
        grid.write(row, column, token.glyph, token.ink)
    elif column + len(token.label) + 3 <= grid.width:
        grid.write(row, column, f"{token.glyph} {token.label} ", token.ink)
    else:
        grid.write(row, column - len(token.label) - 2, f" {token.label} {token.glyph}", token.ink)
