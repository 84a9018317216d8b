"""The criteria on one dataset: cross-validation, what each rule picks, and the folds behind it."""

import math

import numpy as np

from bvtui.analyses.selection import Selection
from bvtui.core.measures.criteria import CRITERIA
from bvtui.core.stacks import Array, Values
from bvtui.core.text import exact, only_if, rounded
from bvtui.figures.marks import UNSETTLED_NOTE, Band, Bar, Cursor, Figure, Flag, Lane, Line, Mark, Panels, Token
from bvtui.figures.scales import Scale, Stops, error_scale

_LONGEST_LIST = 17  # of rules in one lane, in letters
_MOST_POINTS = 36  # in the picture of the folds


def errors_and_picks(found: Selection, capacity: float | None, *, log: bool = False, hidden: bool = False) -> Figure:
    """Cross-validation within a standard error either way. Below it, a lane for each value that is picked."""
    values, cv, se = (found.column(name) for name in ("value", "cv", "cv_se"))
    shaky = tuple(row["value"] for row in found.rows if row["unsettled"])
    lines = [
        Line(label="training", ink="train", x=values, y=found.column("train")),
        Line(label="true error", ink="total", x=values, y=found.column("true"), dashed=True, gives_truth_away=True),
        Line(label="cross-validation", ink="score", x=values, y=cv, unsettled=shaky),
    ]
    lines = [line for line in lines if np.isfinite(line.y).any() and not (hidden and line.gives_truth_away)]
    # The scale starts from cross-validation, the last drawn. Training error counts only if there is nothing else.
    errors = [error for line in reversed(lines[1:] or lines) for error in line.y if math.isfinite(error)]
    axis, scale = found.experiment.axis, error_scale(errors, [max(float(np.nanmin(lines[0].y)), min(errors) / 3)], log)
    # Once the score has left the chart, its band would only dangle back into it.
    last = max((i for i, score in enumerate(cv) if score <= scale.high), default=0) + 1
    low, high = (tuple(a + side * b for a, b in zip(cv[: last + 1], se, strict=False)) for side in (-1, 1))
    return Figure(
        title=f"Choosing {axis.label} from one dataset",
        caption="  ".join([*only_if(shaky, UNSETTLED_NOTE), "band: ± 1 standard error", "↑ picks"]),
        x=Stops(values),
        y=scale,
        x_label=axis.label,
        y_label=found.experiment.source.sweep_loss.name,
        keyed=True,
        marks=(
            Band(ink="band", x=values[: len(low)], low=low, high=high),
            *lines,
            *([] if capacity is None else [Cursor(x=capacity)]),
            *_pick_flag(found, "cv"),
            *_picks(found),
        ),
    ).hiding_truth(hidden)


def _pick_flag(found: Selection, name: str) -> list[Flag]:
    pick = found.picks.get(name)
    if pick is None or not (row := found.at(pick)) or not math.isfinite(row[name]):
        return []
    return [Flag(x=pick, y=row[name], glyph="↓", label="pick", ink="strong")]


def pickers(found: Selection) -> dict[float, list[str]]:
    """The rules that pick each value, from rigid to flexible."""
    names = {v: [CRITERIA[name] for name, pick in found.picks.items() if pick == v] for v in found.column("value")}
    return {value: rules for value, rules in names.items() if rules}


def _in_short_lists(names: list[str]) -> list[str]:
    lists: list[str] = []
    for name in names:
        if lists and len(joined := f"{lists[-1]}, {name}") <= _LONGEST_LIST:
            lists[-1] = joined
        else:
            lists.append(name)
    return lists


def _picks(found: Selection) -> list[Lane]:
    lanes = [
        Lane(items=(Token(x=(value,), glyph="↑", label=f"{exact(value)}: {names}", ink="score"),))
        for value, rules in pickers(found).items()
        for names in _in_short_lists(rules)
    ]
    if found.truly_best is not None:
        star = Token(x=(found.truly_best,), glyph="★", label=f"{exact(found.truly_best)}: truly best", ink="total")
        lanes.append(Lane(items=(star,), gives_truth_away=True))
    return lanes


def each_criterion(found: Selection, *, log: bool = False) -> Panels | None:
    """A small chart for each rule that applies, other than k-fold."""
    figures = [_charged(found, name) for name in ("aic", "aicc", "bic") if found.has(name)]
    if found.has("loo"):
        errors = [error for error in found.column("loo") if math.isfinite(error)]
        figures.append(_criterion(found, "loo", [], error_scale(errors, errors, log)))
    caption = "line: misfit + charge  shade: charge for parameters" if found.has("aic") else ""
    return Panels(title="The other rules: lowest wins", caption=caption, figures=tuple(figures)) if figures else None


def _charged(found: Selection, name: str) -> Figure:
    """The misfit, −2 log L, with the charge for parameters on top. The criteria share one scale."""
    values, misfit = found.column("value"), found.column("deviance")
    sums = [found.column(each) for each in ("aic", "aicc", "bic") if found.has(each)]
    low, best = float(np.nanmin(misfit)), max(float(np.nanmin(each)) for each in sums)
    reach = min(max(best - low, 10) * 1.2, 500)
    scale = Scale.around(max(low, best - reach), min(float(np.nanmax(sums)), best + reach))
    charge = Band(ink="band", x=values, low=misfit, high=found.column(name))
    return _criterion(found, name, [charge], scale)


def _criterion(found: Selection, name: str, marks: list[Mark], scale: Scale) -> Figure:
    values, pick = found.column("value"), found.picks.get(name)
    marks = [*marks, Line(ink="score", x=values, y=found.column(name)), *_pick_flag(found, name)]
    return Figure(
        title=CRITERIA[name] if pick is None else f"{CRITERIA[name]} picks {exact(pick)}",
        x=Stops(values),
        y=scale,
        x_label=found.experiment.axis.label,
        y_label=found.experiment.source.sweep_loss.name if name == "loo" else "−2 log L + charge",
        marks=tuple(marks),
    )


def fold_lanes(found: Selection, capacity: float) -> Figure:
    """A lane for each fold, with a place along it for each point."""
    experiment, dataset = found.experiment, found.experiment.dataset
    order = "x" if experiment.source.world else "row" if dataset.times is None else "time"
    place = dataset.x[0, :, 0].argsort().argsort() if order == "x" else np.arange(dataset.points)
    shown = dataset.points if order == "time" else min(dataset.points, _MOST_POINTS)
    errors = found.by_fold.get(capacity)

    def bars(rows: Array, ink: str) -> list[Bar]:
        return [Bar(start=start, end=end, ink=ink) for start, end in _runs(place[rows][place[rows] < shown])]

    lanes = (
        Lane(
            label=f"fold {fold + 1}",
            ink="dim",
            items=(*bars(train, "track"), *bars(test, "accent")),
            note=rounded(errors[fold]) if errors else "-",
        )
        for fold, (train, test) in enumerate(found.splits)
    )
    which = f"the first {shown} of {dataset.points:,}" if shown < dataset.points else f"the {shown} points"
    return Figure(
        title=f"{len(found.splits)} folds at {experiment.axis.name(capacity)}",
        x=Scale(0, shown),
        y=None,
        x_label=f"{which}, in order of {order}",
        marks=tuple(lanes),
    )


def _runs(places: Array) -> list[Values]:
    """Each unbroken stretch of whole numbers, as its start and the number after its end."""
    ordered = np.sort(places)
    stretches = np.split(ordered, np.flatnonzero(np.diff(ordered) > 1) + 1)
    return [(int(each[0]), int(each[-1]) + 1) for each in stretches if len(each)]
