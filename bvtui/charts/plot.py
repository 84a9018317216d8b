"""The one file that calls plotext.

plotext can abort the whole process on a NaN, an infinity or a far-off point. So it is given only cell
positions inside its canvas: scaling, logarithms and clipping all happen here first.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import plotext

from bvtui.charts.grid import Grid
from bvtui.charts.look import INKS
from bvtui.core.stacks import Array

Ticks = Sequence[tuple[float, str]]

# Inks travel through plotext as colour numbers, clear of the sixteen that it treats specially.
_FIRST_COLOUR = 16
_COLOUR = re.compile(r"\x1b\[38;5;(\d+)m")
_OTHER_CODES = re.compile(r"\x1b\[(?!38;5;)[\d;]*m")


@cache
def _pixel(ink: str) -> Any:
    return plotext.pixel(_FIRST_COLOUR + INKS.index(ink))


class Plot:
    """Positions are shares of the canvas: (0, 0) is the middle of its bottom left cell, (1, 1) of its top right.

    plotext has one global figure, so finish each plot before starting another, on one thread.
    """

    def __init__(self, width: int, height: int, x_ticks: Ticks | None = None, y_ticks: Ticks = ()) -> None:
        """Without `x_ticks` there are no axes."""
        self.width, self.height, axes = width, height, x_ticks is not None
        self.left = axes * (max((len(label) for _, label in y_ticks), default=0) + 1)
        self.columns, self.rows = max(width - self.left, 1), max(height - 2 * axes, 1)
        self.exits: list[tuple[int, int, str, str]] = []
        self._x_ticks, self._y_ticks = x_ticks or (), y_ticks
        plotext.terminal.limit(False, False)
        self._figure = figure = plotext.figure
        figure.clear()
        figure.plot_size(self.columns + axes, self.rows + axes)
        figure.legend(False)
        figure.axes(False)
        figure.ruler("x").lim(-0.5, self.columns - 0.5).alignment(lim="edge").frequency(0)
        figure.ruler("y").lim(-0.5, self.rows - 0.5).alignment(lim="edge").frequency(0)
        if axes:
            figure.axes(True, pixel=_pixel("faint"), axis="x", side="lower")
            figure.axes(True, pixel=_pixel("faint"), axis="y", side="left")

    def cell(self, x: Any, y: Any) -> tuple[Array, Array]:
        """The rows and columns of the finished grid at these positions."""
        row, column = (1 - np.clip(y, 0, 1)) * (self.rows - 1), np.clip(x, 0, 1) * (self.columns - 1)
        return np.rint(row).astype(int), self.left + np.rint(column).astype(int)

    def _draw(self, x: Array, y: Array, marker: str, ink: str, joined: bool) -> None:
        x, y = x * (self.columns - 1), y * (self.rows - 1)
        safe = (np.abs(x - (self.columns - 1) / 2) < self.columns / 2) & (
            np.abs(y - (self.rows - 1) / 2) < self.rows / 2
        )
        if safe.any():
            signal = self._figure.signal(x[safe].tolist(), y[safe].tolist(), marker=plotext.marker(marker, _pixel(ink)))
            self._figure.draw(signal.lines() if joined else signal)

    def dots(self, x: Array, y: Array, ink: str, marker: str = "braille") -> None:
        self._draw(x, y, marker, ink, joined=False)

    def line(self, x: Array, y: Array, ink: str, arrows: bool = True) -> list[Array]:
        """Join the points, breaking at NaN. Returns the parts inside the frame, each (k, 2)."""
        parts = [np.array(part) for part in _inside(x.tolist(), y.tolist())]
        for part in parts:
            self._draw(part[:, 0], part[:, 1], "braille", ink, joined=True)
            for (px, py), last in ((part[0], x[0]), (part[-1], x[-1])):
                if arrows and py in (0, 1) and px != last and not (y[x == px] == py).any():
                    row, column = self.cell(px, py)
                    self.exits.append((int(row), int(column), "▲" if py else "▼", ink))
        return parts

    def finish(self) -> Grid:
        grid, shift = Grid(self.width, self.height), max(self.left - 1, 0)
        pieces = _COLOUR.split(_OTHER_CODES.sub("", self._figure.build().string()).replace("\n", ""))
        texts, inks = pieces[::2], [0, *(int(colour) - _FIRST_COLOUR for colour in pieces[1::2])]
        shape = (self.rows + bool(self.left), self.columns + bool(self.left))
        area = np.s_[: shape[0], shift : shift + shape[1]]
        fitted = np.s_[: grid.chars[area].shape[0], : grid.chars[area].shape[1]]
        grid.chars[area] = np.frombuffer("".join(texts).encode("utf-32-le"), dtype=np.uint32).reshape(shape)[fitted]
        grid.inks[area] = np.repeat(np.clip(inks, 0, None), [len(text) for text in texts]).reshape(shape)[fitted]
        for share, label in self._y_ticks:
            grid.write(int(self.cell(0, share)[0]), 0, label.rjust(shift), "dim")
            grid.write(int(self.cell(0, share)[0]), shift, "┤", "faint")
        for share, label in self._x_ticks:
            grid.write(self.rows, int(self.cell(share, 0)[1]), "┬", "faint")
            self.mark_below(grid, share, label, "dim")
        for row, column, arrow, ink in self.exits:
            grid.write(row, column, arrow, ink)
        return grid

    def mark_below(self, grid: Grid, x: float, label: str, ink: str) -> None:
        """A label under the x axis, clearing any that it would run into."""
        start = min(max(int(self.cell(x, 0)[1]) - len(label) // 2, 0), self.width - len(label))
        if self.rows + 1 < self.height:
            taken = "".join(map(chr, grid.chars[self.rows + 1].tolist()))
            for word in re.finditer(r"\S+", taken):
                if word.start() < start + len(label) + (ink == "dim") and word.end() > start - (ink == "dim"):
                    grid.write(self.rows + 1, word.start(), " " * len(word[0]), "dim")
        grid.write(self.rows + 1, start, label, ink)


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
