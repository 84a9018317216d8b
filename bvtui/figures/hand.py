"""The sum by hand: each prediction's distance from the mean, and the mean's from the truth."""

from dataclasses import replace

from bvtui.core.measures.hand import Hand
from bvtui.figures.marks import Bar, Figure, Lane, Mark, Rule, Token
from bvtui.figures.scales import Scale

_MOST_LANES = 8
_MEAN, _BIAS, _VARIANCE = 1, 2, 3  # the steps of the working at which each is known


def distances(hand: Hand, steps_shown: float) -> Figure:
    """Nothing is drawn before its step, so that the picture gives no answer away."""
    shown, count = hand.predictions[:_MOST_LANES], len(hand.predictions)
    marks: list[Mark] = [Rule(x=hand.truth, label=f"truth {hand.truth:g}", ink="total")]
    if steps_shown >= _MEAN:
        marks.append(Rule(x=hand.mean, label=f"mean {hand.mean:.4g}", ink="bias"))
    for prediction in shown:
        lane = Lane(label=f"predicts {prediction:g}", items=(Token(x=(prediction,), glyph="●", ink="strong"),))
        if steps_shown >= _VARIANCE:
            distance = Bar(start=hand.mean, end=prediction, ink="variance")
            lane = replace(lane, items=(distance, *lane.items), note=_squared(prediction - hand.mean))
        marks.append(lane)
    if steps_shown >= _VARIANCE:
        marks.append(
            Lane(
                label="variance",
                ink="variance",
                items=(),
                note=f"{count * hand.variance:.3g}/{count} = {hand.variance:.3g}",
            )
        )
    if steps_shown >= _BIAS:
        bias = Bar(start=hand.mean, end=hand.truth, ink="bias")
        marks.append(Lane(label="bias", ink="bias", items=(bias,), note=_squared(hand.mean - hand.truth)))
    places = (*shown, hand.mean, hand.truth)
    margin = (max(places) - min(places)) / 10
    return Figure(
        title=f"{len(hand.predictions)} predictions at one x",
        caption=f"the first {len(shown)} are drawn" if len(shown) < len(hand.predictions) else "",
        x=Scale.around(min(places) - margin, max(places) + margin),
        y=None,
        x_label="prediction",
        marks=tuple(marks),
    )


def _squared(distance: float) -> str:
    return f"{abs(distance):.3g}² = {distance**2:.3g}"
