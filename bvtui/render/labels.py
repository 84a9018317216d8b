"""Naming a line where it runs, since a legend would cover the data and depend on colour."""

from typing import NamedTuple

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.colours import INKS, SHADES
from bvtui.render.plot import Plot
from bvtui.render.strokes import is_stroke

_PLACES_TRIED = 24  # along each line
_FAR_ENOUGH = 4  # cell widths from the other lines
# Being near its own line counts a little more than being far from the others. Covering a line is a last resort,
# and covering a word or a mark is worse still.
_NEARNESS, _COVERING_A_FILL, _COVERING_A_DOT, _COVERING_A_LETTER = 1.2, 3, 4, 40
_IS_BRIGHT = np.array([ink != "back" and ink not in SHADES for ink in INKS])


class _Places(NamedTuple):
    """The first cell of each place that a label could take."""

    rows: Array
    columns: Array
    length: int


def place_label(plot: Plot, text: str, ink: str, own: Array, others: Array) -> None:
    """On blank cells, close to its own line and clear of the others. Lines are positions, (k, 2)."""
    own = _visible_part(plot, own, ink)[::-1]  # from the right, which wins a tie
    own = own[:: max(len(own) // _PLACES_TRIED, 1)]
    places = _places_beside(plot, own, len(text))
    if not len(places.rows):
        return
    clearance = np.minimum(_distance(plot, places, others[::2]), _FAR_ENOUGH)
    best = int(np.argmax(clearance - _NEARNESS * _distance(plot, places, own) - _cost_of_covering(plot, places)))
    row, column = int(places.rows[best]), int(places.columns[best])
    fills = plot.grid.fills[row, column : column + len(text)]
    fills[_IS_BRIGHT[fills]] = 0  # it could not be read on those
    plot.grid.write(row, column, text, ink)


def _visible_part(plot: Plot, line: Array, ink: str) -> Array:
    """All of it, if other lines cover all of it."""
    grid = plot.grid
    if grid.width <= plot.left or not grid.height:
        return line
    visible = grid.inks[plot.cells(*line.T)] == INKS.index(ink)
    return line[visible] if visible.any() else line


def _places_beside(plot: Plot, line: Array, length: int) -> _Places:
    after_or_before = [(0, 1), (0, 2), (0, -length - 1)]
    above_or_below = [(down, right) for right in (-length // 2, 0, 1 - length) for down in (-1, 1)]
    downs, rights = np.array([*after_or_before, *above_or_below]).T
    rows, columns = plot.cells(*line.T[..., None])
    rows, columns = rows + downs, columns + rights
    # Only a label on the line's own row may run into the margin on the right.
    right_edge = np.where(downs == 0, plot.grid.width, min(plot.left + plot.columns, plot.grid.width))
    fits = (rows >= 0) & (rows < plot.rows - 1) & (columns >= plot.left) & (columns + length <= right_edge)
    return _Places(rows[fits], columns[fits], length)


def _distance(plot: Plot, places: _Places, points: Array) -> Array:
    """From each place to the nearest of the points, in cell widths. A cell is two widths tall."""
    across, down = plot.left + points[:, 0] * (plot.columns - 1), (1 - points[:, 1]) * (plot.rows - 1)
    middles = places.columns + (places.length - 1) / 2
    sideways = np.maximum(np.abs(across - middles[:, None]) - places.length / 2, 0)
    upright = 2 * (down - places.rows[:, None])
    return np.asarray(np.sqrt((sideways**2 + upright**2).min(axis=1, initial=99)))


def _cost_of_covering(plot: Plot, places: _Places) -> Array:
    """Of each place's own cells and one on either side, to keep words apart. The canvas's edges need no such gap."""
    grid = plot.grid
    marks = np.where(is_stroke(grid.chars), _COVERING_A_DOT, _COVERING_A_LETTER)
    costs = np.where(grid.written, marks, (_IS_BRIGHT[grid.fills] | _IS_BRIGHT[grid.inks]) * _COVERING_A_FILL)
    to_the_left = np.pad(costs, ((0, 0), (1, 1))).cumsum(axis=1)  # of each column
    at_an_edge = np.isin(places.columns, (plot.left, plot.left + plot.columns))
    first = np.where(at_an_edge, places.columns, places.columns - 1)
    beyond = places.columns + places.length + 1
    return np.asarray(to_the_left[places.rows, beyond] - to_the_left[places.rows, first])
