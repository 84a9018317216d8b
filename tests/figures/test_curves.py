import math

import numpy as np
import pytest

from bvtui.figures.curves import capacity_curves
from bvtui.figures.marks import Cursor, Flag, Line
from tests.figures.examples import NOISE, TABLE, heights, holds, inks, marks, swept, wave, with_row


@pytest.mark.parametrize(
    ("label", "term"),
    [("bias²", "bias2"), ("variance", "variance"), ("noise", "noise"), ("total", "total"), ("training", "train")],
)
def test_each_line_is_the_term_that_it_names(label, term):
    assert heights(capacity_curves(swept())[label]) == {row.value: getattr(row, term) for row in swept().rows}


def test_each_term_has_its_own_ink_and_only_the_references_are_dashed():
    figure = capacity_curves(swept())
    assert inks(figure) == {
        "training": "train",
        "noise": "noise",
        "bias²": "bias",
        "variance": "variance",
        "total": "total",
    }
    assert {line.label for line in marks(figure, Line) if line.dashed} == {"training", "noise"}


def test_the_lines_add_up_and_the_noise_is_sigma_squared():
    figure = capacity_curves(swept())
    assert np.sum([figure[name].y for name in ("bias²", "variance", "noise")], 0) == pytest.approx(figure["total"].y)
    assert np.array(figure["noise"].y) == pytest.approx(NOISE)


def test_a_straight_line_on_a_grid_has_the_terms_that_theory_gives():
    figure = capacity_curves(swept(inputs="grid", points=200, values=(1, 2), capacity=1))
    x = np.linspace(0, 6, 2001)
    miss = np.polyval(np.polyfit(x, wave(x), 1), x) - wave(x)
    assert heights(figure["bias²"])[1] == pytest.approx(np.mean(miss**2), rel=0.02)
    assert heights(figure["variance"])[1] == pytest.approx(2 * NOISE / 200, rel=0.25)


def test_the_star_stands_at_the_lowest_total_and_the_cursor_where_it_is_put():
    figure = capacity_curves(swept(), cursor=2)
    total = heights(figure["total"])
    best = min(total, key=total.get)
    assert [(flag.x, flag.glyph) for flag in marks(figure, Flag)] == [(best, "★")]
    assert figure.caption.endswith(f"★ best: degree {best}")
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
    assert heights(figure["variance"]) == {row.value: row.variance for row in result.rows}
    assert "rigid→flexible" in figure.caption


def test_another_axis_is_named_and_not_called_flexible():
    figure = capacity_curves(swept(over="noise", values=(0.1, 0.35, 1.0)), log=False)
    assert heights(figure["noise"]) == pytest.approx({0.1: 0.01, 0.35: NOISE, 1.0: 1.0})
    assert figure.title.endswith("by noise σ") and "flexible" not in figure.caption


@pytest.mark.parametrize("log", [True, False])
def test_the_axis_holds_the_choice_and_not_the_wild_end(log):
    figure = capacity_curves(swept(), log=log)
    total = figure["total"].y
    assert holds(figure.y, [min(total), total[0], NOISE]) and figure.y.high < max(total)
    assert figure.y.log == log and figure.title.endswith("(log)") == log


def test_only_unsettled_figures_are_marked_so():
    calm = swept(values=(1, 2, 3), capacity=1, points=300)
    assert "unsettled" not in capacity_curves(calm).caption
    figure = capacity_curves(with_row(calm, 2, unsettled=("variance",)))
    assert {line.label: line.unsettled for line in marks(figure, Line) if line.unsettled} == {"variance": (2,)}
    assert "? unsettled" in figure.caption


@pytest.mark.parametrize("log", [True, False])
def test_hidden_it_depends_on_nothing_but_the_training_error(log):
    figure = capacity_curves(swept(), cursor=4, log=log, hidden=True, pinned=0.3)
    assert [(type(mark), mark.label) for mark in figure.marks] == [(Line, "training"), (Cursor, "")]
    assert figure.caption == "rigid→flexible"
    other = capacity_curves(with_row(swept(), 4, total=1e-4, bias2=1e-9), cursor=4, log=log, hidden=True)
    assert other.y == figure.y


def test_a_pinned_sweep_keeps_its_own_totals_and_widens_both_axes():
    earlier = swept(noise=0.05, points=300, values=(3, 6, 14), capacity=3)
    figure = capacity_curves(swept(values=(1, 3), capacity=1), pinned=earlier, log=True)
    pin = figure["pinned total"]
    assert heights(pin) == {row.value: row.total for row in earlier.rows}
    assert (pin.ink, pin.dashed) == ("accent", True)
    assert figure.x.values == (1, 3, 6, 14) and holds(figure.y, min(pin.y))


def test_a_pinned_level_runs_right_across():
    figure = capacity_curves(swept(), pinned=0.3)
    assert heights(figure["pinned total"]) == dict.fromkeys(figure.x.values, 0.3)


def test_a_table_shows_bias_and_noise_only_as_a_sum():
    result = swept(**TABLE)
    figure = capacity_curves(result)
    assert inks(figure) == {"training": "train", "bias²+noise": "bias", "variance": "variance", "total": "total"}
    row = result.at(1)
    drawn = {line.label: heights(line)[1] for line in marks(figure, Line)}
    assert drawn == {
        "training": row.train,
        "bias²+noise": row.total - row.variance,
        "variance": row.variance,
        "total": row.total,
    }
    assert f"trained on {result.training_size} rows" in figure.title


def test_a_difference_smaller_than_its_uncertainty_is_left_undrawn():
    figure = capacity_curves(with_row(swept(**TABLE), 1, variance_se=1e12))
    assert math.isnan(heights(figure["bias²+noise"])[1]) and math.isfinite(heights(figure["variance"])[1])
