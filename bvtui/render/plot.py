"""The one file that calls plotext.

plotext can abort the whole process on a NaN, an infinity or a far-off point. So it is given only cell
positions inside its canvas: scaling, logarithms and clipping all happen here first. Its figure is global,
so draw on one thread only.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import plotext

from bvtui.core.stacks import Array
from bvtui.render.grid import BLANK, Grid

Ticks = Sequence[tuple[float, str]]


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
    """Positions are shares of the canvas: (0, 0) is the middle of its bottom left cell, (1, 1) of its top right.

    Each series is a layer of its own. Drawn together, two that share a cell would both take one's colour.
    """

    def __init__(
        self, width: int, height: int, x_ticks: Ticks | None = None, y_ticks: Ticks = (), columns: int | None = None
    ) -> None:
        """Without `x_ticks` there are no axes. `columns` narrows the canvas, leaving a margin on the right."""
        self.grid = grid = Grid(width, height)
        self.left = 0 if x_ticks is None else gutter(y_ticks)
        self.columns, self.rows = max(columns or width - self.left, 1), max(height - 2 * bool(self.left), 1)
        if x_ticks is None:
            return
        for row in range(self.rows):
            grid.write(row, self.left - 1, "│", "faint")
        grid.write(self.rows, self.left - 1, "└" + "─" * self.columns, "faint")
        for share, label in y_ticks:
            row = self.at(0, share)[0]
            grid.write(row, 0, label.rjust(self.left - 1), "dim")
            grid.write(row, self.left - 1, "┤", "faint")
        for share, label in x_ticks:
            grid.write(self.rows, self.at(share, 0)[1], "┬", "faint")
            self.mark_below(grid, share, label, "dim")

    def cells(self, x: Any, y: Any) -> tuple[Array, Array]:
        """The grid's rows and columns at these positions."""
        row, column = (1 - np.clip(y, 0, 1)) * (self.rows - 1), np.clip(x, 0, 1) * (self.columns - 1)
        return np.rint(row).astype(int), self.left + np.rint(column).astype(int)

    def at(self, x: Any, y: Any) -> tuple[int, int]:
        """The same for one position."""
        across, up = (min(max(float(share), 0), 1) for share in (x, y))
        return round((1 - up) * (self.rows - 1)), self.left + round(across * (self.columns - 1))

    def _layer(self, parts: Sequence[Array], marker: str, ink: str, joined: bool) -> None:
        figure, size = _figure(self.columns, self.rows), np.array([self.columns, self.rows])
        figure.clear.data()
        for part in parts:
            points = part * (size - 1)
            points = points[(np.abs(points - (size - 1) / 2) < size / 2).all(axis=1)]
            if len(points):
                signal = figure.signal(points[:, 0].tolist(), points[:, 1].tolist(), marker=marker)
                figure.draw(signal.lines() if joined else signal)
        text = figure.build().string(colorless=True).replace("\n", "")
        drawn = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32).reshape(self.rows, self.columns)
        rows, columns = np.nonzero(drawn[: self.grid.height, : max(self.grid.width - self.left, 0)] != BLANK)
        self.grid.paint((rows, columns + self.left), drawn[rows, columns], ink)

    def dots(self, x: Array, y: Array, ink: str, marker: str = "braille") -> None:
        self._layer([np.stack([x, y], axis=1)], marker, ink, joined=False)

    def line(self, x: Array, y: Array, ink: str, arrows: bool = True) -> list[Array]:
        """Join the points, breaking at NaN. Returns the parts inside the frame, each (k, 2)."""
        parts = [np.array(part) for part in _inside(x.tolist(), y.tolist())]
        self._layer(parts, "braille", ink, joined=True)
        for across, up in (end for part in parts for end in (part[0], part[-1]) if arrows):
            if up in (0, 1) and across not in x:
                self.grid.write(*self.at(across, up), "▲" if up else "▼", ink)
        return parts

    def mark_below(self, grid: Grid, x: float, label: str, ink: str) -> None:
        """A label under the x axis, clearing any that it would run into."""
        start = min(max(self.at(x, 0)[1] - len(label) // 2, 0), grid.width - len(label))
        if self.rows + 1 < grid.height:
            taken, margin = grid.chars[self.rows + 1].tobytes().decode("utf-32-le"), ink != "chosen"
            for word in re.finditer(r"\S+", taken):
                if word.start() < start + len(label) + margin and word.end() > start - margin:
                    grid.write(self.rows + 1, word.start(), " " * len(word[0]), "dim")
        grid.write(self.rows + 1, start, label, ink)


def gutter(y_ticks: Ticks) -> int:
    """The columns that the y axis and its labels take."""
    return max((len(label) for _, label in y_ticks), default=0) + 1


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
