"""A figure on x and y axes: areas behind, then lines, then points, then their names."""

from collections.abc import Sequence

import numpy as np

from bvtui.core.stacks import Array
from bvtui.figures.marks import Band, Border, Cursor, Curve, Figure, Flag, Line, Mark, Points, Region, Ribbon, Tag
from bvtui.figures.scales import Scale, Stops
from bvtui.render.paper.inks import WHITE, Style, fill, stroke
from bvtui.render.paper.lanes import LANE_UNDER_CHART, draw_under_chart
from bvtui.render.paper.lettering import BODY, SMALL
from bvtui.render.paper.maps import draw_on_a_map
from bvtui.render.paper.naming import NO_POINTS, Room
from bvtui.render.paper.scales import TICKS_DEEP, places, rule_axis, span_of, ticks_across, ticks_up, width_of_y_axis
from bvtui.render.paper.sheet import Box, Sheet
from bvtui.render.paper.symbols import DOT, hatched, put

ABOVE = 9  # room for the arrows and flags on the top edge
_MOST_DOTTED = 30  # stops: along more, a line has no dot at each
_MOST_ARROWS = 6  # on one edge, for one line
_CROWD = 60  # points: more are drawn smaller


def depth_below(figure: Figure) -> float:
    """Of all that goes under the x axis."""
    return TICKS_DEEP + LANE_UNDER_CHART * len(figure.lanes) + (BODY.line + 3 if figure.x_label else 0)


def line_style(mark: Line | Curve | Ribbon | Border) -> Style:
    if isinstance(mark, Ribbon):
        return {"color": fill(mark.ink), "linewidth": 7, "solid_capstyle": "butt", "linestyle": "-", "zorder": 1.5}
    style = {"linestyle": (0, (3.5, 2)), "linewidth": 1.8} if mark.dashed else {"linestyle": "-", "linewidth": 2.3}
    return {"color": stroke(mark.ink), "solid_joinstyle": "round", "zorder": 3, **style}


def draw_chart(sheet: Sheet, box: Box, figure: Figure) -> None:
    assert figure.y
    box = box.inset(top=ABOVE, right=12, bottom=depth_below(figure))
    y_ticks = ticks_up(figure.y, box.height)
    box = box.inset(left=width_of_y_axis(y_ticks, figure.y_label, box.height + 14))
    chart = _Chart(sheet, box, figure, figure.y)
    cursor = chart.cursor_place()
    x_ticks = ticks_across(figure.x, box.width, cursor or 0)
    rule_axis(chart.axes.xaxis, x_ticks, figure.x_label, box.width)
    rule_axis(chart.axes.yaxis, y_ticks, figure.y_label, box.height + 14)
    if cursor is not None:
        label = chart.axes.get_xticklabels()[list(x_ticks).index(cursor)]
        label.set(**SMALL.bold.lettered(x_ticks[cursor], "accent"))
    chart.draw()
    lanes_top = box.bottom + depth_below(figure) - LANE_UNDER_CHART * len(figure.lanes)
    draw_under_chart(sheet, box._replace(top=lanes_top), figure)


class _Chart:
    def __init__(self, sheet: Sheet, box: Box, figure: Figure, y: Scale) -> None:
        self.figure, self.x, self.y = figure, span_of(figure.x), span_of(y)
        self.axes = sheet.bare_axes(box)
        self.axes.set(xscale="log" if self.x.log else "linear", yscale="log" if y.log else "linear")
        self.axes.set(xlim=(self.x.low, self.x.high), ylim=(self.y.low, self.y.high))
        self.axes.grid(True, axis="y", color=fill("faint"), linewidth=0.7, linestyle="-")
        self.room = Room(self.axes, box.width, box.height)
        self.lines = [mark for mark in figure.marks if isinstance(mark, Line | Curve | Ribbon)]
        self.bands = [mark for mark in figure.marks if isinstance(mark, Band)]

    def cursor_place(self) -> int | None:
        stops = self.figure.x.values if isinstance(self.figure.x, Stops) else ()
        values = (mark.x for mark in self.figure.marks if isinstance(mark, Cursor))
        return next((stops.index(value) for value in values if value in stops), None)

    def draw(self) -> None:
        for band in self.bands:
            self._band(band)
        paths = [self._line(line) for line in self.lines]
        if not any(band.unsettled for band in self.bands):
            self._hatch_behind_lines()
        if (cursor := self.cursor_place()) is not None:
            self._cursor(cursor)
        for mark in self.figure.marks:
            self._other(mark)
        if not self.figure.keyed:
            self._name(paths)

    def _other(self, mark: Mark) -> None:
        match mark:
            case Points():
                self._points(mark)
            case Flag():
                self._flag(mark)
            case Region() | Border() | Tag():
                draw_on_a_map(self.axes, mark, line_style(mark) if isinstance(mark, Border) else {})

    def _across(self, values: Sequence[float] | Array) -> Array:
        return places(self.figure.x, values)

    def _band(self, band: Band) -> None:
        x, low, high = self._across(band.x), places(self.y, band.low), places(self.y, band.high)
        self.axes.fill_between(x, low, high, facecolor=fill(band.ink), linewidth=0, label=band.label, zorder=1)
        self.room.add_area(band.ink, self.x.share(x), self.y.share(low), self.y.share(high))
        if band.unsettled:
            fine, is_unsettled = self._unsettled(band)
            under, over = (_heights_at(fine, x, edge, self.y.log) for edge in (low, high))
            self.axes.fill_between(fine, under, over, where=list(is_unsettled), zorder=1, **hatched())
        if not self.lines:  # or one of those is its outline, and has the arrow
            for run in _runs((high > self.y.high) & (low < self.y.high)):
                put(self.axes, x[run].mean(), self.y.high, "▲", band.ink)

    def _unsettled(self, mark: Band | Line) -> tuple[Array, Array]:
        """Its places with those halfway between, and whether each touches a figure that is unsettled."""
        x, unsettled = self._across(mark.x), set(mark.unsettled)
        fine = np.sort(np.concatenate([x, (x[1:] + x[:-1]) / 2]))
        return fine, np.interp(fine, x, [value in unsettled for value in mark.x]) > 0.25

    def _hatch_behind_lines(self) -> None:
        whole_height: Style = {"transform": self.axes.get_xaxis_transform(), "zorder": 1.2}
        for line in (line for line in self.lines if isinstance(line, Line) and line.unsettled):
            fine, is_unsettled = self._unsettled(line)
            self.axes.fill_between(fine, 0, 1, where=list(is_unsettled), **whole_height, **hatched("#d6d6d6"))

    def _line(self, line: Line | Curve | Ribbon) -> Array:
        x, y, style = self._across(line.x), places(self.y, line.y), line_style(line)
        is_solid = isinstance(line, Line) and not line.dashed
        if len(x) == 1 or (is_solid and isinstance(self.figure.x, Stops) and len(x) <= _MOST_DOTTED):
            style |= {"marker": "o", "markersize": 4.5 if len(x) > 1 else 9, "markeredgewidth": 0}
        self.axes.plot(x, y, label=line.label, **style)
        across, up = self.x.share(x), self.y.share(y)
        for edge, is_off, glyph in ((1, up > 1.001, "▲"), (0, up < -0.001, "▼")):
            crossings = np.flatnonzero((is_off[1:] != is_off[:-1]) & np.isfinite(np.diff(up)))
            for i in crossings[:: len(crossings) // (_MOST_ARROWS + 1) + 1]:
                leaves_at = across[i] + (across[i + 1] - across[i]) * (edge - up[i]) / (up[i + 1] - up[i])
                put(self.axes, leaves_at, edge, glyph, line.ink, 6, transform=self.axes.transAxes)
                self.room.reserve(leaves_at, edge, 10, 10)
        return self.room.add_line(across, up)

    def _points(self, points: Points) -> None:
        x, y = self._across(points.x), np.asarray(points.y)
        size, inside = DOT * min(_CROWD / max(len(x), 1), 1) ** 0.33, np.abs(self.x.share(x) - 0.5) <= 0.501
        # A crowd in front would bury the fit.
        layer = 4 if len(x) <= _CROWD else 2
        above, below = y > self.y.high, y < self.y.low
        seen = inside & ~above & ~below
        put(self.axes, x[seen], y[seen], points.glyph, points.ink, size, label=points.label, zorder=layer)
        for is_off, glyph in ((inside & above, "▲"), (inside & below, "▼")):
            put(self.axes, x[is_off], y[is_off].clip(self.y.low, self.y.high), glyph, points.ink, size * 0.8)

    def _cursor(self, place: int) -> None:
        self.axes.axvline(place, color=stroke("accent"), linewidth=1.2, linestyle="-", zorder=2, clip_on=False)
        self.room.add_line(self.x.share([place, place]), np.array([0, 1]))
        for line in (line for line in self.lines if isinstance(line, Line) and not line.dashed):
            heights = np.array(line.y)[self._across(line.x) == place]
            for height in heights[(heights >= self.y.low) & (heights <= self.y.high)]:
                put(self.axes, place, height, "●", line.ink, 9)

    def _flag(self, flag: Flag) -> None:
        across, height = float(self.x.share(self._across([flag.x]))[0]), self.room.size[1]
        if flag.y is None:
            self.axes.axvline(self._across([flag.x])[0], color=stroke(flag.ink), linewidth=0.9, linestyle=":", zorder=2)
            backing = {"boxstyle": "round,pad=0.2", "facecolor": WHITE, "edgecolor": stroke(flag.ink), "linewidth": 0.8}
            place = {"transform": self.axes.transAxes, "ha": "center", "va": "center", "bbox": backing, "zorder": 6}
            self.axes.text(across, 1, "").set(**SMALL.bold.lettered(flag.glyph, flag.ink), **place)
            self.room.add_line(np.array([across, across]), np.array([0, 1]))
            self.room.reserve(across, 1, 18, 20)
            return
        up = min(max(float(self.y.share(flag.y)), 0) + 14 / height, 1)
        put(self.axes, across, up, flag.glyph, flag.ink, transform=self.axes.transAxes, zorder=5)
        self.room.reserve(across, up, 14, 14)
        if flag.label:
            self.room.name_beside(flag.label, flag.ink, np.array([[across, up]]))

    def _name(self, paths: list[Array]) -> None:
        named = (band for band in self.bands if band.label)
        thin = [band for band in named if not self.room.name_inside(band.label, band.ink, bool(band.unsettled))]
        for i in reversed(range(len(paths))):
            line, own, text = self.lines[i], paths[i], self.lines[i].label
            if not text or np.isnan(line.y).all():
                continue
            if not len(own):  # wholly off the chart
                is_above = bool((np.array(line.y) > self.y.high).any())
                text, own = f"{text} {'▲' if is_above else '▼'}", np.linspace((0, is_above), (1, is_above), 40)
            self.room.name_beside(text, line.ink, own, np.concatenate([NO_POINTS, *paths[:i], *paths[i + 1 :]]))
        for band in thin:
            self.room.name_beside(band.label, band.ink, self.room.seen_of(band.ink))


def _heights_at(fine: Array, x: Array, y: Array, log: bool) -> Array:
    """Heights along the straight lines that are drawn between points."""
    return np.asarray(np.exp(np.interp(fine, x, np.log(y))) if log else np.interp(fine, x, y))


def _runs(flags: Array) -> list[Array]:
    """The indices of each unbroken stretch that is true."""
    found = np.flatnonzero(flags)
    return [run for run in np.split(found, np.flatnonzero(np.diff(found) > 1) + 1) if len(run)]
