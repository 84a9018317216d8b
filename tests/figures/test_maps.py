"""Decision maps, coefficient paths and a forest's lanes, each against its result."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal
from sklearn.neighbors import KNeighborsClassifier

from bvtui.analyses.close_up import close_up
from bvtui.analyses.coefficients import coefficients
from bvtui.figures.coefficients import coefficient_paths, coefficients_at
from bvtui.figures.curves import capacity_curves
from bvtui.figures.dartboard import Readings
from bvtui.figures.likeness import shared_variance
from bvtui.figures.maps import costs_on_a_map, how_fits_vote, newest_fit
from bvtui.figures.marks import Band, Border, Figure, Points, Region
from bvtui.figures.scales import Scale
from bvtui.render.cells import render
from bvtui.render.look import Look
from tests.figures.examples import ask, experiment, marks, swept, terms


def painted(figure):
    """The ink that is uppermost at each place."""
    regions = marks(figure, Region)
    inks = np.full(regions[0].depth.shape, "", object)
    for region in regions:
        inks[region.depth > 0] = region.ink
    return inks.ravel()


def test_two_gaussians_part_at_zero_and_the_fits_differ_only_near_there():
    found = terms(truth="two-gaussians", capacity=25).map
    figure, (x, y) = how_fits_vote(found), found.plane.places.T
    assert_equal(figure["Bayes"].depths.ravel() > 0, x > 0)
    inks = painted(figure)
    assert set(inks[x < -1]) == {"class 1 shade"} and set(inks[x > 1]) == {"class 2 shade"}
    assert set(inks[(np.abs(x) < 0.1) & (np.abs(y) < 1)]) == {"spread"}
    assert "Bayes" not in {mark.label for mark in figure.hiding_truth().marks}


@pytest.mark.parametrize("truth", ["mixture", "three-classes"])
def test_a_dealt_set_is_the_sweeps_own_and_its_regions_are_scikit_learns(truth):
    close = ask(close_up, experiment(truth=truth))
    assert_equal(close.points, terms(truth=truth).map.points)
    model, places = KNeighborsClassifier(5).fit(close.points[0], close.labels[0]), close.at(5).plane.places
    first, third = newest_fit(close.at(5, 1)), newest_fit(close.at(5, 3))
    assert (painted(first) == [f"class {label + 1} shade" for label in model.predict(places)]).mean() > 0.999
    for label, points in enumerate(marks(third, Points)):
        assert len(points.x) > 20 and set(points.x) <= set(close.points[2, close.labels[2] == label, 0])
    said = KNeighborsClassifier(5).fit(close.points[2], close.labels[2]).predict(places)
    assert ((third["newest"].depths[0].ravel() > 0) == (said == 1)).mean() > 0.999


def test_bias_costs_where_the_usual_fit_is_wrong_and_variance_helps_only_there():
    row = terms(truth="mixture", capacity=51)
    bias, variance = map(painted, costs_on_a_map(row, 0.25).figures)
    is_wrong = row.map.votes.argmax(0) != row.map.truth.argmax(0)
    helps = np.isin(variance, ("helpful shade", "good"))
    assert (bias != "").sum() > 50 and helps.sum() > 20
    assert is_wrong[bias != ""].all() and is_wrong[helps].all() and not is_wrong[(variance != "") & ~helps].any()
    assert row.map.terms["bias"] @ row.map.weights == pytest.approx(row.bias)


def test_the_bands_of_an_error_rate_add_up_with_the_helpful_part_taken_off():
    found = swept(truth="mixture")
    figure = capacity_curves(found)
    heights = {band.label: np.subtract(band.high, band.low) for band in marks(figure, Band)}
    for label, term in (("bias", "bias"), ("variance", "variance_harmful"), ("helps", "variance_helpful")):
        assert_allclose(heights[label], [row.of(term) for row in found.ordered], atol=1e-12)
    assert figure["helps"].low == figure["total"].y and "axis cut short" in figure.caption


def test_a_dart_is_a_fits_error_in_the_chance_at_the_probes():
    world = experiment(truth="three-classes", capacity=15)
    found = terms(truth="three-classes", capacity=15).map
    probes = found.plane.places[[found.plane.place_at(spot) for spot in world.source.spots]]
    truth = world.source.world.chances_at(probes)
    chances = KNeighborsClassifier(15).fit(found.points[7], found.labels[7]).predict_proba(probes).T
    assert truth.argmax(0).tolist() == [0, 2]
    assert_allclose(
        Readings.on_a_map(found, world.source.spots).darts()[7], (chances - truth)[[0, 2], [0, 1]], atol=1e-6
    )


@pytest.mark.parametrize("chosen", [None, ("bill_depth_mm", "Bill_Length_mm")])
def test_a_tables_map_has_its_names_and_its_rows_lie_among_their_own_label(chosen):
    found = ask(close_up, experiment(data="penguins", target="species", family="knn", map=chosen)).at(5)
    figure, plane = how_fits_vote(found), found.plane
    assert [each.label for each in marks(figure, Points)] == ["Adelie", "Chinstrap", "Gentoo"]
    assert not chosen or (figure.x_label, figure.y_label) == ("bill_depth_mm", "bill_length_mm")
    for label, points in enumerate(marks(figure, Points)):
        columns, rows = plane.across.searchsorted(points.x), plane.up.searchsorted(points.y)
        assert (found.votes.argmax(0)[rows * len(plane.across) + columns] == label).mean() > 0.85


def test_a_region_and_its_border_are_drawn_where_the_depth_says():
    x = y = np.linspace(0, 4, 9)
    depth = np.minimum(x - 3, y[:, None] - 2)  # the top right corner
    own = Region(x=x, y=y, depth=depth, ink="class 2 shade"), Border(x=x, y=y, depths=depth[None], ink="bias")
    rows = render(Figure(x=Scale(0, 4), y=Scale(0, 4), marks=own), 42, 18, Look()).rows
    inks = [[ink for text, ink in row for _ in text][2:] for row in rows[:17]]
    for ink, expected in (("class 2 shade", (0, 8, 30, 39)), ("bias", (0, 8, 30, 39))):
        down, across = np.nonzero([[ink in each for each in row] for row in inks])
        assert_allclose((down.min(), down.max(), across.min(), across.max()), expected, atol=1)
    assert "bias" not in inks[3][36]


def test_the_paths_follow_the_true_coefficients_and_lump_the_irrelevant():
    found = ask(coefficients, experiment(truth="sparse"))
    figure = coefficient_paths(found)
    for j, name in enumerate(("x1", "x2", "x3")):
        assert_equal(figure[name].y, found.average[:, j])
        assert_equal(marks(figure, Band)[j].high, found.high[:, j])
    junk, at = figure["17 irrelevant"], found.experiment.values.index(0.1)
    assert junk.low[at] == junk.high[at] == 0 < junk.high[-1]
    lanes = coefficients_at(found, 0.1).lanes
    assert lanes[1].items[1].x == (found.average[at, 1],) and lanes[-1].note == f"dropped {found.dropped[at, -1]:.0%}"
    assert not any(mark.gives_truth_away for mark in coefficient_paths(found.without_truth()).marks)


def test_a_trees_bar_is_its_variance_and_the_part_that_stays_is_the_correlation():
    found = swept(truth="thresholds", sets=20)
    trees, forests = shared_variance(found).figures
    for tree, forest, row in zip(trees.lanes, forests.lanes, found.ordered, strict=True):
        stays, goes = tree.items
        assert tree.note == f"ρ {stays.end / goes.end:.2f}"
        assert row.variance == pytest.approx(stays.end + (goes.end - stays.end) / 40) == forest.items[0].end
        assert forest.items[1].end == pytest.approx(row.bias2 + row.variance)
    assert [lane.detail for lane in trees.lanes] == ["", "", "", "= bagging"]
