"""The sum by hand: each prediction's distance from the mean, and the mean's from the truth."""

from bvtui.core.measures.hand import Hand
from bvtui.figures.marks import Bar, Figure, Lane, Mark, Rule, Token
from bvtui.figures.scales import Scale

_MOST_LANES = 8
_MEAN, _BIAS, _VARIANCE = 1, 2, 3  # the steps of the working at which each is known


def distances(hand: Hand, steps_shown: float) -> Figure:
    """Nothing is drawn before its step, so that the picture gives no answer away."""
    shown = hand.predictions[:_MOST_LANES]
    marks: list[Mark] = [Rule(x=hand.truth, label=f"truth {hand.truth:g}", ink="total")]
    if steps_shown >= _MEAN:
        marks.append(Rule(x=hand.mean, label=f"mean {hand.mean:.4g}", ink="bias"))
    # The longest bar is named, of those that the truth's rule does not cut.
    uncut = [each for each in shown if not min(each, hand.mean) < hand.truth < max(each, hand.mean)]
    furthest = max(uncut, key=lambda each: abs(each - hand.mean), default=None)
    for prediction in shown:
        distance, dot = (
            Bar(start=hand.mean, end=prediction, ink="variance", label="→ variance" if prediction == furthest else ""),
            Token(x=(prediction,), glyph="●", ink="strong"),
        )
        if steps_shown >= _VARIANCE:
            marks.append(
                Lane(label=f"predicts {prediction:g}", items=(distance, dot), note=_squared(prediction - hand.mean))
            )
        else:
            marks.append(Lane(label=f"predicts {prediction:g}", items=(dot,)))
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
