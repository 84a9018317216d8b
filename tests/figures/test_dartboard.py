from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

from bvtui.figures.fits import cloud_of_fits
from bvtui.figures.marks import Disc, Points
from bvtui.figures.scales import Scale
from bvtui.state import PROBES
from tests.figures.examples import TABLE, dartboard, everything, flat_fits, inks, marks, places, terms, wave

ENDS = (0.0, 1.0)
# With a truth of 1 their errors at the ends are (1, -2), (3, 0) and (-1, 5), on a board of radius 4.
FITS = ([2, 9, -1], [4, 9, 1], [0, 9, 6])


def spots(figure):
    return {mark.label: places(mark).tolist() for mark in marks(figure, Points)}


def darts_of(figure):
    return np.concatenate([places(figure["one fit"]), places(figure["off board"])])


def test_across_is_the_error_at_probe_a_and_up_is_the_error_at_probe_b():
    figure = dartboard(flat_fits(*FITS, truth=1), ENDS)
    assert spots(figure) == {
        "truth": [[0, 0]],
        "one fit": [[1, -2], [3, 0]],
        "off board": [[-1, 5]],
        "average: bias": [[1, 1]],
    }
    assert (figure.shape, figure.x, figure.y) == ("board", Scale(-4, 4), Scale(-4, 4))
    assert (figure.x_label, figure.y_label) == ("error at A, x = 0", "error at B, x = 2")
    assert figure.caption == "1 of 3 off"


def test_a_miss_is_judged_by_the_round_rim_and_not_by_the_square():
    assert spots(dartboard(flat_fits([3, 0, 3], [2.8, 0, 2.8]), ENDS))["off board"] == [[3, 3]]


@pytest.mark.parametrize("shown", [1, 2, 3])
def test_each_of_the_first_darts_has_the_ink_of_its_fit_and_there_is_no_average_yet(shown):
    portrait = flat_fits(*FITS, truth=1)
    figure = dartboard(portrait, ENDS, shown=shown)
    darts = {"fit 1": [[1, -2]], "fit 2": [[3, 0]], "fit 3": [[-1, 5]]}
    assert spots(figure) == {"truth": [[0, 0]]} | dict(list(darts.items())[:shown])
    fits = inks(cloud_of_fits(portrait, shown=3), object)
    assert [(mark.ink, mark.glyph) for mark in figure.marks[1:]] == [
        (fits["fit 1"], ""),
        (fits["fit 2"], ""),
        (fits["fit 3"], "×"),
    ][:shown]


def test_stepping_on_shows_the_darts_so_far_with_their_own_mean_and_the_newest():
    figure = dartboard(flat_fits(*FITS[:2], [1, 0, 3], [1, 0, -1], [50, 0, 50], truth=1), ENDS, shown=4)
    assert spots(figure) == {
        "truth": [[0, 0]],
        "one fit": [[1, -2], [3, 0], [0, 2], [0, -2]],
        "off board": [],
        "": [[0, -2]],
        "average: bias": [[1, -0.5]],
    }
    assert figure.caption == "4 darts" and not marks(figure, Disc)


def test_a_dart_is_the_error_of_a_real_fit():
    portrait = terms(capacity=2).portrait
    fit = np.polyfit(portrait.points_x[4], portrait.points_y[4], 2)
    x = np.array([0.0, 6.0])
    assert_allclose(places(dartboard(portrait, ENDS, shown=5)[""]), [np.polyval(fit, x) - wave(x)], atol=1e-4)


def test_the_mean_dart_gives_the_bias_at_the_probes_and_the_scatter_gives_the_variance():
    portrait = terms(capacity=1).portrait
    figure = dartboard(portrait, ENDS)
    [average] = places(figure["average: bias"])
    assert_allclose(average**2, portrait.bias2[[0, -1]])
    assert_allclose(darts_of(figure).mean(0), average, atol=0.1)
    assert_allclose(darts_of(figure).var(0), portrait.variance[[0, -1]], rtol=0.35)


@pytest.mark.parametrize("settings", [{"capacity": 1}, {"capacity": 10}, {"family": "knn"}, TABLE], ids=str)
@pytest.mark.parametrize("shown", [None, 12, 30])
def test_the_disc_holds_two_darts_in_three(settings, shown):
    figure = dartboard(terms(**settings).portrait, PROBES, shown=shown)
    disc, darts = figure["variance"], darts_of(figure)
    inside = np.hypot(*(darts - (disc.x, disc.y)).T) <= disc.radius * (1 + 1e-9)
    assert 0 <= inside.sum() - 2 * len(darts) / 3 <= 1


def test_one_wild_miss_does_not_move_the_disc():
    fits = [[a, 0, b] for a in (0.9, 1, 1.1) for b in (-0.1, 0, 0.1, 0.05)]
    disc = dartboard(flat_fits(*fits, [1e6, 0, -1e6]), ENDS)["variance"]
    assert (disc.x, disc.y) == (1, 0) and disc.radius < 0.2


@pytest.mark.parametrize("seed", range(1, 7))
def test_degree_1_is_tight_and_off_centre_4_is_tight_and_centred_and_10_is_scattered(seed):
    boards = [dartboard(terms(capacity=degree, seed=seed).portrait, PROBES) for degree in (1, 4, 10)]
    rigid, best, flexible = (board.caption.split("  ")[-1] for board in boards)
    assert (rigid, best) == ("tight, off centre", "tight, centred") and flexible.startswith("scattered")
    # The darts themselves must say the same, in radii of the board.
    darts = [darts_of(board) / board.x.high for board in boards]
    offsets = [np.hypot(*np.median(each, axis=0)) for each in darts]
    scatters = [np.median(np.hypot(*(each - np.median(each, axis=0)).T)) for each in darts]
    assert offsets[0] > max(scatters[0], 2 * offsets[1]) and offsets[1] < scatters[1]
    assert max(scatters[:2]) < 0.25 and scatters[2] > 1.4 * max(scatters[:2])


def test_the_board_keeps_its_size_while_the_capacity_changes():
    assert len({dartboard(terms(capacity=degree).portrait, ENDS).x for degree in (1, 4, 10)}) == 1


@pytest.mark.parametrize(("truth", "hidden"), [(1, True), (-30, True), (None, False)])
def test_without_the_truth_there_is_no_bullseye_and_the_darts_centre_on_their_average(truth, hidden):
    figure = dartboard(flat_fits(*FITS, truth=truth), ENDS, hidden=hidden)
    assert spots(figure) == {"one fit": [[0, -3], [2, -1]], "off board": [[-2, 4]]}


@pytest.mark.parametrize("shown", [None, 2, 20])
def test_hidden_it_does_not_depend_on_the_truth(shown):
    portrait = terms(capacity=1).portrait
    one, other = (
        dartboard(replace(portrait, truth=truth), PROBES, shown=shown, hidden=True)
        for truth in (portrait.truth, portrait.average)
    )
    assert_equal(everything(one), everything(other))
    assert "centre" not in one.caption


def test_a_table_shows_spread_alone():
    figure = dartboard(terms(**TABLE, capacity=1).portrait, ENDS)
    darts = darts_of(figure)
    assert set(spots(figure)) == {"one fit", "off board"} and figure.caption.endswith("no truth, so no bullseye")
    assert (np.abs(darts.mean(0)) < darts.std(0) / 2).all()
