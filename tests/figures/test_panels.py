"""Small multiples: three fits to the same data, and two experiments side by side."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose, assert_array_equal

from bvtui.core.errors import BadInput
from bvtui.figures.comparison import side_by_side, what_sets_apart
from bvtui.figures.curves import CHART_STYLES, capacity_curves
from bvtui.figures.fits import cloud_of_fits
from bvtui.figures.three_fits import fit_along_x, three_capacities, three_fits
from tests.figures.examples import TABLE, experiment, holds, places, swept, terms


def with_errors(*errors):
    """A sweep from degree 0 upwards, with these totals and medians."""
    rows = zip(swept().ordered, errors, strict=False)
    return replace(swept(), rows=tuple(replace(row, total=error, median=error) for row, error in rows))


def beside(draw, pinned, now):
    return side_by_side("Both", *((experiment(**each), draw(each)) for each in (pinned, now)))


@pytest.mark.parametrize("number", [1, 5])
def test_three_fits_are_least_squares_fits_to_the_same_points_on_the_same_axes(number):
    figures = three_fits(swept(), lambda row: fit_along_x(row, number)).figures
    names, degrees = zip(*(figure.title.split(": degree ") for figure in figures), strict=True)
    assert names == ("Too rigid", "Best", "Too flexible") and len({(each.x, each.y) for each in figures}) == 1
    rigid, best, flexible = map(int, degrees)
    assert rigid < best < flexible and best == min(swept().rows, key=lambda row: row.total).value
    x, y = terms().portrait.points_x[number - 1], terms().portrait.points_y[number - 1]
    for figure, degree in zip(figures, map(int, degrees), strict=True):
        assert_array_equal(places(figure["data"]).T, [x, y])
        assert_allclose(figure["fit"].y, Polynomial.fit(x, y, degree)(figure["fit"].x), rtol=1e-3, atol=1e-3)
        assert float(figure.caption.removeprefix("typical error ")) == pytest.approx(
            swept().at(degree).median, abs=1e-3
        )


@pytest.mark.parametrize(
    ("errors", "chosen"),
    [
        ((9, 3, 2, 1, 2, 3, 9), {"Too rigid": 1, "Best": 3, "Too flexible": 5}),
        ((2, 1.5, 1, 1.2, 1.4), {"Too rigid": 0, "Best": 2, "Too flexible": 4}),
        ((1.05, 1, 5), {"Best": 1, "Too flexible": 2}),
        ((5, 1), {"Too rigid": 0, "Best": 1}),
        ((1,), {"Best": 0}),
    ],
)
def test_each_side_is_the_nearest_that_is_plainly_worse_or_else_the_worst_or_else_left_out(errors, chosen):
    assert {name: row.value for name, row in three_capacities(with_errors(*errors)).items()} == chosen


def test_many_neighbours_are_too_rigid_and_few_too_flexible():
    rigid, best, flexible = (row.value for row in three_capacities(swept(family="knn", noise=1.0)).values())
    assert rigid > best > flexible


def test_hidden_no_fit_is_judged_and_no_truth_is_drawn():
    for open_, hidden in zip(three_fits(swept()).figures, three_fits(swept(), hidden=True).figures, strict=True):
        assert (hidden.title, hidden.caption) == (open_.title.split(": ")[1], "")
        assert [mark.label for mark in hidden.marks] == ["fit", "data"]


def test_a_model_with_no_fits_to_draw_says_so():
    with pytest.raises(BadInput, match="cannot be drawn"):
        three_fits(replace(swept(), rows=tuple(replace(row, portrait=None) for row in swept().rows)))


@pytest.mark.parametrize("style", CHART_STYLES)
def test_two_sweeps_share_axes_that_hold_both(style):
    def draw(settings):
        return capacity_curves(swept(**settings), style=style)

    pinned, now = {"noise": 1.0, "values": (1, 3), "capacity": 1}, {"values": (2, 3, 6), "capacity": 2}
    left, right = beside(draw, pinned, now).figures
    assert (left.x, left.y) == (right.x, right.y) and left.x.values == (1, 2, 3, 6)
    for half, alone in ((left, draw(pinned)), (right, draw(now))):
        assert half.marks == alone.marks and holds(half.y, [alone.y.low, alone.y.high]) and half.y.log == alone.y.log


def test_sweeps_of_different_things_share_only_their_height():
    left, right = beside(lambda each: capacity_curves(swept(**each)), {"family": "knn"}, {}).figures
    assert left.y == right.y and left.x.values[0] > left.x.values[-1] and right.x.values == tuple(range(13))


def test_two_spreads_share_both_axes_and_say_a_shared_caption_once():
    def draw(settings):
        return cloud_of_fits(terms(**settings).portrait)

    panels = beside(draw, {"noise": 1.0}, {})
    assert panels.caption == draw({}).caption and [each.caption for each in panels.figures] == ["", ""]
    left, right = beside(draw, TABLE, {}).figures
    assert (left.x, left.y) == (right.x, right.y) and holds(left.x, np.concatenate([left["average"].x, [0, 6]]))
    assert "income" in left.caption and "income" not in right.caption


@pytest.mark.parametrize(
    ("settings", "said"),
    [({}, "degree 4"), ({"capacity": 1}, "degree 1"), ({"points": 300}, "degree 4, points 300")],
)
def test_each_half_is_named_by_what_sets_it_apart(settings, said):
    assert what_sets_apart(experiment(**settings), experiment()) == said
