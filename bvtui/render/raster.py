"""A finely sampled curve as dots, in NumPy. Handing its hundreds of points to plotext would cost ten times as much."""

import numpy as np

from bvtui.core.stacks import Array


def trace(x: Array, y: Array, columns: int, rows: int) -> Array:
    """The dots, (rows × 4, columns × 2), of a curve given as shares of the canvas."""
    across, down = 2 * columns, 4 * rows
    places, depths = x * (across - 2) + 1, (1 - y) * (down - 4) + 2
    # Each column of dots spans the curve's heights at its two edges, and at any spike between them.
    edges = np.interp(np.arange(across + 1), places, depths)
    top, bottom = np.minimum(edges[1:], edges[:-1]), np.maximum(edges[1:], edges[:-1])
    column = places.astype(int).clip(0, across - 1)
    np.fmin.at(top, column, depths)
    np.fmax.at(bottom, column, depths)
    middle = np.floor((top + bottom) / 2)  # always lit, so that a level stretch shows
    first, beyond = np.minimum(np.rint(top), middle), np.maximum(np.rint(bottom), middle + 1)
    depth, reached = np.arange(down)[:, None], (np.arange(across) >= column[0]) & (np.arange(across) <= column[-1])
    return np.asarray((depth >= first) & (depth < beyond) & reached)
