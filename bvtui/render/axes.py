"""A figure drawn on x and y axes: areas behind, then lines, then points."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.marks import Band, Border, Cursor, Curve, Figure, Flag, Line, Points, Region, Ribbon, Tag
from bvtui.figures.scales import Scale, Stops
from bvtui.render.areas import STRIPES_APART
from bvtui.render.bands import draw_bands, mark_overflow, name_band, unsettled_columns
from bvtui.render.colours import INKS, SHADES
from bvtui.render.frame import Frame, empty_frame
from bvtui.render.grid import NUMBER_OF
from bvtui.render.labels import place_label
from bvtui.render.look import Look
from bvtui.render.plot import Plot
from bvtui.render.raster import trace
from bvtui.render.regions import border_dots, draw_regions
from bvtui.render.strokes import Stroke, dashed, is_stroke, thickened, weave
from bvtui.render.text import Row

_NO_POINTS = np.empty((0, 2))
_IS_A_CLASS = np.array([ink.startswith("class") and ink not in SHADES for ink in INKS])
_Still = tuple[Band | Ribbon | Line | Flag, ...]


def draw_on_axes(figure: Figure, width: int, height: int, look: Look) -> tuple[list[Row], Callable[[float], int]]:
    """The rows, and the column of any x."""
    assert figure.y
    still = tuple(mark for mark in figure.marks if isinstance(mark, Band | Ribbon | Line | Flag))
    frame = _with_still_marks(still, figure.x, figure.y, (width, height), look, not figure.keyed).copy()
    if regions := [mark for mark in figure.marks if isinstance(mark, Region)]:
        draw_regions(frame, regions, look.is_patterned)
    _draw_curves(frame, [mark for mark in figure.marks if isinstance(mark, Curve | Border)], look)
    for mark in figure.marks:
        match mark:
            case Points():
                _scatter(frame, mark, look)
            case Tag():
                _draw_tag(frame, mark, look)
            case Cursor():
                _draw_cursor(frame, mark.x, [each for each in still if isinstance(each, Line)])
    return frame.grid.rows(), frame.column


@lru_cache(maxsize=32)
def _with_still_marks(
    marks: _Still, x: Scale | Stops, y: Scale, size: tuple[int, int], look: Look, named: bool
) -> Frame:
    """It is kept, so that moving a cursor redraws no line."""
    frame = empty_frame(x, y, *size).copy()
    bands = [each for each in marks if isinstance(each, Band | Ribbon)]
    lines = [each for each in marks if isinstance(each, Line)]
    slices = draw_bands(frame, bands, look.is_patterned) if bands else None
    paths = _draw_lines(frame, lines, look)
    if not any(isinstance(band, Band) and band.unsettled for band in bands):
        _stripe_the_axis(frame, lines)
    mark_overflow(frame, bands, look.is_patterned)
    flags = [each for each in marks if isinstance(each, Flag) and not np.isnan(each.y or 0)]
    for flag in flags:
        _draw_flag(frame, flag)
    for band in bands:
        if named and band.label and slices is not None:
            name_band(frame, band, slices, look.is_patterned)
    for i in reversed(range(len(lines))):
        if named and lines[i].label:
            _name(frame, lines[i], paths[i], np.concatenate([_above(frame, flags), *paths[:i], *paths[i + 1 :]]))
    return frame


def _stroke(dots: Array, mark: Line | Curve | Border, look: Look) -> Stroke:
    """A line is solid, and a dashed one is dotted. Where there are no dots to be had, it has gaps."""
    has_both = look.glyphs == "braille" and look.colours and not look.is_blocky
    if has_both:
        return Stroke(thickened(dots), mark.ink) if mark.dashed else Stroke(dots, mark.ink, is_solid=True)
    dots = thickened(dots) if look.theme == "contrast" and not look.is_patterned else dots
    # A curve stays whole: where it meets another, taking turns already shows both.
    return Stroke(dashed(dots) if isinstance(mark, Line) and mark.dashed else dots, mark.ink)


def _draw_curves(frame: Frame, curves: list[Curve | Border], look: Look) -> None:
    plot = frame.plot

    def dots(curve: Curve | Border) -> Array:
        if isinstance(curve, Border):
            return border_dots(frame, curve)
        return trace(frame.x.share(curve.x), frame.y.share(curve.y), plot.columns, plot.rows)

    alike: dict[tuple[str, bool], list[Curve | Border]] = {}
    for curve in curves:  # those of one ink can share a cell
        alike.setdefault((curve.ink, curve.dashed), []).append(curve)
    strokes = [_stroke(np.logical_or.reduce(list(map(dots, each))), each[0], look) for each in alike.values()]
    weave(plot.grid, strokes, plot.left)


def _draw_lines(frame: Frame, lines: list[Line], look: Look) -> list[Array]:
    """Returns points along each, about one to a cell, (k, 2). An arrow shows where one leaves the chart."""
    plot = frame.plot
    drawn = [plot.line(frame.x.share(line.x), frame.y.share(line.y)) for line in lines]
    weave(plot.grid, [_stroke(dots, line, look) for (dots, _), line in zip(drawn, lines, strict=True)], plot.left)
    for line, (_, parts) in zip(lines, drawn, strict=True):
        for across, up in (end for part in parts for end in (part[0], part[-1])):
            if up in (0, 1) and across not in frame.x.share(line.x):
                plot.grid.write(*plot.at(across, up), "▲" if up else "▼", line.ink)
    return [np.concatenate([_NO_POINTS, *(_densely(part, plot) for part in parts)]) for _, parts in drawn]


def _densely(part: Array, plot: Plot) -> Array:
    steps = np.abs(np.diff(part, axis=0) * (plot.columns, plot.rows)).max(axis=1, initial=0)
    length = np.concatenate([[0], steps.cumsum()])
    along = np.linspace(0, length[-1], int(length[-1]) + 1)
    return np.stack([np.interp(along, length, each) for each in part.T], axis=1)


def _above(frame: Frame, flags: list[Flag]) -> Array:
    """Positions over the flags, where their labels go, (k, 2)."""
    places = [(frame.x.share(each.x), up) for each in flags if each.y is not None for up in np.linspace(0, 1, 12)]
    return np.reshape(places, (-1, 2))


def _name(frame: Frame, line: Line, own: Array, others: Array) -> None:
    text = line.label
    if not len(own):  # wholly off the chart
        above = bool((frame.y.share(line.y) > 1).any())
        text, own = f"{text} {'▲' if above else '▼'}", np.linspace((0, above), (1, above), 20)
    place_label(frame.plot, text, line.ink, own, others)


def _stripe_the_axis(frame: Frame, lines: list[Line]) -> None:
    """Under the stretches where any line is unsettled. Stripes show through a line that runs along the axis."""
    plot, grid = frame.plot, frame.grid
    for line in (line for line in lines if line.unsettled and plot.rows <= grid.height):
        columns = plot.left + np.flatnonzero(unsettled_columns(frame, line))
        shows_through = is_stroke(grid.chars[plot.rows - 1, columns]) & (columns % STRIPES_APART == 0)
        grid.paint((plot.rows - 1, columns[~grid.written[plot.rows - 1, columns] | shows_through]), "╱", "dim")


def _draw_flag(frame: Frame, flag: Flag) -> None:
    grid = frame.grid
    if flag.y is None:
        frame.label_below(frame.column(flag.x), flag.glyph, flag.ink)
        return
    row, column = frame.plot.at(frame.x.share(flag.x), frame.y.share(flag.y))
    grid.write(max(row - 1, 0), column, flag.glyph, flag.ink)
    # The label goes over the glyph or beside it, wherever is clear of areas and lines; or nowhere.
    length, is_taken = len(flag.label), grid.written | (grid.inks > 0)
    over = [(row - up, column - left) for up in (2, 3) for left in (length // 2, 1, 0, length - 1)]
    for top, start in (*over[:4], (row - 1, column + 2), (row - 1, column - length - 1), *over[4:]):
        is_inside = 0 <= top < grid.height and frame.plot.left <= start <= grid.width - length
        if is_inside and not is_taken[top, start : start + length].any():
            grid.write(top, start, flag.label, flag.ink)
            return


def _draw_tag(frame: Frame, tag: Tag, look: Look) -> None:
    row, column = frame.plot.at(frame.x.share(tag.x), frame.y.share(tag.y))
    frame.grid.fills[row : row + 1, column : column + 1] = NUMBER_OF[tag.ink] if look.colours else 0
    frame.grid.write(row, column, tag.text, "back" if look.colours else "chosen")


def _scatter(frame: Frame, points: Points, look: Look) -> None:
    """A point wins its cell. Where a crowd of them would bury a fit, its shade stays behind them."""
    plot, grid = frame.plot, frame.grid
    across, up = frame.x.share(points.x), frame.y.share(points.y)
    inside = (np.abs(across - 0.5) <= 0.501) & np.isfinite(up)
    rows, columns = plot.cells(across[inside], up[inside])
    on_grid = (rows < grid.height) & (columns < grid.width)
    where, up = (rows[on_grid], columns[on_grid]), up[inside][on_grid]
    if points.ink == "good" and len(across) > 2 * plot.columns and not look.is_patterned:
        is_on_a_fit = is_stroke(grid.chars[where]) & (grid.inks[where] != NUMBER_OF["total"])
        grid.fills[where] = np.where(is_on_a_fit, NUMBER_OF["spread"], grid.fills[where])
    glyph = "•" if points.glyph == "●" and len(across) > 1.25 * plot.columns else points.glyph
    beyond = 0.5 / (plot.rows - 1)
    glyphs = np.select([up > 1 + beyond, up < -beyond], [ord("▲"), ord("▼")], ord(glyph))
    # A class takes turns with another, and with a boundary, which a crowd of points would bury.
    is_contested = _IS_A_CLASS[grid.inks[where]] | is_stroke(grid.chars[where])
    is_free = ~(is_contested & _IS_A_CLASS[NUMBER_OF[points.ink]]) | ((where[0] + where[1]) % 2 == 0)
    grid.paint((where[0][is_free], where[1][is_free]), glyphs[is_free], points.ink)


def _draw_cursor(frame: Frame, value: float, lines: list[Line]) -> None:
    if not isinstance(frame.x, Stops) or value not in frame.x.values:
        return
    plot, grid, column = frame.plot, frame.grid, frame.column(value)
    for row in range(min(plot.rows - 1, grid.height) if column < grid.width else 0):
        if not grid.written[row, column]:
            fill = INKS[grid.fills[row, column]]
            is_bright = fill != "back" and fill not in SHADES
            grid.write(row, column, "┃" if is_bright else "│", "back" if is_bright else "accent")
    for line in (line for line in lines if value in line.x and not line.dashed):
        if 0 <= (up := frame.y.share(line.y[line.x.index(value)])) <= 1:
            grid.write(*plot.at(frame.x.share(value), up), "●", line.ink)
    frame.label_below(column, f" {frame.x.label(value)} ", "chosen")
