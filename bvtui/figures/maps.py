"""Decision maps: how the fits to labels vote over two features, and where each term costs the most."""

from dataclasses import replace

import numpy as np

from bvtui.core.measures.decision_map import DecisionMap, by_class
from bvtui.core.measures.plane import WORLD_FEATURES, Plane, Spots
from bvtui.core.measures.terms import LABELS, Terms
from bvtui.core.stacks import Array
from bvtui.core.text import only_if, rounded
from bvtui.figures.marks import Border, Figure, Mark, Panels, Points, Region, Tag
from bvtui.figures.scales import Scale

CLASS_GLYPHS = "●×■+◆○"
# Each shade begins where this share of the fits vote against the usual label.
_DISSENT = (("wide spread", 0.1, ""), ("spread", 0.3, "fits differ"))
# Each shade of a cost begins at so many times the best model's error, were that spread evenly over the map.
_COSTS = (0.1, 0.5, 1.5)
_COST_INKS = {
    "bias": ("faint bias", "bias shade", "bias"),
    "variance": ("wide spread", "spread", "variance"),
    "helpful": ("helpful shade", "good"),
}
_LONGEST_NAME = 16


def how_fits_vote(found: DecisionMap, *, spots: Spots | None = None) -> Figure:
    usual = _border(found.plane, found.votes, "usual fit", "bias")
    rows = _points(found.plane, *found.rows) if found.rows else []
    marks = (*_shading(found), usual, *_bayes(found), *rows, *_tags(found.plane, spots))
    return _figure(found.plane, "How the fits vote", "shades: 10% and 30% disagree", marks)


def newest_fit(found: DecisionMap, *, spots: Spots | None = None) -> Figure:
    """The votes of the sets dealt so far; and the last one's boundary, among its points."""
    plane, last = found.plane, len(found.fits) - 1
    shading = _shading(found) if last else _regions(plane, by_class(found.fits[0]))
    border = _border(plane, by_class(found.fits[last]), "newest" if last else "fit", "accent")
    points = _points(plane, found.points[last], found.labels[last])
    title = f"Sets 1 to {last + 1}" if last else "Set 1"
    return _figure(plane, title, "", (*shading, *_bayes(found), border, *points, *_tags(plane, spots)))


def one_fit_on_a_map(found: DecisionMap) -> Figure:
    """Only the last of the sets dealt."""
    last = slice(len(found.fits) - 1, len(found.fits))
    figure = newest_fit(replace(found, fits=found.fits[last], points=found.points[last], labels=found.labels[last]))
    # On a small map its boundary would hide the points, and the regions show it anyway.
    return replace(figure, marks=tuple(mark for mark in figure.marks if mark.ink != "accent"))


def costs_on_a_map(terms: Terms, best: float) -> Panels:
    """`best` is an error that does not change with the capacity, so that the shades hold still."""
    found = terms.map
    assert found and found.weights is not None
    figures = []
    for term, values in found.terms.items():
        cost = _on_grid(found.plane, values * found.weights * len(values) / (best or 1))
        name, has_two_sides = LABELS.get(term, term), term == "variance" and "bias" in terms.parts
        shades = _shades(found.plane, cost, term.removesuffix("2"), "harmful" if has_two_sides else name)
        shades += _shades(found.plane, -cost, "helpful", "helpful") if has_two_sides else []
        title = f"{name} {rounded(terms.of(term), term in terms.unsettled)}"
        figures.append(_figure(found.plane, title, "", (*shades, *_bayes(found))))
    return Panels(title="Where each term costs the most", caption="stronger shades cost more", figures=tuple(figures))


def _shades(plane: Plane, cost: Array, kind: str, label: str) -> list[Region]:
    inks = _COST_INKS[kind]
    return [
        Region(x=plane.across, y=plane.up, depth=cost - level, ink=ink, label=label if ink == inks[-1] else "")
        for ink, level in zip(inks, _COSTS, strict=False)
    ]


def _figure(plane: Plane, title: str, caption: str, marks: tuple[Mark, ...]) -> Figure:
    notes = [
        *only_if(caption, caption),
        *only_if(plane.rows is not None, "the rest as in nearby rows"),
        *only_if(plane.names != WORLD_FEATURES, f"{plane.names[0]} across, {plane.names[1]} up"),
    ]
    return Figure(
        title=title,
        caption="  ".join(notes),
        x=Scale(float(plane.across[0]), float(plane.across[-1])),
        y=Scale(float(plane.up[0]), float(plane.up[-1])),
        x_label=plane.names[0],
        y_label=plane.names[1],
        keyed=True,
        marks=marks,
    )


def _on_grid(plane: Plane, values: Array) -> Array:
    return values.reshape(*values.shape[:-1], len(plane.up), len(plane.across))


def _leads(plane: Plane, shares: Array) -> Array:
    """How far each class is ahead of all the others, (K, rows, columns). A tie goes to the first."""
    tilted = shares - 1e-5 * np.arange(len(shares))[:, None]
    second, first = np.sort(tilted, axis=0)[-2:]
    return _on_grid(plane, tilted - np.where(tilted == first, second, first))


def _class_names(plane: Plane) -> list[str]:
    brief = [name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…" for name in plane.classes]
    # A key has one entry for each name.
    is_clear = len(set(brief)) == len(brief) and set(brief).isdisjoint(
        ("fit", "newest", "usual fit", "fits differ", "")
    )
    return brief if is_clear else [f"{number}: {name}" for number, name in enumerate(brief, 1)]


def _regions(plane: Plane, shares: Array) -> list[Region]:
    # Each also lies under those after it, so that no gap shows where three meet.
    depths = np.maximum.accumulate(_leads(plane, shares)[::-1])[::-1]
    depths[0] = 1
    return [
        Region(x=plane.across, y=plane.up, depth=depth, ink=f"class {number} shade", label=name)
        for number, (name, depth) in enumerate(zip(_class_names(plane), depths, strict=True), 1)
    ]


def _shading(found: DecisionMap) -> list[Region]:
    plane = found.plane
    dissent = _on_grid(plane, 1 - found.votes.max(0))
    doubts = (
        Region(x=plane.across, y=plane.up, depth=dissent - least, ink=ink, label=label)
        for ink, least, label in _DISSENT
    )
    return [*_regions(plane, found.votes), *doubts]


def _border(plane: Plane, shares: Array, label: str, ink: str) -> Border:
    return Border(x=plane.across, y=plane.up, depths=_leads(plane, shares)[1:], label=label, ink=ink)


def _bayes(found: DecisionMap) -> list[Border]:
    if found.truth is None:
        return []
    return [replace(_border(found.plane, found.truth, "Bayes", "total"), dashed=True, gives_truth_away=True)]


def _points(plane: Plane, points: Array, labels: Array) -> list[Points]:
    x, y = points.T
    is_on_it = (x >= plane.across[0]) & (x <= plane.across[-1]) & (y >= plane.up[0]) & (y <= plane.up[-1])
    x, y, labels = x[is_on_it], y[is_on_it], labels[is_on_it]
    return [
        Points(x=x[labels == i], y=y[labels == i], glyph=CLASS_GLYPHS[i], ink=f"class {i + 1}", label=name)
        for i, name in enumerate(_class_names(plane))
    ]


def _tags(plane: Plane, spots: Spots | None) -> list[Tag]:
    places = (plane.places[plane.place_at(spot)].tolist() for spot in spots or ())
    return [Tag(x=x, y=y, text=name, ink="accent") for (x, y), name in zip(places, "AB", strict=False)]
