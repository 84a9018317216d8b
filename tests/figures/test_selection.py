from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

from bvtui.core.sources.number_world import TEST_POINTS
from bvtui.core.text import rounded
from bvtui.figures.marks import Band, Cursor, Flag, Line
from bvtui.figures.scales import Scale
from bvtui.figures.selection import each_criterion, errors_and_picks, fold_lanes
from tests.figures.examples import NOISE, TABLE, everything, heights, holds, inks, marks, selected, wave

BOTH_SOURCES = pytest.mark.parametrize("settings", [{}, TABLE], ids=["world", "table"])


def picks(figure):
    """Where each rule's name stands under the chart."""
    tokens = [token for lane in figure.lanes for token in lane.items]
    assert all(token.label.startswith(f"{token.x[0]:g}: ") for token in tokens)
    return {name: token.x[0] for token in tokens for name in token.label.split(": ")[1].split(", ")}


def criteria(found):
    return {figure.title.partition(" picks")[0]: figure for figure in each_criterion(found).figures}


def line_of(figure):
    [line] = marks(figure, Line)
    return line


def rows_in(lane, ink):
    return [row for bar in lane.items if bar.ink == ink for row in range(bar.start, bar.end)]


def lowest(line):
    return line.x[np.nanargmin(line.y)]


def points(found):
    dataset = found.experiment.dataset
    return dataset.x[0, :, 0], dataset.y[0, 0]


@BOTH_SOURCES
@pytest.mark.parametrize(("label", "column"), [("training", "train"), ("cross-validation", "cv")])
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
    assert heights(line_of(criteria(found)["leave-one-out"]))[3] == pytest.approx(np.mean(np.square(left_out)))
    assert drawn["true error"] == pytest.approx(np.mean((fit(everywhere) - wave(everywhere)) ** 2) + NOISE)


def test_a_wild_fold_is_marked_on_the_k_fold_line():
    found = selected()
    rows = tuple(row | {"unsettled": ["cv"] if row["value"] == 2 else []} for row in found.rows)
    figure = errors_and_picks(replace(found, rows=rows), 4)
    assert {line.label: line.unsettled for line in marks(figure, Line) if line.unsettled} == {"cross-validation": (2,)}


@pytest.mark.parametrize("log", [True, False])
def test_the_axis_holds_the_lowest_point_of_every_estimate(log):
    figure = errors_and_picks(selected(), 4, log=log)
    assert figure.y.log == log
    assert holds(figure.y, [np.nanmin(figure[name].y) for name in ("cross-validation", "true error")])


def test_a_capacity_that_the_folds_cannot_support_has_no_errors():
    assert {lane.note for lane in fold_lanes(replace(selected(), by_fold={}), 2).marks} == {"-"}


def test_a_long_table_shows_its_first_rows():
    found = selected(**TABLE)
    figure = fold_lanes(found, 1)
    assert figure.x_label == "the first 36 of 235, in order of row"
    for lane, split in zip(figure.marks, found.splits, strict=True):
        assert rows_in(lane, "accent") == sorted(row for row in split.test if row < 36)


def test_in_time_every_row_is_shown_and_the_past_trains_for_the_future(tmp_path):
    x = np.random.default_rng(0).normal(size=(60, 2))
    path = tmp_path / "days.csv"
    path.write_text("day,x,y\n" + "".join(f"{day},{a:.3f},{a + b:.3f}\n" for day, (a, b) in enumerate(x)))
    figure = fold_lanes(selected(data=str(path), target="y", time="day", folds=3), 1)
    assert figure.x_label == "the 60 points, in order of time" and figure.x == Scale(0, 60)
    assert [max(rows_in(lane, "track")) < min(rows_in(lane, "accent")) for lane in figure.marks] == [True] * 3


def test_each_fold_shows_the_points_that_it_holds_out_and_its_error_on_them():
    found = selected(folds=5)
    x, y = points(found)
    x, y = np.sort(x), y[np.argsort(x)]
    figure = fold_lanes(found, 2)
    assert (figure.title, figure.x, figure.y) == ("5 folds at degree 2", Scale(0, 30), None)
    assert [lane.label for lane in figure.marks] == [f"fold {number}" for number in range(1, 6)]
    held_out = []
    for lane in figure.marks:
        train, test = rows_in(lane, "track"), rows_in(lane, "accent")
        assert sorted(train + test) == list(range(30))
        assert lane.note == rounded(np.mean((Polynomial.fit(x[train], y[train], 2)(x[test]) - y[test]) ** 2))
        held_out += test
    assert sorted(held_out) == list(range(30))


@BOTH_SOURCES
def test_the_band_is_a_standard_error_of_the_folds_either_way_wherever_the_score_is_on_the_chart(settings):
    found = selected(**settings)
    figure = errors_and_picks(found, 4)
    [band] = marks(figure, Band)
    folds = np.array([found.by_fold[value] for value in band.x])
    error = folds.std(axis=1, ddof=1) / np.sqrt(folds.shape[1])
    assert_allclose([band.low, band.high], [folds.mean(axis=1) - error, folds.mean(axis=1) + error])
    assert {x for x, y in heights(figure["cross-validation"]).items() if y <= figure.y.high} <= set(band.x)


@pytest.mark.parametrize("settings", [{"seed": seed} for seed in range(1, 7)] + [TABLE])
def test_picks_stand_at_the_lowest_points_of_their_lines(settings):
    found = selected(**settings)
    errors, others = errors_and_picks(found, 4), criteria(found)
    assert list(others) == ["AIC", "AICc", "BIC", "leave-one-out"]
    for name, figure in others.items():
        line, [flag] = line_of(figure), marks(figure, Flag)
        assert picks(errors)[name] == flag.x == lowest(line) and figure.title == f"{name} picks {flag.x:g}"
        assert flag.y == np.nanmin(line.y) and holds(figure.y, flag.y)
    assert picks(errors)["k-fold"] == lowest(errors["cross-validation"])
    assert picks(errors).get("truly best") == (None if settings is TABLE else lowest(errors["true error"]))


def test_rules_that_agree_share_a_lane_and_one_with_no_pick_has_none():
    found = replace(selected(), picks={"aic": 5, "aicc": 2, "bic": 2, "cv": 4, "cv_1se": 0, "loo": None})
    assert [(token.glyph, token.label) for lane in errors_and_picks(found, 7).lanes for token in lane.items] == [
        ("↑", "0: 1-SE rule"),
        ("↑", "2: AICc, BIC"),
        ("↑", "4: k-fold"),
        ("↑", "5: AIC"),
        ("★", f"{found.truly_best:g}: truly best"),
    ]


def test_the_cursor_is_at_the_capacity():
    assert marks(errors_and_picks(selected(), 7), Cursor) == [Cursor(x=7)]


@pytest.mark.parametrize(("settings", "hidden"), [({}, True), (TABLE, False)])
def test_without_the_truth_nothing_says_which_is_really_best(settings, hidden):
    figure = errors_and_picks(selected(**settings), 4, hidden=hidden)
    assert set(inks(figure)) == {"training", "cross-validation"}
    assert set(picks(figure)) == {"AIC", "AICc", "BIC", "k-fold", "1-SE rule", "leave-one-out"}


@pytest.mark.parametrize("log", [True, False])
def test_hidden_it_does_not_depend_on_the_true_error(log):
    found = selected()
    other = replace(found, rows=tuple(row | {"true": 1e-5} for row in found.rows))
    assert_equal(*(everything(errors_and_picks(each, 4, log=log, hidden=True)) for each in (found, other)))


@BOTH_SOURCES
@pytest.mark.parametrize("degree", [1, 3])
def test_each_criterion_is_the_misfit_with_its_own_charge_on_top(settings, degree):
    found = selected(**settings)
    x, y = points(found)
    n, k = len(x), degree + 2  # with the intercept and σ
    misfit = n * (np.log(2 * np.pi * np.mean((Polynomial.fit(x, y, degree)(x) - y) ** 2)) + 1)
    charges, figures = {"AIC": 2 * k, "AICc": 2 * k * n / (n - k - 1), "BIC": np.log(n) * k}, criteria(found)
    for name, charge in charges.items():
        [band] = marks(figures[name], Band)
        at = band.x.index(degree)
        assert [band.low[at], band.high[at], line_of(figures[name]).y[at]] == pytest.approx(
            [misfit, misfit + charge, misfit + charge]
        )
    assert len({figures[name].y for name in charges}) == 1
