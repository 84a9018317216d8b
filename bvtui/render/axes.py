"""A figure drawn on x and y axes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.marks import Cursor, Curves, Figure, Flag, Line, Points
from bvtui.figures.scales import Scale, Stops
from bvtui.render.grid import BLANK, Grid
from bvtui.render.labels import place_label
from bvtui.render.plot import Plot, gutter
from bvtui.render.raster import trace
from bvtui.render.text import Row, first_that_fits

_NO_POINTS = np.empty((0, 2))


def draw_on_axes(figure: Figure, width: int, height: int, margin: int) -> tuple[list[Row], Callable[[float], int]]:
    """The rows, and the column of any x. `margin` is the least room to leave on the left."""
    assert figure.y
    key = _key(figure, width)
    lines = tuple(mark for mark in figure.marks if isinstance(mark, Line))
    chart = _with_lines(lines, figure.x, figure.y, width, height - len(key), margin)
    grid = chart.plot.grid.copy()
    for mark in figure.marks:
        match mark:
            case Curves():
                trace(chart.plot, grid, chart.y.share(mark.y), mark.ink, mark.dashed)
            case Points():
                chart.scatter(grid, mark)
            case Flag():
                chart.flag(grid, mark)
            case Cursor():
                chart.cursor(grid, mark.x)
    return key + grid.rows(), chart.column


def _key(figure: Figure, width: int) -> list[Row]:
    """Lines are named where they run. Curves overlap too much for that, so they get a key."""
    samples = {
        mark.label: (mark.glyph if isinstance(mark, Points) else "⠒ ⠒" if mark.dashed else "⠒⠒", mark.ink)
        for mark in sorted(figure.marks, key=lambda mark: not isinstance(mark, Points))
        if isinstance(mark, Curves | Points) and mark.label
    }

    def spelled(gap: str, length: int) -> Row:
        return [
            span
            for name, (sample, ink) in samples.items()
            for span in ((f"{gap}{sample[:length]} ", ink), (name, "dim"))
        ]

    return [first_that_fits(width, spelled("  ", 3), spelled(" ", 1))] if samples else []


@dataclass(frozen=True)
class _Chart:
    """Axes with their lines drawn. It is kept, so that moving a cursor redraws no line."""

    plot: Plot
    x: Scale | Stops
    y: Scale
    lines: tuple[Line, ...]

    def column(self, value: float) -> int:
        return self.plot.at(self.x.share(value), 0)[1]

    def scatter(self, grid: Grid, points: Points) -> None:
        across, up = self.x.share(points.x), self.y.share(points.y)
        inside = (np.abs(across - 0.5) <= 0.501) & (np.abs(up - 0.5) <= 0.5)
        for point in zip(across[inside], up[inside], strict=True):
            grid.write(*self.plot.at(*point), points.glyph, points.ink)

    def flag(self, grid: Grid, flag: Flag) -> None:
        grid.write(self.plot.rows, self.column(flag.x), flag.glyph, flag.ink)
        if isinstance(self.x, Stops):
            self.plot.mark_below(grid, float(self.x.share(flag.x)), self.x.label(flag.x), flag.ink)

    def cursor(self, grid: Grid, value: float) -> None:
        if not isinstance(self.x, Stops) or value not in self.x.values:
            return
        if (column := self.column(value)) < grid.width:
            free = np.flatnonzero(grid.chars[: self.plot.rows, column] == BLANK)
            grid.paint((free, np.full_like(free, column)), "┊", "accent")
        for line in self.lines:
            if value in line.x and not line.dashed:
                self.dot(grid, line, value)
        self.plot.mark_below(grid, float(self.x.share(value)), f" {self.x.label(value)} ", "chosen")

    def dot(self, grid: Grid, line: Line, value: float) -> None:
        """An unsettled figure keeps its mark even off the top, so that no wild climb looks trustworthy."""
        up, shaky = self.y.share(line.y[line.x.index(value)]), value in line.unsettled
        place = self.plot.at(self.x.share(value), up) if up >= 0 else None
        if place and (up <= 1 or (shaky and grid.char_at(*place) != "▲")):
            grid.write(*place, "?" if shaky else "●", line.ink)


@lru_cache(maxsize=16)
def _with_lines(lines: tuple[Line, ...], x: Scale | Stops, y: Scale, width: int, height: int, margin: int) -> _Chart:
    y_ticks = y.ticks(max(min((height - 1) // 2, 4 + height // 5), 2))
    y_ticks = [(share, label.rjust(margin - 1)) for share, label in y_ticks]
    room = width - gutter(y_ticks)
    room, most_ticks = (x.evenly(room), x.evenly(room)) if isinstance(x, Stops) else (room, room // 6)
    chart = _Chart(Plot(width, height, x.ticks(most_ticks), y_ticks, room), x, y, lines)
    paths = [_draw_line(chart, line) for line in lines]
    for line in lines:
        inside = y.share(line.y) <= 1
        for i, value in enumerate(line.x):
            # Off the top, one mark beside the arrow says it for the whole stretch.
            if value in line.unsettled and inside[max(i - 1, 0) : i + 2].any():
                chart.dot(chart.plot.grid, line, value)
    for i in reversed(range(len(lines))):
        _name(chart, lines[i], paths[i], np.concatenate([_NO_POINTS, *paths[:i], *paths[i + 1 :]]))
    return chart


def _draw_line(chart: _Chart, line: Line) -> Array:
    """Returns points along it, about one to a cell, (k, 2)."""
    plot, across, up = chart.plot, chart.x.share(line.x), chart.y.share(line.y)
    if not line.dashed or len(across) < 2:
        return np.concatenate([_NO_POINTS, *(_densely(part, plot) for part in plot.line(across, up, line.ink))])
    dots = np.linspace(0, 1, 2 * plot.columns - 1)
    dots = dots[((np.arange(len(dots)) + 1) % 4 < 2) & (dots >= across.min()) & (dots <= across.max())]
    heights = np.interp(dots, across, up)
    plot.dots(dots, heights, line.ink)
    return np.asarray(np.stack([dots, heights], axis=1)[np.abs(heights - 0.5) <= 0.5])


def _densely(part: Array, plot: Plot) -> Array:
    steps = np.abs(np.diff(part, axis=0) * (plot.columns, plot.rows)).max(axis=1, initial=0)
    length = np.concatenate([[0], steps.cumsum()])
    along = np.linspace(0, length[-1], int(length[-1]) + 1)
    return np.stack([np.interp(along, length, each) for each in part.T], axis=1)


def _name(chart: _Chart, line: Line, own: Array, others: Array) -> None:
    if not line.label:
        return
    text = line.label
    if not len(own):  # wholly off the chart
        above = bool((chart.y.share(line.y) > 1).any())
        text, own = f"{text} {'▲' if above else '▼'}", np.linspace((0, above), (1, above), 20)
    place_label(chart.plot, text, line.ink, own, others)
