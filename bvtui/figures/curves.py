"""The terms against capacity, or whatever else is swept."""

import math
from dataclasses import replace

from bvtui.analyses.sweeps import Sweep
from bvtui.core.measures.terms import LABELS
from bvtui.core.text import only_if
from bvtui.figures.marks import TERM_INKS, Cursor, Figure, Flag, Line, Mark
from bvtui.figures.scales import Stops, error_scale


def capacity_curves(
    swept: Sweep,
    *,
    cursor: float | None = None,
    log: bool = True,
    starred: bool = True,
    hidden: bool = False,
    pinned: Sweep | float | None = None,
) -> Figure:
    """`pinned` is an earlier sweep along the same axis, or just the level of an earlier total."""
    rows, axis = swept.ordered, swept.experiment.axis
    terms = sorted(rows[0].parts, key=lambda term: term != "noise")
    training = Line(label="training", ink="train", x=_values(swept), y=tuple(row.train for row in rows), dashed=True)
    total = _term(swept, "total")
    lines = [training, *(_term(swept, term) for term in terms), total]
    totals, lows = list(total.y), [row.of(term) for row in rows for term in terms]
    if pinned:
        lines.append(_pin(pinned, total))
        totals.append(min(lines[-1].y))
        lows.append(totals[-1])
    best = swept.best if starred and not hidden else None
    marks: list[Mark] = [*lines]
    if best is not None:
        marks.append(Flag(x=best, glyph="★", label="best", ink="good", gives_truth_away=True))
    if cursor is not None:
        marks.append(Cursor(x=cursor))
    caption = [
        *only_if(any(row.unsettled for row in rows) and not hidden, "? unsettled"),
        *only_if(swept.experiment.settings.swept == "capacity", "rigid→flexible"),
        *([] if best is None else [f"★ best: {axis.name(best)}"]),
    ]
    return Figure(
        title=_title(swept, log),
        caption="  ".join(caption),
        x=Stops(axis.ordered(value for line in lines for value in line.x)),
        y=error_scale(training.y, training.y, log) if hidden else error_scale(totals, lows, log),
        marks=tuple(marks),
    ).hiding_truth(hidden)


def _values(swept: Sweep) -> tuple[float, ...]:
    return tuple(row.value for row in swept.ordered)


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
        dashed=term == "noise",
        unsettled=tuple(row.value for row in swept.ordered if term in row.unsettled),
        gives_truth_away=True,
    )


def _pin(pinned: Sweep | float, now: Line) -> Line:
    line = _term(pinned, "total") if isinstance(pinned, Sweep) else replace(now, y=(pinned,) * len(now.x))
    return replace(line, label="pinned total", ink="accent", dashed=True, unsettled=())


def _title(swept: Sweep, log: bool) -> str:
    experiment = swept.experiment
    title = f"{experiment.source.loss.title} by {experiment.axis.label}"
    if experiment.settings.swept != "points" and swept.training_size != experiment.points:
        title += f", trained on {swept.training_size:,} {experiment.source.unit}"
    return f"{title} (log)" if log else title
