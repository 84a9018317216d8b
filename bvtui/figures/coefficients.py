"""A penalised model's coefficients: along the path of penalties, and all of them at one penalty."""

import numpy as np

from bvtui.analyses.coefficients import Coefficients
from bvtui.core.stacks import Array, Values
from bvtui.core.text import counted, only_if, rounded
from bvtui.figures.marks import Band, Bar, Cursor, Figure, Lane, Line, Mark, Rule, Token
from bvtui.figures.scales import Scale, Stops

FOLLOWED = 3  # so many have a line of their own
_OFTEN = 0.1  # of the fits
_APART = 0.25  # of the largest
_MOST_LANES, _LONGEST_NAME = 30, 18


def coefficient_paths(found: Coefficients, *, cursor: float | None = None) -> Figure:
    experiment, followed = found.experiment, _followed(found)
    x, others = experiment.values, [j for j in found.by_size if j not in followed]
    marks: list[Mark] = [Band(x=x, low=_of(found.low, j), high=_of(found.high, j), ink="wide spread") for j in followed]
    if others and found.is_irrelevant[others].all():
        low, high = (tuple(np.median(each[:, others], axis=1)) for each in (found.low, found.high))
        marks.append(Band(x=x, low=low, high=high, ink="track", label=f"{len(others)} irrelevant"))
    elif others:
        low, high = tuple(found.low[:, others].min(1)), tuple(found.high[:, others].max(1))
        marks.insert(0, Band(x=x, low=low, high=high, ink="track", label=counted(len(others), "other")))
    if found.truth is not None:
        levels = ((float(found.truth[j]),) * len(x) for j in followed)
        marks += (Line(x=x, y=level, ink="total", dashed=True, gives_truth_away=True) for level in levels)
    marks += (Line(x=x, y=_of(found.average, j), ink="bias", label=_name(found, j)) for j in followed)
    marks += [] if cursor is None else [Cursor(x=cursor)]
    caption = ["shade: 90% of fits", *only_if(found.truth is not None, "dotted: truth"), "line: average"]
    if cursor is not None and found.is_irrelevant.any():
        caption.append(
            f"{found.dropped[x.index(cursor), found.is_irrelevant].mean():.0%} of the irrelevant are dropped"
        )
    return Figure(
        title=f"Coefficients{_for_a_class(found)} by {experiment.axis.label}",
        caption="  ".join(caption),
        x=Stops(x),
        y=_scale(found),
        x_label=experiment.axis.label,
        y_label="coefficient",
        marks=tuple(marks),
    )


def _followed(found: Coefficients) -> list[int]:
    """The largest that lie far enough apart to be told apart."""
    ends, followed = found.average[-1] if found.truth is None else found.truth, list[int]()
    for j in found.by_size:
        is_apart = all(abs(ends[j] - ends[other]) > _APART * np.abs(ends).max() for other in followed)
        if is_apart and len(followed) < FOLLOWED and not (followed and found.is_irrelevant[j]):
            followed.append(j)
    return followed


def coefficients_at(found: Coefficients, penalty: float) -> Figure:
    i = found.experiment.values.index(penalty)

    def lane(j: int) -> Lane:
        spread = Bar(start=float(found.low[i, j]), end=float(found.high[i, j]), ink="spread")
        average = Token(x=(float(found.average[i, j]),), glyph="◆", ink="bias")
        is_often_dropped = found.dropped[i, j] >= _OFTEN
        note = f"dropped {found.dropped[i, j]:.0%}" if is_often_dropped else f"◆ {found.average[i, j]:z.2f}"
        if 0 < np.abs(found.average[i]).max() < 0.1 and not is_often_dropped:
            note = f"◆ {rounded(found.average[i, j])}"
        return Lane(label=_name(found, j), items=(spread, average), note=note)

    shown = found.by_size[:_MOST_LANES]
    caption = [*only_if(len(shown) < len(found.names), f"the largest {len(shown)}"), "bar: 90% of fits", "◆ average"]
    return Figure(
        title=f"Each coefficient{_for_a_class(found)} at {found.experiment.axis.name(penalty)}",
        caption="  ".join(caption),
        x=_scale(found),
        y=None,
        marks=(Rule(x=0, label="0"), *map(lane, shown)),
    )


def _for_a_class(found: Coefficients) -> str:
    """With labels, they are those of the last one's chance."""
    classes = found.experiment.source.classes
    return f" for {classes[-1][:_LONGEST_NAME]}" if classes else ""


def _of(figures: Array, column: int) -> Values:
    return tuple(figures[:, column].tolist())


def _name(found: Coefficients, column: int) -> str:
    name = found.names[column]
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _scale(found: Coefficients) -> Scale:
    """With hardly any penalty the spread can be vast, and is left to run off the chart."""
    centres = found.average[-1] if found.truth is None else found.truth
    reach = 1.5 * float(np.abs(centres).max()) or float(np.abs(found.high).max())
    return Scale.around(max(min(float(found.low.min()), 0), -reach), min(max(float(found.high.max()), 0), reach))
