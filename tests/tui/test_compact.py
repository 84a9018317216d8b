"""On a small screen the pictures have the room, and the settings are one line until they are wanted."""

import pytest

from bvtui.core.settings.catalogue import Settings
from tests.desk import Desk


@pytest.fixture(params=[(80, 24), (78, 21), (77, 24), (80, 20), (40, 12)], ids="{0[0]}x{0[1]}".format)
def desk(request):
    with Desk(request.param) as opened:
        yield opened


def is_compact(desk):
    return "side" not in desk.panes and desk.settings_line.endswith("↑↓ settings")


def is_open(desk):
    return "side" in desk.panes and not desk.settings_line


@pytest.mark.parametrize("size", [(80, 24), (78, 21)])
def test_the_first_screen_has_the_error_chart_the_dartboard_and_a_line_of_settings(size):
    with Desk(size) as desk:
        assert list(desk.panes) == ["curves", "board"]
        assert "Error by degree" in desk.pane("curves") and "Dartboard at degree 4" in desk.pane("board")
        assert all(each in desk.settings_line for each in ("points 30", "family polynomial", "degree 4"))


@pytest.mark.parametrize("size", [(77, 24), (80, 20), (40, 12)])
def test_a_smaller_screen_starts_on_the_error_chart_alone(size):
    with Desk(size) as desk:
        assert list(desk.panes) == ["curves"] and "degree 4" in desk.settings_line


def test_a_large_screen_keeps_the_form_open():
    with Desk((120, 36)) as desk:
        assert is_open(desk) and is_open(desk.press("down", "escape"))
        assert is_compact(desk.resize(80, 24))


@pytest.mark.parametrize("key", ["up", "down", "k", "j"])
@pytest.mark.slow
def test_up_or_down_opens_the_form_and_escape_closes_it(desk, key):
    charts = list(desk.panes)
    assert is_compact(desk) and is_open(desk.press(key))
    assert is_compact(desk.press("escape")) and list(desk.panes) == charts and desk.state.settings == Settings()


def test_a_click_on_the_line_opens_the_form(desk):
    assert is_open(desk.click_on("↑↓ settings")) and desk.row == "capacity"


def test_a_click_on_the_chart_picks_what_is_under_it_whether_the_form_is_open_or_not():
    with Desk() as desk:
        assert desk.click(desk.where("8    10")[0], 10).state.settings.capacity == 8
        assert desk.press("escape", "down").click(desk.where("2      4")[0], 10).state.settings.capacity == 2
        assert is_open(desk) and "side" not in desk.press("escape").panes


def test_left_right_and_enter_change_the_capacity_without_opening_the_form(desk):
    assert "degree 6" in desk.press("right", "l").settings_line
    assert "degree 4" in desk.press("left", "h").settings_line
    assert "degree 9" in desk.press("enter").type("9").settings_line
    assert desk.state.settings == Settings(capacity=9) and is_compact(desk)


def test_the_setting_that_was_last_chosen_stays_in_the_line_and_keeps_the_keys(desk):
    assert "seed 1" in desk.choose("seed").press("escape").settings_line
    assert "seed 2" in desk.press("right").settings_line
    assert "seed 77" in desk.press("enter").type("77").settings_line
    assert desk.state.settings == Settings(seed=77) and is_compact(desk)


def test_a_setting_that_was_changed_is_shown_before_those_that_were_not():
    with Desk(sets=20, inputs="grid") as desk:
        assert all(each in desk.settings_line for each in ("degree 4", "sets 20", "inputs grid"))


@pytest.mark.parametrize("keys", [("4",), ("3", "tab")], ids=["remedies", "probes"])
def test_the_line_offers_the_arrows_only_while_they_would_open_it(keys):
    with Desk() as desk:
        assert "side" not in desk.press(*keys, "down").panes and desk.settings_line.endswith("Tab settings")
        assert any("side" in desk.press("tab").panes for _ in desk.state.page.panes)
