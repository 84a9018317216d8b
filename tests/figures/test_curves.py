import math

import numpy as np
import pytest
from numpy.testing import assert_equal

from bvtui.figures.curves import CHART_STYLES, capacity_curves
from bvtui.figures.marks import UNSETTLED_NOTE, Band, Cursor, Flag, Line, Mark
from tests.figures.examples import (
    NOISE,
    TABLE,
    everything,
    heights,
    holds,
    inks,
    marks,
    swept,
    thickness,
    wave,
    with_row,
)

EVERY_STYLE = pytest.mark.parametrize("style", CHART_STYLES)
WORLDS = [{}, {"family": "knn"}, {"noise": 0}, {"over": "points", "values": (20, 50), "points": 50}]


@pytest.mark.parametrize("settings", WORLDS, ids=str)
def test_the_stack_is_noise_then_variance_then_bias_and_the_outline_is_the_total(settings):
    result = swept(**settings)
    figure = capacity_curves(result)
    noise, variance, bias = marks(figure, Band)
    assert [band.label for band in (noise, variance, bias)] == ["noise", "variance", "bias²"]
    assert set(noise.low) == {0} and (variance.low, bias.low, figure["total"].y) == (
        noise.high,
        variance.high,
        bias.high,
    )
    for row in result.rows:
        drawn = [thickness(band)[row.value] for band in (noise, variance, bias)]
        assert drawn == pytest.approx([row.noise, row.variance, row.bias2], abs=1e-9 * row.total)
        assert heights(figure["total"])[row.value] == row.total
    assert not figure.y.log and figure.y.low == 0


def test_a_table_stacks_variance_on_bias_and_noise_as_one():
    result = swept(**TABLE, values=(0, 1), capacity=1)
    figure = capacity_curves(result)
    rest, variance = figure["bias²+noise"], figure["variance"]
    assert inks(figure, Band) == {"bias²+noise": "bias", "variance": "variance"}
    assert set(rest.low) == {0} and (variance.low, variance.high) == (rest.high, figure["total"].y)
    assert thickness(variance) == pytest.approx({row.value: row.variance for row in result.rows})
    assert heights(figure["total"]) == {row.value: row.total for row in result.rows}
    assert f"trained on {result.training_size} rows" in figure.caption


@pytest.mark.parametrize("style", ["log", "linear"])
def test_each_separate_line_is_the_term_that_it_names_in_its_own_ink(style):
    figure = capacity_curves(swept(), style=style)
    names = {"bias²": "bias2", "variance": "variance", "noise": "noise", "total": "total", "training": "train"}
    for label, term in names.items():
        assert heights(figure[label]) == {row.value: getattr(row, term) for row in swept().rows}
    assert inks(figure) == {"bias²": "bias", "variance": "variance", "total": "total", "training": "train"}
    assert marks(figure, Line)[-1].label == "training" and not marks(figure, Band)


def test_the_lines_add_up_and_the_noise_is_sigma_squared():
    figure = capacity_curves(swept(), style="linear")
    assert np.sum([figure[name].y for name in ("bias²", "variance", "noise")], 0) == pytest.approx(figure["total"].y)
    assert np.array(figure["noise"].y) == pytest.approx(NOISE)


def test_one_value_has_no_width_to_fill_so_its_terms_are_lines():
    figure = capacity_curves(swept(values=(3,), capacity=3))
    assert not marks(figure, Band) and {"bias²", "variance", "total"} <= set(inks(figure))


def test_a_straight_line_on_a_grid_has_the_terms_that_theory_gives():
    figure = capacity_curves(swept(inputs="grid", points=200, values=(1, 2), capacity=1))
    x = np.linspace(0, 6, 2001)
    miss = np.polyval(np.polyfit(x, wave(x), 1), x) - wave(x)
    assert thickness(figure["bias²"])[1] == pytest.approx(np.mean(miss**2), rel=0.02)
    assert thickness(figure["variance"])[1] == pytest.approx(2 * NOISE / 200, rel=0.25)


def test_the_star_stands_at_the_lowest_total_and_the_cursor_where_it_is_put():
    figure = capacity_curves(swept(), cursor=2)
    total = heights(figure["total"])
    best = min(total, key=total.get)
    assert [(flag.x, flag.y, flag.glyph) for flag in marks(figure, Flag)] == [(best, total[best], "★")]
    assert "★ best" in figure.caption
    assert [cursor.x for cursor in marks(figure, Cursor)] == [2]


def test_a_cursor_at_zero_is_still_a_cursor():
    assert marks(capacity_curves(swept(), cursor=0), Cursor) == [Cursor(x=0)]
    assert not marks(capacity_curves(swept()), Cursor)


def test_unstarred_it_does_not_say_which_is_best():
    figure = capacity_curves(swept(), starred=False)
    assert not marks(figure, Flag) and "best" not in figure.caption


def test_rigid_is_on_the_left_even_where_that_is_the_larger_number():
    result = swept(family="knn", values=(3, 20, 1), capacity=3)
    figure = capacity_curves(result)
    assert figure.x.values == (20, 3, 1)
    assert thickness(figure["variance"]) == pytest.approx({row.value: row.variance for row in result.rows})
    assert "rigid to flexible" in figure.caption


def test_another_axis_is_named_and_not_called_flexible():
    figure = capacity_curves(swept(over="noise", values=(0.1, 0.35, 1.0)))
    assert thickness(figure["noise"]) == pytest.approx({0.1: 0.01, 0.35: NOISE, 1.0: 1.0})
    assert "by noise σ" in figure.title and "flexible" not in figure.caption


def test_a_pinned_sweep_keeps_its_own_totals_and_widens_both_axes():
    earlier = swept(noise=0.05, points=300, values=(3, 6, 14), capacity=3)
    figure = capacity_curves(swept(values=(1, 3), capacity=1), pinned=earlier, style="log")
    pin = figure["pinned total"]
    assert heights(pin) == {row.value: row.total for row in earlier.rows}
    assert (pin.ink, pin.dashed) == ("accent", True)
    assert figure.x.values == (1, 3, 6, 14) and holds(figure.y, min(pin.y))


def test_a_pinned_level_runs_right_across():
    figure = capacity_curves(swept(), pinned=0.3)
    assert heights(figure["pinned total"]) == dict.fromkeys(figure.x.values, 0.3)


@EVERY_STYLE
def test_the_axis_holds_the_choice_and_not_the_wild_end(style):
    figure = capacity_curves(swept(), style=style)
    total = figure["total"].y
    assert holds(figure.y, [min(total), total[0], NOISE]) and figure.y.high < max(total)
    assert figure.y.log == figure.title.endswith("(log)") == (style == "log")


@EVERY_STYLE
@pytest.mark.parametrize("settings", [{}, TABLE], ids=["world", "table"])
def test_the_axes_hold_still_while_the_capacity_changes(style, settings):
    figures = [capacity_curves(swept(**settings, capacity=each), style=style, cursor=each) for each in (0, 1, 4, 10)]
    assert len({(figure.x, figure.y) for figure in figures}) == 1


@EVERY_STYLE
def test_only_unsettled_figures_are_marked_so(style):
    calm = swept(values=(1, 2, 3), capacity=1, points=300)
    assert UNSETTLED_NOTE not in capacity_curves(calm, style=style).caption
    figure = capacity_curves(with_row(calm, 2, unsettled=("variance",)), style=style)
    assert {mark.label: mark.unsettled for mark in marks(figure, Band | Line) if mark.unsettled} == {"variance": (2,)}
    assert UNSETTLED_NOTE in figure.caption


@EVERY_STYLE
def test_hidden_it_depends_on_nothing_but_the_training_error(style):
    figure = capacity_curves(swept(), cursor=4, style=style, hidden=True, pinned=0.3)
    assert [(type(mark), mark.label) for mark in figure.marks] == [(Line, "training"), (Cursor, "")]
    assert figure.caption == "rigid to flexible" and holds(figure.y, figure["training"].y)
    other = with_row(swept(), 7, total=1e-4, bias2=1e-9, variance=1e-5, noise=9e-5, unsettled=("total",))
    assert_equal(everything(capacity_curves(other, cursor=4, style=style, hidden=True)), everything(figure))


def test_a_tables_lines_show_bias_and_noise_only_as_a_sum():
    figure, row = capacity_curves(swept(**TABLE), style="log"), swept(**TABLE).at(1)
    assert inks(figure, Mark) == {
        "training": "train",
        "bias²+noise": "bias",
        "variance": "variance",
        "total": "total",
        "best": "score",
    }
    assert {line.label: heights(line)[1] for line in marks(figure, Line)} == {
        "training": row.train,
        "bias²+noise": row.total - row.variance,
        "variance": row.variance,
        "total": row.total,
    }


def test_a_difference_smaller_than_its_uncertainty_is_left_undrawn():
    result = with_row(swept(**TABLE), 1, variance_se=1e12)
    lines, stack = capacity_curves(result, style="linear"), capacity_curves(result)
    assert math.isnan(heights(lines["bias²+noise"])[1]) and math.isfinite(heights(lines["variance"])[1])
    assert math.isnan(thickness(stack["bias²+noise"])[1])
    assert thickness(stack["unknown"])[1] + thickness(stack["variance"])[1] == pytest.approx(result.at(1).total)
