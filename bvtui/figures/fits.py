"""The fits of one model to many training sets, and the terms along x."""

from dataclasses import replace

import numpy as np

from bvtui.core.measures.portrait import KEPT_SETS, Portrait
from bvtui.core.measures.terms import Terms
from bvtui.core.stacks import Array, Values
from bvtui.core.text import only_if
from bvtui.figures.curves import ChartStyle
from bvtui.figures.marks import UNSETTLED_NOTE, Band, Curve, Figure, Flag, Line, Mark, Points, Ribbon
from bvtui.figures.scales import Scale

Probes = tuple[float, float]  # as shares of the domain

FOLLOWED_INKS = ("variance", "score", "second")  # so many fits are drawn one by one
_SHADES = (("wide spread", 0.05), ("spread", 0.25))  # each with the share of the fits that it leaves out on either side
_EVERY = 2  # of a portrait's points, which is fine enough for an area


def probe_places(portrait: Portrait, probes: Probes) -> list[int]:
    return [round(share * (len(portrait.x) - 1)) for share in probes]


def cloud_of_fits(
    portrait: Portrait, *, shown: int | None = None, probes: Probes | None = None, room: float = 0
) -> Figure:
    """The spread of all the fits; or the first `shown`, with the last of them among its points.

    The chart leaves at least so much `room` on either side of the truth.
    """
    if not shown:
        title, caption = f"{len(portrait.fits)} fits", "shades: 50% and 90% of fits"
        marks: list[Mark] = [*_spread(portrait, portrait.fits), _average(portrait, portrait.average), *_truth(portrait)]
    else:
        count = min(shown, KEPT_SETS, len(portrait.fits))
        title, caption = f"Set {count}" if count == 1 else f"Sets 1 to {count}", ""
        marks = [*_dealt(portrait, count), _points(portrait, count - 1, "data" if count == 1 else f"data {count}")]
    figure = _figure(portrait, title, caption, (*marks, *_probe_flags(portrait, probes)))
    return replace(figure, y=_y_scale(portrait, room)) if room else figure


def one_fit(portrait: Portrait, number: int = 1) -> Figure:
    """The fit to one of the training sets, among its points."""
    index = min(number, KEPT_SETS, len(portrait.fits)) - 1
    marks = (*_truth_behind(portrait), _fit(portrait, index, "fit", "variance"), _points(portrait, index, "data"))
    return _figure(portrait, f"Set {index + 1}", "", marks)


def _figure(portrait: Portrait, title: str, caption: str, marks: tuple[Mark, ...]) -> Figure:
    is_a_table = portrait.truth is None
    others = "other features held" if is_a_table or portrait.along == "x" else "other features at their usual values"
    notes = [
        caption,
        *only_if(is_a_table or portrait.along != "x", f"along {portrait.along}"),
        *only_if(portrait.sliced, others),
    ]
    return Figure(
        title=title,
        caption="  ".join(filter(None, notes)),
        x=_x_scale(portrait),
        y=_y_scale(portrait),
        x_label=portrait.along,
        y_label="prediction" if is_a_table else "y",
        keyed=True,
        marks=marks,
    )


def _dealt(portrait: Portrait, count: int) -> list[Mark]:
    """A few fits each keep an ink of their own. More than that merge into a spread, but for the newest."""
    if count > len(FOLLOWED_INKS):
        fits, newest = portrait.fits[:count], _fit(portrait, count - 1, "newest", "dart")
        return [*_spread(portrait, fits), *_truth(portrait), newest, _average(portrait, fits.mean(0))]
    names = ["fit"] if count == 1 else [f"fit {i + 1}" for i in range(count)]
    return [*_truth_behind(portrait), *(_fit(portrait, i, name, FOLLOWED_INKS[i]) for i, name in enumerate(names))]


def _fit(portrait: Portrait, index: int, label: str, ink: str) -> Curve:
    x, y = portrait.fit_through_points(index)
    return Curve(x=x, y=y, label=label, ink=ink)


def _points(portrait: Portrait, index: int, label: str) -> Points:
    x, y = portrait.points_x[index], portrait.points_y[index]
    return Points(x=x, y=y, label=label, ink="good")


def _average(portrait: Portrait, y: Array) -> Curve:
    return Curve(x=portrait.x, y=y, label="average", ink="bias")


def _truth(portrait: Portrait) -> list[Curve]:
    if portrait.truth is None:
        return []
    return [Curve(x=portrait.x, y=portrait.truth, label="truth", ink="total", dashed=True, gives_truth_away=True)]


def _truth_behind(portrait: Portrait) -> list[Ribbon]:
    if portrait.truth is None:
        return []
    x, y = _coarse(portrait.x), _coarse(portrait.truth)
    return [Ribbon(x=x, y=y, label="truth", ink="truth shade", gives_truth_away=True)]


def _coarse(values: Array) -> Values:
    return (*values[:-1:_EVERY].tolist(), float(values[-1]))


def _spread(portrait: Portrait, fits: Array) -> list[Band]:
    ranked = np.sort(fits, axis=0)
    return [
        Band(
            x=_coarse(portrait.x),
            low=_coarse(ranked[int(outside * len(fits))]),
            high=_coarse(ranked[-1 - int(outside * len(fits))]),
            ink=ink,
            label="fits" if ink == "spread" else "",
        )
        for ink, outside in _SHADES
    ]


def terms_along_x(
    terms: Terms, ceiling: float, *, style: ChartStyle = "stacked", probes: Probes | None = None
) -> Figure:
    """`ceiling` is an error that does not change with the capacity, so that the axis holds still."""
    portrait = terms.portrait
    assert portrait
    x, top = _coarse(portrait.x), max(ceiling, 1e-12)
    marks: list[Mark] = []
    below = np.zeros(len(portrait.x))
    for term, label, ink, values in (
        ("variance", "variance", "variance", portrait.variance),
        ("bias2", "bias²", "bias", portrait.bias2),
    ):
        if values is None:
            continue
        line = Line(label=label, ink=ink, x=x, y=_coarse(values), unsettled=x if term in terms.unsettled else ())
        band = Band(
            label=label, ink=ink, x=x, low=_coarse(below), high=_coarse(below + values), unsettled=line.unsettled
        )
        marks.append(replace(band if style == "stacked" else line, gives_truth_away=True))
        below = below + values
    caption = [
        *only_if(portrait.truth is None, "bias² cannot be known"),
        *only_if(terms.unsettled, UNSETTLED_NOTE),
        f"along {portrait.along}",
    ]
    return Figure(
        title="Removable error",
        caption="  ".join(caption),
        x=_x_scale(portrait),
        y=Scale.around(top / 1_000, 4 * top, log=True) if style == "log" else Scale.around(0, top),
        x_label=portrait.along,
        y_label="error that can be removed",
        marks=(*marks, *_probe_flags(portrait, probes)),
    )


def _probe_flags(portrait: Portrait, probes: Probes | None) -> list[Flag]:
    places = probe_places(portrait, probes) if probes else []
    return [
        Flag(x=float(portrait.x[place]), glyph=name, ink="accent") for place, name in zip(places, "AB", strict=False)
    ]


def _x_scale(portrait: Portrait) -> Scale:
    return Scale(float(portrait.x[0]), float(portrait.x[-1]))


def _y_scale(portrait: Portrait, room: float = 0) -> Scale:
    """From the training points, which every capacity shares, so that the axis holds still."""
    y = np.sort(portrait.points_y, axis=None)
    low, high = float(y[len(y) // 500]), float(y[-1 - len(y) // 500])
    if portrait.truth is not None:
        low, high = min(low, float(portrait.truth.min()) - room), max(high, float(portrait.truth.max()) + room)
    return Scale.around(low, high)
