"""The predictions of the sum by hand, on a number line."""

import numpy as np

from bvtui.core.measures.hand import Hand
from bvtui.figures.marks import Figure, Lane, Token
from bvtui.figures.scales import Scale

_RULE_POINTS = 400  # more than any screen has columns


def number_line(hand: Hand, *, with_mean: bool = True) -> Figure:
    scale = Scale.around(min(*hand.predictions, hand.truth), max(*hand.predictions, hand.truth))
    rule = Token(x=tuple(np.linspace(scale.low, scale.high, _RULE_POINTS).tolist()), glyph="─", ink="faint")
    truth = Token(x=(hand.truth,), glyph="▼", label="truth", ink="total")
    mean = Token(x=(hand.mean,) if with_mean else (), glyph="▲", label="mean", ink="bias")
    lanes = ((truth,), (rule, Token(x=hand.predictions, glyph="●", ink="variance")), (mean,))
    return Figure(x=scale, y=None, marks=tuple(Lane(ink="dim", tokens=tokens) for tokens in lanes))
