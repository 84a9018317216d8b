"""Named lines on shared axes, each labelled where it runs, with a cursor that costs no redrawing."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bvtui.charts.grid import BLANK, Grid
from bvtui.charts.lines import Target
from bvtui.charts.plot import Plot
from bvtui.charts.scales import Scale, Stops
from bvtui.core.stacks import Array

Cells = tuple[Array, Array]  # rows, columns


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
    grid: Grid
    x: Scale | Stops
    y: Scale
    series: tuple[Series, ...]

    def column(self, value: float) -> int:
        return int(self.plot.cell(self.x.share(value), 0)[1])

    def with_cursor(self, value: float | None, best: float | None = None) -> Grid:
        grid, plot = self.grid.copy(), self.plot
        assert isinstance(self.x, Stops)
        if best in self.x.values and best is not None:
            grid.write(plot.rows, self.column(best), "★", "good")
        if value is None or value not in self.x.values:
            return grid
        column = self.column(value)
        if column < grid.width:
            free = np.flatnonzero(grid.chars[: plot.rows, column] == BLANK)
            grid.paint((free, np.full_like(free, column)), "┊", "accent")
        for each in self.series:
            share = self.y.share(each.y[each.x.index(value)]) if value in each.x and not each.dashed else np.nan
            if 0 <= share <= 1:
                grid.write(int(plot.cell(0, share)[0]), column, "?" if value in each.unsettled else "●", each.ink)
        plot.mark_below(grid, float(self.x.share(value)), f" {self.x.label(value)} ", "chosen")
        return grid

    def targets(self, action: str) -> tuple[Target, ...]:
        """A click anywhere goes to the nearest stop."""
        assert isinstance(self.x, Stops)
        columns = self.plot.cell(self.x.share(self.x.values), 0)[1].tolist()
        edges = [0, *((a + b) // 2 + 1 for a, b in pairwise(columns)), self.grid.width]
        return tuple(
            Target(None, a, b - 1, action, v) for (a, b), v in zip(pairwise(edges), self.x.values, strict=True)
        )


@lru_cache(maxsize=16)
def chart(series: tuple[Series, ...], x: Scale | Stops, y: Scale, width: int, height: int) -> Chart:
    """Later series are drawn over earlier ones."""
    y_ticks = y.ticks(max((height - 1) // 2, 2))
    room = width - max((len(label) for _, label in y_ticks), default=0) - 1
    plot = Plot(width, height, x.ticks(room if isinstance(x, Stops) else room // 8), y_ticks)
    paths = []
    for each in series:
        across, up = x.share(each.x), y.share(each.y)
        fine = np.linspace(0, 1, 2 * plot.columns - 1)
        if each.dashed and len(across) > 1:
            dots = fine[(np.arange(len(fine)) % 6 < 3) & (fine >= across.min()) & (fine <= across.max())]
            heights = np.interp(dots, across, up)
            plot.dots(dots, heights, each.ink)
            parts = [np.stack([dots, heights], axis=1)[np.abs(heights - 0.5) <= 0.5]]
        else:
            parts = [_densely(part, plot) for part in plot.line(across, up, each.ink)]
        paths.append(plot.cell(*np.concatenate([np.empty((0, 2)), *parts]).T))
    grid = plot.finish()
    for each in series:
        for value in each.unsettled:
            if 0 <= (share := y.share(each.y[each.x.index(value)])) <= 1:
                row, column = plot.cell(x.share(value), share)
                grid.write(int(row), int(column), "?", each.ink)
    for i, each in reversed(list(enumerate(series))):
        if each.label:
            above = bool((y.share(each.y) > 1).any())
            _label(plot, grid, each, above, paths[i], paths[:i] + paths[i + 1 :])
    return Chart(plot, grid, x, y, series)


def _densely(part: Array, plot: Plot) -> Array:
    """Points along a polyline, about one to a cell."""
    steps = np.abs(np.diff(part, axis=0) * (plot.columns, plot.rows)).max(axis=1, initial=0)
    length = np.concatenate([[0], steps.cumsum()])
    along = np.linspace(0, length[-1], int(length[-1]) + 1)
    return np.stack([np.interp(along, length, each) for each in part.T], axis=1)


def _label(plot: Plot, grid: Grid, series: Series, above: bool, own: Cells, others: list[Cells]) -> None:
    """Write the name on blank cells that touch its own line, as far as can be from the other lines."""
    text = series.label
    if not len(own[0]):  # wholly off the chart
        text, own = f"{text} {'▲' if above else '▼'}", plot.cell(np.linspace(0, 1, 20), np.full(20, float(above)))
    size = len(text)
    moves = np.array(
        [(-1, -size // 2), (1, -size // 2), (-1, 0), (1, 1 - size), (-1, 1 - size), (1, 0), (0, 2), (0, -size - 1)]
    )
    rows, columns = ((own[i][:, None] + moves[:, i]).ravel() for i in range(2))
    fits = (rows >= 0) & (rows < plot.rows) & (columns >= plot.left) & (columns + size <= grid.width)
    rows, columns = rows[fits], columns[fits]
    if not len(rows):
        return
    inked = np.pad((grid.chars != BLANK) * np.where(grid.chars < 0x2800, 10, 1), ((0, 0), (2, 1))).cumsum(1)
    covered = inked[rows, columns + size + 2] - inked[rows, columns + (columns == plot.left)]
    clearance = np.full(len(rows), 6.0)
    for other_rows, other_columns in others:
        sideways = np.maximum(np.abs(other_columns - (columns + (size - 1) / 2)[:, None]) - size / 2, 0)
        distance = np.hypot(2 * (other_rows - rows[:, None]), sideways)
        clearance = np.minimum(clearance, distance.min(axis=1, initial=6))
    best = int(np.argmax(clearance - 8 * covered - columns / (20 * grid.width)))
    grid.write(int(rows[best]), int(columns[best]), text, series.ink)
