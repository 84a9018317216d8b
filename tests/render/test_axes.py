"""A mark lands where the drawn axes say that its value is."""

import math

import numpy as np
import pytest

from bvtui.figures.marks import Cursor, Curves, Figure, Flag, Line, Points
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import render
from tests.render.reading import cells, dots, ink_at, text, where

LINEAR, LOG, STOPS = Scale(0, 10), Scale(0.01, 100, log=True), Stops((1, 2, 5, 20, 50))
HEIGHTS = pytest.mark.parametrize(("y", "value"), [(LINEAR, 2), (LINEAR, 8), (LOG, 0.1), (LOG, 10)])


def draw(*marks, x=LINEAR, y=LINEAR):
    return render(Figure(x=x, y=y, marks=marks), 65, 23).rows


def row_of(rows, value):
    """Of the tick that bears this value."""
    return next(i for i, line in enumerate(text(rows)) if "┤" in line and float(line.split("┤")[0]) == value)


def column_of(rows, value):
    """Of the middle of its label under the x axis."""
    label = str(value)
    return f" {text(rows)[-1]} ".index(f" {label} ") + len(label) // 2


def point(x, y):
    return Points(x=np.array([x]), y=np.array([y]), glyph="◆", ink="good")


@pytest.mark.parametrize(("x", "y", "cell"), [(0, 0, (20, 3)), (10, 10, (0, 64)), (2, 7, (6, 15))])
def test_up_is_more_and_right_is_more(x, y, cell):
    # Three columns and two rows go to the axes, which leaves 62 by 21.
    rows = draw(point(x, y))
    assert where(rows, "◆") == [cell] and ink_at(rows, cell) == "good"


@HEIGHTS
def test_a_point_is_level_with_its_tick_and_above_its_tick(y, value):
    rows = draw(point(4, value), y=y)
    assert where(rows, "◆") == [(row_of(rows, value), column_of(rows, 4))]
    assert (21, column_of(rows, 4)) in where(rows, "┬")


def test_a_log_axis_gives_each_decade_the_same_room():
    assert [where(draw(point(4, value), y=LOG), "◆")[0][0] for value in (0.01, 0.1, 1, 10, 100)] == [20, 15, 10, 5, 0]


@pytest.mark.parametrize(("x", "y"), [(5, 11), (5, -1), (11, 5), (-1, 5), (5, math.nan)])
def test_a_point_outside_is_not_drawn_on_the_edge(x, y):
    assert not where(draw(point(x, y)), "◆")


@HEIGHTS
@pytest.mark.parametrize("dashed", [False, True])
def test_a_level_runs_along_the_row_of_its_tick(y, value, dashed):
    line = Line(x=(0, 10), y=(value, value), ink="bias", dashed=dashed)
    for mark in (line, Curves(y=np.full((1, 9), float(value)), ink="bias", dashed=dashed)):
        rows = draw(mark, y=y)
        assert {row for row, _ in dots(rows, "bias")} == {row_of(rows, value)}
        assert (len(dots(rows, "bias")) < 50) == dashed


@pytest.mark.parametrize(
    "mark",
    [
        Line(x=(0, 10), y=(1, 6), ink="bias"),
        Line(x=(0, 10), y=(1, 6), ink="bias", dashed=True),
        Curves(y=np.linspace(1, 6, 30)[None], ink="bias"),
    ],
    ids=["line", "dashed", "curve"],
)
def test_a_slope_passes_through_the_cells_of_its_values(mark):
    row, column = np.array(list(dots(draw(mark), "bias"))).T
    x, y = (column - 3) / 6.1, (20 - row) / 2
    assert np.abs(y - (1 + x / 2)).max() < 0.35 and x.min() < 0.3 and x.max() > 9.7


def test_every_curve_of_a_cloud_is_drawn():
    rows = draw(Curves(y=np.array([[2.0, 2.0], [8.0, 8.0]]), ink="fits"))
    assert {row for row, _ in dots(rows, "fits")} == {row_of(rows, 2), row_of(rows, 8)}


def test_a_missing_figure_leaves_a_gap():
    rows = draw(Line(x=STOPS.values, y=(4, 4, math.nan, 4, 4), ink="bias"), x=STOPS)
    columns = {column for _, column in dots(rows, "bias")}
    assert columns == {
        *range(column_of(rows, 1), column_of(rows, 2) + 1),
        *range(column_of(rows, 20), where(rows, "┬")[-1][1] + 1),
    }


def test_each_name_is_beside_its_own_line_in_its_ink():
    levels = {"high": (8, "bias"), "low": (2, "variance")}
    rows = draw(*(Line(label=name, x=(0, 10), y=(y, y), ink=ink) for name, (y, ink) in levels.items()))
    for name, (y, ink) in levels.items():
        [place] = [(row, line.index(name)) for row, line in enumerate(text(rows)) if name in line]
        assert abs(place[0] - row_of(rows, y)) <= 1 and ink_at(rows, place) == ink


@pytest.mark.parametrize(("y", "name", "row"), [(99, "gone ▲", 0), (-99, "gone ▼", 20)])
def test_a_line_wholly_off_the_chart_says_which_way(y, name, row):
    assert name in text(draw(Line(label="gone", x=(0, 10), y=(y, y), ink="bias")))[row]


def test_the_key_gives_each_name_its_own_sample_and_ink():
    level = np.full((1, 2), 5.0)
    key = draw(Curves(y=level, label="mean", ink="bias"), Curves(y=level, label="truth", ink="total", dashed=True))[0]
    assert [(part.strip(), ink) for part, ink in key] == [
        ("⠒⠒", "bias"),
        ("mean", "dim"),
        ("⠒ ⠒", "total"),
        ("truth", "dim"),
    ]


def test_a_later_mark_wins_a_shared_cell():
    curve = Curves(y=np.full((1, 2), 5.0), ink="fits")
    assert where(draw(curve, point(5, 5)), "◆") and not where(draw(point(5, 5), curve), "◆")


def test_the_cursor_dots_each_solid_line_at_its_value():
    rows = draw(
        Line(x=STOPS.values, y=(1, 8, 3, 3, 3), ink="bias"),
        Line(x=STOPS.values, y=(0, 2, 1, 1, 1), ink="variance"),
        Line(x=STOPS.values, y=(5,) * 5, ink="noise", dashed=True),
        Cursor(x=2),
        x=STOPS,
    )
    column = column_of(rows, 2)
    assert {place: ink_at(rows, place) for place in where(rows, "●")} == {
        (row_of(rows, 8), column): "bias",
        (row_of(rows, 2), column): "variance",
    }
    assert {across for _, across in where(rows, "┊")} == {column}
    assert [char for *_, char, ink in cells(rows) if ink == "chosen"] == ["2"]


def test_a_moved_cursor_leaves_nothing_behind():
    line = Line(x=STOPS.values, y=(1, 8, 3, 3, 3), ink="bias")
    before = draw(line, x=STOPS)
    assert draw(line, Cursor(x=2), x=STOPS) != before
    assert draw(line, x=STOPS) == before


def test_an_unsettled_figure_is_a_question_mark():
    rows = draw(Line(x=STOPS.values, y=(1, 1, 8, 3, 3), ink="bias", unsettled=(5,)), x=STOPS)
    assert where(rows, "?") == [(row_of(rows, 8), column_of(rows, 5))]


@pytest.mark.parametrize(("x", "value"), [(STOPS, 20), (LINEAR, 4)])
def test_a_flag_stands_on_the_x_axis_at_its_value(x, value):
    assert where(draw(Flag(x=value, glyph="★", ink="good"), x=x), "★") == [(21, column_of(draw(x=x), value))]


def test_a_click_finds_the_nearest_stop():
    picture = render(Figure(x=STOPS, y=LINEAR, marks=()), 65, 23)
    for value in (1, 2, 5, 20):
        column = column_of(picture.rows, value)
        assert picture.stops[value] == column
        assert picture.value_near(column - 3) == picture.value_near(column + 3) == value
    assert render(Figure(x=LINEAR, y=LINEAR, marks=()), 65, 23).value_near(9) is None
