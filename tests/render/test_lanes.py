import pytest

from bvtui.figures.marks import Figure, Lane, Line, Token
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import least_height, render
from tests.render.reading import ink_at, text, where


def alone(*lanes, width):
    return render(Figure(x=Scale(0, 10), y=None, marks=lanes), width, len(lanes)).rows


def lane(x, label="", **rest):
    return Lane(ink="dim", tokens=(Token(x=x, glyph="●", label=label, ink="bias"),), **rest)


def test_tokens_stand_in_proportion_along_their_own_lane():
    rows = alone(lane((0, 2.5)), lane((10,)), width=23)
    assert where(rows, "●") == [(0, 1), (0, 6), (1, 21)] and ink_at(rows, (0, 6)) == "bias"


@pytest.mark.parametrize(("x", "drawn"), [(1, "   ● mean"), (9, "              mean ●")])
def test_a_name_changes_side_at_the_edge_but_its_token_does_not_move(x, drawn):
    assert text(alone(lane((x,), "mean"), width=23))[0].rstrip() == drawn


def test_each_point_of_a_fold_has_the_same_width_between_the_name_and_the_note():
    tokens = (Token(x=(0, 3, 9), length=1, glyph="█", ink="accent"), Token(x=(1,), length=1, glyph="·", ink="dim"))
    rows = alone(Lane(label="1", ink="dim", tokens=tokens, note="0.25"), width=42)
    assert text(rows) == ["1 ███ ·    ███               ███      0.25"]


@pytest.mark.parametrize("width", [30, 47, 80])
def test_a_pick_stands_under_its_stop_on_the_chart_above(width):
    stops = Stops((1, 2, 5, 9))
    picks = tuple(
        Lane(label="a long name", ink="dim", tokens=(Token(x=(value,), glyph="●", ink="first"),))
        for value in stops.values
    )
    figure = Figure(x=stops, y=Scale(0, 1), marks=(Line(x=(1, 9), y=(0, 1), ink="bias"), *picks))
    rows = render(figure, width, 14).rows
    assert where(rows, "●") == [(10 + i, column) for i, (_, column) in enumerate(where(rows, "┬"))]
    assert len(where(rows, "●")) == 4 and all(line.startswith("a long name ") for line in text(rows)[10:])


def test_a_figure_asks_for_a_row_for_each_lane_and_room_for_its_chart():
    lanes = (lane((1,)), lane((2,)))
    assert least_height(Figure(x=Scale(0, 10), y=None, marks=lanes)) == 2
    assert least_height(Figure(x=Scale(0, 10), y=Scale(0, 1), marks=lanes)) == 8
