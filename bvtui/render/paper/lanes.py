"""Lanes: named rows of bars, tokens and histograms along an x axis."""

from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D

from bvtui.figures.marks import Bar, Figure, Histogram, Lane, Rule, Token
from bvtui.figures.scales import Stops
from bvtui.render.paper.inks import WHITE, Style, fill, stroke
from bvtui.render.paper.lettering import BODY, FINE, SMALL
from bvtui.render.paper.scales import TICKS_DEEP, places, rule_axis, span_of, ticks_across
from bvtui.render.paper.sheet import Box, Heights, Sheet
from bvtui.render.paper.symbols import hatched, put, symbol

LANE_UNDER_CHART = SMALL.line + 1
_GAP, _BETWEEN_TRACKS = 8, 20
_NARROWEST_TRACK, _WIDEST_NAME, _THICKEST_BAR, _WIDEST_PITCH = 150, 260, 30, 52


class Lanes:
    """One figure of lanes, or several abreast under their titles, which share the first one's names."""

    def __init__(self, figures: Sequence[Figure], titled: bool) -> None:
        self.figures, self.titled, self.lanes = figures, titled, figures[0].lanes
        names = (self._indent(lane) + BODY.width(lane.label.strip()) for lane in self.lanes)
        self._names = min(max(names, default=0), _WIDEST_NAME)
        self._deepest = max(map(self._indent, self.lanes), default=0)
        self._details = min(max((SMALL.width(lane.detail.strip()) for lane in self.lanes), default=0), _WIDEST_NAME)
        self._tracks = sum(_least_track(figure) + _BETWEEN_TRACKS for figure in figures)
        has_rule_names = any(_named_rules(figure) for figure in figures)
        self._above = (BODY.line + 4) * (titled + has_rule_names)
        self._below = max(TICKS_DEEP * _has_axis(each) + (BODY.line + 2) * bool(each.x_label) for each in figures)

    @property
    def least_width(self) -> float:
        return max(self._names, self._details) + self._tracks + 40

    def _indent(self, lane: Lane) -> float:
        """Spaces before a name stand where other names have a tick."""
        spaces = len(lane.label) - len(lane.label.lstrip())
        return max(BODY.width(each.label[:spaces]) for each in self.lanes)

    def _has_details_beside(self, width: float) -> bool:
        return self._names + self._details + _GAP <= min(width * 0.55, width - self._tracks)

    def heights(self, width: float) -> Heights:
        pitch = BODY.line + (SMALL.line if self._details and not self._has_details_beside(width) else 0) + 1
        return Heights(pitch * len(self.lanes), _WIDEST_PITCH * len(self.lanes)).plus(self._above + self._below)

    def draw(self, sheet: Sheet, box: Box) -> None:
        rows = box.inset(top=self._above, bottom=self._below)
        margin = self._write_names(sheet, rows) + _GAP
        each = (box.width - margin + _BETWEEN_TRACKS) / len(self.figures)
        for i, figure in enumerate(self.figures):
            track = rows._replace(left=box.left + margin + i * each, width=each - _BETWEEN_TRACKS)
            if self.titled:
                title = BODY.bold.cut(figure.title, track.width + _GAP)
                sheet.write(track.middle[0], box.top + BODY.line / 2, title, "text", BODY.bold, "center")
            _Track(sheet, track.inset(right=_notes_width(figure)), figure).draw()

    def _write_names(self, sheet: Sheet, box: Box) -> float:
        """Returns the width that they take."""
        pitch, are_beside = box.height / max(len(self.lanes), 1), self._has_details_beside(box.width)
        for i, lane in enumerate(self.lanes):
            y, name = box.top + (i + 0.5) * pitch, BODY.cut(lane.label.strip(), self._names)
            detail, left = SMALL.cut(lane.detail.strip(), self._details), box.left + self._indent(lane)
            if are_beside or not detail:
                sheet.write(left, y, name, lane.ink)
                sheet.write(box.left + self._names + _GAP, y, detail, "dim", SMALL)
            else:
                sheet.write(left, y - SMALL.size / 2 - 1, name, lane.ink)
                sheet.write(box.left + self._deepest, y + BODY.size / 2, detail, "dim", SMALL)
        return self._names + _GAP + self._details if are_beside else max(self._names, self._deepest + self._details)


def _notes_width(figure: Figure) -> float:
    return max((BODY.width(lane.note) + _GAP for lane in figure.lanes if lane.note), default=0)


def _named_rules(figure: Figure) -> list[Rule]:
    return sorted((mark for mark in figure.marks if isinstance(mark, Rule) and mark.label), key=lambda rule: rule.x)


def _width_of_names(rules: Sequence[Rule]) -> float:
    return sum(BODY.width(rule.label) + _GAP for rule in rules) - _GAP


def _least_track(figure: Figure) -> float:
    return max(_NARROWEST_TRACK, _width_of_names(_named_rules(figure))) + _notes_width(figure)


def _has_axis(figure: Figure) -> bool:
    """Without one, each bar has its number."""
    return bool(figure.x_label) or isinstance(figure.x, Stops)


class _Track:
    """One figure's lanes without their names. Lane i is centred on y = i, from the top."""

    def __init__(self, sheet: Sheet, box: Box, figure: Figure) -> None:
        self.sheet, self.box, self.figure, self.span = sheet, box, figure, span_of(figure.x, margin=0.5)
        count = max(len(figure.lanes), 1)
        self.pitch, self.axes = box.height / count, sheet.bare_axes(box)
        self._thickness = min(0.74, _THICKEST_BAR / self.pitch)
        self.axes.set(xlim=(self.span.low, self.span.high), ylim=(count - 0.5, -0.5))

    def draw(self) -> None:
        figure, box = self.figure, self.box
        if _has_axis(figure):
            rule_axis(self.axes.xaxis, ticks_across(figure.x, box.width), figure.x_label, box.width + _BETWEEN_TRACKS)
        for rule in (mark for mark in figure.marks if isinstance(mark, Rule)):
            style: Style = {"color": stroke(rule.ink), "linewidth": 1.5 if rule.label else 1, "linestyle": "-"}
            self.axes.axvline(self._place(rule.x), **style, clip_on=False, zorder=2)
        self._name_rules()
        for i, lane in enumerate(figure.lanes):
            self.sheet.write(box.right + _GAP, self._y(i), lane.note)
            for item in lane.items:
                match item:
                    case Bar():
                        self._bar(i, item, lane)
                    case Histogram():
                        self._histogram(i, item)
                    case Token():
                        _draw_token(self.sheet, box, self._y(i), figure, item, margin=0.5)

    def _place(self, value: float) -> float:
        return float(np.clip(places(self.figure.x, [value])[0], self.span.low, self.span.high))

    def _x(self, value: float) -> float:
        return self.box.left + self.box.width * float(self.span.share(self._place(value)))

    def _y(self, lane: int) -> float:
        return self.box.top + (lane + 0.5) * self.pitch

    def _name_rules(self) -> None:
        """The last name starts at its rule and the others end at theirs, so that close rules keep clear."""
        rules, free_from = _named_rules(self.figure), self.box.left - _BETWEEN_TRACKS
        for i, rule in enumerate(rules):
            width = BODY.width(rule.label)
            x = self._x(rule.x) - (0 if rule is rules[-1] else width)
            x = max(min(x, self.box.right - _width_of_names(rules[i:])), free_from)
            self.sheet.write(x, self.box.top - BODY.line / 2 - 2, rule.label, rule.ink)
            free_from = x + width + _GAP

    def _bar(self, i: int, bar: Bar, lane: Lane) -> None:
        start, end, thickness = self._place(bar.start), self._place(bar.end), self._thickness
        if np.isnan(start + end):
            return
        self.axes.barh(i, end - start, thickness, start, facecolor=fill(bar.ink), linewidth=0, label=bar.label)
        if bar.unsettled:
            self.axes.barh(i, end - start, thickness, start, **hatched())
        if abs(self.span.share(bar.end) - 0.5) > 0.5 + 1e-9:
            put(self.axes, end, i, "▶" if bar.end > end else "◀", bar.ink)
        if bar.label:
            self._name_bar(self._y(i), bar, is_alone=sum(isinstance(item, Bar) for item in lane.items) == 1)

    def _name_bar(self, y: float, bar: Bar, is_alone: bool) -> None:
        """After it, inside it, before it or under it."""
        text = bar.label.replace("-", "−")
        start, end, half = self._x(bar.start), self._x(bar.end), SMALL.width(text) / 2
        step = (half + 6) * (1 if bar.end >= bar.start else -1)

        def is_on_track(x: float) -> bool:
            return abs(x - self.box.middle[0]) + half <= self.box.width / 2 + 4

        fits_inside = 2 * half + 6 <= abs(end - start)
        if is_on_track(end + step) and (is_alone or not fits_inside):
            x, ink, behind = end + step, bar.ink, WHITE
        elif fits_inside:
            x, ink, behind = (start + end) / 2, "text", fill(bar.ink)
        elif is_alone:
            x, ink, behind = start - step, bar.ink, WHITE
        else:
            x, y = min((start + end) / 2, self.box.right - half), y + self._thickness * self.pitch / 2 + FINE.size / 2
            if (1 - self._thickness) * self.pitch >= FINE.size:
                self.sheet.write(x, y, text, bar.ink, FINE, "center")
            return
        self.sheet.write(x, y, text, ink, SMALL, "center", bbox={"facecolor": behind, "edgecolor": "none", "pad": 0.5})

    def _histogram(self, i: int, histogram: Histogram) -> None:
        x, heights = places(self.figure.x, histogram.x), -0.85 * np.array(histogram.heights)
        self.axes.bar(x, heights, 0.85, i + 0.42, facecolor=fill(histogram.ink), linewidth=0)
        self.axes.axhline(i + 0.42, color=stroke("faint"), linewidth=0.6, linestyle="-")


def draw_under_chart(sheet: Sheet, box: Box, figure: Figure) -> None:
    """The box is as wide as the chart's axes."""
    for i, lane in enumerate(figure.lanes):
        for token in (item for item in lane.items if isinstance(item, Token)):
            _draw_token(sheet, box, box.top + (i + 0.5) * LANE_UNDER_CHART, figure, token)


def _draw_token(sheet: Sheet, box: Box, y: float, figure: Figure, token: Token, margin: float = 0) -> None:
    shares = span_of(figure.x, margin).share(places(figure.x, token.x))
    for x in box.left + box.width * shares[np.isfinite(shares)].clip(0, 1):
        sheet.add_artist(Line2D([x], [y], transform=sheet.in_points, **symbol(token.glyph, token.ink, 7)))
        goes_right = x + _GAP + SMALL.width(token.label) <= box.right or x < box.middle[0]
        sheet.write(x + (9 if goes_right else -9), y, token.label, token.ink, SMALL, "left" if goes_right else "right")
