from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bvtui.figures.fits import cloud_of_fits, terms_along_x
from bvtui.figures.marks import Curves, Flag, Line, Mark, Points
from bvtui.figures.scales import Scale
from tests.figures.examples import TABLE, flat_fits, heights, holds, inks, marks, terms, wave


def test_the_average_is_the_mean_of_the_fits():
    levels = [[1, 2, 3], [3, 6, -1], [2, 1, 1]]
    figure = cloud_of_fits(flat_fits(*levels, truth=0.5))
    assert figure["fits"].y.tolist() == levels
    assert figure["average"].y.tolist() == [[2, 3, 1]]
    assert figure["truth"].y.tolist() == [[0.5, 0.5, 0.5]]
    assert figure.title == "3 fits"


def test_the_cloud_shows_fifty_fits_and_the_average_of_them_all():
    portrait = terms().portrait
    figure = cloud_of_fits(portrait)
    assert figure.title == "50 fits" and figure.x == Scale(0, 6)
    assert_array_equal(figure["fits"].y, portrait.fits[:50])
    assert_array_equal(figure["average"].y, [portrait.average])
    assert_allclose(figure["truth"].y[0], wave(np.linspace(0, 6, len(portrait.x))), atol=1e-12)
    assert inks(figure, Mark) == {"fits": "fits", "average": "bias", "truth": "total"}
    assert [curves.label for curves in marks(figure, Curves) if curves.dashed] == ["truth"]


@pytest.mark.parametrize("settings", [{}, TABLE], ids=["world", "table"])
@pytest.mark.parametrize("shown", [1, 2, 7])
def test_the_fit_picked_out_is_the_least_squares_fit_to_the_points_shown(settings, shown):
    figure = cloud_of_fits(terms(**settings, capacity=1).portrait, shown=shown)
    points, fit = figure["points"], figure["their fit"].y[0]
    x = np.linspace(figure.x.low, figure.x.high, len(fit))
    assert_allclose(fit, np.polyval(np.polyfit(points.x, points.y, 1), x), rtol=1e-4, atol=1e-4)
    assert figure.title == f"Set {shown}"


def test_stepping_averages_only_the_fits_so_far():
    portrait = flat_fits([1, 2, 3], [3, 6, -1], [50, 50, 50])
    figure = cloud_of_fits(portrait, shown=2)
    assert figure[""].y.tolist() == [[1, 2, 3], [3, 6, -1]]
    assert figure["average"].y.tolist() == [[2, 4, 1]]
    assert inks(figure, Mark) == {
        "": "fits",
        "average": "bias",
        "their fit": "variance",
        "truth": "total",
        "points": "good",
    }
    assert "average" not in inks(cloud_of_fits(portrait, shown=1), Mark)


@pytest.mark.parametrize(("points", "on_top"), [(30, True), (300, False)])
def test_points_go_over_their_fit_unless_they_would_bury_it(points, on_top):
    figure = cloud_of_fits(terms(points=points).portrait, shown=1)
    order = [mark.label for mark in figure.marks]
    assert (order.index("points") > order.index("their fit")) == on_top


def test_the_axes_hold_the_truth_and_the_points_and_keep_still():
    rigid, flexible = (cloud_of_fits(terms(capacity=degree).portrait, shown=1) for degree in (1, 10))
    assert (rigid.x, rigid.y) == (flexible.x, flexible.y)
    assert holds(rigid.y, rigid["truth"].y) and holds(rigid.y, np.quantile(rigid["points"].y, [0.05, 0.95]))
    assert holds(cloud_of_fits(flat_fits([0, 0, 0], truth=40)).y, 40)


def test_hiding_takes_the_truth_and_leaves_what_was_seen():
    figure = cloud_of_fits(terms().portrait, shown=3).hiding_truth()
    assert set(inks(figure, Mark)) == {"", "average", "their fit", "points"}


def test_a_table_has_no_truth_and_names_its_feature():
    figure = cloud_of_fits(terms(**TABLE).portrait)
    assert set(inks(figure, Mark)) == {"fits", "average"} and not marks(figure, Points)
    assert figure.caption == "along income"


def test_a_slice_says_that_it_is_one():
    assert cloud_of_fits(terms().portrait).caption == ""
    assert cloud_of_fits(replace(terms().portrait, sliced=True)).caption == "along x; other features held"


def test_the_probes_are_flagged_where_they_stand():
    for figure in cloud_of_fits(terms().portrait, probes=(0.75, 0.25)), terms_along_x(terms(), 1, probes=(0.75, 0.25)):
        assert {flag.glyph: flag.x for flag in marks(figure, Flag)} == pytest.approx({"A": 4.5, "B": 1.5}, abs=0.03)


def test_the_terms_along_x_are_those_of_the_fits_there():
    by_hand = replace(terms(), portrait=flat_fits([1, 0, 3], [3, 0, 9], truth=-1), unsettled=())
    figure = terms_along_x(by_hand, 1)
    assert heights(figure["bias²"]) == {0: 9, 2: 49}
    assert heights(figure["variance"]) == {0: 1, 2: 9}
    assert inks(figure) == {"bias²": "bias", "variance": "variance"}
    assert not figure.hiding_truth().marks


def test_the_terms_along_x_average_to_those_of_the_main_chart():
    row = terms(capacity=1)
    figure = terms_along_x(row, 1)
    for label, expected in (("bias²", row.bias2), ("variance", row.variance)):
        assert np.trapezoid(figure[label].y, figure[label].x) / 6 == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("log", [True, False])
def test_the_ceiling_alone_sets_the_axis_along_x(log):
    rigid, flexible = (terms_along_x(terms(capacity=degree), 0.5, log=log).y for degree in (1, 10))
    assert rigid == flexible and rigid.log == log and holds(rigid, [0.001, 1])


def test_an_unsettled_term_is_named_as_such():
    figure = terms_along_x(replace(terms(), unsettled=("variance",)), 1)
    assert inks(figure) == {"variance?": "variance", "bias²": "bias"}


def test_along_a_table_there_is_only_variance():
    figure = terms_along_x(terms(**TABLE, capacity=1), 1)
    assert [line.ink for line in marks(figure, Line)] == ["variance"]
    assert (figure.title, figure.caption) == ("Along income", "bias² cannot be known")
