"""Filling areas. Each cell is cut into eight slices, and drawn as the two inks that best stand for them."""

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.colours import INKS, SHADES, pattern_of
from bvtui.render.grid import BLANK, NUMBER_OF, Grid

SLICES = 8
_LOWER_EIGHTHS = np.array([ord(char) for char in " ▁▂▃▄▅▆▇█"], dtype=np.uint32)
_PATTERNS = np.array([BLANK, *(ord(pattern_of(ink)) for ink in INKS[1:])], dtype=np.uint32)
_PATTERN_INKS = np.array([NUMBER_OF[SHADES.get(ink, ink)] for ink in INKS])
STRIPES_APART = 3


def fill(grid: Grid, area: Array, left: int, patterned: bool) -> None:
    """`area` is (rows × 8, columns), from the top: the number of the ink in each slice, or 0 for none."""
    cells = area.reshape(-1, SLICES, area.shape[1])[:, ::-1]
    rows, columns = np.nonzero(cells.any(axis=1))
    if not len(rows):
        return
    slices = cells[rows, :, columns]
    lower, upper, split = _two_inks(slices)
    where = rows, columns + left
    most = np.where((split > SLICES // 2) | ((split == SLICES // 2) & (lower > 0)), lower, upper)
    if patterned:
        grid.chars[where], grid.inks[where] = _PATTERNS[most], _PATTERN_INKS[most]
    else:
        grid.chars[where] = np.where(lower == upper, BLANK, _LOWER_EIGHTHS[split])
        grid.inks[where], grid.backs[where], grid.fills[where] = lower, upper, most
    # An area that touches neither the top of a cell nor its bottom would be lost.
    is_a_sliver = (lower == 0) & (upper == 0)
    where = rows[is_a_sliver], columns[is_a_sliver] + left
    grid.chars[where], grid.inks[where] = ord("━"), slices[is_a_sliver].max(axis=1)


def _two_inks(cells: Array) -> tuple[Array, Array, Array]:
    """For cells (k, 8), from the bottom: the lower ink, the upper ink, and how many slices the lower takes."""
    lower, upper, split = cells[:, 0].copy(), cells[:, 0].copy(), np.full(len(cells), SLICES)
    mixed = np.flatnonzero((cells != cells[:, :1]).any(axis=1))
    if not len(mixed):
        return lower, upper, split
    inks = np.flatnonzero(np.bincount(cells[mixed].ravel()))
    counts = (cells[mixed, :, None] == inks).cumsum(axis=1)  # (k, 8, inks): of each ink, up to each slice
    below, above = counts[:, :-1], counts[:, -1:] - counts[:, :-1]
    # A tie goes to the higher split, which keeps the top of a stack where it is.
    best = (below.max(axis=2) + above.max(axis=2) + np.arange(SLICES - 1) / SLICES).argmax(axis=1)
    each = np.arange(len(mixed))
    # Another goes to the ink that goes on in the next cell, so that a thin band is not made to look thick.
    lower[mixed] = inks[(2 * below[each, best] + (inks == cells[mixed, :1])).argmax(axis=1)]
    upper[mixed] = inks[(2 * above[each, best] + (inks == cells[mixed, -1:])).argmax(axis=1)]
    split[mixed] = best + 1
    return lower, upper, split


def coverage(slices: Array, ink: str) -> Array:
    """How many of each cell's slices are in this ink, (rows, columns)."""
    return np.asarray((slices == NUMBER_OF[ink]).reshape(-1, SLICES, slices.shape[1]).sum(axis=1))


def ink_on(fill_ink: str, patterned: bool) -> str:
    """For words or a texture on an area."""
    return SHADES.get(fill_ink, fill_ink if patterned else "back")


def hatch(grid: Grid, cells: Array, left: int, ink: str) -> None:
    """Stripe the cells, (rows, columns) of booleans. Anything may be written over a stripe."""
    rows, columns = np.nonzero(cells)
    striped = (rows + columns) % STRIPES_APART == 0
    where = rows[striped], columns[striped] + left
    grid.paint(where, "╱", ink)
    grid.written[where] = False
