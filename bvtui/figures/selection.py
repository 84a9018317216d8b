"""The criteria on one dataset: what each picks, what it is made of, and the folds behind it."""

import math

import numpy as np

from bvtui.analyses.selection import Selection
from bvtui.core.measures.criteria import CRITERIA
from bvtui.core.stacks import Array, Values
from bvtui.core.text import exact, rounded
from bvtui.figures.marks import Cursor, Figure, Lane, Line, Token
from bvtui.figures.scales import Scale, Stops, error_scale

SHORT_NAMES = CRITERIA | {"cv_1se": "1-SE", "loo": "LOO"}
CRITERION_INKS = {"aic": "first", "aicc": "first", "bic": "second", "cv": "accent", "cv_1se": "accent", "loo": "second"}
_MOST_POINTS = 36  # in the picture of the folds


def errors_and_picks(found: Selection, capacity: float, *, log: bool = True, hidden: bool = False) -> Figure:
    values = found.column("value")
    shaky = tuple(row["value"] for row in found.rows if row["unsettled"])
    lines = [
        Line(label="training", ink="train", x=values, y=found.column("train"), dashed=True),
        Line(label="LOO", ink=CRITERION_INKS["loo"], x=values, y=found.column("loo")),
        Line(label="true error", ink="total", x=values, y=found.column("true"), gives_truth_away=True),
        Line(label="k-fold", ink=CRITERION_INKS["cv"], x=values, y=found.column("cv"), unsettled=shaky),
    ]
    lines = [line for line in lines if np.isfinite(line.y).any() and not (hidden and line.gives_truth_away)]
    # The scale starts from k-fold, the last drawn. Training error counts only if there is nothing else.
    errors = [error for line in reversed(lines[1:] or lines) for error in line.y if math.isfinite(error)]
    lanes = [
        _pick(SHORT_NAMES[name], CRITERION_INKS[name], "●", pick, values)
        for name, pick in found.picks.items()
        if pick is not None
    ]
    if found.truly_best is not None:
        lanes.append(_pick("truth", "total", "★", found.truly_best, values, gives_truth_away=True))
    return Figure(
        title=f"Picking the {found.experiment.axis.label} from one dataset",
        caption="● picks" if hidden or found.truly_best is None else "● picks  ★ best",
        x=Stops(values),
        y=error_scale(errors, [max(float(np.nanmin(lines[0].y)), min(errors) / 3)], log),
        marks=(*lines, Cursor(x=capacity), *lanes),
    ).hiding_truth(hidden)


def _pick(name: str, ink: str, glyph: str, value: float, values: Values, gives_truth_away: bool = False) -> Lane:
    tokens = Token(x=values, glyph="·", ink="faint"), Token(x=(value,), glyph=glyph, label=exact(value), ink=ink)
    return Lane(label=name, ink=ink, tokens=tokens, gives_truth_away=gives_truth_away)


def likelihood_and_penalties(found: Selection, capacity: float) -> Figure:
    values, deviance, bic = (found.column(name) for name in ("value", "deviance", "bic"))
    low, best = float(np.nanmin(deviance)), float(np.nanmin(bic))
    reach = min(max(best - low, 10) * 2.5, 500)
    return Figure(
        title="Likelihood and penalty",
        caption="R's convention: σ is counted",
        x=Stops(values),
        y=Scale.around(max(low, best - reach), min(float(np.nanmax(bic)), best + reach)),
        marks=(
            Line(label="−2 log L", ink="train", x=values, y=deviance),
            *(
                Line(label=CRITERIA[name], ink=CRITERION_INKS[name], x=values, y=found.column(name))
                for name in ("bic", "aic")
            ),
            Cursor(x=capacity),
        ),
    )


def fold_lanes(found: Selection, capacity: float) -> Figure:
    """A lane for each fold, with a place along it for each point."""
    experiment, dataset = found.experiment, found.experiment.dataset
    order = "x" if experiment.source.world else "row" if dataset.times is None else "time"
    place = dataset.x[0, :, 0].argsort().argsort() if order == "x" else np.arange(dataset.points)
    shown = dataset.points if order == "time" else min(dataset.points, _MOST_POINTS)
    errors = found.by_fold.get(capacity)

    def token(rows: Array, label: str, glyph: str, ink: str) -> Token:
        return Token(x=tuple(place[rows][place[rows] < shown].tolist()), length=1, label=label, glyph=glyph, ink=ink)

    lanes = (
        Lane(
            label=f"{fold + 1:>2}",
            ink="dim",
            tokens=(token(train, "trains", "·", "dim"), token(test, "validates", "█", "accent")),
            note=rounded(errors[fold]) if errors else "-",
        )
        for fold, (train, test) in enumerate(found.splits)
    )
    which = f"the first {shown} of {dataset.points:,}" if shown < dataset.points else "points"
    return Figure(
        title=f"{len(found.splits)} folds at {experiment.axis.name(capacity)}",
        caption=f"{which}, in order of {order}",
        x=Scale(0, shown),
        y=None,
        marks=tuple(lanes),
    )
