"""The one file that calls plotext.

plotext can abort the whole process on a NaN, an infinity or a far-off point. So it is given only cell
positions inside its canvas: scaling, logarithms and clipping all happen here first. Its figure is global,
so draw on one thread only.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import plotext

from bvtui.core.stacks import Array
from bvtui.render.grid import Grid
from bvtui.render.strokes import dots_of


@lru_cache(maxsize=1)
def _figure(columns: int, rows: int) -> Any:
    """A bare canvas measured in cells. Setting one up costs more than drawing on it."""
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(columns, rows)
    figure.legend(False)
    figure.axes(False)
    for axis, cells in (("x", columns), ("y", rows)):
        figure.ruler(axis).lim(-0.5, cells - 0.5).alignment(lim="edge").frequency(0)
    return figure


class Plot:
    """A canvas at the top of a grid, `left` columns in.

    Positions are shares of it: (0, 0) is the middle of its bottom left cell, and (1, 1) of its top right.
    """

    def __init__(self, grid: Grid, left: int, columns: int, rows: int) -> None:
        self.grid, self.left, self.columns, self.rows = grid, left, max(columns, 1), max(rows, 1)

    def cells(self, x: Any, y: Any) -> tuple[Array, Array]:
        """The grid's rows and columns at these positions."""
        row, column = (1 - np.clip(y, 0, 1)) * (self.rows - 1), np.clip(x, 0, 1) * (self.columns - 1)
        return (row + _HALF).astype(int), self.left + (column + _HALF).astype(int)

    def at(self, x: Any, y: Any) -> tuple[int, int]:
        """The same for one position."""
        across, up = (min(max(float(share), 0), 1) for share in (x, y))
        return int((1 - up) * (self.rows - 1) + _HALF), self.left + int(across * (self.columns - 1) + _HALF)

    def dots(self, x: Array, y: Array) -> Array:
        """The braille dots of scattered points."""
        return self._drawn([np.stack([x, y], axis=1)], joined=False)

    def line(self, x: Array, y: Array) -> tuple[Array, list[Array]]:
        """The dots of a line that breaks at NaN; and its parts inside the frame, each (k, 2)."""
        parts = [np.array(part) for part in _inside(x.tolist(), y.tolist())]
        return self._drawn(parts, joined=True), parts

    def _drawn(self, parts: Sequence[Array], joined: bool) -> Array:
        """One series at a time, since in a shared cell two would both take one's colour."""
        figure, size = _figure(self.columns, self.rows), np.array([self.columns, self.rows])
        figure.clear.data()
        for part in parts:
            points = part[np.isfinite(part).all(axis=1)] * (size - 1)
            points = points[(np.abs(points - (size - 1) / 2) < size / 2).all(axis=1)]
            if len(points):
                signal = figure.signal(points[:, 0].tolist(), points[:, 1].tolist(), marker="braille")
                figure.draw(signal.lines() if joined else signal)
        text = figure.build().string(colorless=True).replace("\n", "")
        return dots_of(np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32).reshape(self.rows, self.columns))


_HALF = 0.5 + 1e-6  # so that round-off cannot send evenly spaced ticks to either side


def _inside(xs: list[float], ys: list[float]) -> Iterator[list[tuple[float, float]]]:
    """The stretches of a polyline that have 0 ≤ y ≤ 1."""
    part = [(xs[0], ys[0])] if xs and 0 <= ys[0] <= 1 and xs[0] == xs[0] else []
    for (x0, y0), (x1, y1) in pairwise(zip(xs, ys, strict=True)):
        if not np.isnan(x0 + y0 + x1 + y1):
            for edge in (0.0, 1.0) if y1 > y0 else (1.0, 0.0):
                if min(y0, y1) < edge < max(y0, y1):
                    part.append((x0 + (x1 - x0) * (edge - y0) / (y1 - y0), edge))
        if 0 <= y1 <= 1 and x1 == x1:
            part.append((x1, y1))
        elif part:
            yield part
            part = []
    if part:
        yield part
