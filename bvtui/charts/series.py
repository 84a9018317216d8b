"""Named lines on shared axes, each labelled where it runs, with a cursor that costs no redrawing."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bvtui.charts.grid import BLANK, Grid
from bvtui.charts.labels import place_label
from bvtui.charts.lines import Target
from bvtui.charts.plot import Plot, gutter
from bvtui.charts.scales import Scale, Stops
from bvtui.core.stacks import Array


class Series(NamedTuple):
    label: str
    ink: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    dashed: bool = False
    unsettled: tuple[float, ...] = ()  # the x of figures not to be trusted


@dataclass(frozen=True)
class Chart:
    plot: Plot
    x: Scale | Stops
    y: Scale
    series: tuple[Series, ...]

    def column(self, value: float) -> int:
        return self.plot.at(self.x.share(value), 0)[1]

    def with_cursor(self, value: float | None, best: float | None = None) -> Grid:
        grid, plot = self.plot.grid.copy(), self.plot
        assert isinstance(self.x, Stops)
        if best is not None and best in self.x.values:
            grid.write(plot.rows, self.column(best), "★", "good")
            plot.mark_below(grid, float(self.x.share(best)), self.x.label(best), "good")
        if value is None or value not in self.x.values:
            return grid
        if (column := self.column(value)) < grid.width:
            free = np.flatnonzero(grid.chars[: plot.rows, column] == BLANK)
            grid.paint((free, np.full_like(free, column)), "┊", "accent")
        for each in self.series:
            if value in each.x and not each.dashed:
                self.mark(grid, each, value)
        plot.mark_below(grid, float(self.x.share(value)), f" {self.x.label(value)} ", "chosen")
        return grid

    def mark(self, grid: Grid, series: Series, value: float) -> None:
        """An unsettled figure keeps its mark even off the top, so that no wild climb looks trustworthy."""
        up, shaky = self.y.share(series.y[series.x.index(value)]), value in series.unsettled
        place = self.plot.at(self.x.share(value), up) if up >= 0 else None
        if place and (up <= 1 or (shaky and chr(grid.chars[place]) != "▲")):
            grid.write(*place, "?" if shaky else "●", series.ink)

    def targets(self, action: str) -> tuple[Target, ...]:
        """A click anywhere goes to the nearest stop."""
        assert isinstance(self.x, Stops)
        columns = self.plot.cells(self.x.share(self.x.values), 0)[1].tolist()
        edges = [0, *((a + b) // 2 + 1 for a, b in pairwise(columns)), self.plot.grid.width]
        spans = zip(pairwise(edges), self.x.values, strict=True)
        return tuple(Target(None, start, end - 1, action, value) for (start, end), value in spans)


def y_ticks(scale: Scale, height: int) -> list[tuple[float, str]]:
    return scale.ticks(max(min((height - 1) // 2, 4 + height // 5), 2))


@lru_cache(maxsize=16)
def chart(series: tuple[Series, ...], x: Scale | Stops, y: Scale, width: int, height: int) -> Chart:
    """Later series are drawn over earlier ones."""
    ticks = y_ticks(y, height)
    room = width - gutter(ticks)
    room = x.evenly(room) if isinstance(x, Stops) else room
    plot = Plot(width, height, x.ticks(room if isinstance(x, Stops) else room // 6), ticks, room)
    paths = []
    for each in series:
        across, up = x.share(each.x), y.share(each.y)
        if each.dashed and len(across) > 1:
            dots = np.linspace(0, 1, 2 * plot.columns - 1)
            dots = dots[((np.arange(len(dots)) + 1) % 4 < 2) & (dots >= across.min()) & (dots <= across.max())]
            heights = np.interp(dots, across, up)
            plot.dots(dots, heights, each.ink)
            parts = [np.stack([dots, heights], axis=1)[np.abs(heights - 0.5) <= 0.5]]
        else:
            parts = [_densely(part, plot) for part in plot.line(across, up, each.ink)]
        paths.append(np.concatenate([np.empty((0, 2)), *parts]))
    drawn = Chart(plot, x, y, series)
    for each in series:
        inside = y.share(each.y) <= 1
        for i, value in enumerate(each.x):
            # Off the top, one mark beside the arrow says it for the whole stretch.
            if value in each.unsettled and inside[max(i - 1, 0) : i + 2].any():
                drawn.mark(plot.grid, each, value)
    for i, each in reversed(list(enumerate(series))):
        text, own = each.label, paths[i]
        if text and not len(own):  # wholly off the chart
            above = bool((y.share(each.y) > 1).any())
            text, own = f"{text} {'▲' if above else '▼'}", np.linspace((0, above), (1, above), 20)
        if text:
            place_label(plot, text, each.ink, own, np.concatenate([np.empty((0, 2)), *paths[:i], *paths[i + 1 :]]))
    return drawn


def _densely(part: Array, plot: Plot) -> Array:
    """Points along a polyline, about one to a cell."""
    steps = np.abs(np.diff(part, axis=0) * (plot.columns, plot.rows)).max(axis=1, initial=0)
    length = np.concatenate([[0], steps.cumsum()])
    along = np.linspace(0, length[-1], int(length[-1]) + 1)
    return np.stack([np.interp(along, length, each) for each in part.T], axis=1)
