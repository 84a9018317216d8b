"""A class's fits together, and a dart for each student. `own` is the place among them of whoever is looking."""

from dataclasses import replace

from bvtui.core.measures.portrait import Portrait
from bvtui.figures.dartboard import Readings, dartboard
from bvtui.figures.fits import Probes, cloud_of_fits, probe_places
from bvtui.figures.marks import Curve, Figure, Flag, Mark, Points


def everyones_fits(portrait: Portrait, own: int | None, probes: Probes) -> Figure:
    figure, fits = cloud_of_fits(portrait, probes=probes), portrait.every_fit()
    labels = ["fits", *[""] * (len(fits) - 1)]
    # Dotted, since thirty solid lines would merge.
    marks: list[Mark] = [
        Curve(x=portrait.x, y=fit, ink="variance", label=label, dashed=True)
        for fit, label in zip(fits, labels, strict=True)
    ]
    marks += [mark for mark in figure.marks if isinstance(mark, Flag)]
    assert portrait.truth is not None
    marks.append(Curve(x=portrait.x, y=portrait.truth, ink="total", label="truth"))
    if own is not None:
        marks.append(Curve(x=portrait.x, y=fits[own], ink="good", label="yours"))
    return replace(figure, marks=tuple(marks), caption="")


def everyones_darts(portrait: Portrait, own: int | None, probes: Probes) -> Figure:
    readings = Readings.along(portrait, probes)._replace(fits=portrait.every_fit()[:, probe_places(portrait, probes)])
    figure = dartboard(readings)
    if own is None:
        return figure
    across, up = readings.darts()[own, :, None]
    return replace(figure, marks=(*figure.marks, Points(x=across, y=up, label="yours", glyph="★", ink="good")))
