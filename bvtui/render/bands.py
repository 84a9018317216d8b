"""Bands on axes: filled, striped where they are unsettled, and named inside."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bvtui.core.stacks import Array
from bvtui.figures.marks import Band, Line, Ribbon
from bvtui.render.areas import SLICES, coverage, fill, hatch, ink_on
from bvtui.render.colours import SHADES
from bvtui.render.frame import Frame
from bvtui.render.grid import NUMBER_OF
from bvtui.render.labels import place_label

_HALF_A_RIBBON = 0.4  # rows
_OVERFLOW = "off the chart"
_MOSTLY = 7  # of a cell's slices


def draw_bands(frame: Frame, bands: Sequence[Band | Ribbon], patterned: bool) -> Array:
    """Returns the ink of each slice of each cell."""
    plot = frame.plot
    depths = (np.arange(plot.rows * SLICES)[:, None] + 0.5) / SLICES - 0.5
    heights = 1 - depths / (plot.rows - 1)
    slices = np.zeros((len(heights), plot.columns), dtype=np.uint8)
    for band in (band for band in bands if not _is_level(band)):
        low, high = _edges(frame, band)
        slices[(heights >= np.maximum(low, 0)) & (heights < high)] = NUMBER_OF[band.ink]
    fill(frame.grid, slices, plot.left, patterned)
    for ribbon in (band for band in bands if isinstance(band, Ribbon) and _is_level(band)):
        _rule(frame, ribbon, patterned)
    for band in (band for band in bands if isinstance(band, Band) and band.unsettled):
        cells = (coverage(slices, band.ink) == SLICES) & unsettled_columns(frame, band)
        hatch(frame.grid, cells, plot.left, ink_on(band.ink, patterned))
    return slices


def _is_level(band: Band | Ribbon) -> bool:
    """A level ribbon is ruled, since the lines that cross it would make a fill lumpy."""
    return isinstance(band, Ribbon) and min(band.y) == max(band.y)


def _rule(frame: Frame, ribbon: Ribbon, patterned: bool) -> None:
    """Along the top, the middle or the bottom of a row. Anything may be written over it."""
    plot, up = frame.plot, frame.y.share(ribbon.y[0])
    if 0 <= up <= 1:
        row = plot.at(0, up)[0]
        lower_by = (1 - up) * (plot.rows - 1) - row
        glyph = "━" if patterned or abs(lower_by) < 0.25 else "▁" if lower_by > 0 else "▔"
        frame.grid.write(row, plot.left, glyph * plot.columns, SHADES[ribbon.ink])
        frame.grid.written[row, plot.left :] = False


def mark_overflow(frame: Frame, bands: Sequence[Band | Ribbon], patterned: bool) -> None:
    """Say where a solid band runs off the top, unless a line's arrow already does."""
    plot, grid = frame.plot, frame.grid
    for band in (band for band in bands if band.ink not in SHADES):
        low, high = _edges(frame, band)
        columns = plot.left + np.flatnonzero(
            (low <= 1) & (high > 1 + 0.5 / plot.rows) & ~grid.written[0, plot.left :][: plot.columns]
        )
        for run in filter(len, np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)):
            is_said = _OVERFLOW in "".join(map(chr, grid.chars[0]))
            if len(run) >= len(_OVERFLOW) and not is_said:
                grid.write(0, run[(len(run) - len(_OVERFLOW) + 1) // 2], _OVERFLOW, ink_on(band.ink, patterned))
            elif not grid.written[0, max(run[0] - 1, plot.left) : run[-1] + 2].any():
                grid.write(0, run[len(run) // 2], "▲", ink_on(band.ink, patterned))


def _edges(frame: Frame, band: Band | Ribbon) -> tuple[Array, Array]:
    """Its bottom and top in each column, as shares of the height."""
    columns, across = np.arange(frame.plot.columns), np.rint(frame.x.share(band.x) * (frame.plot.columns - 1) * 8) / 8
    if isinstance(band, Ribbon):
        middle = np.interp(columns, across, frame.y.share(band.y), np.nan, np.nan)
        reach = np.maximum(_HALF_A_RIBBON / (frame.plot.rows - 1), 0.6 * np.nan_to_num(np.abs(np.gradient(middle))))
        return middle - reach, middle + reach
    low, high = (np.interp(columns, across, frame.y.share(edge), np.nan, np.nan) for edge in (band.low, band.high))
    return low, high


def unsettled_columns(frame: Frame, mark: Band | Line) -> Array:
    """Whether each column is nearest to a figure that is unsettled."""
    unsettled, columns = set(mark.unsettled), np.linspace(0, 1, frame.plot.columns)
    return np.interp(columns, frame.x.share(mark.x), [x in unsettled for x in mark.x], 0, 0) >= 0.5


def name_band(frame: Frame, band: Band | Ribbon, slices: Array, patterned: bool) -> None:
    """Where it is thickest; or beside it, if it is nowhere thick enough."""
    plot, text = frame.plot, band.label
    covered = coverage(slices, band.ink)
    depths = covered.sum(axis=0)
    is_even = len(depths) and depths.max() <= 1.5 * depths.min()  # so it has no thicker part to point at
    enough = min(max(covered.max(), SLICES // 2), _MOSTLY) if is_even else _MOSTLY
    is_free = (covered >= enough) & ~plot.grid.written[: plot.rows, plot.left :][:, : covered.shape[1]]
    has_room = isinstance(band, Band) and len(text) <= is_free.shape[1]
    if has_room and (fits := sliding_window_view(is_free, len(text), axis=1).all(axis=2)).any():
        row, column = _middle_of(np.asarray(fits))
        if not patterned:
            plot.grid.fills[row, plot.left + column : plot.left + column + len(text)] = NUMBER_OF[band.ink]
        plot.grid.write(row, plot.left + column, text, ink_on(band.ink, patterned))
        return
    low, high = _edges(frame, band)
    seen = np.abs(low - 0.5)[: len(depths)] < 0.6 if _is_level(band) else depths >= max(depths.max(initial=0) / 2, 1)
    seen &= ~np.isnan(low + high)[: len(seen)]
    if seen.any():  # a band too thin to see has nothing to name
        middle = np.stack([np.linspace(0, 1, plot.columns), (low.clip(0, 1) + high.clip(0, 1)) / 2], axis=1)
        place_label(plot, text, SHADES.get(band.ink, band.ink), middle[: len(seen)][seen], np.empty((0, 2)))


def _middle_of(places: Array) -> tuple[int, int]:
    """Of the true cells, the one nearest their centre. A cell is two widths tall."""
    rows, columns = np.nonzero(places)
    best = np.argmin((2 * (rows - rows.mean())) ** 2 + (columns - columns.mean()) ** 2)
    return int(rows[best]), int(columns[best])
