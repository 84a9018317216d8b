"""What Textual's own widgets bring, and that keys typed ahead of them are never lost."""

from pathlib import Path

import pytest
from textual.widgets import Input

from bvtui.core.settings.catalogue import Settings
from bvtui.render.look import Look
from bvtui.tui.fields import Field
from tests.desk import Desk, key_event


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Desk() as opened:
        yield opened


def typed(desk):
    return desk.app.screen.query_one(Input).value


def ahead(desk, *keys):
    """In one burst. A word in a list is typed letter by letter."""
    return desk.send(*(key_event(key) for each in keys for key in ([each] if isinstance(each, str) else each[0])))


def test_keys_typed_ahead_go_into_the_dialog_that_they_open_and_out_again(desk):
    ahead(desk, *["up"] * 4, "enter", ["120"], "enter", "down", "enter", ["0.5"], "enter", "+", "3", "r")
    assert desk.state.settings == Settings(points=120, noise=0.5, capacity=5, seed=2)
    assert desk.state.page.name == "darts"


def test_keys_typed_ahead_wait_for_a_table_to_be_read(desk):
    Path("t.csv").write_text("x,z,y\n" + "\n".join(f"{i},{i * i % 13},{i % 7}" for i in range(40)))
    ahead(desk, "o", ["t.csv"], "enter", "up", "enter", "5", "r")
    for _ in range(4):  # reading the file, the keys held meanwhile, preparing the table, and the last keys
        desk.settle()
    assert desk.state.settings.seed == 2
    assert (desk.state.settings.target, desk.state.page.name) == ("z", "select")


def test_keys_typed_ahead_reach_the_palette(desk):
    ahead(desk, "ctrl+p", ["tournament"])
    assert typed(desk) == "tournament" and desk.state.settings == Settings()


def test_a_line_has_word_keys_and_selection(desk):
    desk.choose("truth").press("enter", *"x + sin", "ctrl+w")
    assert typed(desk) == "x + "
    desk.press(*"2", "home", "shift+right", *"3*x")
    assert typed(desk) == "3*x + 2"


def test_tab_completes_a_path_as_far_as_the_names_agree(desk):
    Path("tables").mkdir()
    for name in ("wine red.csv", "wine white.csv"):
        Path("tables", name).touch()
    assert typed(desk.press("o", "t", "tab")) == "tables/"
    assert "wine red.csv" in desk.text and "wine white.csv" in desk.text
    assert typed(desk.press("tab")) == "tables/wine "
    assert typed(desk.press("w", "tab")) == "tables/wine white.csv"


def test_the_wheel_scrolls_the_help_and_the_form(desk):
    assert "command palette" not in desk.press("?").text
    for _ in range(30):
        desk.wheel(20, 10)
    assert "command palette" in desk.text
    assert "truth" in desk.press("escape", "m").pane("side")
    for _ in range(3):
        desk.wheel(10, 6)
    assert "│ truth" not in desk.pane("side")


def test_a_pane_too_small_for_its_contents_scrolls_by_keys_and_by_wheel():
    with Desk((60, 14)) as desk:
        assert "boosting" not in desk.show("levers").resize(60, 12).text
        assert "boosting" in desk.press("down", "down", "down").text
        assert "boosting" not in desk.press("up", "up", "up").text
        assert "boosting" in desk.wheel(20, 5).wheel(20, 5).text


def test_the_footer_names_keys_that_can_be_clicked(desk):
    assert desk.click_on("g lines").state.chart == "log" and desk.click_on("+ - degree").state.settings.capacity == 5


def test_the_chosen_setting_is_always_in_sight(desk):
    desk.press("m")
    for _ in range(25):
        label = Field(desk.press("down").state, desk.row).label
        assert f"│ {label[:9]}" in desk.pane("side")


def test_a_search_typed_ahead_runs_only_what_matches_all_of_it(desk):
    ahead(desk, "ctrl+p", ["zzzq"], "enter")
    assert typed(desk) == "zzzq" and not desk.state.zoomed
    ahead(desk, "ctrl+u", ["levers"], "enter")
    assert desk.settle().state.page.name == "levers"


def test_a_file_that_cannot_be_opened_leaves_its_name_to_be_corrected(desk):
    assert typed(desk.press("o").type("nope.csv")) == "nope.csv" and desk.session.complaint


def test_a_small_screen_shows_the_verdict_and_the_remedy_that_enter_would_try():
    with Desk((60, 16)) as desk:
        assert "variance" in desk.press("4").pane("flowchart")
        assert "Enter tries regularise" in desk.press("down").pane("flowchart")


def test_a_change_that_the_page_does_not_show_is_mentioned(desk):
    assert "now has polynomial, degree 5" in desk.press("6", "+").prose and "now has seed 2" in desk.press("r").prose


def test_without_colour_the_palette_still_shows_which_command_is_chosen():
    with Desk(look=Look(colours=0)) as desk:
        strips = desk.press("ctrl+p", "down").strips
    marked = [each.text for strip in strips for each in strip if each.style and each.style.underline]
    assert "Preset: bagging" in marked and "Preset: textbook" not in marked


@pytest.mark.parametrize("opening", [("o",), ("ctrl+p",), ("L", "down", "down", "enter", "pagedown")])
def test_control_codes_that_are_pasted_never_reach_the_terminal(desk, opening):
    text = desk.press(*opening).paste("1\x1b[2J").text
    assert "[2J" in text and "\x1b" not in text
