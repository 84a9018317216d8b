"""A table's rows: predicted against actual, and those that carry the most error."""

import numpy as np

from bvtui.analyses.rows import Culprit, RowByRow
from bvtui.core.stacks import Array
from bvtui.core.text import counted, with_commas
from bvtui.figures.marks import Bar, Figure, Lane, Line, Mark, Points
from bvtui.figures.scales import Scale

SHOWN, WORST = 20, 8
_REACH = 2  # standard deviations either way


def predicted_against_actual(found: RowByRow) -> Figure:
    """A few rows, from right across the range, each with the spread of its prediction."""
    if found.experiment.source.classes:
        return _chances(found)
    actual, predicted = (each[0] * len(each) ** 0.5 for each in (found.actual, found.predicted))
    shown = _evenly(found, actual)
    x, y = actual[shown], predicted[shown]
    reach = _REACH * np.nan_to_num(found.spread[shown])
    low, high = float(min(x.min(), (y - reach).min())), float(max(x.max(), (y + reach).max()))
    margin = (high - low) / 20 or 1
    scale, is_one_of_several = Scale(low - margin, high + margin), len(found.actual) > 1
    target = "first output" if is_one_of_several else found.experiment.source.target
    return Figure(
        title="First output" if is_one_of_several else "Predictions",
        caption=f"spread: ±{_REACH} sd  {len(shown)} rows, by actual value →",
        x=scale,
        y=scale,
        x_label=f"actual {target}",
        y_label=f"predicted {target}",
        keyed=True,
        marks=(
            Line(label="perfect", ink="faint", x=(low, high), y=(low, high), dashed=True),
            _spread(x, y, found.spread[shown]),
            Points(label="a row", ink="total", x=x, y=y),
        ),
    )


def _chances(found: RowByRow) -> Figure:
    """Of two labels, the second's chance. Of more, the chance of the likeliest."""
    classes, chances = found.experiment.source.classes, found.predicted.max(axis=0)
    if len(classes) == 2:
        is_marked, names, what = found.actual[0] > 0.5, (f"is {classes[1]}", f"is {classes[0]}"), classes[1]
    else:
        is_marked = found.predicted.argmax(axis=0) == found.actual.argmax(axis=0)
        names, what = ("right", "wrong"), "the likeliest label"
    # As many of each kind, or a rare one would not be seen.
    shown = np.concatenate([_evenly(found, chances, is_marked == kind, SHOWN // 2) for kind in (True, False)])
    shown = shown[np.argsort(chances[shown], kind="stable")]
    x, y, marked = (np.arange(len(shown)) + 0.5) * 100 / len(shown), chances[shown], is_marked[shown]
    return Figure(
        title=f"Chance of {what}",
        caption=f"spread: ±{_REACH} sd  {len(shown)} rows, in order →",
        x=Scale(0, 100),
        y=Scale(0, 1),
        x_label="a sample of held-out rows, in order (%)",
        y_label=f"chance of {what}",
        keyed=True,
        marks=(
            _spread(x, y, found.spread[shown], 0, 1),
            Points(label=names[0], ink="total", x=x[marked], y=y[marked]),
            Points(label=names[1], ink="bias", x=x[~marked], y=y[~marked], glyph="×"),
        ),
    )


def _evenly(found: RowByRow, by: Array, among: Array | bool = True, count: int = SHOWN) -> Array:
    """Rows at even steps through the order, from those whose spread was measured."""
    is_measured = ~np.isnan(found.spread)
    places = np.flatnonzero((is_measured if is_measured.any() else ~is_measured) & among)
    steps = ((np.arange(count) + 0.5) * len(places) / count).astype(int)
    return np.asarray(places[np.argsort(by[places], kind="stable")][np.unique(steps)] if len(places) else places)


def _spread(x: Array, y: Array, spread: Array, low: float = -np.inf, high: float = np.inf) -> Mark:
    """An upright stroke through each point."""
    ends = np.stack([y - _REACH * spread, y + _REACH * spread, np.full(len(y), np.nan)], axis=1).clip(low, high)
    return Line(label="its spread", ink="variance", x=tuple(x.repeat(3).tolist()), y=tuple(ends.ravel().tolist()))


def worst_rows(found: RowByRow) -> Figure:
    worst = found.worst(WORST)
    lanes = (
        Lane(
            label=each.name,
            detail=_about(found, each),
            items=(Bar(end=100 * each.share, ink="warn", label=f"{each.share:.1%}"),),
        )
        for each in worst
    )
    return Figure(
        title=f"The {'groups' if found.experiment.settings.group else 'rows'} with the most error",
        x=Scale(0, 100 * worst[0].share or 1),
        y=None,
        x_label="% of all the error",
        marks=tuple(lanes),
    )


def _about(found: RowByRow, culprit: Culprit) -> str:
    if found.experiment.settings.group:
        return counted(len(culprit.rows), "row")
    values = (found.spoken(each[:, culprit.rows[0]]) for each in (found.actual, found.predicted))
    actual, predicted = (each if isinstance(each, str) else with_commas(each) for each in values)
    return f"{actual}, predicted {predicted}"
