"""Each pane hands its figure the right result, and the parts of the state that bear on it."""

import re

import numpy as np
import pytest
from numpy.testing import assert_equal

from bvtui.core.measures.hand import Hand
from bvtui.core.text import rounded
from bvtui.figures.curves import capacity_curves
from bvtui.figures.dartboard import dartboard
from bvtui.figures.fits import cloud_of_fits, terms_along_x
from bvtui.figures.hand import number_line
from bvtui.figures.learning import learning_lines
from bvtui.figures.marks import Cursor, Figure
from bvtui.figures.selection import errors_and_picks, fold_lanes, likelihood_and_penalties
from bvtui.pages import PAGES
from bvtui.state import PROBES, State
from bvtui.tui.panes import pane_class
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Chart
from tests.figures.examples import (
    TABLE,
    ask,
    content,
    experiment,
    heights,
    learned,
    marks,
    places,
    selected,
    swept,
    terms,
)

# Nothing is at its default, so that a pane that ignores the state is caught.
WORLD, MOVED = {"capacity": 2, "seed": 3}, (0.3, 0.8)
BOTH_SOURCES = pytest.mark.parametrize("settings", [WORLD, TABLE | {"capacity": 2}], ids=["world", "table"])


def contents(pane, settings=WORLD, hidden=False, **state):
    return pane_class(pane).contents(Scene(State(experiment(**settings), truth_hidden=hidden, **state), ask))


def figures(held):
    return [
        block.drawing
        for block in held.blocks.values()
        if isinstance(block, Chart) and isinstance(block.drawing, Figure)
    ]


def assert_shows(held, *expected):
    assert_equal([content(figure) for figure in figures(held)], [content(figure) for figure in expected])


def words(rows):
    return ["".join(text for text, _ in row) for row in rows]


def texts(table):
    return [[cell if isinstance(cell, str) else cell[0] for cell in row] for row in (table.headings, *table.rows)]


@BOTH_SOURCES
@pytest.mark.parametrize("view", [{}, {"log": False}, {"hidden": True}, {"starred": False}], ids=str)
def test_curves(settings, view):
    assert_shows(contents("curves", settings, **view), capacity_curves(swept(**settings), cursor=2, **view))


def test_the_cursor_follows_the_swept_axis():
    [figure] = figures(contents("curves", {"over": "points", "values": (20, 50), "points": 50}))
    assert marks(figure, Cursor) == [Cursor(x=50)]


def test_a_pin_is_the_earlier_result_and_the_change_is_now_less_then():
    held = contents("curves", WORLD | {"noise": 0.5}, pinned=experiment(noise=1.0, capacity=1))
    earlier = swept(noise=1.0, capacity=1)
    assert heights(figures(held)[0]["pinned total"]) == pytest.approx({row.value: row.total for row in earlier.rows})
    columns = {column[0]: column[1:] for column in zip(*texts(held.blocks["comparison"]), strict=True)}
    assert [float(cell.replace("−", "-")) for cell in columns["noise"]] == [1, 0.25, -0.75]
    assert columns["bias²"][0] == rounded(earlier.at(1).bias2)


def test_a_pin_from_another_axis_is_a_level():
    other = {"family": "knn", "capacity": 5}
    [figure] = figures(contents("curves", pinned=experiment(**other)))
    assert np.array(figure["pinned total"].y) == pytest.approx(terms(**other).total)


def test_a_pin_is_hidden_with_the_truth():
    held = contents("curves", pinned=experiment(), hidden=True)
    assert_shows(held, capacity_curves(swept(**WORLD), cursor=2, hidden=True))
    assert held.blocks["comparison"] is None


@BOTH_SOURCES
@pytest.mark.parametrize(("shown", "hidden"), [(None, False), (3, False), (3, True)])
def test_cloud_and_board(settings, shown, hidden):
    portrait, view = terms(**settings).portrait, {"shown": shown, "hidden": hidden, "probes": MOVED}
    cloud, board = (contents(pane, settings, **view) for pane in ("cloud", "board"))
    assert_shows(cloud, cloud_of_fits(portrait, shown=shown, probes=MOVED).hiding_truth(hidden))
    assert_shows(board, dartboard(portrait, MOVED, shown=shown, hidden=hidden))
    assert cloud.title.endswith("at degree 2") and board.title == "Dartboard at degree 2"


def test_probes_are_flagged_only_beside_a_board():
    assert_shows(contents("cloud", page=PAGES["along"]), cloud_of_fits(terms(**WORLD).portrait))


def test_the_board_states_the_bias_that_its_mean_dart_shows():
    held = contents("board", probes=(1.0, 0.0))
    bias2 = np.mean(places(figures(held)[0]["average"]) ** 2)
    variance = terms(**WORLD).portrait.variance[[0, -1]].mean()
    key = {ink: text for row in held.blocks["key"].drawing(60, 2).rows for text, ink in row}
    assert f"◆ bias² {rounded(bias2)}" in key["bias"] and f"• variance {rounded(variance)}" in key["variance"]
    assert re.search(r"→.*x=6 +↑.*x=0", " ".join(words(held.blocks["key"].drawing(60, 2).rows)))


@pytest.mark.parametrize(("settings", "hidden"), [(WORLD, True), (TABLE, False)])
def test_a_board_without_the_truth_states_no_bias(settings, hidden):
    key = " ".join(words(contents("board", settings, hidden=hidden).blocks["key"].drawing(60, 2).rows))
    assert "no bullseye" in key and "bias" not in key and "truth" not in key


@BOTH_SOURCES
@pytest.mark.parametrize("log", [True, False])
def test_along(settings, log):
    most_rigid = swept(**settings).ordered[0].total
    expected = terms_along_x(terms(**settings), most_rigid, log=log, probes=MOVED)
    assert_shows(contents("along", settings, log=log, probes=MOVED), expected)


def test_along_is_veiled_with_the_truth():
    held = contents("along", hidden=True)
    assert held.notice and not held.blocks


@BOTH_SOURCES
@pytest.mark.parametrize("view", [{}, {"log": False}, {"hidden": True}], ids=str)
def test_learning_and_picks(settings, view):
    assert_shows(contents("learning", settings, **view), learning_lines(learned(**settings), **view))
    assert_shows(contents("picks", settings, **view), errors_and_picks(selected(**settings), 2, **view))


@BOTH_SOURCES
def test_penalties_and_folds(settings):
    found = selected(**settings)
    penalties, folds = contents("penalties", settings), contents("folds", settings)
    assert_shows(penalties, likelihood_and_penalties(found, 2))
    assert_shows(folds, fold_lanes(found, 2))
    sums = {row[0]: row[-1] for row in texts(penalties.blocks["sums"])}
    for name in ("AIC", "BIC"):
        assert sums[name] == f"= {heights(figures(penalties)[0][name])[2]:.2f}"
    assert words(folds.blocks["mean"])[0].startswith(f"Mean over the folds: {rounded(np.mean(found.by_fold[2]))}")


def test_a_model_with_no_likelihood_has_a_notice_for_a_chart():
    held = contents("penalties", {"family": "bagging", "values": (1, 2), "capacity": 1})
    assert held.notice.startswith("No AIC or BIC") and not held.blocks


@pytest.mark.parametrize(("view", "with_mean"), [({}, True), ({"shown": 1}, True), ({"hidden": True}, False)])
def test_hand(view, with_mean):
    hand = Hand(predictions=(1, 2, 9), truth=3)
    assert_shows(contents("hand", hand=hand, **view), number_line(hand, with_mean=with_mean))


def test_a_mystery_case_shows_the_same_charts_without_naming_the_model():
    for pane, usual in (("case data", "cloud"), ("case learning", "learning")):
        held = contents(pane, hidden=True, shown=1)
        assert_shows(held, *figures(contents(usual, hidden=True, shown=1)))
        assert "degree" not in held.title


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_classic_board_is_the_experiment_and_the_verdict_beside_it(seed):
    held = contents("boards", {"seed": seed, "noise": 2.0})
    offsets, scatters = {"low": [], "high": []}, {"low": [], "high": []}
    corners = set()
    for number in range(1, 5):
        figure = held.blocks[f"board-{number}"].drawing
        bias, variance, degree, points, _ = (line.split() for line in words(held.blocks[f"words-{number}"]))
        real = terms(capacity=int(degree[1]), values=(int(degree[1]),), points=int(points[0]), seed=seed)
        assert_equal(content(figure), content(dartboard(real.portrait, PROBES)))
        darts = np.concatenate([places(figure["darts"]), places(figure["misses"])])
        # Medians, since one wild fit can drag a mean anywhere.
        middle = np.median(darts, axis=0)
        offsets[bias[0]].append(np.hypot(*middle))
        scatters[variance[0]].append(np.median(np.hypot(*(darts - middle).T)))
        corners.add((bias[0], variance[0]))
    assert len(corners) == 4
    assert 2 * max(offsets["low"]) < min(offsets["high"])
    assert 2 * max(scatters["low"]) < min(scatters["high"])
