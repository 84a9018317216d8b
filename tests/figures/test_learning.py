from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_equal

from bvtui.core.measures.floor import Floor
from bvtui.figures.learning import learning_lines
from bvtui.figures.marks import UNSETTLED_NOTE, Band, Cursor, Line, Mark, Ribbon
from tests.figures.examples import NOISE, TABLE, everything, heights, holds, inks, learned, marks

ONE_DATASET = {"evidence": "dataset", "points": 100}
EVERY_SOURCE = pytest.mark.parametrize("settings", [{}, ONE_DATASET, TABLE], ids=["world", "one dataset", "table"])


def levels(figure):
    return [(line.label, line.ink, line.y[0]) for line in marks(figure, Line | Ribbon) if len(set(line.y)) == 1]


@EVERY_SOURCE
def test_each_line_is_the_error_that_it_names(settings):
    curve = learned(**settings)
    figure = learning_lines(curve)
    assert heights(figure["training"]) == {row.size: row.train for row in curve.rows}
    assert heights(figure["validation"]) == {row.size: row.validation for row in curve.rows}
    assert (figure["training"].ink, figure["validation"].ink) == ("train", "total")
    assert figure.x.values[: len(curve.rows)] == tuple(sorted(row.size for row in curve.rows))
    if settings != TABLE:
        assert (figure["gap"].low, figure["gap"].high) == (figure["training"].y, figure["validation"].y)


def test_a_right_model_closes_in_on_the_floor_from_both_sides_as_theory_says():
    figure = learning_lines(learned(truth="linear", inputs="grid", capacity=1))
    sizes = np.array(figure.x.values)
    assert figure["training"].y == pytest.approx(NOISE * (1 - 2 / sizes), rel=0.1)
    assert figure["validation"].y == pytest.approx(NOISE * (1 + 2 / sizes), rel=0.05)
    assert figure["bias²+noise"].y == pytest.approx(figure["floor"].y)


def test_many_sets_give_the_true_floor_and_where_the_curve_levels_off():
    curve = learned()
    figure = learning_lines(curve)
    assert levels(figure) == [("floor", "noise shade", pytest.approx(NOISE))]
    assert heights(figure["bias²+noise"]) == {row.size: row.bias2_plus_noise for row in curve.rows}
    assert figure["bias²+noise"].ink == "bias"


def test_one_dataset_gives_the_range_of_an_estimate_beside_the_true_floor():
    figure = learning_lines(replace(learned(**ONE_DATASET), floor=Floor(0.2, 0.1, 0.4, "")))
    assert levels(figure) == [("true floor", "noise", pytest.approx(NOISE))]
    assert (set(figure["floor's range"].low), set(figure["floor's range"].high)) == ({0.1}, {0.4})
    assert figure.caption.split("  ")[-1] == "floor 0.100 to 0.400; true σ² 0.123"


def test_a_table_has_only_the_estimate():
    curve = learned(**TABLE)
    figure = learning_lines(curve)
    assert set(inks(figure, Mark)) == {"", "likely floor", "training", "validation", "forecast", "range"}
    assert figure["likely floor"].y[0] == curve.floor.value and "σ" not in figure.caption


@pytest.mark.parametrize("metric", ["rmse", "r2"])
def test_the_forecast_carries_a_tables_curve_on_to_ten_times_the_rows_in_the_users_metric(metric):
    curve = learned(data="penguins", family="knn", metric=metric)
    figure, now = learning_lines(curve), curve.rows[-1]
    line, band = figure["forecast"], figure["range"]
    assert line.x == band.x == tuple(times * now.size for times in (1, 2, 5, 10)) and line.y[0] == now.validation
    assert all(low <= likely <= high for low, likely, high in zip(band.low, line.y, band.high, strict=True))
    assert list(line.y) == sorted(line.y, reverse=metric == "rmse") and line.y[-1] != line.y[0]
    assert figure.y.low < min(band.low) and max(band.high) < figure.y.high


def test_a_given_floor_replaces_the_estimate():
    assert levels(learning_lines(learned(**TABLE, floor=5000))) == [("given floor", "noise", 5000)]


@pytest.mark.parametrize(("settings", "size"), [({"points": 50}, 50), (ONE_DATASET, 90)])
def test_the_cursor_is_at_the_size_now_trained_on(settings, size):
    assert marks(learning_lines(learned(**settings)), Cursor) == [Cursor(x=size)]


def test_an_unsettled_size_is_marked_on_validation():
    curve = learned()
    rows = tuple(replace(row, unsettled=row.size == 20) for row in curve.rows)
    figure = learning_lines(replace(curve, rows=rows))
    assert {line.label: line.unsettled for line in marks(figure, Line) if line.unsettled} == {"validation": (20,)}
    assert UNSETTLED_NOTE in figure.caption


@EVERY_SOURCE
@pytest.mark.parametrize("log", [True, False])
def test_the_axis_holds_the_settled_end_and_every_floor(settings, log):
    figure = learning_lines(learned(**settings), log=log)
    assert figure.y.log == log and holds(figure.y, [line.y[-1] for line in marks(figure, Line | Ribbon)])
    assert holds(figure.y, [band.high[-1] for band in marks(figure, Band)])


@pytest.mark.parametrize(("settings", "left"), [({}, set()), (ONE_DATASET, {"floor's range"})])
def test_hidden_it_does_not_depend_on_the_true_noise(settings, left):
    curve = learned(**settings)
    figure = learning_lines(curve, hidden=True)
    assert set(inks(figure, Mark)) == {"", "gap", "training", "validation", *left}
    other = learning_lines(replace(curve, experiment=curve.experiment.replacing(noise=30)), hidden=True)
    assert_equal(everything(other), everything(figure))
