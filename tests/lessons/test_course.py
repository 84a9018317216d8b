import json

import pytest

from bvtui.analyses.lab import Lab
from bvtui.core.text import exact
from bvtui.lessons import mystery
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import course
from bvtui.lessons.menu import Menu
from bvtui.lessons.progress import Progress
from tests.desk import Desk

NAMES = list(course())


@pytest.mark.parametrize("name", NAMES)
def test_what_each_lesson_says_is_so(command, name):
    assert command("learn", name, "--check")[:2] == (0, f"{name}: ok, {len(course()[name].steps)} steps\n")


def assert_whole(desk):
    card, said = desk.session.card, desk.words("side")
    for text in (*([text for text, _ in card.feedback] or [card.text]), *card.options):
        assert " ".join(text.split()) in said, desk.text
    assert desk.state.pane in desk.panes and "{" not in desk.text
    assert "…" not in desk.pane("side") + desk.pane(desk.state.pane) and "failed:" not in desk.pane(desk.state.pane), (
        desk.text
    )


def play(desk, step):
    if step.choices:
        desk.pick([each.right for each in step.choices].index(True))
    elif step.answer:
        desk.type(exact(Facts(step.revealed(step.start()), step.start(), Lab().answer).number(step.answer)))
    for name, value in step.solution.items():
        if name == "shown":
            desk.press(*" " * (value - step.shown))
        else:
            desk.set(name, " ".join(map(str, value)) if isinstance(value, list) else str(value))


@pytest.mark.parametrize("name", NAMES)
def test_each_lesson_can_be_played_by_keys_at_80_by_24(name):
    with Desk() as desk:
        desk.press("L").pick(NAMES.index(name))
        for step in course()[name].steps:
            assert_whole(desk)
            for wrong in (i for i, each in enumerate(step.choices) if not each.right):
                assert_whole(desk.pick(wrong))
                assert "✗" in desk.text and step.choices[wrong].why
                desk.press("pageup")
            play(desk, step)
            assert_whole(desk)
            assert ("✓" in desk.pane("side")) == bool(step.goal or step.asks)
            desk.press("pagedown")
        assert isinstance(desk.session.guide, Menu) and f"{course()[name].title} ✓" in desk.text


def test_a_remote_alone_can_give_a_lesson_and_rehearsal_repeats():
    def given():
        with Desk((120, 36)) as desk:
            desk.press("L").pick(4)
            frames = []
            while not isinstance(desk.session.guide, Menu):
                frames.append(desk.text)
                desk.press("pagedown")
            return frames

    first = given()
    assert len(first) > len(course()["capacity"].steps) and given() == first


def test_a_wrong_number_is_explained_and_a_hint_given():
    with Desk() as desk:
        desk.press("L", "down", "down", "enter", *["pagedown"] * 4)
        assert "The distances are" in desk.press("i").text
        assert "✗ Not 4.67. You divided by 3" in desk.type("4,67").words("side")


def test_list_gives_a_line_a_lesson_name_first(command):
    assert [line.split()[0] for line in command("learn", "--list")[1].splitlines()] == NAMES and len(NAMES) == 12


def test_progress_survives_damage_and_a_second_copy(tmp_path):
    path = tmp_path / "progress.jsonl"
    one, two = Progress(path), Progress(path)
    one.add({"kind": "step", "lesson": "hand", "step": 3, "steps": 7})
    with path.open("ab") as file:
        file.write(b'\n\xff\x00[1]\n{"kind": "step", "lesson": 4}\n{"format": 1, "kind": "st')
    two.add({"kind": "step", "lesson": "floor", "step": 5, "steps": 7})
    assert [Progress(path).resume_at(name, 7) for name in ("hand", "floor", "average")] == [2, 4, 0]


def test_progress_in_format_1_still_opens(tmp_path):
    (path := tmp_path / "p").write_text(
        '{"format": 1, "time": "2027-01-02T10:00:00+00:00", "kind": "step", "lesson": "hand", "step": 2, "steps": 7}\n'
        '{"format": 1, "time": "2027-01-02T10:00:05+00:00", "kind": "answer", "lesson": "hand", "step": 1, '
        '"right": true}\n'
        '{"format": 1, "time": "2027-01-02T10:01:00+00:00", "kind": "case", "seed": 7, "score": 80, "verdict": "bias", '
        '"truth": "bias", "remedies": "flexible"}'
    )
    assert [(row["name"], row["score"]) for row in Progress(path).results().rows] == [("hand", 1), ("mystery 7", 80)]


def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "state").write_text("a file where the folder should be")
    monkeypatch.chdir(tmp_path)
    with Desk() as desk:
        assert "cannot be saved" in desk.press("L", "enter").text
        desk.press("pagedown", "down", "enter", "escape", "e").type("marks.json")
        assert json.loads((tmp_path / "marks.json").read_text())["rows"][0]["score"] == 1
        assert "2/8" in desk.press("enter").text


def test_cases_of_every_kind_are_dealt_and_a_seed_always_deals_the_same():
    dealt = [mystery.deal(seed) for seed in range(20)]
    assert {kind for kind, _ in dealt} == set(mystery.KINDS) and len({settings for _, settings in dealt}) == 20
    assert mystery.deal(3) == dealt[3]


@pytest.mark.parametrize(
    ("kind", "moves"), [("leak", ["clean", "stop"]), ("floor", ["stop"]), ("bias", ["flexible", "data", "data"])]
)
def test_a_case_keeps_its_secret_then_scores_and_exports(kind, moves, command):
    seed = next(seed for seed in range(99) if mystery.deal(seed)[0] == kind)
    with Desk() as desk:
        desk.act(lambda session: session.follow(mystery.Case.begin(seed)))
        dealt = desk.state.settings
        for key in ("x", "1", "+", "r", "c", "s", "w", "p", "tab", "tab", "tab"):
            assert not any(secret in desk.press(key).text for secret in ("sin(", "bias² 0", "true σ²", dealt.family))
        assert desk.state.settings == dealt
        desk.pick(list(mystery.KINDS).index(kind))
        for move in moves:
            desk.pick(list(mystery.REMEDIES).index(move))
        assert_whole(desk)
        assert "As dealt: bias²" in desk.words("side")
    (row,) = json.loads(command("learn", "--results", "--format", "json")[1])["rows"]
    assert row["name"] == f"mystery {seed}" and row["score"] > (80 if kind == "bias" else 99)


@pytest.mark.parametrize(("typed", "said"), [("-1", "✗ Not -1. That is the bias."), (".1e+1", "✓ It is 1.")])
def test_a_number_keeps_its_signs(typed, said):
    with Desk() as desk:
        assert said in desk.press("L", "down", "down", "enter", "pagedown", "pagedown").type(typed).words("side")
