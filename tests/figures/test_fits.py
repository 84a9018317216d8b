from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

from bvtui.figures.curves import CHART_STYLES
from bvtui.figures.fits import cloud_of_fits, one_fit, terms_along_x
from bvtui.figures.marks import UNSETTLED_NOTE, Band, Curve, Flag, Line, Mark, Points
from bvtui.figures.scales import Scale
from tests.figures.examples import TABLE, everything, flat_fits, heights, holds, inks, marks, terms, thickness, wave

LEVELS = [[1, 2, 3], [3, 6, -1], [2, 1, 1], [6, 3, 1], [50, 50, 50]]
INTERPOLATORS = {"tree": float("inf"), "knn": 1, "random-features": 1_000}


def test_the_average_is_the_mean_of_the_fits():
    figure = cloud_of_fits(flat_fits(*LEVELS[:3], truth=0.5))
    assert figure["average"].y.tolist() == [2, 3, 1]
    assert figure["truth"].y.tolist() == [0.5, 0.5, 0.5]
    assert figure.title == "3 fits"


def test_the_average_and_the_truth_are_drawn_over_the_spread():
    portrait = terms().portrait
    figure = cloud_of_fits(portrait)
    assert figure.title == "100 fits" and figure.x == Scale(0, 6)
    assert_allclose(figure["average"].y, portrait.every_fit().mean(0))
    assert_allclose(figure["truth"].y, wave(figure["truth"].x), atol=1e-12)
    assert [(type(mark), mark.ink) for mark in figure.marks] == [
        (Band, "wide spread"),
        (Band, "spread"),
        (Curve, "bias"),
        (Curve, "total"),
    ]
    assert [curve.label for curve in marks(figure, Curve) if curve.dashed] == ["truth"]


@pytest.mark.parametrize("settings", [{"capacity": 1}, {"capacity": 10}, TABLE], ids=str)
@pytest.mark.parametrize("shown", [None, 40])
def test_the_shades_hold_the_middle_90_and_50_percent_of_the_fits(settings, shown):
    portrait = terms(**settings).portrait
    for band, share in zip(marks(cloud_of_fits(portrait, shown=shown), Band), (0.9, 0.5), strict=True):
        fits = portrait.fits[:shown, np.searchsorted(portrait.x, band.x)]
        assert (band.x[0], band.x[-1]) == (portrait.x[0], portrait.x[-1])
        assert_allclose([(fits < band.low).mean(0), (fits > band.high).mean(0)], (1 - share) / 2, atol=1 / len(fits))


@pytest.mark.parametrize("settings", [{}, TABLE], ids=["world", "table"])
@pytest.mark.parametrize(
    ("shown", "fit", "data", "title"),
    [(1, "fit", "data", "Set 1"), (2, "fit 2", "data 2", "Sets 1 to 2"), (7, "newest", "data 7", "Sets 1 to 7")],
)
def test_the_fit_picked_out_is_the_least_squares_fit_to_the_points_shown(settings, shown, fit, data, title):
    figure = cloud_of_fits(terms(**settings, capacity=1).portrait, shown=shown)
    line = np.polyfit(figure[data].x, figure[data].y, 1)
    assert_allclose(figure[fit].y, np.polyval(line, figure[fit].x), rtol=1e-4, atol=1e-4)
    assert figure.title == title


@pytest.mark.parametrize("source", [{}, TABLE], ids=["world", "table"])
@pytest.mark.parametrize(("family", "capacity"), INTERPOLATORS.items())
def test_a_fit_that_interpolates_passes_through_its_points(source, family, capacity):
    portrait = terms(**source, family=family, capacity=capacity, values=(capacity,), sets=8).portrait
    for figure in (one_fit(portrait, 3), cloud_of_fits(portrait, shown=1)):
        points, fit = figure["data"], figure["fit"]
        # No curve passes through two points at one x, and random features cannot part two that are all but so.
        hair = np.ptp(points.x) / 10_000 if family == "random-features" and source else 0
        is_alone = (np.abs(points.x[:, None] - points.x) <= hair).sum(1) == 1
        seen = is_alone & (points.x >= figure.x.low) & (points.x <= figure.x.high)
        assert seen.mean() > 0.8 and (np.diff(fit.x) >= 0).all()
        a_dot = (figure.y.high - figure.y.low) / 200  # on the tallest chart
        assert_allclose(np.interp(points.x[seen], fit.x, fit.y), points.y[seen], atol=a_dot)


def test_each_of_a_few_fits_can_be_followed_by_its_ink():
    figure = cloud_of_fits(flat_fits(*LEVELS), shown=3)
    fits = marks(figure, Curve)
    assert {fit.label: fit.y.tolist() for fit in fits} == dict(zip(("fit 1", "fit 2", "fit 3"), LEVELS, strict=False))
    assert len({mark.ink for mark in figure.marks}) == len(figure.marks)


def test_stepping_on_averages_and_shades_only_the_fits_so_far():
    figure = cloud_of_fits(flat_fits(*LEVELS), shown=4)
    assert (figure["average"].y.tolist(), figure["newest"].y.tolist()) == ([3, 3, 1], LEVELS[3])
    assert (figure[""].low, figure[""].high) == ((1, -1), (6, 3))


@pytest.mark.parametrize("points", [30, 300])
def test_every_point_is_there_and_goes_over_its_fit(points):
    portrait = terms(points=points).portrait
    figure = cloud_of_fits(portrait, shown=1)
    assert figure.marks[-1] is figure["data"] and len(figure["data"].x) == points
    assert_array_equal(figure["data"].y, portrait.points_y[0])


def test_the_axes_hold_the_truth_and_the_points_and_keep_still():
    figures = [cloud_of_fits(terms(capacity=each).portrait, shown=shown) for each in (1, 10) for shown in (1, None, 9)]
    assert len({(figure.x, figure.y) for figure in figures}) == 1
    first = figures[0]
    assert holds(first.y, first["truth"].y) and holds(first.y, np.quantile(first["data"].y, [0.05, 0.95]))
    assert holds(cloud_of_fits(flat_fits([0, 0, 0], truth=40)).y, 40)


@pytest.mark.parametrize("shown", [None, 1, 3, 9])
def test_hiding_takes_the_truth_and_leaves_what_was_seen(shown):
    portrait = terms().portrait
    figure = cloud_of_fits(portrait, shown=shown)
    assert set(inks(figure, Mark)) - set(inks(figure.hiding_truth(), Mark)) == {"truth"}
    other = cloud_of_fits(replace(portrait, truth=portrait.truth / 2), shown=shown)
    assert_equal(everything(other.hiding_truth()), everything(figure.hiding_truth()))


def test_a_table_has_no_truth_and_names_its_feature():
    figure = cloud_of_fits(terms(**TABLE).portrait)
    assert set(inks(figure, Mark)) == {"", "fits", "average"} and not marks(figure, Points)
    assert figure.caption.endswith("along income") and figure.x_label == "income"


def test_a_slice_says_that_it_is_one():
    assert "held" not in cloud_of_fits(terms().portrait).caption
    assert cloud_of_fits(replace(terms().portrait, sliced=True)).caption.endswith("other features held")


def test_the_probes_are_flagged_where_they_stand():
    for figure in cloud_of_fits(terms().portrait, probes=(0.75, 0.25)), terms_along_x(terms(), 1, probes=(0.75, 0.25)):
        assert {flag.glyph: flag.x for flag in marks(figure, Flag)} == pytest.approx({"A": 4.5, "B": 1.5}, abs=0.03)


def test_the_terms_along_x_are_those_of_the_fits_there():
    by_hand = replace(terms(), portrait=flat_fits([1, 0, 3], [3, 0, 9], truth=-1), unsettled=())
    stack, lines = terms_along_x(by_hand, 1), terms_along_x(by_hand, 1, style="linear")
    assert (heights(lines["bias²"]), heights(lines["variance"])) == ({0: 9, 2: 49}, {0: 1, 2: 9})
    assert [(band.low, band.high) for band in stack.marks] == [((0, 0), (1, 9)), ((1, 9), (10, 58))]
    assert inks(stack, Band) == inks(lines) == {"bias²": "bias", "variance": "variance"}
    assert not stack.hiding_truth().marks and not lines.hiding_truth().marks


def test_the_terms_along_x_average_to_those_of_the_main_chart():
    row = terms(capacity=1)
    figure = terms_along_x(row, 1)
    for label, expected in (("bias²", row.bias2), ("variance", row.variance)):
        area = np.trapezoid(list(thickness(figure[label]).values()), figure[label].x)
        assert area / 6 == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("style", CHART_STYLES)
def test_the_ceiling_alone_sets_the_axis_along_x(style):
    rigid, flexible = (terms_along_x(terms(capacity=degree), 0.5, style=style).y for degree in (1, 10))
    assert rigid == flexible and rigid.log == (style == "log") and holds(rigid, [0.001, 0.5])


@pytest.mark.parametrize("style", CHART_STYLES)
def test_an_unsettled_term_is_marked_all_along(style):
    figure = terms_along_x(replace(terms(), unsettled=("variance",)), 1, style=style)
    assert figure["variance"].unsettled == figure["variance"].x and not figure["bias²"].unsettled
    assert UNSETTLED_NOTE in figure.caption


def test_along_a_table_there_is_only_variance():
    figure = terms_along_x(replace(terms(**TABLE, capacity=1), unsettled=()), 1)
    assert [mark.ink for mark in marks(figure, Band | Line)] == ["variance"]
    assert (figure.title, figure.caption) == ("Removable error", "bias² cannot be known  along income")
