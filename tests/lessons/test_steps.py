"""What a step can ask the screen to show."""

import pytest

from bvtui.lessons.lesson import load
from bvtui.lessons.playing import Playing
from tests.desk import Desk

QUIZ = 'choices = [{ text = "a", right = true }, { text = "b" }]\n'


@pytest.fixture
def playing(tmp_path):
    """A lesson of two steps: one with these keys, and a plain one."""
    with Desk((120, 36)) as desk:

        def begin(keys):
            path = tmp_path / "mine.toml"
            path.write_text(f'format = 1\ntitle = "Mine"\n[[step]]\ntext = "Look"\n{keys}\n[[step]]\ntext = "Bye"\n')
            return desk.act(lambda session: session.follow(Playing.begin(load(path))))

        yield begin


@pytest.mark.parametrize(("page", "pane"), [("explore", "curves"), ("fits", "cloud"), ("darts", "board")])
def test_a_step_lays_another_experiment_beside_its_own(playing, page, pane):
    desk = playing(f'page = "{page}"\nbeside = true\nagainst = {{ capacity = 1 }}')
    assert "Pinned: degree 1" in desk.pane(pane) and "Now: degree 4" in desk.pane(pane)
    assert "Pinned" not in desk.press("pagedown").text and desk.state.pinned is None


def test_against_changes_the_settings_of_the_step_and_keeps_the_rest(playing):
    pinned = playing("settings = { points = 50, capacity = 6 }\nagainst = { capacity = 1 }").state.pinned
    assert (pinned.points, pinned.capacity) == (50, 1)


def test_against_alone_is_a_pin_on_the_one_chart(playing):
    chart = playing("against = { points = 100 }").pane("curves")
    assert "pinned total" in chart and "Now: " not in chart


def test_beside_alone_keeps_the_start_next_to_what_the_learner_makes_of_it(playing):
    chart = playing('beside = true\ncontrols = ["capacity"]').press("+").pane("curves")
    assert "Pinned: degree 4" in chart and "Now: degree 5" in chart


def test_a_question_has_nothing_beside_it_until_it_is_answered(playing):
    desk = playing(QUIZ + 'beside = true\nreveal = { capacity = 1 }\nholds = "total > before_total"')
    assert "Pinned" not in desk.text
    assert "Pinned: degree 4" in desk.pick(0).text and "Now: degree 1" in desk.text


@pytest.mark.parametrize(("chart", "title"), [("log", "Error by degree (log) ─"), ("linear", "Error by degree ─")])
def test_a_step_chooses_its_chart_and_the_next_is_stacked_again(playing, chart, title):
    desk = playing(f'chart = "{chart}"')
    assert title in desk.pane("curves") and "training" in desk.pane("curves")
    assert "training" not in desk.press("pagedown").pane("curves")


def test_a_step_shows_three_fits_and_can_keep_back_which_is_best(playing):
    desk = playing(QUIZ + 'page = "three"\nhide = true')
    assert desk.pane("three").count("●") > 60 and "Best" not in desk.text
    assert "Best: degree 4" in desk.pick(0).pane("three")
