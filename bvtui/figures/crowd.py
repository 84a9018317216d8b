"""A class's fits together, and a dart for each student. `own` is the place among them of whoever is looking."""

from dataclasses import replace

from bvtui.core.measures.portrait import Portrait
from bvtui.figures.dartboard import Readings, dartboard
from bvtui.figures.fits import Probes, cloud_of_fits, probe_places
from bvtui.figures.marks import Band, Curve, Figure, Mark, Points


def everyones_fits(portrait: Portrait, own: int | None, probes: Probes) -> Figure:
    figure, fits = cloud_of_fits(portrait, probes=probes), portrait.every_fit()
    marks: list[Mark] = [Curve(x=portrait.x, y=fit, ink="variance") for fit in fits[1:]]
    marks += [Curve(x=portrait.x, y=fits[0], ink="variance", label="fits")]
    marks += [mark for mark in figure.marks if not isinstance(mark, Band)]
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
