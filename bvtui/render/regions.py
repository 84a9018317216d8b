"""Areas and boundaries that are given by a depth on a grid, as on a decision map."""

from collections.abc import Sequence

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.marks import Border, Region
from bvtui.render.areas import SLICES, fill
from bvtui.render.frame import Frame
from bvtui.render.grid import NUMBER_OF


def draw_regions(frame: Frame, regions: Sequence[Region], patterned: bool) -> None:
    """They are all on one grid."""
    sample = _Sampler(frame, regions[0], across=1, down=SLICES)
    slices = np.zeros(sample.is_inside.shape, dtype=np.uint8)
    for region in regions:
        slices[sample.is_deep(region.depth) & sample.is_inside] = NUMBER_OF[region.ink]
    fill(frame.grid, slices, frame.plot.left, patterned)


def border_dots(frame: Frame, border: Border) -> Array:
    """(rows × 4, columns × 2): those with a neighbour on the other side, to the right or below."""
    sample = _Sampler(frame, border, across=2, down=4)
    sides, dots = sample.is_deep(border.depths), np.zeros_like(sample.is_inside)
    dots[:, :-1] |= (sides[..., :-1] != sides[..., 1:]).any(0)
    dots[:-1] |= (sides[:, :-1] != sides[:, 1:]).any(0)
    return np.asarray(dots & sample.is_inside)


class _Sampler:
    """Reads a grid at so many places across and down each cell, by bilinear interpolation."""

    def __init__(self, frame: Frame, mark: Region | Border, across: int, down: int) -> None:
        self.rightwards, is_across = _weights(frame.x.share(mark.x), frame.plot.columns, across)
        upwards, is_up = _weights(frame.y.share(mark.y), frame.plot.rows, down)
        self.downwards, self.is_inside = upwards[::-1], is_up[::-1, None] & is_across

    def is_deep(self, depth: Array) -> Array:
        return np.asarray(self.downwards @ depth @ self.rightwards.T > 0)


def _weights(shares: Array, cells: int, parts: int) -> tuple[Array, Array]:
    """For each part of each cell: its weight on each line of the grid, and whether it lies on the grid."""
    wanted = ((np.arange(cells * parts) + 0.5) / parts - 0.5) / max(cells - 1, 1)
    lines = np.arange(len(shares))
    weights = 1 - np.abs(np.interp(wanted, shares, lines)[:, None] - lines)
    slack = 0.5 / cells
    return weights.clip(0), (wanted >= max(shares[0] - slack, 0)) & (wanted <= shares[-1] + slack)
