"""Scales and stops as Matplotlib's axes: where a value goes, and the ticks."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, MaxNLocator

from bvtui.core.stacks import Array
from bvtui.figures.scales import Scale, Stops, tick_label
from bvtui.render.paper.lettering import BODY, SMALL, legible

Ticks = dict[float, str]  # labels by place
TICKS_DEEP = 6.5 + SMALL.line  # from an x axis to the foot of its labels

_FAR = 30  # times a scale's length. Beyond that a line is as good as upright.
_WIDEST_LABEL = 70


def places(scale: Scale | Stops, values: Array | Sequence[float]) -> Array:
    """A stop is at its index. Far-off values are brought near enough to draw, and NaN stays NaN."""
    if isinstance(scale, Stops):
        return np.asarray(np.rint(scale.share(values) * (len(scale.values) - 1)))
    if scale.log:
        reach = 10.0 ** min(_FAR * math.log10(scale.high / scale.low), 100)
        low, high = max(scale.low / reach, 1e-300), min(scale.high * reach, 1e300)
    else:
        reach = _FAR * (scale.high - scale.low)
        low, high = scale.low - reach, scale.high + reach
    return np.asarray(np.clip(values, low, high), dtype=float)


def span_of(scale: Scale | Stops, margin: float = 0) -> Scale:
    """In places. `margin` is left beyond the first stop and the last."""
    if isinstance(scale, Scale):
        return scale if scale.high > scale.low else Scale.around(scale.low - 0.5, scale.high + 0.5)
    margin = margin if len(scale.values) > 1 else 0.5
    return Scale(-margin, len(scale.values) - 1 + margin)


def ticks_up(scale: Scale, length: float) -> Ticks:
    return _ticks(scale, length / 32)


def ticks_across(scale: Scale | Stops, length: float, through: int = 0) -> Ticks:
    """Stops that are too close to label are thinned out evenly, keeping the one at `through`."""
    if isinstance(scale, Scale):
        widest = max(map(SMALL.width, _ticks(scale, length / 60).values()), default=0)
        return _ticks(scale, length / max(60, 1.5 * widest))
    labels = [SMALL.cut(scale.label(value), _WIDEST_LABEL) for value in scale.values]

    def are_clear(stride: int) -> bool:
        widths = map(SMALL.width, labels[through % stride :: stride])
        return all((a + b) / 2 + 7 <= stride * length / len(labels) for a, b in pairwise(widths))

    stride = next(filter(are_clear, range(1, len(labels) + 1)))
    return {place: labels[place] for place in range(through % stride, len(labels), stride)}


def _ticks(scale: Scale, most: float) -> Ticks:
    scale, count = span_of(scale), min(max(int(most), 2), 8)
    if scale.log:
        decades = math.log10(scale.high / scale.low)
        within = (1, 2, 5) if 3 * decades <= count + 1 else (1, 3) if 2 * decades <= count + 1 else (1,)
        found = LogLocator(subs=within, numticks=count + 3).tick_values(scale.low, scale.high)
    else:
        found = MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(scale.low, scale.high)
    values = [float(value) for value in found if abs(scale.share(value) - 0.5) <= 0.5 + 1e-9]
    digits = 6 if len(set(map(tick_label, values))) == len(values) else 12
    # Paper has room for the noughts.
    are_whole = all(value.is_integer() for value in values) and 1e4 <= max(map(abs, values), default=0) < 1e7
    labels = {value: f"{value:z,.0f}" if are_whole else tick_label(value, digits) for value in values}
    return {value: label.replace("-", "−") for value, label in labels.items()}


def width_of_y_axis(ticks: Ticks, label: str, length: float) -> float:
    """Of its ticks and its label, which may take two lines."""
    label_width = BODY.line if SMALL.width(label) <= length else 2 * SMALL.line
    return max(map(SMALL.width, ticks.values()), default=0) + 8 + (label_width if label else 0)


def rule_axis(axis: Axis, ticks: Ticks, label: str, length: float) -> None:
    """Show an axis of a sheet's bare axes."""
    side = "bottom" if axis is axis.axes.xaxis else "left"
    axis.axes.spines[side].set_visible(True)
    axis.set_tick_params(which="major", reset=False, **{side: True, f"label{side}": True})
    words = [SMALL.lettered(text, "dim") for text in ticks.values()]
    axis.set_ticks(list(ticks), [each["text"] for each in words])
    axis.set_ticks([], minor=True)
    for text, lettering in zip(axis.get_majorticklabels(), words, strict=True):
        text.set(**lettering)
    style = BODY if BODY.width(label) <= length else SMALL
    lines = style.lines(label, length, most=1 if side == "bottom" else 2)
    axis.label.set(**style.lettered(" ".join(lines)) | {"text": "\n".join(map(legible, lines))})
    axis.labelpad = 3
