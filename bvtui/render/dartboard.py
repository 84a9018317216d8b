"""A figure drawn as a round board."""

from functools import lru_cache

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.marks import Figure, Points
from bvtui.figures.scales import Scale
from bvtui.render.grid import Grid
from bvtui.render.plot import Plot
from bvtui.render.text import Row, centred


def draw_board(figure: Figure, width: int, height: int) -> list[Row]:
    # Cells are twice as tall as wide, and an odd size puts the bullseye in the middle of one.
    size = min(height, (width + 1) // 2)
    size = max(size - (size + 1) % 2, 3)
    plot = Plot(2 * size - 1, size)
    plot.grid = _rings(size).copy()
    for mark in figure.marks:
        assert isinstance(mark, Points) and isinstance(figure.x, Scale) and figure.y
        if not len(mark.x):
            continue
        offsets = np.stack([_from_middle(figure.x, mark.x), _from_middle(figure.y, mark.y)])
        # What misses is pinned to the rim, so that a wild model cannot look tidy.
        across, up = 0.5 + offsets / np.maximum(2 * np.hypot(*offsets), 1)
        if len(across) == 1:  # not worth a whole layer of plotext's
            plot.grid.write(*plot.at(across[0], up[0]), mark.glyph, mark.ink)
            continue
        row, column = plot.cells(across, up)
        distinct = np.unique(row * plot.columns + column, return_index=True)[1]
        plot.dots(across[distinct], up[distinct], mark.ink, mark.glyph)
    above: list[Row] = [[] for _ in range((height - size) // 2)]
    return above + [centred(row, width) for row in plot.grid.rows()]


def _from_middle(scale: Scale, values: Array) -> Array:
    """Not by `Scale.share`, which clips each axis alone and so would send every wild dart along a diagonal."""
    return (values - (scale.low + scale.high) / 2) / (scale.high - scale.low)


@lru_cache(maxsize=8)
def _rings(size: int) -> Grid:
    plot = Plot(2 * size - 1, size)
    count = 3 if size >= 11 else 2 if size >= 7 else 1
    for radius in np.arange(1, count + 1) / count / 2:
        angle = np.linspace(0, 2 * np.pi, int(16 + 5 * size * radius))
        plot.line(0.5 + radius * np.cos(angle), 0.5 + radius * np.sin(angle), "faint", arrows=False)
    return plot.grid
