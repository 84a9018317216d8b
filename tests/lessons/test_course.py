import json
import re
from pathlib import Path

import pytest

from bvtui.analyses.lab import Lab
from bvtui.core.text import exact
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import course, find, load
from bvtui.lessons.menu import Menu
from bvtui.lessons.playing import Playing
from bvtui.lessons.progress import Progress, default_path
from tests.desk import Desk

NAMES = list(course())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_what_each_lesson_says_is_so(command, name):
    assert command("learn", name, "--check")[:2] == (0, f"{name}: ok, {len(course()[name].steps)} steps\n")


def at_step(desk, name, number):
    return desk.act(lambda session: session.follow(Playing.begin(course()[name], number - 1)))


def read_through(desk):
    """All that the card says, scrolling to its end."""
    said = [desk.words("side")]
    while "PgDn for more" in desk.text:
        said.append(desk.press("pagedown").words("side"))
    return said


def assert_whole(desk):
    card, screens = desk.session.card, read_through(desk)
    seen = {word for screen in screens for word in screen.split()}
    for text in [text for text, _ in card.feedback] or [card.text]:
        assert set(text.split()) <= seen, desk.text
    assert all(option in screen for option in card.options for screen in screens), desk.text
    assert desk.state.pane in desk.panes and "{" not in desk.text
    chart = desk.pane(desk.state.pane)
    assert "…" not in desk.pane("side") + chart and "failed:" not in chart, desk.text
    return " ".join(screens)


def reopen(desk):
    while desk.session.guide.revealed:
        desk.press("pageup")


def play(desk, step):
    if step.chooses:
        desk.press("+", "+", "enter")
    elif step.choices:
        desk.pick([each.right for each in step.choices].index(True))
    elif step.answer:
        desk.type(exact(Facts(step.revealed(step.start()), step.start(), Lab().answer).number(step.answer)))
    for name, value in step.solution.items():
        if name == "shown":
            desk.press(*" " * (value - step.shown))
        else:
            desk.set(name, " ".join(map(str, value)) if isinstance(value, list) else str(value))


def play_through(desk, lesson):
    """With every first try right, and then each wrong choice too."""
    for step in lesson.steps:
        assert_whole(desk)
        play(desk, step)
        said = assert_whole(desk)
        assert ("✓ " in said.replace("a ✓", "")) == bool(step.goal or step.asks)
        for wrong in (i for i, each in enumerate(step.choices) if not each.right):
            reopen(desk)
            assert "✗" in assert_whole(desk.pick(wrong)) and step.choices[wrong].why
        desk.press("pagedown")
    assert f"Your score: {lesson.questions} of {lesson.questions}." in said and isinstance(desk.session.guide, Menu)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_each_lesson_can_be_played_by_keys_at_80_by_24(name):
    lesson = course()[name]
    with Desk() as desk:
        play_through(desk.press("L").pick(NAMES.index(name)), lesson)
        assert f"{lesson.title} {lesson.questions} of {lesson.questions}" in desk.words("side")


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("released").glob("*.toml")), ids=lambda path: path.stem
)
@pytest.mark.slow
def test_a_lesson_written_for_the_first_release_checks_and_plays(command, path):
    assert command("learn", path, "--check")[0] == 0
    with Desk() as desk:
        play_through(desk.act(lambda session: session.follow(Menu(session.progress).resumed(load(path)))), load(path))


@pytest.mark.parametrize("name", NAMES)
def test_each_lesson_opens_with_what_it_will_show_and_ends_with_what_to_remember(name):
    first, *_, last = steps = course()[name].steps
    assert (first.heading, last.heading) == ("In this lesson", "To remember") and not first.earns_a_mark
    assert all(step.hint and step.explain for step in steps if step.earns_a_mark)
    said = " ".join(text for step in steps for text in step.prose)
    assert not re.search(r"\b(white|black|blue|orange|pink|green|red|yellow|grey)\b", said)


def test_the_released_names_and_numbers_still_lead_to_their_lessons():
    released = (
        "average dartboard hand derivation capacity unsettled floor remedies ensembles diagnosis selection descent"
    )
    assert [find(str(number)).name for number in range(1, 13)] == released.split()


def test_lesson_1_shows_no_probe_and_no_sum_before_they_are_explained():
    with Desk() as desk:
        desk.press("L", "enter")
        assert " A " not in desk.pane("cloud") and "bias²" not in desk.text


@pytest.mark.slow
def test_a_remote_alone_can_give_a_lesson_and_rehearsal_repeats():
    def given():
        default_path().unlink(missing_ok=True)
        with Desk((120, 36)) as desk:
            desk.press("L").pick(1)
            frames = []
            while not isinstance(desk.session.guide, Menu):
                frames.append(desk.text)
                desk.press("pagedown")
            return frames

    first = given()
    assert len(first) > len(course()["dartboard"].steps) and given() == first


def test_a_wrong_number_is_explained_and_a_hint_given():
    with Desk() as desk:
        at_step(desk, "hand", 4)
        assert "The distances are" in desk.press("i").text
        assert "✗ Not 4.67. You divided by 3" in desk.type("4,67").words("side")


def test_list_gives_a_line_a_lesson_name_first(command):
    assert [line.split()[0] for line in command("learn", "--list")[1].splitlines()] == NAMES and len(NAMES) == 16


def test_progress_survives_damage_and_a_second_copy(tmp_path):
    path = tmp_path / "progress.jsonl"
    one, two = Progress(path), Progress(path)
    one.add({"kind": "step", "lesson": "hand", "step": 3, "steps": 7})
    with path.open("ab") as file:
        file.write(b'\n\xff\x00[1]\n{"kind": "step", "lesson": 4}\n{"format": 1, "kind": "st')
    two.add({"kind": "step", "lesson": "floor", "step": 5, "steps": 7})
    assert [Progress(path).resume_at(name, 1, 7) for name in ("hand", "floor", "average")] == [2, 4, 0]


def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "state").write_text("a file where the folder should be")
    monkeypatch.chdir(tmp_path)
    with Desk() as desk:
        assert "cannot be saved" in desk.press("L", "enter").text
        desk.press(*["pagedown"] * 3, "down", "enter", "escape", "e").type("marks.json")
        assert json.loads((tmp_path / "marks.json").read_text())["rows"][0]["score"] == 1
        assert "4/11" in desk.press("enter").text


@pytest.mark.parametrize(("typed", "said"), [("-1", "✗ Not -1. That is the bias."), (".1e+1", "✓ It is 1.")])
def test_a_number_keeps_its_signs(typed, said):
    with Desk() as desk:
        assert said in at_step(desk, "hand", 3).type(typed).words("side")
