import numpy as np
import pytest

from bvtui.figures.marks import Disc, Figure, Points
from bvtui.figures.scales import Scale
from bvtui.render.cells import render
from bvtui.state import PROBES
from tests.figures.examples import dartboard, terms
from tests.render.reading import COLOUR, LOOKS, at, cells, dots, strokes, where

LANDINGS = {(0, 0): (10, 20), (3, 0): (10, 32), (0, 3): (4, 20), (-1, -4): (18, 16), (5, 0): (10, 40)}


def draw(*marks, width=41, height=21, look=COLOUR):
    """At the usual size the middle is at row 10, column 20, and a unit is two rows or four columns."""
    return render(Figure(shape="board", x=Scale(-5, 5), y=Scale(-5, 5), marks=marks), width, height, look).rows


def thrown(*places, glyph="", ink="dart"):
    x, y = np.array(places, dtype=float).reshape(-1, 2).T
    return Points(x=x, y=y, glyph=glyph, ink=ink)


def area(rows, *inks):
    """The row, column and share of each cell that is filled with them."""
    return np.array([(*cell[:2], share) for cell in cells(rows) if (share := sum(map(cell.share_in, inks)))]).T


@pytest.mark.parametrize(("place", "cell"), LANDINGS.items())
def test_a_mark_lands_in_its_cell(place, cell):
    rows = draw(thrown(place, glyph="◆", ink="bias"))
    assert where(rows, "◆") == [cell] and at(rows, cell).ink == "bias"


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_darts_thrown_together_land_where_each_would_alone(look):
    together = strokes(draw(thrown(*LANDINGS), look=look), "dart")
    assert together == set().union(*(strokes(draw(thrown(each), look=look), "dart") for each in LANDINGS))
    assert together >= set(LANDINGS.values())


def test_a_dart_is_placed_more_finely_than_a_cell():
    places = np.random.default_rng(0).uniform(-3, 3, (40, 2))
    drawn = np.array([dots(draw(thrown(place)), "dart").mean(axis=0) for place in places])
    off = np.abs(drawn - np.stack([10 - 2 * places[:, 1], 20 + 4 * places[:, 0]], axis=1)).max(axis=0)
    assert off[0] < 0.26 and off[1] < 0.51


def test_darts_in_one_cell_are_each_seen():
    # On a board of 11 rows a unit is a row, and a crowd is drawn a dot to a dart.
    crowd = [(x, y) for x in (-0.12, 0.12) for y in (-0.37, -0.12, 0.12, 0.37)]
    for count in range(1, 9):
        rows = draw(thrown(*crowd[:count] * 16), height=11, width=21)
        assert strokes(rows, "dart") == {(5, 10)} and len(dots(rows, "dart")) == count


@pytest.mark.parametrize("far", [2, 100, 1e6, 1e200])
def test_a_miss_is_pinned_to_the_rim_in_its_own_direction(far):
    assert where(draw(thrown((3 * far, -4 * far), glyph="×")), "×") == [(18, 32)]


def test_the_misses_of_a_wild_model_all_sit_on_the_rim():
    *board, _ = render(dartboard(terms(capacity=12).portrait, PROBES), 81, 22, COLOUR).rows
    row, column = np.array(where(board, "×")).T
    assert len(row) > 5 and np.hypot(row - 10, (column - 40) / 2) == pytest.approx(10, abs=0.56)


def test_the_board_is_round_and_ringed():
    rows = draw()
    row, column, share = area(rows, "ring", "other ring")
    assert (row.min(), row.max(), column.min(), column.max()) == (0, 20, 0, 40)
    assert np.hypot(row - 10, (column - 20) / 2).max() < 11
    assert share.sum() == pytest.approx(2 * np.pi * 10.5**2, rel=0.02)
    assert [at(rows, (10, column)).back for column in (20, 31, 38)] == ["ring", "other ring", "ring"]


def test_a_disc_is_drawn_at_its_place_and_size():
    row, column, share = area(draw(Disc(x=1, y=-2, radius=1.5, ink="wide spread")), "wide spread")
    assert np.average([row, column], axis=1, weights=share) == pytest.approx([14, 24], abs=0.1)
    assert share.sum() == pytest.approx(np.pi * 3 * 6, rel=0.05)


@pytest.mark.parametrize(("width", "height"), [(61, 21), (41, 31), (31, 11)])
def test_the_bullseye_is_in_the_middle_of_whatever_room_there_is(width, height):
    row, column, _ = area(draw(thrown((0, 0), glyph="■", ink="bullseye"), width=width, height=height), "bullseye")
    assert (row.mean(), column.mean()) == ((height - 1) / 2, (width - 1) / 2)
    assert not area(draw(width=width, height=height), "bullseye").size


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_darts_do_not_hide_the_bullseye(look):
    crowd = thrown(*np.random.default_rng(0).normal(0, 0.3, (100, 2)))
    middle = at(draw(thrown((0, 0), glyph="■", ink="bullseye"), crowd, look=look), (10, 20))
    assert middle.char == "■" or (middle.back == "bullseye" and look == COLOUR)


def test_a_board_keeps_no_darts_from_the_last():
    assert strokes(draw(thrown((1, 1))), "dart") and not strokes(draw(thrown()), "dart")
