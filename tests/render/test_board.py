import numpy as np
import pytest

from bvtui.figures.marks import Figure, Points
from bvtui.figures.scales import Scale
from bvtui.render.cells import render
from tests.render.reading import dots, ink_at, where


def draw(*places, width=41, height=21):
    """At the usual size the bullseye is at row 10, column 20, and a unit is two rows or four columns."""
    x, y = np.array(places, dtype=float).reshape(-1, 2).T
    darts = Points(x=x, y=y, glyph="•", ink="variance")
    return render(Figure(shape="board", x=Scale(-5, 5), y=Scale(-5, 5), marks=(darts,)), width, height).rows


LANDINGS = {(0, 0): (10, 20), (3, 0): (10, 32), (0, 3): (4, 20), (-1, -4): (18, 16), (5, 0): (10, 40)}


@pytest.mark.parametrize(("place", "cell"), LANDINGS.items())
def test_a_dart_lands_in_its_cell(place, cell):
    rows = draw(place)
    assert where(rows, "•") == [cell] and ink_at(rows, cell) == "variance"


def test_darts_thrown_together_land_where_each_would_alone():
    rows = draw(*LANDINGS)
    assert {cell: ink_at(rows, cell) for cell in where(rows, "•")} == dict.fromkeys(LANDINGS.values(), "variance")


@pytest.mark.parametrize("far", [2, 100, 1e6, 1e200])
def test_a_miss_is_pinned_to_the_rim_in_its_own_direction(far):
    assert where(draw((3 * far, -4 * far)), "•") == [(18, 32)]


def test_the_rim_is_round_and_at_the_radius():
    row, column = np.array(list(dots(draw(), "faint"))).T
    assert (row.min(), row.max(), column.min(), column.max()) == (0, 20, 0, 40)
    assert np.hypot((row - 10) / 2, (column - 20) / 4).max() < 5.3


@pytest.mark.parametrize(("width", "height"), [(61, 21), (41, 31), (30, 12)])
def test_the_bullseye_is_in_the_middle_of_whatever_room_there_is(width, height):
    assert where(draw((0, 0), width=width, height=height), "•") == [((height - 1) // 2, (width - 1) // 2)]


def test_a_board_keeps_no_darts_from_the_last():
    assert where(draw((1, 1)), "•") and not where(draw(), "•")
