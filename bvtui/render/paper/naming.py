"""Naming bands inside and lines where they run, each name clear of the others."""

import math
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from bvtui.core.stacks import Array
from bvtui.render.colours import SHADES
from bvtui.render.paper.inks import WHITE, Style, fill, stroke
from bvtui.render.paper.lettering import BODY, FINE, SMALL, Type

_CELL = 3  # points
_LONG_WAY = 13  # from its line, for a name. A leader then joins them.
_FAR_ENOUGH = 22  # from the other lines
# What it costs to cover a cell, in points of distance from the line that is named.
_ON_A_SHADE, _ON_A_FILL, _ON_A_LINE, _ON_A_WORD = 0.1, 1.5, 12, 200
NO_POINTS = np.empty((0, 2))


class Room:
    """What has been drawn on a pair of axes, as a coarse grid. Positions are shares of the axes, (k, 2)."""

    def __init__(self, axes: Axes, width: float, height: float) -> None:
        self.axes, self.size = axes, np.array([width, height])
        self.style = BODY if height > 150 else SMALL
        self.across, self.up = ((np.arange(n) + 0.5) / n for n in np.maximum(self.size // _CELL, 1))
        self._costs = np.zeros((len(self.across), len(self.up)))
        self._areas = np.full(self._costs.shape, "", dtype=object)  # the ink on top

    def add_area(self, ink: str, x: Array, low: Array, high: Array) -> None:
        low, high = (np.interp(self.across, x, edge, np.nan, np.nan)[:, None] for edge in (low, high))
        self._areas[(self.up >= np.minimum(low, high)) & (self.up < np.maximum(low, high))] = ink

    def add_line(self, x: Array, y: Array) -> Array:
        """Returns close-set points along the part of it that can be seen."""
        corners = np.stack([x, y], axis=1)
        pieces = [corners]
        for start, end in pairwise(corners):
            if np.isfinite(length := np.hypot(*(end - start) * self.size)):
                pieces.append(np.linspace(start, end, min(int(length / _CELL) + 2, 5_000)))
        points: Array = np.concatenate(pieces)
        points = points[(np.abs(points - 0.5) <= 0.5 + 1e-9).all(axis=1)]
        cells = np.minimum((points * self._costs.shape).astype(int), np.array(self._costs.shape) - 1)
        self._costs[*cells.T] = np.maximum(self._costs[*cells.T], _ON_A_LINE)
        return points

    def reserve(self, x: float, y: float, width: float, height: float) -> None:
        """So many points around a position."""
        near_x = np.abs(self.across - x) * self.size[0] <= width / 2
        self._costs[np.ix_(near_x, np.abs(self.up - y) * self.size[1] <= height / 2)] = _ON_A_WORD

    def seen_of(self, ink: str) -> Array:
        """The middle of each column of an area, where it is at least half as thick as it gets."""
        cells = self._areas == ink
        thickness = cells.sum(axis=1)
        thick = thickness >= max(thickness.max() / 2, 1)
        return np.stack([self.across[thick], (cells * self.up).sum(axis=1)[thick] / thickness[thick]], axis=1)

    def name_inside(self, text: str, ink: str, is_hatched: bool) -> bool:
        """In the middle of an area. Returns whether there was room."""
        for style in (self.style.bold, SMALL.bold, FINE.bold):
            middles, blocked = self._places(text, style, style.size + 3, (self._areas != ink) + self._costs)
            if len(free := middles[blocked < 1e-6]):
                nearest = np.hypot(*((free - np.median(free, axis=0)) * self.size).T).argmin()
                self._write(free[nearest], text, "text", style, fill(ink) if is_hatched else None)
                return True
        return False

    def name_beside(self, text: str, ink: str, own: Array, others: Array = NO_POINTS) -> None:
        style = self.style
        text = style.cut(text, self.size[0] - 4 * _CELL)
        areas = np.where(np.isin(self._areas, list(SHADES)), _ON_A_SHADE, _ON_A_FILL * (self._areas != ""))
        middles, covering = self._places(text, style, style.line + _CELL, self._costs + areas)
        if not len(middles) or not len(own):
            return
        half = np.array([style.width(text), style.size]) / 2

        def gaps(points: Array) -> Array:
            """From each place's edge to each of some of the points."""
            offsets = np.abs(middles[:, None] - points) * self.size - half
            return np.asarray(np.hypot(*np.maximum(offsets, 0).transpose(2, 0, 1)))

        own, others = own[:: len(own) // 80 + 1], others[:: len(others) // 160 + 1]
        to_own, clearance = gaps(own), gaps(others).min(axis=1, initial=_FAR_ENOUGH)
        # The right-hand end wins a tie, since that is where the eye leaves a line.
        best = int(np.argmin(covering + 1.2 * to_own.min(axis=1) - clearance - 3 * middles[:, 0]))
        self._write(middles[best], text, ink, style, WHITE if covering[best] >= 2 * _ON_A_LINE else None)
        if to_own[best].min() > _LONG_WAY:
            end, reach = own[to_own[best].argmin()], (half + 2) / self.size
            leader = np.stack([np.clip(end, middles[best] - reach, middles[best] + reach), end]).T
            self.axes.plot(*leader, color=stroke(ink), linewidth=0.8, transform=self.axes.transAxes, zorder=5)
            self.add_line(*leader)

    def _places(self, text: str, style: Type, height: float, costs: Array) -> tuple[Array, Array]:
        """The middle of each place that the text could take, and the cost of the cells that it would cover."""
        wide, tall = math.ceil(style.width(text) / _CELL) + 2, math.ceil(height / _CELL)
        if wide > costs.shape[0] or tall > costs.shape[1]:
            return NO_POINTS, np.empty(0)
        sums = np.pad(costs, (1, 0)).cumsum(axis=0).cumsum(axis=1)
        covered = (sums[wide:, tall:] - sums[:-wide, tall:] - sums[wide:, :-tall] + sums[:-wide, :-tall])[::2]
        corners = np.indices(covered.shape).reshape(2, -1).T * (2, 1)
        return (corners + np.array([wide, tall]) / 2) / costs.shape, covered.ravel()

    def _write(self, middle: Array, text: str, ink: str, style: Type, behind: str | None) -> None:
        backing = {"facecolor": behind, "edgecolor": "none", "pad": 1.5} if behind else None
        place: Style = {"transform": self.axes.transAxes, "ha": "center", "va": "center_baseline", "zorder": 6}
        self.axes.add_artist(Text(middle[0], middle[1], bbox=backing, **style.lettered(text, ink), **place))
        self.reserve(middle[0], middle[1], style.width(text) + 4, style.line)
