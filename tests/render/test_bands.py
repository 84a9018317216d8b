"""Filled areas are as tall as their data, named inside, and told apart in any look."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bvtui.figures.curves import CHART_STYLES, capacity_curves
from bvtui.figures.marks import Band, Figure
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import render
from tests.figures.examples import SEEDED, TABLE, swept
from tests.render.reading import COLOUR, LOOKS, PATTERNED, at, by_ticks, cells, text, where, word, x_ticks, y_ticks

STOPS = (0, 1, 2, 3, 4)
TERMS = {"noise": "noise", "variance": "variance", "bias²": "bias"}


def draw(*marks, look=COLOUR):
    """A unit of height is two rows, and 0 is in the middle of row 20. Stop i is in column 5 + 15 i."""
    return render(Figure(x=Stops(STOPS), y=Scale(0, 10), marks=marks), 66, 22, look).rows


def band(low, high, ink="bias", **rest):
    low, high = (tuple(np.broadcast_to(edge, 5).tolist()) for edge in (low, high))
    return Band(x=STOPS, low=low, high=high, ink=ink, **rest)


def rows_of(rows, ink):
    """How much of each column is in this ink."""
    depths = np.zeros(len(text(rows)[0]))
    for cell in cells(rows):
        depths[cell.column] += cell.share_in(ink)
    return depths


@SEEDED
@given(st.floats(0, 3), st.floats(0.5, 3), st.floats(0.5, 3))
def test_stacked_bands_are_as_tall_as_their_data_to_an_eighth_of_a_row(low, first, second):
    rows = draw(band(low, low + first, "variance"), band(low + first, low + first + second))
    assert rows_of(rows, "bias")[5:] == pytest.approx(2 * second, abs=1 / 8 + 1e-9)
    assert rows_of(rows, "variance")[5:] == pytest.approx(2 * first, abs=1 / 8 + 1e-9)


def test_a_sloping_band_is_in_its_place_in_every_column():
    rows = draw(band((1, 2, 3, 4, 5), (2, 4, 6, 8, 10)))
    low = np.linspace(1, 5, 61)
    assert rows_of(rows, "bias")[5:] == pytest.approx(2 * low, abs=1 / 8 + 1e-9)
    for cell in (cell for cell in cells(rows) if cell.share_in("bias")):
        assert low[cell.column - 5] - 0.25 < (20 - cell.row) / 2 < 2 * low[cell.column - 5] + 0.25


@pytest.mark.parametrize(("width", "height"), [(78, 18), (130, 40)])
def test_the_real_stack_reads_as_its_terms_against_the_drawn_ticks(width, height):
    result = swept(values=(0, 1, 2, 3), capacity=1)
    figure = capacity_curves(result)
    nameless = tuple(Band(x=each.x, low=each.low, high=each.high, ink=each.ink) for each in figure.marks[:3])
    rows = render(Figure(x=figure.x, y=figure.y, marks=nameless), width, height, COLOUR).rows
    a_unit = -np.diff(by_ticks(y_ticks(rows), [0, 1]))[0]
    for row in result.rows:
        drawn = [rows_of(rows, ink)[x_ticks(rows)[row.value]] for ink in TERMS.values()]
        assert np.cumsum(drawn) == pytest.approx(a_unit * np.cumsum([row.noise, row.variance, row.bias2]), abs=0.4)


def test_a_band_thinner_than_a_row_is_not_lost():
    assert {cell[:2] for cell in cells(draw(band(4.95, 5.05))) if cell.ink == "bias" and cell.char != " "} == {
        (10, column) for column in range(5, 66)
    }


def test_a_missing_figure_leaves_a_gap():
    depths = rows_of(draw(band(1, (3, 3, math.nan, 3, 3))), "bias")
    assert not depths[21:50].any() and depths[5:20].all() and depths[51:].all()


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_a_band_is_named_inside_itself_where_it_is_thick(look):
    rows = draw(
        band(0, (4, 4, 0.1, 0.1, 0.1), label="left"), band(5, (5, 5, 5, 9, 9), "variance", label="right"), look=look
    )
    assert all(12 < cell.row < 20 and cell.column < 35 for cell in word(rows, "left"))
    assert all(2 < cell.row < 10 and cell.column > 35 for cell in word(rows, "right"))


def test_a_band_too_thin_for_its_name_has_it_alongside():
    assert {(abs(cell.row - 10), cell.ink) for cell in word(draw(band(4.95, 5.05, label="thin")), "thin")} == {
        (1, "bias")
    }


@pytest.mark.parametrize(("width", "height"), [(44, 14), (78, 18), (130, 40)])
def test_the_first_chart_names_each_term_on_its_own_colour(width, height):
    rows = render(capacity_curves(swept(), cursor=4), width, height, COLOUR).rows
    for name, ink in TERMS.items():
        assert {(cell.ink, cell.back) for cell in word(rows, name)} == {("back", ink)}


@pytest.mark.parametrize(("high", "said"), [((1, 1, 99, 99, 99), "off the chart"), ((1, 1, 11, 1, 1), "▲")])
def test_a_band_that_runs_off_the_top_says_so(high, said):
    assert word(draw(band(0, high)), said)[0].row == 0
    assert said not in text(draw(band(0, 9.9)))[0]


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_only_the_unsettled_stretch_of_the_unsettled_band_is_striped(look):
    rows = draw(band(0, 4), band(4, 8, "variance", unsettled=(3, 4)), look=look)
    row, column = np.array(where(rows, "╱")).T
    assert set(row) == set(range(5, 12)) and set(column) == set(range(43, 66))


@pytest.mark.parametrize("style", CHART_STYLES)
@pytest.mark.parametrize("settings", [{}, TABLE], ids=["world", "table"])
def test_wild_figures_are_striped_and_not_scattered_with_question_marks(settings, style):
    for look in LOOKS:
        drawn = "".join(text(render(capacity_curves(swept(**settings), style=style), 78, 18, look).rows, look))
        assert "?" not in drawn and drawn.count(look.spell("╱")) > 10
    calm = capacity_curves(swept(values=(1, 2, 3), capacity=1, points=300), style=style)
    assert not where(render(calm, 78, 18, COLOUR).rows, "╱")


@pytest.mark.parametrize("look", PATTERNED, ids=str)
def test_without_shades_each_term_has_a_pattern_of_its_own(look):
    rows = draw(*(band(3 * i, 3 * i + 3, ink) for i, ink in enumerate(TERMS.values())), look=look)
    patterns = [set(text(rows, look)[row][5:]) for row in (17, 11, 5)]
    assert [len(each) for each in patterns] == [1, 1, 1] and len(set.union(*patterns) - {" "}) == 3
    assert {cell.back for cell in cells(rows)} == {"back"}


@pytest.mark.parametrize("look", PATTERNED, ids=str)
def test_without_shades_the_two_spreads_differ(look):
    rows = draw(band(1, 9, "wide spread"), band(3, 7, "spread"), look=look)
    assert len({look.spell(*at(rows, (row, 30))[2:4]) for row in (0, 4, 10)}) == 3


@pytest.mark.parametrize("look", [look for look in PATTERNED if look.colours != 16], ids=str)
def test_without_colour_or_braille_each_line_has_a_character_of_its_own(look):
    rows = render(capacity_curves(swept(), style="log"), 78, 18, look).rows
    drawn = [
        Counter(look.spell(cell.char, ink) for cell in cells(rows) if cell.ink == ink and cell.is_stroke)
        for ink in ("bias", "variance", "total", "train")
    ]
    assert all(drawn) and len(set().union(*drawn)) == sum(map(len, drawn))
