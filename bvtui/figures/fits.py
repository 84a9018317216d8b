"""The cloud of fits, and the terms along x."""

import numpy as np

from bvtui.core.measures.portrait import KEPT_SETS, Portrait
from bvtui.core.measures.terms import LABELS, Terms
from bvtui.core.text import marked
from bvtui.figures.marks import TERM_INKS, Curves, Figure, Flag, Line, Mark, Points
from bvtui.figures.scales import Scale

Probes = tuple[float, float]  # as shares of the domain

_CROWD = 60  # more points than this would bury their fit, unless they go under it
_EVERY = 3  # of a portrait's points, which is fine enough for a line


def probe_places(portrait: Portrait, probes: Probes) -> list[int]:
    return [round(share * (len(portrait.x) - 1)) for share in probes]


def cloud_of_fits(portrait: Portrait, *, shown: int | None = None, probes: Probes | None = None) -> Figure:
    """All the fits; or the first `shown`, with the last of them picked out among its points."""
    count = min(shown or KEPT_SETS, len(portrait.fits))
    fits = portrait.fits[:count]
    marks: list[Mark] = [Curves(y=fits, label="" if shown else "fits", ink="fits")]
    if count > 1:
        marks.append(Curves(y=(fits.mean(0) if shown else portrait.average)[None], label="average", ink="bias"))
    if shown:
        marks.append(Curves(y=fits[-1:], label="their fit", ink="variance"))
    if portrait.truth is not None:
        marks.append(Curves(y=portrait.truth[None], label="truth", ink="total", dashed=True, gives_truth_away=True))
    if shown:
        points = Points(x=portrait.points_x[count - 1], y=portrait.points_y[count - 1], label="points", ink="good")
        marks.insert(1 if len(points.x) > _CROWD else len(marks), points)
    caption = "" if portrait.truth is not None and not portrait.sliced else f"along {portrait.along}"
    return Figure(
        title=f"Set {count}" if shown else f"{count} fits",
        caption=f"{caption}; other features held" if portrait.sliced else caption,
        x=_x_scale(portrait),
        y=_y_scale(portrait),
        marks=(*marks, *_probe_flags(portrait, probes)),
    )


def terms_along_x(terms: Terms, ceiling: float, *, log: bool = True, probes: Probes | None = None) -> Figure:
    """`ceiling` is an error that does not change with the capacity, so that the axis holds still."""
    portrait = terms.portrait
    assert portrait
    picks = [*range(0, len(portrait.x) - 2, _EVERY), -1]
    lines = (
        Line(
            label=marked(LABELS.get(term, term), term in terms.unsettled),
            ink=TERM_INKS[term],
            x=tuple(portrait.x[picks].tolist()),
            y=tuple(values[picks].tolist()),
            gives_truth_away=True,
        )
        for term, values in (("variance", portrait.variance), ("bias2", portrait.bias2))
        if values is not None
    )
    top = 2 * max(ceiling, 1e-12)
    return Figure(
        title=f"Along {portrait.along}",
        caption="bias² cannot be known" if portrait.truth is None else "",
        x=_x_scale(portrait),
        y=Scale.around(top / 2_000, 2 * top, log=True) if log else Scale.around(0, top),
        marks=(*lines, *_probe_flags(portrait, probes)),
    )


def _probe_flags(portrait: Portrait, probes: Probes | None) -> list[Flag]:
    places = probe_places(portrait, probes) if probes else []
    return [
        Flag(x=float(portrait.x[place]), glyph=name, ink="accent") for place, name in zip(places, "AB", strict=False)
    ]


def _x_scale(portrait: Portrait) -> Scale:
    return Scale(float(portrait.x[0]), float(portrait.x[-1]))


def _y_scale(portrait: Portrait) -> Scale:
    """From the training points, which every capacity shares, so that the axis holds still."""
    y = np.sort(portrait.points_y, axis=None)
    low, high = float(y[len(y) // 200]), float(y[-1 - len(y) // 200])
    if portrait.truth is not None:
        low, high = min(low, float(portrait.truth.min())), max(high, float(portrait.truth.max()))
    return Scale.around(low, high)
