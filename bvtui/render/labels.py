"""Naming a line where it runs, since a legend would cover the data and depend on colour."""

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.grid import BLANK
from bvtui.render.look import INKS
from bvtui.render.plot import Plot

_BRAILLE = 0x2800
_FAR_ENOUGH = 4  # cell widths


def place_label(plot: Plot, text: str, ink: str, own: Array, others: Array) -> None:
    """On blank cells, close to its own line and clear of the others. Lines are positions, (k, 2)."""
    grid, size = plot.grid, len(text)
    visible = grid.inks[plot.cells(*own.T)] == INKS.index(ink) if grid.width > plot.left and grid.height else []
    own = own[visible] if np.any(visible) else own
    own = own[:: -max(len(own) // 24, 1)]
    downs = (0, 0, 0, -1, 1, -1, 1, -1, 1)
    rights = (1, 2, -size - 1, -size // 2, -size // 2, 0, 0, 1 - size, 1 - size)
    rows, columns = plot.cells(*own.T[..., None])
    rows, columns = rows + np.array(downs), columns + np.array(rights)
    fits = (rows >= 0) & (rows < plot.rows) & (columns >= plot.left) & (columns + size <= grid.width)
    fits &= (np.array(downs) == 0) | (columns + size <= plot.left + plot.columns)
    rows, columns = rows[fits], columns[fits]
    if not len(rows):
        return

    def distance(points: Array) -> Array:
        """From each candidate to the nearest of the points, in cell widths."""
        across, down = plot.left + points[:, 0] * (plot.columns - 1), (1 - points[:, 1]) * (plot.rows - 1)
        sideways = np.maximum(np.abs(across - (columns + (size - 1) / 2)[:, None]) - size / 2, 0)
        return np.asarray(np.sqrt((sideways**2 + 4 * (down - rows[:, None]) ** 2).min(axis=1, initial=99)))

    # Covering part of a line is a last resort, and covering a word or a mark is worse.
    inked = np.zeros((grid.height, grid.width + 3))
    inked[:, 2:-1] = (grid.chars != BLANK) * np.where(grid.chars < _BRAILLE, 10, 1)
    inked = inked.cumsum(axis=1)
    covered = (
        inked[rows, columns + size + 2]
        - inked[rows, columns + (columns == plot.left) + (columns == plot.left + plot.columns)]
    )
    score = np.minimum(distance(others[::2]), _FAR_ENOUGH) - 1.2 * distance(own) - 4 * covered
    best = int(np.argmax(score))
    grid.write(int(rows[best]), int(columns[best]), text, ink)
