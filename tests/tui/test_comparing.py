"""Other ways to look at an experiment: the chart's styles, side by side with another, and three fits."""

import re

import pytest

import bvtui
from bvtui.core.text import rounded
from bvtui.pages import PAGES
from tests.desk import Desk

VIEWS = [("1", "curves"), ("2", "cloud"), ("3", "board")]


@pytest.fixture
def desk():
    with Desk() as opened:
        yield opened


def test_g_goes_from_the_stack_to_log_lines_to_linear_lines_and_back(desk):
    stacked = desk.pane("curves")
    log, linear, again = (desk.press("g").pane("curves") for _ in range(3))
    assert "training" not in stacked and again == stacked
    assert "training" in log and "(log)" in log and "0.01┤" in log
    assert "training" in linear and "(log)" not in linear and "0.25┤" in linear


@pytest.mark.parametrize(("page", "keys"), [("learning", ""), ("select", ""), ("explore", "x")])
def test_with_nothing_to_stack_every_g_still_changes_the_chart(desk, page, keys):
    pane = PAGES[page].panes[0]
    linear = desk.show(page).press(*keys).pane(pane)
    assert desk.press("g").pane(pane) != linear and desk.press("g").pane(pane) == linear


@pytest.mark.parametrize(("view", "pane"), VIEWS)
def test_v_pins_what_is_on_show_and_lays_it_beside_what_comes_next(desk, view, pane):
    first = desk.state.experiment
    assert desk.press(view, "v").state.pinned == first and "Pinned as it is" in desk.text
    assert list(desk.press("-", "-", "-").panes) == [pane] and desk.state.pinned == first
    (left, top), (right, same_top) = desk.where("Pinned: degree 4"), desk.where("Now: degree 1")
    assert left < 40 < right and top == same_top
    swept = bvtui.sweep()
    assert f"ias² {rounded(swept.at(4).bias2)} to {rounded(swept.at(1).bias2)}" in desk.headline


def test_v_keeps_an_earlier_pin_and_follows_from_view_to_view(desk):
    desk.press("b").set("points", "100").press("escape", "v")
    for view, pane in VIEWS:
        assert re.search("Pinned: degree 4, points 30 +Now: degree 4, points 100", desk.press(view).pane(pane))


def test_the_two_charts_share_their_axes(desk):
    chart = desk.press("v").set("noise", "1").press("escape").pane("curves")
    ticks = [found for row in chart.split("\n") if (found := re.findall(r"([\d.]+)[┤┴]", row))]
    assert len(ticks) > 2 and all(left == right for left, right in ticks)


@pytest.mark.parametrize("key", ["escape", "v"])
@pytest.mark.parametrize("view", "123")
def test_escape_or_v_goes_back_to_one_experiment_and_keeps_the_pin(desk, view, key):
    panes = list(desk.press(view).panes)
    assert "Now: " not in desk.press("v", "+", key).text and list(desk.panes) == panes
    assert desk.state.pinned.capacity == 4


@pytest.mark.parametrize("view", "123")
def test_b_lets_go_of_the_pin_and_so_of_the_comparison(desk, view):
    assert "Now: " not in desk.press(view, "v", "b").text and desk.state.pinned is None
    assert "Now: " not in desk.press("b").text and desk.state.pinned


def test_b_moves_the_pin_to_an_experiment_that_has_changed(desk):
    assert re.search("Pinned: degree 5 +Now: degree 6", desk.press("v", "+", "b", "+").text)


def test_undoing_v_leaves_b_a_plain_pin(desk):
    assert "Now: " not in desk.press("v", "u").text and desk.state.pinned is None
    assert "Now: " not in desk.press("b").text


def test_tab_visits_only_the_panes_that_can_show_both(desk):
    desk.press("v", "+")
    visited = [desk.press("tab").state.focus for _ in range(4)]
    assert visited == ["curves", "cloud", "board", "side"]


@pytest.mark.parametrize("page", ["three", "boards", "diagnose", "select", "hand"])
def test_where_there_is_no_comparing_v_says_where_there_is(desk, page):
    assert "Explore, Fits and Darts" in desk.show(page).press("v").prose and desk.state.pinned is None


def test_three_fits_are_too_rigid_the_best_and_too_flexible(desk):
    assert desk.press("2", "p", "p").state.page.name == "three"
    pane, swept = desk.pane("three"), bvtui.sweep()
    titles = re.search(r"Too rigid: degree (\d+) +Best: degree (\d+) +Too flexible: degree (\d+)", pane)
    rigid, best, flexible = map(int, titles.groups())
    assert rigid < best == swept.best < flexible
    errors = [rounded(swept.at(degree).median) for degree in (rigid, best, flexible)]
    assert re.findall(r"typical error (\S+)", pane) == errors


def test_three_fits_ignore_the_cursor_and_space_deals_them_other_data(desk):
    first = desk.show("three").pane("three")
    assert desk.press("+").pane("three") == first
    assert len({first, *(desk.press(" ").pane("three") for _ in range(3))}) == 4
    assert desk.press("escape").pane("three") == first


def test_three_fits_are_of_capacity_whatever_is_swept(desk):
    with Desk(over="points") as other:
        assert other.show("three").pane("three") == desk.show("three").pane("three")


def test_a_side_of_the_best_with_nothing_worse_is_left_out():
    with Desk(values=(1, 4)) as desk:
        assert "Too flexible" not in desk.show("three").pane("three") and "Too rigid" in desk.pane("three")
        assert "Nothing here is too flexible." in desk.headline
