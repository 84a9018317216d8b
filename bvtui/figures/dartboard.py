"""The dartboard. A dart is a real fit: across, its error at probe A; up, its error at probe B."""

import numpy as np

from bvtui.core.measures.portrait import Portrait
from bvtui.core.stacks import Array
from bvtui.core.text import counted
from bvtui.figures.fits import Probes, probe_places
from bvtui.figures.marks import Figure, Mark, Points
from bvtui.figures.scales import Scale


def darts_at(portrait: Portrait, probes: Probes, hidden: bool = False) -> Array:
    """Each fit's error at the probes, (k, 2). With no truth to aim at, its offset from the average fit."""
    places = probe_places(portrait, probes)
    aim = portrait.average if hidden or portrait.truth is None else portrait.truth
    return np.asarray(portrait.fits[:, places] - aim[places])


def dartboard(portrait: Portrait, probes: Probes, *, shown: int | None = None, hidden: bool = False) -> Figure:
    darts, radius = darts_at(portrait, probes, hidden)[:shown], _radius(portrait)
    missed = np.hypot(*darts.T) > radius
    marks: list[Mark] = [
        _points(darts[missed], "misses", "×", "warn"),
        _points(darts[~missed], "darts", "•", "variance"),
    ]
    if portrait.truth is not None:
        marks.append(_points(np.zeros((1, 2)), "truth", "◎", "total", gives_truth_away=True))
    if portrait.truth is not None and len(darts) > 1:
        centre = darts.mean(0) if shown else (portrait.average - portrait.truth)[probe_places(portrait, probes)]
        marks.append(_points(centre[None], "average", "◆", "bias", gives_truth_away=True))
    if shown:
        marks.append(_points(darts[-1:], "newest", "●", "good"))
    return Figure(
        title="Dartboard",
        caption=f"× {missed.sum()} of {len(darts)} off the board" if missed.any() else counted(len(darts), "dart"),
        shape="board",
        x=Scale(-radius, radius),
        y=Scale(-radius, radius),
        marks=tuple(marks),
    ).hiding_truth(hidden)


def _points(places: Array, label: str, glyph: str, ink: str, gives_truth_away: bool = False) -> Points:
    return Points(x=places[:, 0], y=places[:, 1], label=label, glyph=glyph, ink=ink, gives_truth_away=gives_truth_away)


def _radius(portrait: Portrait) -> float:
    """Set by the spread of y, which no capacity changes, and rounded so that a redraw rarely does."""
    return float(2 ** (np.round(4 * np.log2(1.7 * portrait.points_y.std() or 1)) / 4))
