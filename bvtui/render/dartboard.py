"""A figure drawn as a round board."""

from functools import lru_cache

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.dartboard import BULLSEYE, RINGS
from bvtui.figures.marks import Disc, Figure, Points
from bvtui.figures.scales import Scale
from bvtui.render.areas import SLICES, fill
from bvtui.render.colours import SHADES
from bvtui.render.grid import NUMBER_OF, Grid
from bvtui.render.look import Look
from bvtui.render.plot import Plot
from bvtui.render.strokes import Stroke, blobs, weave
from bvtui.render.text import Row, centred

_FEW = 15  # so many darts are drawn large, as all are on a board of so many rows
_LARGE_BOARD = 20
_FARTHEST = 1e300  # stands in for infinity, which has no direction
_ROUND_BULLSEYE = 18  # rows. A smaller board has no room for one, and gets a dot.


def draw_board(figure: Figure, width: int, height: int, look: Look) -> list[Row]:
    size = max(min(height, (width + 1) // 2), 3)  # in rows, and a cell is twice as tall as wide
    assert isinstance(figure.x, Scale) and figure.y
    plot = Plot(Grid(2 * size - 1, size), 0, 2 * size - 1, size)
    fill(plot.grid, _areas(figure, figure.x, size, look.is_patterned), 0, look.is_patterned)
    points = [mark for mark in figure.marks if isinstance(mark, Points) and len(mark.x)]
    has_fine_dots = look.glyphs == "braille" and not look.is_blocky
    for darts in (mark for mark in points if not mark.glyph):
        dots = plot.dots(*_on_the_board(figure, darts))
        are_large = has_fine_dots and (len(darts.x) <= _FEW or size >= _LARGE_BOARD)
        weave(plot.grid, [Stroke(blobs(dots) if are_large else dots, darts.ink)], 0)
    # Fine darts leave the bullseye's fill to be seen. Others would hide it, so it then gets a glyph.
    shows_through = has_fine_dots and not look.is_patterned
    for mark in (mark for mark in points if mark.glyph and not (mark.ink == "bullseye" and shows_through)):
        plot.grid.paint(plot.cells(*_on_the_board(figure, mark)), mark.glyph, SHADES.get(mark.ink, mark.ink))
    return [centred(row, width) for row in plot.grid.rows()]


def _on_the_board(figure: Figure, points: Points) -> tuple[Array, Array]:
    """What misses is pinned to the rim, so that a wild model cannot look tidy."""
    assert isinstance(figure.x, Scale) and figure.y
    offsets = np.stack([_from_middle(figure.x, points.x), _from_middle(figure.y, points.y)])
    offsets = np.clip(offsets[:, ~np.isnan(offsets).any(axis=0)], -_FARTHEST, _FARTHEST)
    across, up = 0.5 + offsets / np.maximum(2 * np.hypot(*offsets), 1)
    return across, up


def _from_middle(scale: Scale, values: Array) -> Array:
    """Not by `Scale.share`, which clips each axis alone and so would send every wild dart along a diagonal."""
    return (values - (scale.low + scale.high) / 2) / (scale.high - scale.low)


def _areas(figure: Figure, scale: Scale, size: int, patterned: bool) -> Array:
    """The ink of each slice: the rings, any disc, and then the bullseye if there is a truth to aim at."""
    across, up, distance, rings = _board(size)
    slices = np.where(patterned & (distance < RINGS[1]), 0, rings)  # darts would drown in a pattern
    for disc in (mark for mark in figure.marks if isinstance(mark, Disc)):
        x, y, reach = np.array([disc.x, disc.y, disc.radius]) * (size - 1) / size / scale.high
        slices[(np.hypot(across - x, up - y) <= reach) & (rings > 0)] = NUMBER_OF[disc.ink]
    if any(mark.ink == "bullseye" for mark in figure.marks):
        # In whole cells, whose shape the darts on it cannot change.
        middles = (distance[SLICES // 2 :: SLICES] + distance[SLICES // 2 - 1 :: SLICES]) / 2
        slices[(middles <= (BULLSEYE if size >= _ROUND_BULLSEYE else 1.9 / size)).repeat(SLICES, axis=0)] = NUMBER_OF[
            "bullseye"
        ]
    return slices


@lru_cache(maxsize=8)
def _board(size: int) -> tuple[Array, Array, Array, Array]:
    """For each slice, in radii: how far across it is, how far up, and how far out. Then the ink of its ring."""
    up = 1 - (np.arange(size * SLICES)[:, None] + 0.5) / SLICES / (size / 2)
    across = (np.arange(2 * size - 1) - (size - 1)) / size
    distance = np.hypot(across, up)
    rings = np.zeros(distance.shape, dtype=np.uint8)
    for number, radius in enumerate(RINGS):
        rings[distance <= radius] = NUMBER_OF["other ring" if number % 2 else "ring"]
    return across, up, distance, rings
