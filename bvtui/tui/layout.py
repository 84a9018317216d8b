"""Where each pane goes on a screen of a given size."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from bvtui.state import State
from bvtui.views import FORM

SMALLEST = (40, 12)
_SIDE_BY_SIDE, _EVERYTHING = (78, 18), (116, 32)
_COLUMNS, _ROWS = [1.25, 1], [1.1, 1]
INSET = 2  # a pane's border and the space inside it


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def _shares(start: int, length: int, weights: list[float]) -> list[tuple[int, int]]:
    edges = [start + round(length * reached / sum(weights)) for reached in accumulate(weights, initial=0)]
    return [(a, b - a) for a, b in pairwise(edges)]


def _form_width(width: int) -> int:
    return min(max(width // 5, 28), 36)


def content_edges(width: int) -> list[int]:
    """The screen's two edges and, between them, where each column of charts usually begins."""
    side = _form_width(width)
    starts = [start + INSET for start, _ in _shares(side, width - side, _COLUMNS)]
    return [0, *(starts if width >= SMALLEST[0] else [width] * len(starts)), width]


def arrange(state: State, width: int, height: int, guided: bool) -> dict[str, Box]:
    """Boxes for the panes on view, in a screen `height` rows tall. The caller trims the rows it needs."""
    if state.zoomed or width < _SIDE_BY_SIDE[0] or height < _SIDE_BY_SIDE[1]:
        return {state.focus: Box(0, 0, width, height)}
    large = width >= _EVERYTHING[0] and height + 3 >= _EVERYTHING[1]
    if state.page.wide and not large and not guided and state.focus != FORM:
        return {state.pane: Box(0, 0, width, height)}
    if state.shown and state.focus != FORM and not large and not guided and state.page_name in ("fits", "darts"):
        # Each set added is a fit and a dart, and the two should be seen together.
        left = width * 11 // 20
        return {"cloud": Box(0, 0, left, height), "board": Box(left, 0, width - left, height)}
    side = min(max(width // 3, 34), 52) if guided else _form_width(width)
    boxes = {FORM: Box(0, 0, side, height)}
    # A lesson is about one chart, and a class should not have to find it among four.
    if not large or (guided and state.page_name != "case"):
        return boxes | {state.pane: Box(side, 0, width - side, height)}
    columns = state.page.columns
    for (x, across), panes in zip(_shares(side, width - side, _COLUMNS[: len(columns)]), columns, strict=True):
        for (y, down), pane in zip(_shares(0, height, _ROWS[: len(panes)]), panes, strict=True):
            boxes[pane] = Box(x, y, across, down)
    return boxes
