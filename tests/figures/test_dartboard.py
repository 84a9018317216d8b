import numpy as np
import pytest
from numpy.testing import assert_allclose

from bvtui.figures.dartboard import dartboard
from bvtui.figures.marks import Points
from bvtui.figures.scales import Scale
from tests.figures.examples import TABLE, flat_fits, marks, places, terms, wave

ENDS = (0.0, 1.0)
# With a truth of 1 their errors at the ends are (1, -2), (3, 0) and (-1, 5), on a board of radius 4.
FITS = ([2, 9, -1], [4, 9, 1], [0, 9, 6])


def spots(figure):
    return {mark.label: places(mark).tolist() for mark in figure.marks}


def test_across_is_the_error_at_probe_a_and_up_is_the_error_at_probe_b():
    figure = dartboard(flat_fits(*FITS, truth=1), ENDS)
    assert spots(figure) == {"darts": [[1, -2], [3, 0]], "misses": [[-1, 5]], "truth": [[0, 0]], "average": [[1, 1]]}
    assert (figure.shape, figure.x, figure.y) == ("board", Scale(-4, 4), Scale(-4, 4))
    assert figure.caption == "× 1 of 3 off the board"


def test_a_miss_is_judged_by_the_round_rim_and_not_by_the_square():
    assert spots(dartboard(flat_fits([3, 0, 3], [2.8, 0, 2.8]), ENDS))["misses"] == [[3, 3]]


def test_stepping_shows_the_darts_so_far_with_their_own_mean():
    figure = dartboard(flat_fits(*FITS, truth=1), ENDS, shown=2)
    assert spots(figure) == {
        "darts": [[1, -2], [3, 0]],
        "misses": [],
        "truth": [[0, 0]],
        "average": [[2, -1]],
        "newest": [[3, 0]],
    }
    assert figure.caption == "2 darts"
    assert {mark.label: (mark.glyph, mark.ink) for mark in marks(figure, Points)} == {
        "darts": ("•", "variance"),
        "misses": ("×", "warn"),
        "truth": ("◎", "total"),
        "average": ("◆", "bias"),
        "newest": ("●", "good"),
    }


def test_one_dart_has_no_average():
    assert "average" not in spots(dartboard(flat_fits(*FITS), ENDS, shown=1))


def test_a_dart_is_the_error_of_a_real_fit():
    portrait = terms(capacity=2).portrait
    fit = np.polyfit(portrait.points_x[4], portrait.points_y[4], 2)
    x = np.array([0.0, 6.0])
    assert_allclose(places(dartboard(portrait, ENDS, shown=5)["newest"]), [np.polyval(fit, x) - wave(x)], atol=1e-4)


def test_the_mean_dart_gives_the_bias_at_the_probes_and_the_scatter_gives_the_variance():
    portrait = terms(capacity=1).portrait
    figure = dartboard(portrait, ENDS)
    darts = np.concatenate([places(figure["darts"]), places(figure["misses"])])
    assert_allclose(places(figure["average"])[0] ** 2, portrait.bias2[[0, -1]])
    assert_allclose(darts.mean(0), places(figure["average"])[0], atol=0.1)
    assert_allclose(darts.var(0), portrait.variance[[0, -1]], rtol=0.35)


def test_the_board_keeps_its_size_while_the_capacity_changes():
    assert len({dartboard(terms(capacity=degree).portrait, ENDS).x for degree in (1, 4, 10)}) == 1


@pytest.mark.parametrize(("truth", "hidden"), [(1, True), (-30, True), (None, False)])
def test_without_the_truth_there_is_no_bullseye_and_the_darts_centre_on_their_average(truth, hidden):
    figure = dartboard(flat_fits(*FITS, truth=truth), ENDS, hidden=hidden)
    assert spots(figure) == {"darts": [[0, -3], [2, -1]], "misses": [[-2, 4]]}


def test_a_table_shows_spread_alone():
    figure = dartboard(terms(**TABLE, capacity=1).portrait, ENDS)
    darts = places(figure["darts"])
    assert set(spots(figure)) == {"darts", "misses"}
    assert (np.abs(darts.mean(0)) < darts.std(0) / 2).all()
