"""The learning curve, with the floor that it levels off above."""

from bvtui.analyses.learning import LearningCurve
from bvtui.core.stacks import Values
from bvtui.core.text import rounded
from bvtui.figures.marks import Cursor, Figure, Line
from bvtui.figures.scales import Stops, error_scale


def learning_lines(curve: LearningCurve, *, log: bool = True, hidden: bool = False) -> Figure:
    experiment, rows = curve.experiment, curve.rows
    sizes: Values = tuple(row.size for row in rows)
    train, errors = tuple(row.train for row in rows), tuple(row.validation for row in rows)
    shaky = tuple(row.size for row in rows if row.unsettled)
    levels = [level for level in _levels(curve, sizes) if not (hidden and level.gives_truth_away)]
    plateau = tuple(row.bias2_plus_noise for row in rows if row.bias2_plus_noise is not None)
    marks = (
        *levels,
        *(
            [Line(label="bias²+noise", ink="bias", x=sizes, y=plateau, dashed=True, gives_truth_away=True)]
            if plateau
            else []
        ),
        Line(label="training", ink="train", x=sizes, y=train),
        Line(label="validation", ink="total", x=sizes, y=errors, unsettled=shaky),
        Cursor(x=sizes[-1] if experiment.settings.from_one_dataset else experiment.points),
    )
    heights = [level.y[0] for level in levels]
    # Read from the right, where the curve has settled; the smallest sets may run off the top.
    settled = max([errors[-1], *heights])
    scale = error_scale(errors, [*train, *(each / 1.3 for each in heights)], log, start=settled * 1.3)
    figure = Figure(title="Learning curve", caption=_caption(curve, hidden), x=Stops(sizes), y=scale, marks=marks)
    return figure.hiding_truth(hidden)


def _levels(curve: LearningCurve, sizes: Values) -> list[Line]:
    def level(label: str, ink: str, height: float, gives_truth_away: bool = False) -> Line:
        return Line(
            label=label, ink=ink, x=sizes, y=(height,) * len(sizes), dashed=True, gives_truth_away=gives_truth_away
        )

    floor, world, levels = curve.floor, curve.experiment.source.world, []
    if floor and floor.estimated:
        levels += [
            level("", "faint", floor.low),
            level("", "faint", floor.high),
            level("est. floor", "noise", floor.value),
        ]
    if world and curve.experiment.settings.from_one_dataset:
        levels.append(level("true σ²", "accent", world.noise, gives_truth_away=True))
    elif world:
        levels.append(level("floor σ²", "noise", world.noise, gives_truth_away=True))
    if floor and not floor.estimated:
        levels.append(level("given floor", "noise", floor.value))
    return levels


def _caption(curve: LearningCurve, hidden: bool) -> str:
    floor, world = curve.floor, curve.experiment.source.world
    if not curve.experiment.settings.from_one_dataset:
        return "points in each training set"
    caption = f"floor {rounded(floor.low)} to {rounded(floor.high)}" if floor and floor.estimated else "training rows"
    return f"{caption}; true σ² {rounded(world.noise)}" if world and not hidden else caption
