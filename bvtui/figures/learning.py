"""The learning curve, with the floor that it levels off above."""

import math
from dataclasses import replace

from bvtui.analyses.learning import LearningCurve
from bvtui.core.stacks import Values
from bvtui.core.text import only_if, rounded
from bvtui.figures.marks import UNSETTLED_NOTE, Band, Cursor, Figure, Line, Ribbon
from bvtui.figures.scales import Scale, Stops, error_scale


def learning_lines(curve: LearningCurve, *, log: bool = False, hidden: bool = False) -> Figure:
    if curve.experiment.situation.is_table:
        return _with_forecast(curve, log, hidden)
    experiment, rows = curve.experiment, curve.rows
    sizes: Values = tuple(row.size for row in rows)
    train, errors = tuple(row.train for row in rows), tuple(row.validation for row in rows)
    shaky = tuple(row.size for row in rows if row.unsettled)
    floors = [mark for mark in _floors(curve, sizes) if not (hidden and mark.gives_truth_away)]
    plateau = tuple(row.bias2_plus_noise for row in rows if row.bias2_plus_noise is not None)
    marks = (
        Band(label="gap", ink="track", x=sizes, low=train, high=errors),
        *floors,
        *only_if(
            plateau,
            Line(
                label="bias+noise" if experiment.source.loss.is_rate else "bias²+noise",
                ink="bias",
                x=sizes,
                y=plateau,
                dashed=True,
                gives_truth_away=True,
            ),
        ),
        Line(label="training", ink="train", x=sizes, y=train),
        Line(label="validation", ink="total", x=sizes, y=errors, unsettled=shaky),
        Cursor(x=sizes[-1] if experiment.settings.from_one_dataset else experiment.points),
    )
    heights = [mark.high[0] if isinstance(mark, Band) else mark.y[0] for mark in floors]
    # Read from the right, where the curve has settled; the smallest sets may run off the top.
    settled = max([errors[-1], *heights])
    return Figure(
        title=f"Learning curve at {experiment.family.capacity.name(experiment.capacity)}",
        caption="  ".join([*only_if(shaky, UNSETTLED_NOTE), _caption(curve, hidden)]),
        x=Stops(sizes),
        y=error_scale(errors, [*train, *(each / 1.3 for each in heights)], log, start=settled * 1.3),
        x_label=f"{experiment.source.unit} trained on",
        y_label=experiment.source.loss.name,
        marks=marks,
    ).hiding_truth(hidden)


def _with_forecast(curve: LearningCurve, log: bool, hidden: bool) -> Figure:
    """In the user's metric. The forecast carries the validation line on, inside its range."""
    rows, metric, now = curve.rows, curve.experiment.metric, curve.rows[-1]
    sizes: Values = tuple(row.size for row in rows)
    later: Values = (now.size, *(round(each.times * now.size) for each in curve.outlooks))
    train, scores = tuple(row.train for row in rows), tuple(row.validation for row in rows)
    likely = (now.validation, *(each.likely for each in curve.outlooks))
    ranges = [(now.validation,) * 2, *(sorted((each.least_gain, each.most_gain)) for each in curve.outlooks)]
    low, high = zip(*ranges, strict=True)
    every, shaky = (*sizes, *later[1:]), tuple(row.size for row in rows if row.unsettled)
    floors = []
    if curve.floor and metric.power and not metric.rises and not hidden:
        level = (curve.floor.value**metric.power,) * len(every)
        name = "likely floor" if curve.floor.estimated else "given floor"
        floors.append(Line(label=name, ink="noise", x=every, y=level, dashed=True))
    ahead = (
        Band(label="range", ink="wide spread", x=later, low=low, high=high),
        Line(label="forecast", ink="total", x=later, y=likely, dashed=True),
    )
    marks = (
        *floors,
        *only_if(curve.outlooks, *ahead),
        Line(label="training", ink="train", x=sizes, y=train),
        Line(label="validation", ink="total", x=sizes, y=scores, unsettled=shaky),
        Cursor(x=now.size),
    )
    settled = [row.validation for row in rows if not row.unsettled] or [now.validation]
    return Figure(
        title="Learning curve",
        caption="  ".join([*only_if(shaky, UNSETTLED_NOTE), f"{metric.spoken}, by rows"]),
        x=Stops(every),
        y=_score_scale([*settled, *low, *high, *train, *(each.y[0] for each in floors)], log and not metric.rises),
        x_label="rows trained on",
        y_label=metric.spoken,
        marks=marks,
    )


def _score_scale(scores: list[float], log: bool) -> Scale:
    low, high = min(scores), max(scores)
    if log and low > 0:
        return Scale.around(low / 1.1, high * 1.1, log=True)
    margin = (high - low) / 20 or 0.05 * high or 1
    return Scale.around(max(low - margin, min(low, 0)), high + margin)


def _floors(curve: LearningCurve, sizes: Values) -> list[Band | Ribbon | Line]:
    def level(height: float) -> Values:
        return (height,) * len(sizes)

    floor, world = curve.floor, curve.experiment.source.world
    marks: list[Band | Ribbon | Line] = []
    if floor and floor.estimated:
        marks.append(
            Band(label="floor's range", ink="noise shade", x=sizes, low=level(floor.low), high=level(floor.high))
        )
    elif floor:
        marks.append(Ribbon(label="given floor", ink="noise shade", x=sizes, y=level(floor.value)))
    if world and floor and not floor.estimated and math.isclose(floor.value, world.noise, rel_tol=0.01):
        return [replace(marks[0], label="floor")]
    if world and floor:
        true = level(world.noise)
        marks.append(Line(label="true floor", ink="noise", x=sizes, y=true, dashed=True, gives_truth_away=True))
    elif world:
        marks.append(Ribbon(label="floor", ink="noise shade", x=sizes, y=level(world.noise), gives_truth_away=True))
    return marks


def _caption(curve: LearningCurve, hidden: bool) -> str:
    floor, world = curve.floor, curve.experiment.source.world
    if not curve.experiment.settings.from_one_dataset:
        return "points in each training set →"
    caption = f"floor {rounded(floor.low)} to {rounded(floor.high)}" if floor and floor.estimated else "training rows →"
    return (
        f"{caption}; true {curve.experiment.source.loss.floor_name} {rounded(world.noise)}"
        if world and not hidden
        else caption
    )
