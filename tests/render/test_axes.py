"""A mark lands where the drawn axes say that its value is."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from bvtui.figures.curves import capacity_curves
from bvtui.figures.fits import cloud_of_fits
from bvtui.figures.marks import Band, Cursor, Curve, Figure, Flag, Line, Points
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import render
from tests.figures.examples import SEEDED, TABLE, scales, swept, terms
from tests.render.reading import (
    ASCII,
    COLOUR,
    CONTRAST,
    LOOKS,
    MONO,
    at,
    by_ticks,
    cells,
    strokes,
    text,
    where,
    word,
    x_ticks,
    y_ticks,
)

LINEAR, LOG, STOPS = Scale(0, 10), Scale(0.01, 100, log=True), Stops((1, 2, 5, 20, 50))
HEIGHTS = pytest.mark.parametrize(("y", "value"), [(LINEAR, 2), (LINEAR, 8), (LOG, 0.1), (LOG, 10)])
EVERY_LOOK = pytest.mark.parametrize("look", LOOKS, ids=str)


def draw(*marks, x=LINEAR, y=LINEAR, look=COLOUR, keyed=False):
    """Five columns and a row go to the labels, which leaves 61 by 21."""
    return render(Figure(x=x, y=y, marks=marks, keyed=keyed), 66, 22, look).rows


def point(x, y):
    return Points(x=np.array([x]), y=np.array([y]), glyph="◆", ink="good")


def line(start, end, ink="bias", **rest):
    return Line(x=(0, 10), y=(start, end), ink=ink, **rest)


def curve(start, end, ink="bias", **rest):
    return Curve(x=np.linspace(0, 10, 30), y=np.linspace(start, end, 30), ink=ink, **rest)


@pytest.mark.parametrize(("x", "y", "cell"), [(0, 0, (20, 5)), (10, 10, (0, 65)), (2, 7, (6, 17))])
def test_up_is_more_and_right_is_more(x, y, cell):
    rows = draw(point(x, y))
    assert where(rows, "◆") == [cell] and at(rows, cell).ink == "good"


@HEIGHTS
def test_a_point_is_level_with_its_tick_and_above_its_tick(y, value):
    rows = draw(point(4, value), y=y)
    assert where(rows, "◆") == [(y_ticks(rows)[value], x_ticks(rows)[4])]
    assert (20, x_ticks(rows)[4]) in where(rows, "┬")


def test_a_log_axis_gives_each_decade_the_same_room():
    assert [where(draw(point(4, value), y=LOG), "◆")[0][0] for value in (0.01, 0.1, 1, 10, 100)] == [20, 15, 10, 5, 0]


@hypothesis_settings(SEEDED, max_examples=120)
@given(scales(), scales().filter(lambda scale: not scale.log), st.integers(40, 200), st.integers(6, 50))
@example(Scale(10**1.25, 1e5, log=True), LINEAR, 40, 40)
def test_drawn_ticks_are_evenly_spaced_and_a_point_at_one_is_in_its_row(y, x, width, height):
    rows = render(Figure(x=x, y=y, marks=()), width, height, COLOUR).rows
    ticks, columns = y_ticks(rows), [column for _, column in where(rows, "┬")]
    assert ticks and columns
    assert len(set(np.diff(list(ticks.values())))) <= 1 and len(set(np.diff(columns))) <= 1
    points = Points(x=np.full(len(ticks), (x.low + x.high) / 2), y=np.array(list(ticks)), ink="good")
    rows = render(Figure(x=x, y=y, marks=(points,)), width, height, COLOUR).rows
    assert [row for row, _ in where(rows, "●")] == list(ticks.values())


@pytest.mark.parametrize("count", [2, 5, 13, 21])
def test_stops_are_evenly_spaced_at_any_width(count):
    for width in range(36, 201, 7):
        rows = render(Figure(x=Stops(tuple(range(count))), y=LINEAR, marks=()), width, 8, COLOUR).rows
        columns = [column for _, column in where(rows, "┬")]
        assert len(set(np.diff(columns))) == 1 and len(x_ticks(rows)) == len(columns), width


@pytest.mark.parametrize(("x", "y"), [(11, 5), (-1, 5), (5, math.nan), (math.nan, 5)])
def test_a_point_with_no_place_is_not_drawn_on_the_edge(x, y):
    assert draw(point(x, y)) == draw()


@pytest.mark.parametrize(("y", "arrow", "row"), [(11, "▲", 0), (1e300, "▲", 0), (-1, "▼", 20)])
def test_a_point_above_or_below_the_chart_is_an_arrow(y, arrow, row):
    assert where(draw(point(5, y)), "◆" + arrow) == where(draw(point(5, y)), arrow) == [(row, 35)]


@HEIGHTS
@pytest.mark.parametrize("dashed", [False, True])
@pytest.mark.parametrize("kind", [line, curve])
def test_a_level_runs_along_the_row_of_its_tick(y, value, dashed, kind):
    rows = draw(kind(value, value, dashed=dashed), y=y)
    assert strokes(rows, "bias") == {(y_ticks(rows)[value], column) for column in range(5, 66)}
    assert {"⠁" <= at(rows, place).char <= "⣿" for place in strokes(rows, "bias")} == {dashed}


@pytest.mark.parametrize("look", [CONTRAST, MONO, ASCII], ids=str)
def test_where_lines_cannot_be_dotted_a_dashed_one_has_gaps(look):
    assert 30 < len(strokes(draw(line(4, 4, dashed=True), look=look), "bias")) < 50
    assert len(strokes(draw(line(4, 4), look=look), "bias")) == 61


@pytest.mark.parametrize("mark", [line(1, 6), line(1, 6, dashed=True), curve(1, 6)], ids=["line", "dashed", "curve"])
def test_a_slope_passes_through_the_cells_of_its_values(mark):
    row, column = np.array(list(strokes(draw(mark), "bias"))).T
    x, y = (column - 5) / 6, (20 - row) / 2
    assert np.abs(y - (1 + x / 2)).max() < 0.45 and x.min() == 0 and x.max() == 10


@pytest.mark.parametrize("kind", [line, curve])
def test_the_contrast_theme_draws_thicker_lines(kind):
    def area(look):
        drawn = "".join(text(draw(kind(1, 9), look=look), look))
        return sum(quarters * drawn.count(char) for quarters, chars in sizes.items() for char in chars)

    sizes = {1: "▘▝▖▗", 2: "▀▄▌▐▞▚", 3: "▛▜▙▟", 4: "█"}
    assert area(CONTRAST) > 1.25 * area(COLOUR) > 0


def test_every_curve_is_drawn():
    rows = draw(curve(2, 2, "variance"), curve(8, 8, "score"))
    assert [{row for row, _ in strokes(rows, ink)} for ink in ("variance", "score")] == [{16}, {4}]


@EVERY_LOOK
def test_lines_that_run_together_take_turns_so_that_none_is_erased(look):
    inks = ("bias", "variance", "train")
    rows = draw(*(line(4, 4, ink) for ink in inks), look=look)
    for ink in inks:
        columns = sorted(column for _, column in strokes(rows, ink))
        assert np.diff([4, *columns, 66]).max() <= 8, ink


@EVERY_LOOK
@pytest.mark.parametrize("style", ["log", "linear"])
@pytest.mark.parametrize(("width", "height"), [(44, 14), (78, 18), (130, 26)])
def test_training_error_can_be_followed_from_end_to_end(style, width, height, look):
    for settings in ({}, {"points": 300}, TABLE):
        figure = capacity_curves(swept(**settings), style=style, cursor=4)
        rows = render(figure, width, height, look).rows
        column_of = x_ticks(rows)
        ends = by_ticks(column_of, [0, 12])
        own = {cell.column for cell in cells(rows) if cell.ink == "train" and (cell.is_stroke or cell.char == "●")}
        # Under another line's name it may be lost for that word's length.
        assert np.diff(sorted({*own, *np.round(ends)})).max() <= len("bias²+noise "), settings
        # Even where it runs with the others all the way, it has every other turn.
        assert len(own) > 0.45 * np.ptp(ends), settings
        assert {cell.ink for cell in word(rows, "training")} == {"train"}


def test_a_missing_figure_leaves_a_gap():
    rows = draw(Line(x=STOPS.values, y=(4, 4, math.nan, 4, 4), ink="bias"), x=STOPS)
    column = x_ticks(rows)
    assert {across for _, across in strokes(rows, "bias")} == {*range(column[1], column[2] + 1), *range(column[20], 66)}


def test_a_line_that_leaves_the_frame_ends_in_an_arrow_where_it_leaves():
    rows = draw(line(0, 20))
    assert where(rows, "▲") == [(0, 35)] and max(column for _, column in strokes(rows, "bias")) <= 35


def test_each_name_is_beside_its_own_line_in_its_ink():
    levels = {"high": (8, "bias"), "low": (2, "variance")}
    rows = draw(*(line(y, y, ink, label=name) for name, (y, ink) in levels.items()))
    for name, (y, ink) in levels.items():
        assert all(abs(cell.row - y_ticks(rows)[y]) <= 1 and cell.ink == ink for cell in word(rows, name))


@pytest.mark.parametrize(("y", "name", "rows"), [(99, "gone ▲", (0, 1)), (-99, "gone ▼", (19, 20))])
def test_a_line_wholly_off_the_chart_says_which_way(y, name, rows):
    assert word(draw(line(y, y, label="gone")), name)[0].row in rows


def test_the_key_gives_each_name_its_own_sample_and_ink_and_the_chart_then_names_nothing():
    shade = Band(x=(0, 10), low=(1, 1), high=(4, 4), ink="spread", label="fits")
    key, *chart = draw(shade, line(5, 5, label="mean"), curve(6, 6, "total", label="truth", dashed=True), keyed=True)
    assert [(part.strip(), ink) for part, ink in key if part.strip()] == [
        ("██", "spread"),
        ("fits", "text"),
        ("▄▄", "bias"),
        ("mean", "text"),
        ("⠶⠶", "total"),
        ("truth", "text"),
    ]
    assert not any(char.isalpha() for char in "".join(text(chart)))


def test_a_point_wins_its_cell_from_any_line_whichever_comes_first():
    for other in (curve(5, 5), line(5, 5)):
        assert where(draw(other, point(5, 5)), "◆") == where(draw(point(5, 5), other), "◆") == [(10, 35)]


@pytest.mark.parametrize("look", LOOKS[:4], ids=str)
@pytest.mark.parametrize("settings", [{"capacity": 12}, {"family": "knn", "capacity": 1}, {"points": 300}], ids=str)
@pytest.mark.parametrize("shown", [1, 9])
def test_every_data_point_keeps_its_cell(settings, shown, look):
    figure = cloud_of_fits(terms(**settings).portrait, shown=shown)
    rows, data = render(figure, 78, 20, look).rows, figure.marks[-1]
    drawn = np.array([cell[:2] for cell in cells(rows[1:]) if cell.ink == "good" and cell.char in "●•▲▼"])
    ticks = y_ticks(rows[1:]), x_ticks(rows)
    expected = np.stack([by_ticks(ticks[0], data.y).clip(0, 17), by_ticks(ticks[1], data.x)], axis=1)
    apart = np.abs(expected[:, None] - drawn).max(axis=2)
    # Half a cell for the point, and half for the ticks that it is read against.
    assert apart.min(axis=1).max() < 1 and apart.min(axis=0).max() < 1
    alone = render(replace(figure, marks=(data,)), 78, 20, look).rows
    assert where(rows[1:], "●•▲▼") == where(alone[1:], "●•▲▼")


def test_the_cursor_dots_each_solid_line_at_its_value():
    rows = draw(
        Line(x=STOPS.values, y=(1, 8, 3, 3, 3), ink="bias"),
        Line(x=STOPS.values, y=(0, 2, 1, 1, 1), ink="variance"),
        Line(x=STOPS.values, y=(5,) * 5, ink="noise", dashed=True),
        Cursor(x=2),
        x=STOPS,
    )
    column = x_ticks(rows)[2]
    assert {place: at(rows, place).ink for place in where(rows, "●")} == {
        (y_ticks(rows)[8], column): "bias",
        (y_ticks(rows)[2], column): "variance",
    }
    assert {(cell.column, cell.char) for cell in cells(rows) if cell.ink == "accent" and cell.char != " "} == {
        (column, "│")
    }
    assert "".join(cell.char for cell in cells(rows) if cell.ink == "chosen") == " 2 "


def test_a_moved_cursor_leaves_nothing_behind():
    mark = Line(x=STOPS.values, y=(1, 8, 3, 3, 3), ink="bias")
    before = draw(mark, x=STOPS)
    assert draw(mark, Cursor(x=2), x=STOPS) != before
    assert draw(mark, x=STOPS) == before


def test_the_axis_is_striped_under_an_unsettled_figure():
    rows = draw(Line(x=STOPS.values, y=(1, 1, 8, 3, 3), ink="bias", unsettled=(5,)), x=STOPS)
    # Stops are 15 columns apart, and the stripes reach half way to the next.
    assert where(rows, "╱?") == [(20, x_ticks(rows)[5] + by) for by in range(-7, 8)]


@pytest.mark.parametrize(("x", "value"), [(STOPS, 20), (LINEAR, 4)])
def test_a_flag_stands_under_the_x_axis_or_just_over_its_height(x, value):
    column = x_ticks(draw(x=x))[value]
    assert where(draw(Flag(x=value, glyph="★", ink="good"), x=x), "★") == [(21, column)]
    rows = draw(Flag(x=value, y=4, glyph="★", ink="good", label="best"), x=x)
    assert where(rows, "★") == [(y_ticks(rows)[4] - 1, column)]
    assert (y_ticks(rows)[4] - 2, column) in [cell[:2] for cell in word(rows, "best")]


def test_a_click_finds_the_nearest_stop():
    picture = render(Figure(x=STOPS, y=LINEAR, marks=()), 66, 22, COLOUR)
    for value in STOPS.values:
        column = x_ticks(picture.rows)[value]
        assert picture.picked_at(column - 6, 3) == picture.picked_at(column + 6, 9) == value
    assert render(Figure(x=LINEAR, y=LINEAR, marks=()), 66, 22, COLOUR).picked_at(9, 3) is None
