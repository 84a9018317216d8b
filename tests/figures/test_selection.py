from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_array_equal

from bvtui.core.sources.world import TEST_POINTS
from bvtui.core.text import rounded
from bvtui.figures.marks import Cursor, Lane, Line
from bvtui.figures.scales import Scale
from bvtui.figures.selection import errors_and_picks, fold_lanes, likelihood_and_penalties
from tests.figures.examples import NOISE, TABLE, heights, holds, inks, marks, selected, wave

BOTH_SOURCES = pytest.mark.parametrize("settings", [{}, TABLE], ids=["world", "table"])


def picks(figure):
    return {lane.label: lane.tokens[-1].x[0] for lane in marks(figure, Lane)}


def lowest(line):
    return line.x[np.nanargmin(line.y)]


def points(found):
    dataset = found.experiment.dataset
    return dataset.x[0, :, 0], dataset.y[0, 0]


@BOTH_SOURCES
@pytest.mark.parametrize(("label", "column"), [("training", "train"), ("LOO", "loo"), ("k-fold", "cv")])
def test_each_line_is_the_error_that_it_names(settings, label, column):
    found = selected(**settings)
    line = errors_and_picks(found, 4)[label]
    assert line.x == found.column("value")
    assert_array_equal(line.y, found.column(column))


def test_the_errors_are_those_of_fitting_by_hand():
    found = selected()
    (x, y), everywhere = points(found), np.linspace(0, 6, TEST_POINTS)
    fit = Polynomial.fit(x, y, 3)
    left_out = [Polynomial.fit(np.delete(x, i), np.delete(y, i), 3)(x[i]) - y[i] for i in range(len(x))]
    drawn = {line.label: heights(line)[3] for line in marks(errors_and_picks(found, 4), Line)}
    assert drawn["training"] == pytest.approx(np.mean((fit(x) - y) ** 2))
    assert drawn["LOO"] == pytest.approx(np.mean(np.square(left_out)))
    assert drawn["true error"] == pytest.approx(np.mean((fit(everywhere) - wave(everywhere)) ** 2) + NOISE)


@pytest.mark.parametrize("settings", [{"seed": seed} for seed in range(1, 7)] + [TABLE])
def test_picks_stand_at_the_lowest_points_of_their_lines(settings):
    found = selected(**settings)
    errors, penalties = errors_and_picks(found, 4), likelihood_and_penalties(found, 4)
    lines = {line.label: line for line in marks(errors, Line) + marks(penalties, Line)}
    for name in ("AIC", "BIC", "k-fold", "LOO"):
        assert picks(errors)[name] == lowest(lines[name])
    assert picks(errors).get("truth") == (lowest(lines["true error"]) if "true error" in lines else None)


def test_each_pick_has_a_lane_in_the_ink_of_its_line():
    found = replace(selected(), picks={"aic": 1, "aicc": 2, "bic": 0, "cv": 4, "cv_1se": 5, "loo": None})
    figure = errors_and_picks(found, 7)
    assert picks(figure) == {"AIC": 1, "AICc": 2, "BIC": 0, "k-fold": 4, "1-SE": 5, "truth": found.truly_best}
    assert [(lane.tokens[-1].glyph, lane.tokens[-1].label) for lane in marks(figure, Lane)] == [
        *(("●", value) for value in "12045"),
        ("★", str(found.truly_best)),
    ]
    assert inks(figure) == {"training": "train", "LOO": "second", "true error": "total", "k-fold": "accent"}
    assert inks(likelihood_and_penalties(found, 7)) == {"−2 log L": "train", "AIC": "first", "BIC": "second"}
    assert {lane.label: lane.tokens[-1].ink for lane in marks(figure, Lane)} == {
        "AIC": "first",
        "AICc": "first",
        "BIC": "second",
        "k-fold": "accent",
        "1-SE": "accent",
        "truth": "total",
    }


@pytest.mark.parametrize("build", [errors_and_picks, likelihood_and_penalties])
def test_the_cursor_is_at_the_capacity(build):
    assert marks(build(selected(), 7), Cursor) == [Cursor(x=7)]


def test_a_wild_fold_is_marked_on_the_k_fold_line():
    found = selected()
    rows = tuple(row | {"unsettled": ["cv"] if row["value"] == 2 else []} for row in found.rows)
    figure = errors_and_picks(replace(found, rows=rows), 4)
    assert {line.label: line.unsettled for line in marks(figure, Line) if line.unsettled} == {"k-fold": (2,)}


@pytest.mark.parametrize("log", [True, False])
def test_the_axis_holds_the_lowest_point_of_every_estimate(log):
    figure = errors_and_picks(selected(), 4, log=log)
    assert figure.y.log == log
    assert holds(figure.y, [np.nanmin(figure[name].y) for name in ("k-fold", "LOO", "true error")])


@pytest.mark.parametrize(("settings", "hidden"), [({}, True), (TABLE, False)])
def test_without_the_truth_nothing_says_which_is_really_best(settings, hidden):
    figure = errors_and_picks(selected(**settings), 4, hidden=hidden)
    assert set(inks(figure)) == {"training", "LOO", "k-fold"}
    assert set(picks(figure)) == {"AIC", "AICc", "BIC", "k-fold", "1-SE", "LOO"} and "★" not in figure.caption


def test_hidden_the_axis_does_not_depend_on_the_true_error():
    found = selected()
    other = replace(found, rows=tuple(row | {"true": 1e-5} for row in found.rows))
    assert errors_and_picks(other, 4, hidden=True).y == errors_and_picks(found, 4, hidden=True).y


@BOTH_SOURCES
@pytest.mark.parametrize("degree", [1, 3])
def test_aic_and_bic_are_the_likelihood_and_their_own_penalties(settings, degree):
    found = selected(**settings)
    x, y = points(found)
    n, parameters = len(x), degree + 2  # with the intercept and σ
    deviance = n * (np.log(2 * np.pi * np.mean((Polynomial.fit(x, y, degree)(x) - y) ** 2)) + 1)
    figure = likelihood_and_penalties(found, 4)
    assert {line.label: heights(line)[degree] for line in marks(figure, Line)} == pytest.approx(
        {"−2 log L": deviance, "AIC": deviance + 2 * parameters, "BIC": deviance + np.log(n) * parameters}
    )
    assert holds(figure.y, [np.nanmin(figure[name].y) for name in ("AIC", "BIC")])


def test_each_fold_shows_the_points_that_it_holds_out_and_its_error_on_them():
    found = selected(folds=5)
    x, y = points(found)
    x, y = np.sort(x), y[np.argsort(x)]
    figure = fold_lanes(found, 2)
    assert (figure.title, figure.x, figure.y) == ("5 folds at degree 2", Scale(0, 30), None)
    assert [lane.label for lane in figure.marks] == [" 1", " 2", " 3", " 4", " 5"]
    held_out = []
    for lane in figure.marks:
        at = {(token.label, token.glyph): list(token.x) for token in lane.tokens}
        train, test = at["trains", "·"], at["validates", "█"]
        assert sorted(train + test) == list(range(30))
        assert lane.note == rounded(np.mean((Polynomial.fit(x[train], y[train], 2)(x[test]) - y[test]) ** 2))
        held_out += test
    assert sorted(held_out) == list(range(30))


def test_a_capacity_that_the_folds_cannot_support_has_no_errors():
    assert {lane.note for lane in fold_lanes(replace(selected(), by_fold={}), 2).marks} == {"-"}


def test_a_long_table_shows_its_first_rows():
    found = selected(**TABLE)
    figure = fold_lanes(found, 1)
    assert figure.caption == "the first 36 of 235, in order of row"
    for lane, split in zip(figure.marks, found.splits, strict=True):
        assert sorted(lane.tokens[1].x) == sorted(row for row in split.test if row < 36)


def test_in_time_every_row_is_shown_and_the_past_trains_for_the_future(tmp_path):
    x = np.random.default_rng(0).normal(size=(60, 2))
    path = tmp_path / "days.csv"
    path.write_text("day,x,y\n" + "".join(f"{day},{a:.3f},{a + b:.3f}\n" for day, (a, b) in enumerate(x)))
    figure = fold_lanes(selected(data=str(path), target="y", time="day", folds=3), 1)
    assert figure.caption == "points, in order of time" and figure.x == Scale(0, 60)
    assert [max(lane.tokens[0].x) < min(lane.tokens[1].x) for lane in figure.marks] == [True] * 3
