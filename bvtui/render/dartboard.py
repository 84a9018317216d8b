"""A figure drawn as a round board."""

from functools import lru_cache

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.dartboard import BULLSEYE, RINGS
from bvtui.figures.marks import Figure, Points
from bvtui.figures.scales import Scale
from bvtui.render.areas import SLICES, fill
from bvtui.render.grid import NUMBER_OF, Grid
from bvtui.render.look import Look
from bvtui.render.plot import Plot
from bvtui.render.strokes import Stroke, blobs, weave
from bvtui.render.text import Row, centred

_FEW = 15  # so many darts are drawn large, as all are on a board of so many rows
_LARGE_BOARD = 25


def draw_board(figure: Figure, width: int, height: int, look: Look) -> list[Row]:
    # Cells are twice as tall as wide, and an odd size puts the bullseye in the middle of one.
    size = min(height, (width + 1) // 2)
    size = max(size - (size + 1) % 2, 3)
    is_aimed = any(mark.ink == "bullseye" for mark in figure.marks)
    plot = Plot(_board(size, is_aimed, look.is_patterned).copy(), 0, 2 * size - 1, size)
    for mark in figure.marks:
        assert isinstance(mark, Points) and isinstance(figure.x, Scale) and figure.y
        if not len(mark.x) or mark.ink == "bullseye":
            continue
        offsets = np.stack([_from_middle(figure.x, mark.x), _from_middle(figure.y, mark.y)])
        # What misses is pinned to the rim, so that a wild model cannot look tidy.
        across, up = 0.5 + offsets / np.maximum(2 * np.hypot(*offsets), 1)
        if mark.glyph:
            plot.grid.paint(plot.cells(across, up), mark.glyph, mark.ink)
        else:
            dots = plot.dots(across, up)
            are_large = (
                (len(across) <= _FEW or size >= _LARGE_BOARD) and look.glyphs == "braille" and not look.is_blocky
            )
            weave(plot.grid, [Stroke(blobs(dots) if are_large else dots, mark.ink)], 0)
    return [centred(row, width) for row in plot.grid.rows()]


def _from_middle(scale: Scale, values: Array) -> Array:
    """Not by `Scale.share`, which clips each axis alone and so would send every wild dart along a diagonal."""
    return (values - (scale.low + scale.high) / 2) / (scale.high - scale.low)


@lru_cache(maxsize=8)
def _board(size: int, with_bullseye: bool, patterned: bool) -> Grid:
    grid = Grid(2 * size - 1, size)
    down = (np.arange(size * SLICES)[:, None] + 0.5) / SLICES - size / 2
    across = (np.arange(grid.width) - (size - 1)) / 2
    distance = np.hypot(across, down) / (size / 2)
    slices = np.zeros(distance.shape, dtype=np.uint8)
    for number, radius in enumerate(RINGS):
        slices[distance <= radius] = NUMBER_OF["other ring" if number % 2 else "ring"]
    if with_bullseye:
        slices[distance <= max(BULLSEYE, 1.1 / size)] = NUMBER_OF["bullseye"]
    fill(grid, slices, 0, patterned)
    return grid
