"""Axes: from values to shares of a length, with ticks that people would choose."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bvtui.core.stacks import Array
from bvtui.core.text import exact, only_if
from bvtui.core.verbatim import Verbatim

_HEADROOM, _WIDEST_LOG = 1.15, 1e6
_CROPPED = 0.05  # of a scale, at most, to suit its ticks. It is never more than the half cell beyond its top.


def tick_label(value: float, digits: int = 6) -> str:
    if value and not 1e-3 <= abs(value) < 1e4 and digits <= 6:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    return f"{value + 0.0:.{digits}g}"


def _power_of_ten(place: float, low: float, a_cell: float, roughly: bool) -> float:
    """To three digits; or roughly, to as few as leave it in its own cell. The cells' middles run up from `low`."""
    middle = low + round((place - low) / a_cell - 1e-6) * a_cell  # a tie is drawn in the lower cell
    *rough, fine = (float(f"{10**place:.{digits}g}") for digits in (1, 2, 3))
    return next((each for each in rough if roughly and abs(math.log10(each) - middle) < a_cell / 2), fine)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool = False

    @classmethod
    def around(cls, low: float, high: float, log: bool = False) -> "Scale":
        """A scale that holds low to high, with ends round enough to stay put when the numbers wobble."""
        if log:
            low, high = (math.log10(max(end, 1e-290)) * 4 for end in (low, high))
            return cls(10 ** (math.floor(low) / 4), 10 ** (max(math.ceil(high), math.floor(low) + 2) / 4), True)
        span = max(high - low, 1e-9 * abs(high)) or 1.0
        step = 10 ** math.floor(math.log10(span)) / 4
        return cls(math.floor(low / step) * step, math.ceil(max(high, low + span) / step) * step)

    @classmethod
    def holding(cls, scales: Sequence["Scale"]) -> "Scale":
        return cls(min(each.low for each in scales), max(each.high for each in scales), scales[0].log)

    def share(self, values: Array | Sequence[float] | float) -> Array:
        """0 at `low` and 1 at `high`. Far-off values stay finite; NaN stays NaN."""
        found = np.asarray(values, dtype=float)
        with np.errstate(all="ignore"):
            if self.log:
                found = np.log(np.maximum(found, 1e-300) / self.low) / math.log(self.high / self.low)
            else:
                found = (found - self.low) / (self.high - self.low)
        return np.asarray(np.clip(found, -1e3, 1e3))

    def ruled(self, cells: int, apart: int) -> tuple["Scale", list[tuple[float, str]]]:
        """This scale, widened until its ticks are a whole number of cells apart; and those ticks, (share, label).

        `apart` is the fewest cells to leave between them.
        """
        low, high = (math.log10(end) if self.log else end for end in (self.low, self.high))
        room = max(cells - 1, 1)

        def cells_between(step: float) -> int:
            return int(min(room + 0.5, room * (1 + _CROPPED)) * step / (high - low) + 1e-9)

        def cost(step: float) -> float:
            """The span that it makes, and something for having few ticks."""
            share = step / (high - low)
            return room / cells_between(step) * share + (share / 2 if share <= 0.5 else share)

        steps = [step for step in self._steps(high - low) if cells_between(step) >= min(apart, room)]
        step = min(steps[:3], key=cost)
        spare = room * step / cells_between(step) - (high - low)
        below = max(spare, 0) / 2 if low < 0 and not self.log else 0
        low, high = low - below, high + spare - below
        origin = math.floor(low) if self.log and step < 1 else 0
        counts = range(math.ceil((low - origin) / step - 1e-9), math.floor((high - origin) / step + 1e-9) + 1)
        places = [origin + count * step for count in counts]
        a_cell = (high - low) / room
        values = [_power_of_ten(place, low, a_cell, step == 0.5) for place in places] if self.log else places
        is_true = self.log or all(abs(float(tick_label(value)) - value) < a_cell / 100 for value in values)
        digits = 6 if is_true else 12
        ticks = [((p - low) / (high - low), tick_label(v, digits)) for p, v in zip(places, values, strict=True)]
        return Scale(10**low, 10**high, True) if self.log else Scale(low, high), ticks

    def _steps(self, span: float) -> list[float]:
        """Between ticks, from small to large. On a log scale they are in decades, where half a decade is about 3."""
        if self.log:
            return [*only_if(span < 1.5, math.log10(2)), 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 1_000]
        unit = 10.0 ** math.floor(math.log10(span))
        return [unit * each for each in (0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10)]


@dataclass(frozen=True)
class Stops:
    """Values spaced evenly whatever they are, which suits a path such as 1, 2, 5, 10, unlimited."""

    values: tuple[float, ...]

    def share(self, values: Array | Sequence[float] | float) -> Array:
        places = {
            value: i / (len(self.values) - 1) if len(self.values) > 1 else 0.5 for i, value in enumerate(self.values)
        }
        # Not through NumPy, which would make an estimator's 1 and 1.0 the same.
        each = values if isinstance(values, Sequence | np.ndarray) else [values]
        found = [places.get(value, math.nan) for value in each]
        return np.reshape(found, np.shape(values))

    def label(self, value: float) -> str:
        if isinstance(value, Verbatim) and not math.isfinite(value):
            return value.text[:9]
        return "max" if math.isinf(value) else exact(value) if 1e-3 <= value < 1e5 else tick_label(value)

    def ticks(self, cells: int, stride: int | None = None) -> list[tuple[float, str]]:
        """(share, label), for every so many stops: by default, as many as fit."""
        labels = [self.label(value) for value in self.values]
        return list(zip(self.share(self.values).tolist(), labels, strict=True))[:: stride or self._stride(cells)]

    def ruled(self, cells: int) -> tuple[int, list[tuple[float, str]]]:
        """A length of at most so many cells that spaces its ticks evenly; and those ticks."""
        gaps, least = max(len(self.values) - 1, 1), self._stride(cells)
        for stride in range(least, 2 * least + 3):
            length = round((cells - 1) * stride // gaps * gaps / stride) + 1
            if 0.88 * cells <= length <= cells and self._stride(length) <= stride <= gaps:
                return length, self.ticks(length, stride)
        return cells, self.ticks(cells)

    def _stride(self, cells: int) -> int:
        labels = [self.label(value) for value in self.values]
        apart = (cells - 1) / max(len(labels) - 1, 1)

        def is_clear(stride: int) -> bool:
            return all((len(a) + len(b)) / 2 + 1.4 <= stride * apart for a, b in pairwise(labels[::stride]))

        return next(stride for stride in range(1, len(labels) + 1) if is_clear(stride))


def error_scale(errors: Sequence[float], lows: Sequence[float], log: bool, start: float | None = None) -> Scale:
    """Only the region where the choice is made, so that one wild capacity cannot flatten the rest.

    `start` is the error that a reader begins from, by default the first. `lows` are other values worth showing.
    """
    start = errors[0] if start is None else start
    best, worst = min(start, *errors), max(start, *errors)
    near_the_best = min(worst, (10 if log else 4) * best)
    lower_end = min(start, errors[-1])  # at least one end of the curve is on the chart
    if not log:
        top = max(near_the_best, lower_end, start if start < 100 * best else 0)
        return Scale.around(0, top * _HEADROOM if top else 1.0)
    top = max(near_the_best, lower_end, min(start, _WIDEST_LOG * best))
    top = top * _HEADROOM if top else 1.0
    lowest = min((low for low in lows if low > 0), default=top / 100)
    negligible = max(best / 25, top / (10 * _WIDEST_LOG))
    return Scale.around(max(lowest / 1.1, negligible), top, log=True)
