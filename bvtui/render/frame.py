"""A pair of axes with evenly spaced ticks. The x axis runs through the canvas's bottom row."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bvtui.figures.scales import Scale, Stops
from bvtui.render.grid import Grid
from bvtui.render.plot import Plot

_COLUMNS_APART, _WIDE = 7, 60


@dataclass(frozen=True)
class Frame:
    plot: Plot
    x: Scale | Stops  # as widened to suit the ticks
    y: Scale

    @property
    def grid(self) -> Grid:
        return self.plot.grid

    def copy(self) -> "Frame":
        plot = self.plot
        return Frame(Plot(plot.grid.copy(), plot.left, plot.columns, plot.rows), self.x, self.y)

    def column(self, value: float) -> int:
        return self.plot.at(self.x.share(value), 0)[1]

    def label_below(self, column: int, label: str, ink: str) -> None:
        """Under the x axis, clearing any label that it would run into."""
        grid, row = self.grid, self.plot.rows
        start = min(max(column - len(label) // 2, 0), grid.width - len(label))
        if row < grid.height:
            for word in re.finditer(r"\S+", grid.chars[row].tobytes().decode("utf-32-le")):
                if word.start() <= start + len(label) and word.end() >= start:
                    grid.write(row, word.start(), " " * len(word[0]), "dim")
        grid.write(row, start, label, ink)


def _on_their_rows(y: Scale, ticks: list[tuple[float, str]], rows: int) -> tuple[Scale, list[tuple[float, str]]]:
    """The scale moved by up to half a row, so that each tick is true of the middle of its row."""
    if y.log or not ticks:
        return y, ticks
    lift = ticks[0][0] - round(ticks[0][0] * (rows - 1)) / (rows - 1)
    moved = lift * (y.high - y.low)
    return Scale(y.low + moved, y.high + moved), [(share - lift, label) for share, label in ticks]


@lru_cache(maxsize=16)
def empty_frame(x: Scale | Stops, y: Scale, width: int, height: int) -> Frame:
    """It is kept, so draw on a copy. Its grid holds the whole canvas, even where that is more than was asked for."""
    rows = max(height - 1, 2)
    y, y_ticks = _on_their_rows(*y.ruled(rows, apart=max(2, rows // 7)), rows)
    # Wide charts keep one margin, so that those above each other line up.
    left = max(*(len(label) for _, label in y_ticks), 4 if width >= _WIDE else 0, 0) + 1
    columns = max(width - left, 2)
    if isinstance(x, Stops):
        columns, x_ticks = x.ruled(columns)
    else:
        longest = max((len(label) for _, label in x.ruled(columns, _COLUMNS_APART)[1]), default=0)
        x, x_ticks = x.ruled(columns, max(longest + 3, columns // 12))
    frame = Frame(Plot(Grid(max(width, left + columns), max(height, rows + 1)), left, columns, rows), x, y)
    plot, grid = frame.plot, frame.grid
    for row in range(rows - 1):
        grid.write(row, left - 1, "│", "faint")
    grid.write(rows - 1, left - 1, "└" + "─" * columns, "faint")
    for share, label in y_ticks:
        row = plot.at(0, share)[0]
        grid.write(row, 0, label.rjust(left - 1), "dim")
        grid.write(row, left - 1, "┤" if row < rows - 1 else "┴", "faint")
    for share, label in x_ticks:
        grid.write(rows - 1, plot.at(share, 0)[1], "┬", "faint")
        frame.label_below(plot.at(share, 0)[1], label, "dim")
    grid.written[rows - 1, left:] = False
    return frame
