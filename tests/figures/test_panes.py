"""Each pane hands its figure the right result, and the parts of the state that bear on it."""

import math
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_equal

from bvtui.core.measures.hand import Hand
from bvtui.core.text import rounded
from bvtui.figures.curves import capacity_curves
from bvtui.figures.diagnosis import error_bars
from bvtui.figures.fits import cloud_of_fits, terms_along_x
from bvtui.figures.flowchart import flowchart
from bvtui.figures.hand import distances
from bvtui.figures.learning import learning_lines
from bvtui.figures.levers import lever_bars
from bvtui.figures.marks import Cursor
from bvtui.figures.remedies import remedy_bars
from bvtui.figures.selection import each_criterion, errors_and_picks, fold_lanes
from bvtui.figures.three_fits import fit_along_x, three_fits
from bvtui.figures.tournament import standings
from bvtui.pages import PAGES
from bvtui.state import PROBES, State
from bvtui.tui.panes import pane_class
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Chart
from tests.figures.examples import (
    TABLE,
    ask,
    content,
    dartboard,
    diagnosed,
    everything,
    experiment,
    heights,
    learned,
    marks,
    places,
    played,
    pulled,
    selected,
    swept,
    terms,
)

# Nothing is at its default, so that a pane that ignores the state is caught.
WORLD, MOVED = {"capacity": 2, "seed": 3}, (0.3, 0.8)
BOTH_SOURCES = pytest.mark.parametrize("settings", [WORLD, TABLE | {"capacity": 2}], ids=["world", "table"])


def contents(pane, settings=WORLD, hidden=False, style="stacked", **state):
    return pane_class(pane).contents(
        Scene(State(experiment(**settings), truth_hidden=hidden, chart=style, **state), ask)
    )


def figures(held):
    return [block.drawing for block in held.blocks.values() if isinstance(block, Chart)]


def assert_shows(held, *expected):
    assert_equal([content(figure) for figure in figures(held)], [content(figure) for figure in expected])


def words(rows):
    return ["".join(text for text, _ in row) for row in rows]


def texts(table):
    return [[cell if isinstance(cell, str) else cell[0] for cell in row] for row in (table.headings, *table.rows)]


@BOTH_SOURCES
@pytest.mark.parametrize(
    "view", [{}, {"style": "log"}, {"style": "linear"}, {"hidden": True}, {"starred": False}], ids=str
)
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


@pytest.mark.parametrize("pane", ["along", "levers", "tournament", "agreement", "remedies", "findings"])
def test_what_is_all_truth_is_veiled_with_it(pane):
    held = contents(pane, hidden=True)
    assert held.notice and not held.blocks


@BOTH_SOURCES
@pytest.mark.parametrize(("style", "hidden"), [("stacked", False), ("log", False), ("linear", True)])
def test_learning_and_picks(settings, style, hidden):
    view = {"log": style == "log", "hidden": hidden}
    assert_shows(contents("learning", settings, hidden, style), learning_lines(learned(**settings), **view))
    assert_shows(contents("picks", settings, hidden, style), errors_and_picks(selected(**settings), 2, **view))


def test_a_mystery_case_shows_the_same_charts_without_naming_the_model():
    for pane, usual in (("case data", "cloud"), ("case learning", "learning")):
        held = contents(pane, hidden=True, shown=1)
        assert_shows(held, *figures(contents(usual, hidden=True, shown=1)))
        assert "degree" not in held.title


def test_the_board_states_the_bias_that_its_mean_dart_shows():
    held = contents("board", page=PAGES["darts"], probes=(1.0, 0.0))
    bias2 = np.mean(places(figures(held)[0]["average: bias"]) ** 2)
    variance = terms(**WORLD).portrait.variance[[0, -1]].mean()
    said = {ink: text for row in held.blocks["terms"] for text, ink in row}
    assert f"bias² {rounded(bias2)}" in said["bias"] and f"variance {rounded(variance)}" in said["variance"]


@pytest.mark.parametrize(("settings", "hidden"), [(WORLD, True), (TABLE, False)])
def test_a_board_without_the_truth_states_no_bias(settings, hidden):
    held = contents("board", settings, hidden, page=PAGES["darts"])
    said = " ".join([held.caption, *words(held.blocks["terms"])])
    assert "no bullseye" in said and "bias" not in said


@BOTH_SOURCES
@pytest.mark.parametrize("style", ["stacked", "log"])
def test_along(settings, style):
    ceiling = 3 * min(row.total for row in swept(**settings).rows)
    expected = terms_along_x(terms(**settings), ceiling, style=style, probes=MOVED)
    assert_shows(contents("along", settings, style=style, probes=MOVED), expected)


@BOTH_SOURCES
def test_penalties_and_folds(settings):
    found, folds = selected(**settings), contents("folds", settings)
    assert_shows(contents("penalties", settings, style="log"), each_criterion(found, log=True))
    assert_shows(folds, fold_lanes(found, 2))
    assert words(folds.blocks["mean"])[0].startswith(f"Mean of the folds' errors: {rounded(np.mean(found.by_fold[2]))}")


def test_a_model_with_no_likelihood_says_so_and_charts_no_criterion_that_needs_one():
    held = contents("penalties", {"family": "bagging", "values": (1, 2), "capacity": 1})
    assert (held.notice or words(held.blocks["note"])[0]).startswith("No AIC or BIC")
    assert not [figure for panels in figures(held) for figure in panels.figures if "IC" in figure.title]


@pytest.mark.parametrize(("view", "steps"), [({}, math.inf), ({"shown": 1}, 1), ({"hidden": True}, 0)])
def test_hand(view, steps):
    hand = Hand(predictions=(1, 2, 9), truth=3)
    assert_shows(contents("hand", hand=hand, **view), distances(hand, steps))


@pytest.mark.parametrize("hidden", [False, True])
def test_three_fits(hidden):
    assert_shows(
        contents("three", hidden=hidden, shown=4),
        three_fits(swept(**WORLD), partial(fit_along_x, number=4), hidden=hidden),
    )


def test_levers_tournament_and_diagnosis():
    found = diagnosed(**WORLD)
    assert_shows(contents("levers"), lever_bars(pulled(**WORLD)))
    assert_shows(contents("tournament"), standings(played(**WORLD)))
    assert_shows(contents("remedies", remedy=1), remedy_bars(found, chosen=1))
    assert_shows(contents("route"), error_bars(found.findings), flowchart(found.findings))


@pytest.mark.parametrize("pane", ["route", "flowchart"])
def test_hidden_the_diagnosis_shows_neither_the_floor_nor_the_route(pane):
    *errors, chart = figures(contents(pane, hidden=True))
    assert (chart.route, chart.ending) == ((), None)
    assert [text.split()[0] for text, _ in chart.errors] == ["training", "validation"]
    assert all([lane.label for lane in each.lanes] == ["training", "validation"] for each in errors)


@pytest.mark.parametrize("pane", ["curves", "cloud", "board", "along"])
def test_side_by_side_each_half_is_its_own_experiment_on_shared_axes(pane):
    loud = WORLD | {"noise": 1.0, "capacity": 5}
    [panels] = figures(contents(pane, pinned=experiment(**loud), beside=True))
    (left, right), [alone] = panels.figures, figures(contents(pane, loud))
    assert (left.x, left.y) == (right.x, right.y) and left.y == alone.y
    assert_equal(everything(left.marks), everything(alone.marks))
    assert (left.title, right.title) == ("Pinned: degree 5, noise σ 1", "Now: degree 2, noise σ 0.35")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_classic_board_is_the_experiment_and_the_verdict_beside_it(seed):
    [panels] = figures(contents("boards", {"seed": seed, "noise": 2.0}))
    offsets, scatters = {"low": [], "high": []}, {"low": [], "high": []}
    for figure in panels.figures:
        (bias, _, variance, _), (_, degree, points, _) = figure.title.split(), figure.caption.replace(",", "").split()
        real = terms(capacity=int(degree), values=(int(degree),), points=int(points), seed=seed)
        assert_equal(everything(figure.marks), everything(dartboard(real.portrait, PROBES, radius=figure.x.high).marks))
        darts = np.concatenate([places(figure["one fit"]), places(figure["off board"])])
        # Medians, since one wild fit can drag a mean anywhere.
        middle = np.median(darts, axis=0)
        offsets[bias].append(np.hypot(*middle))
        scatters[variance].append(np.median(np.hypot(*(darts - middle).T)))
    assert len({figure.title for figure in panels.figures}) == 4 and len({figure.x for figure in panels.figures}) == 1
    assert 2 * max(offsets["low"]) < min(offsets["high"])
    assert 2 * max(scatters["low"]) < min(scatters["high"])
