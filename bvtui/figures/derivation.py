"""Why the terms add up: one miss walked in three legs, and the six pieces of its square."""

from typing import NamedTuple

from bvtui.analyses.derivation import DRAWS, Miss
from bvtui.core.text import marked, only_if, rounded
from bvtui.figures.marks import Bar, Figure, Lane, Panels, Rule
from bvtui.figures.scales import Scale


class _Piece(NamedTuple):
    key: str
    name: str
    ink: str
    step: int  # at which it is measured


_PIECES = (
    _Piece("noise", "ε² → noise", "noise", 2),
    _Piece("bias2", "b² → bias²", "bias", 2),
    _Piece("variance", "d² → variance", "variance", 2),
    _Piece("noise_bias", "2εb → 0", "text", 3),
    _Piece("noise_variance", "2εd → 0", "text", 4),
    _Piece("bias_variance", "2bd → 0", "text", 5),
)


def three_legs(miss: Miss) -> Figure:
    """From a new observation to the fit, by way of the truth and the average fit."""
    legs = (
        ("ε = y − truth", "noise", miss.y, miss.truth),
        ("b = truth − average", "bias", miss.truth, miss.average),
        ("d = average − fit", "variance", miss.average, miss.fit),
        ("ε + b + d = y − fit", "total", miss.y, miss.fit),
    )
    # Measured from y, so that the legs run from left to right.
    lanes = (
        Lane(label=name, ink=ink, items=(Bar(start=miss.y - a, end=miss.y - b, ink=ink, label=f"{a - b:.2g}"),))
        for name, ink, a, b in legs
    )
    reaches = [miss.y - place for place in miss]
    return Figure(
        title="One miss, in three legs", x=Scale.around(min(reaches), max(reaches)), y=None, marks=tuple(lanes)
    )


def six_pieces(means: list[dict[str, float]], step: int, unsettled: bool) -> Panels:
    """Their means over each number of `DRAWS`, as far as the steps have measured them."""
    largest = max(means[-1].values()) * 1.2 or 1
    scale = Scale(max(min(0, *(mean for each in means for mean in each.values())), -largest / 2), largest)

    def lane(piece: _Piece, mean: float) -> Lane:
        shaky = unsettled and "variance" in piece.key
        number = marked(f"{mean:z.3f}" if abs(mean) < 100 else rounded(mean), shaky)
        bar = Bar(end=mean, ink=piece.ink, label=number, unsettled=shaky)
        return Lane(
            label=piece.name if piece.step <= step else piece.name.partition(" ")[0],
            ink=piece.ink,
            items=tuple(only_if(piece.step <= step, bar)),
        )

    figures = (
        Figure(
            title=f"{draws:,} misses",
            x=scale,
            y=None,
            marks=(Rule(x=0), *(lane(piece, each[piece.key]) for piece in _PIECES)),
        )
        for draws, each in zip(DRAWS, means, strict=True)
    )
    return Panels(title="The six pieces of (ε + b + d)², averaged", figures=tuple(figures))
