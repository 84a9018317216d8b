import pytest
from hypothesis import given
from hypothesis import strategies as st

from bvtui.figures.marks import Bar, Figure, Histogram, Lane, Line, Panels, Rule, Token
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import least_height, render
from tests.figures.examples import SEEDED
from tests.render.reading import COLOUR, MONO, PATTERNED, at, cells, text, where, word

TO_TEN = Scale(0, 10.0)


def alone(*marks, width, x=TO_TEN, look=MONO):
    """A row to a lane, less the row under them."""
    figure = Figure(x=x, y=None, marks=marks)
    return render(figure, width, len(figure.lanes) + 1, look).rows[:-1]


def tokens(x, label=""):
    return Lane(items=(Token(x=x, glyph="●", label=label, ink="bias"),))


def bar(end, ink="bias", name="", **rest):
    return Lane(label=name, items=(Bar(end=end, ink=ink, **rest),))


def test_tokens_stand_in_proportion_along_their_own_lane():
    rows = alone(tokens((0, 2.5)), tokens((10,)), width=20)
    assert where(rows, "●") == [(0, 0), (0, 5), (1, 19)] and at(rows, (0, 5)).ink == "bias"


@pytest.mark.parametrize(("x", "drawn"), [(1, "  ● mean"), (9, "             mean ●")])
def test_a_name_changes_side_at_the_edge_but_its_token_does_not_move(x, drawn):
    assert text(alone(tokens((x,), "mean"), width=20))[0].rstrip() == drawn


@SEEDED
@given(st.floats(-10, 10), st.integers(10, 200), st.sampled_from([COLOUR, MONO]))
def test_a_bar_is_as_long_as_its_value_to_half_a_cell_on_its_own_side_of_zero(value, width, look):
    rows = render(Figure(x=Scale(-10.0, 10.0), y=None, marks=(bar(value),)), width, 3, look).rows
    shares = {cell.column: share for cell in cells(rows[:1]) if (share := cell.share_in("bias"))}
    assert sum(shares.values()) == pytest.approx(abs(value) * width / 20, abs=0.25 + width % 2 / 4 + 1e-9)
    assert all((column >= round(width / 2)) == (value > 0) for column in shares)


def test_equal_and_opposite_bars_mirror_each_other_about_the_rule():
    rows = alone(Rule(x=0), bar(3.5), bar(-3.5), bar(0), x=Scale(-5.0, 5.0), width=10)
    assert text(rows) == ["     ███▌ ", " ▐███▏    ", "     ▏    "]


def test_a_bar_may_start_anywhere():
    assert text(alone(bar(7, start=3), bar(3, start=7), width=10)) == ["   ████   "] * 2


@pytest.mark.parametrize(("end", "drawn"), [(99, "     ████▶"), (-1e300, "◀████     "), (5, "     █████")])
def test_a_bar_that_runs_off_the_end_has_an_arrow(end, drawn):
    assert text(alone(bar(end), x=Scale(-5.0, 5.0), width=10)) == [drawn]


@pytest.mark.parametrize(
    ("end", "drawn"), [(2, "          ██ 1.5    "), (-2, "    1.5 ██          "), (10, "          ███1.5████")]
)
def test_a_label_goes_past_the_end_of_its_bar_or_else_inside(end, drawn):
    assert text(alone(bar(end, label="1.5"), x=Scale(-10.0, 10.0), width=20)) == [drawn]


def test_only_an_unsettled_bar_is_striped():
    assert where(alone(bar(6, unsettled=True), bar(9), width=10), "╱") == [(0, 0), (0, 3)]


@pytest.mark.parametrize("look", PATTERNED, ids=str)
def test_without_shades_each_terms_bar_has_a_pattern_of_its_own(look):
    rows = alone(*(bar(10, ink) for ink in ("bias", "variance", "noise")), width=10, look=look)
    assert len({line[4] for line in text(rows, look)} - {" "}) == 3


def test_each_point_of_a_fold_has_the_same_width_between_the_name_and_the_note():
    items = (Bar(start=1, end=2, ink="track"), *(Bar(start=at, end=at + 1, ink="accent") for at in (0, 3, 9)))
    rows = alone(Lane(label="1", items=items, note="0.25"), x=Scale(0, 10), width=42)
    assert text(rows) == ["1 ███░░░   ███               ███ 0.25     "]


def test_a_histograms_columns_are_as_tall_as_their_shares_and_over_their_stops():
    lane = Lane(items=(Histogram(x=(1, 2, 5), heights=(1, 0.4, 0), ink="accent"),))
    rows = render(Figure(x=Stops((1, 2, 5)), y=None, marks=(lane,)), 15, 7, COLOUR).rows
    columns = [word(rows, label)[0].column for label in "125"]
    tall = [sum(cell.share_in("accent") for cell in cells(rows) if cell.column == column) for column in columns]
    assert tall == pytest.approx([5, 2, 0], abs=1 / 8)


@pytest.mark.parametrize(("width", "height"), [(60, 4), (60, 16), (24, 13)])
def test_a_click_on_a_lanes_name_or_bar_picks_that_lane(width, height):
    inks = ("bias", "variance", "noise")
    lanes = tuple(bar(5, ink, name=f"all about {ink}") for ink in inks)
    picture = render(Figure(x=TO_TEN, y=None, marks=lanes), width, height, COLOUR)
    for number, ink in enumerate(inks):
        own = [*word(picture.rows, f"all about {ink}"), *(cell for cell in cells(picture.rows) if cell.share_in(ink))]
        assert {picture.picked_at(cell.column, cell.row) for cell in own} == {number}
    assert picture.picked_at(0, height) is None


def test_lanes_abreast_share_their_names_and_their_scale():
    figures = tuple(
        Figure(title=title, x=TO_TEN, y=None, marks=(bar(a, name="one"), bar(b, name="two")))
        for title, a, b in (("left", 5, 10), ("right", 10, 5))
    )
    assert [line.rstrip() for line in text(render(Panels(figures=figures), 25, 4, MONO).rows)] == [
        "    left       right",
        "one █████      ██████████",
        "two ██████████ █████",
        "",
    ]


@pytest.mark.parametrize("width", [30, 47, 80])
def test_a_pick_stands_under_its_stop_on_the_chart_above(width):
    stops = Stops((1, 2, 5, 9))
    picks = tuple(tokens((value,), "a name") for value in stops.values)
    figure = Figure(x=stops, y=Scale(-1, 1), marks=(Line(x=(1, 9), y=(0, 1), ink="bias"), *picks))
    rows = render(figure, width, 14, COLOUR).rows
    assert where(rows, "●") == [(10 + i, column) for i, (_, column) in enumerate(where(rows, "┬"))]
    assert len(where(rows, "●")) == 4 and all("a name" in line for line in text(rows)[10:])


def test_a_figure_asks_for_a_row_for_each_lane_and_room_for_its_chart():
    lanes = (tokens((1,)), tokens((2,)))
    assert least_height(Figure(x=TO_TEN, y=None, marks=lanes)) == 2
    assert least_height(Figure(x=TO_TEN, y=Scale(0, 1), marks=lanes)) == 8
