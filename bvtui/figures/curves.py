"""The terms against capacity, or whatever else is swept: stacked, or as separate lines."""

import math
from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from bvtui.analyses.sweeps import Sweep
from bvtui.core.measures.terms import LABELS
from bvtui.core.stacks import Values
from bvtui.core.text import only_if
from bvtui.figures.marks import TERM_INKS, UNSETTLED_NOTE, Band, Cursor, Figure, Flag, Line, Mark, Ribbon
from bvtui.figures.scales import Scale, Stops, error_scale

ChartStyle = Literal["stacked", "log", "linear"]
CHART_STYLES: tuple[ChartStyle, ...] = get_args(ChartStyle)


def capacity_curves(
    swept: Sweep,
    *,
    style: ChartStyle = "stacked",
    cursor: float | None = None,
    starred: bool = True,
    hidden: bool = False,
    pinned: Sweep | float | None = None,
) -> Figure:
    """`pinned` is an earlier sweep along the same axis, or just the level of an earlier total."""
    experiment, total = swept.experiment, _term(swept, "total")
    is_stacked = style == "stacked" and not hidden and len(swept.rows) > 1
    marks = _stack(swept) if is_stacked else _separate_lines(swept)
    pins = [_pin(pinned, total)] if pinned else []
    best = swept.best if starred and not hidden else None
    if best is not None:
        lowest = swept.terms_at(best).total
        marks.append(Flag(x=best, y=lowest, glyph="★", label="best", ink="score", gives_truth_away=True))
    if cursor is not None:
        marks.append(Cursor(x=cursor))
    is_on_subsets = experiment.settings.swept != "points" and swept.training_size != experiment.points
    if is_stacked and experiment.source.world and experiment.source.classes:
        y = _above_most_of_the_noise(swept, pins)
    else:
        y = _y_scale(swept, pins, style == "log", hidden)
    caption = [
        *only_if(best is not None, "★ best"),
        *only_if(experiment.settings.swept == "capacity", "rigid to flexible"),
        *only_if(is_stacked and "bias" in swept.rows[0].parts, "helps: variance that lowers the total"),
        *only_if(is_stacked and y.low > 0, "axis cut short"),
        *only_if(any(row.unsettled for row in swept.rows) and not hidden, UNSETTLED_NOTE),
        *only_if(is_on_subsets, f"trained on {swept.training_size:,} {experiment.source.unit}"),
    ]
    return Figure(
        title=_title(swept, style, hidden),
        caption="  ".join(caption),
        x=Stops(experiment.axis.ordered(value for line in (total, *pins) for value in line.x)),
        y=y,
        x_label=experiment.axis.label,
        y_label=experiment.source.sweep_loss.name,
        marks=(*pins, *marks),
    ).hiding_truth(hidden)


def _values(swept: Sweep) -> Values:
    return tuple(row.value for row in swept.ordered)


def _stack(swept: Sweep) -> list[Mark]:
    """Each band runs from the top of those below it, and the total is the outline."""
    total, variance, zero = _term(swept, "total"), _term(swept, "variance"), (0.0,) * len(swept.rows)
    if not swept.bias_is_known:
        rest = _term(swept, swept.rows[0].parts[0])
        # Where the rest is left undrawn, a blank stands in for it, as high as the nearest that is known.
        known = np.flatnonzero(np.isfinite(rest.y))
        level = np.interp(range(len(zero)), known, np.take(rest.y, known)) if len(known) else zero
        under = tuple(np.minimum(level, total.y).tolist())
        unknown = replace(_band(rest, zero, under), label="unknown", ink="track", unsettled=())
        return [
            *only_if(len(known) < len(zero), unknown),
            _band(variance, under, total.y),
            _band(rest, zero, rest.y),
            total,
        ]
    noise = _term(swept, "noise")
    if "bias" in swept.rows[0].parts:
        return _stack_of_a_rate(swept, noise, total)
    both = tuple(a + b for a, b in zip(noise.y, variance.y, strict=True))
    return [
        _band(noise, zero, noise.y),
        _band(variance, noise.y, both),
        _band(_term(swept, "bias2"), both, total.y),
        total,
    ]


def _stack_of_a_rate(swept: Sweep, noise: Line, total: Line) -> list[Mark]:
    """Harmful variance goes on top of the rest, and helpful variance takes some of that off again."""
    bias, variance = _term(swept, "bias"), _term(swept, "variance")
    usual = tuple(np.add(noise.y, bias.y).tolist())
    helpful = _term(swept, "variance_helpful")
    before_help = tuple(np.add(total.y, helpful.y).tolist())
    return [
        _band(replace(noise, label="noise: Bayes error"), (0.0,) * len(usual), noise.y),
        _band(bias, noise.y, usual),
        _band(variance, usual, before_help),
        _band(replace(helpful, label="helps", ink="helpful shade"), total.y, before_help),
        total,
    ]


def _band(term: Line, low: Values, high: Values) -> Band:
    return Band(
        label=term.label, ink=term.ink, x=term.x, low=low, high=high, unsettled=term.unsettled, gives_truth_away=True
    )


def _separate_lines(swept: Sweep) -> list[Mark]:
    """Noise is a ribbon, which leaves one line fewer to cross. Training error is drawn last, over the others."""
    marks: list[Mark] = [_term(swept, term) for term in (*swept.rows[0].parts, "total") if term != "noise"]
    if swept.bias_is_known:
        noise = _term(swept, "noise")
        marks.insert(0, Ribbon(label=noise.label, ink="noise shade", x=noise.x, y=noise.y, gives_truth_away=True))
    return [*marks, Line(label="training", ink="train", x=_values(swept), y=tuple(row.train for row in swept.ordered))]


def _term(swept: Sweep, term: str) -> Line:
    # A difference of two wild figures is not even roughly right, so it is left undrawn.
    heights = (
        math.nan if term == "bias2_plus_noise" and row.variance_se > row.of(term) else row.of(term)
        for row in swept.ordered
    )
    return Line(
        label=LABELS.get(term, term),
        ink=TERM_INKS[term],
        x=_values(swept),
        y=tuple(heights),
        unsettled=tuple(row.value for row in swept.ordered if term in row.unsettled),
        gives_truth_away=True,
    )


def _pin(pinned: Sweep | float, now: Line) -> Line:
    line = _term(pinned, "total") if isinstance(pinned, Sweep) else replace(now, y=(pinned,) * len(now.x))
    return replace(line, label="pinned total", ink="accent", dashed=True, unsettled=())


def _y_scale(swept: Sweep, pins: list[Line], log: bool, hidden: bool) -> Scale:
    training = [row.train for row in swept.ordered]
    if hidden:
        return error_scale(training, training, log)
    pinned = [min(line.y) for line in pins]
    lows = [row.of(term) for row in swept.rows for term in row.parts]
    return error_scale([*(row.total for row in swept.ordered), *pinned], [*lows, *training, *pinned], log)


def _above_most_of_the_noise(swept: Sweep, pins: list[Line]) -> Scale:
    """With labels the noise is often nearly all of the error, and would leave no room to see the rest."""
    tops = [row.total + getattr(row, "variance_helpful", 0) for row in swept.rows] + [min(line.y) for line in pins]
    noise, top = min(row.noise or 0 for row in swept.rows), max(tops)
    rise = max(top - noise, 0.1 * noise)
    return Scale.around(max(min(noise - 0.3 * rise, *tops), 0), top + 0.2 * rise)


def _title(swept: Sweep, style: ChartStyle, hidden: bool) -> str:
    title = f"{swept.experiment.source.sweep_loss.title} by {swept.experiment.axis.label}"
    if style == "log":
        return f"{title} (log)"
    return f"{title}, on new data" if style == "stacked" and not hidden else title
