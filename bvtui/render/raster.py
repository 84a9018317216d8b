"""Many curves as braille cells at once. Fifty plotext signals would cost a hundred times as much."""

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.grid import Grid
from bvtui.render.plot import Plot

_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], dtype=np.uint32)


def trace(plot: Plot, grid: Grid, curves: Array, ink: str, dashed: bool = False) -> None:
    """Draw curves (k, m), given as shares of the canvas's height at evenly spaced x, over what is there."""
    across, down = 2 * plot.columns, 4 * plot.rows
    lit = _filled(*_spans(curves, across, down), across, down)
    # Each dot of a cell, four down by two across, is one bit of its braille character.
    cells = np.einsum("rico,io->rc", lit.reshape(plot.rows, 4, plot.columns, 2), _DOT_BITS)
    if dashed:
        cells[:, 2::3] = 0
    rows, columns = np.nonzero(cells[: grid.height, : max(grid.width - plot.left, 0)])
    grid.paint((rows, columns + plot.left), 0x2800 + cells[rows, columns], ink)


def _spans(curves: Array, across: int, down: int) -> tuple[Array, Array]:
    """For each curve and column of dots, the first row that it lights and the row after its last."""
    # Heights at the edges between dot columns, so that each column can fill the span between its two.
    place = np.clip((np.arange(across + 1) - 1) / max(across - 2, 1), 0, 1) * (curves.shape[1] - 1)
    before = np.minimum(place.astype(int), curves.shape[1] - 2)
    heights = curves[:, before] + (curves[:, before + 1] - curves[:, before]) * (place - before)
    edges = (1 - heights) * (down - 4) + 2
    top, bottom = np.minimum(edges[:, 1:], edges[:, :-1]), np.maximum(edges[:, 1:], edges[:, :-1])
    middle = np.floor((top + bottom) / 2)  # always lit, so that a level stretch shows
    return np.minimum(np.rint(top), middle), np.maximum(np.rint(bottom), middle + 1)


def _filled(first: Array, beyond: Array, across: int, down: int) -> Array:
    """A dot is lit where, going down its column, more spans have begun than have ended."""

    def count_at_each_dot(rows: Array) -> Array:
        dots = np.clip(rows, 0, down).astype(int) * across + np.arange(across)
        return np.bincount(dots.ravel(), minlength=(down + 1) * across).reshape(-1, across)

    return (count_at_each_dot(first) - count_at_each_dot(beyond)).cumsum(0)[:down] > 0
