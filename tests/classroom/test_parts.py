"""The guards and the guides, each by itself."""

import random
import socket
from contextlib import closing
from functools import partial

import pytest

import bvtui
from bvtui.analyses.lab import Lab, Waiting
from bvtui.analyses.sweeps import sweep
from bvtui.classroom import limits, room
from bvtui.classroom.cue import Cue, Welcome
from bvtui.classroom.door import Address
from bvtui.classroom.guest import GuestApp
from bvtui.classroom.large_type import large
from bvtui.classroom.lobby import Invitation
from bvtui.classroom.roster import Roster, checked_name
from bvtui.classroom.teacher import TeacherApp
from bvtui.classroom.template import worked_out
from bvtui.core.confinement import CONFINED
from bvtui.core.errors import BadInput
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.files import read_toml, write_whole
from bvtui.lessons.lesson import course, find
from bvtui.render.look import Look
from bvtui.tui.runner import Failed, Runner
from bvtui.tui.widgets.dialogs import _paths_starting
from tests.desk import Desk


@pytest.mark.parametrize(
    "name",
    [
        *("", "../ada", "a/b", "a\\b", ".ada", "=1+1", "+1", "-x", "@x", "[b]x", "a\x1b[2J", "a\0"),
        *("a\u202eb", "a／b", "x" * 33, "Progress"),
    ],
)
def test_a_name_is_never_a_path_markup_or_a_formula(name):
    with pytest.raises(BadInput):
        checked_name(name)


@pytest.mark.parametrize("name", ["ada", "Ada Lovelace", "o'neil", "s1234567", "ada.l@uni", "李雷", "अनिल"])
def test_real_names_are_kept_as_typed(name):
    assert checked_name(name) == name


class Nobody:
    def open_screen(self): ...
    def tell(self, cue): ...
    def end(self, farewell): ...
    def close(self): ...


@pytest.fixture
def empty_room(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "Screens", lambda lesson: Nobody())
    with closing(Roster(tmp_path / "marks")) as roster:
        yield room.Room(roster, find("together"))


def test_a_full_class_refuses_a_newcomer_but_not_a_return(empty_room):
    for number in range(limits.MOST_GUESTS):
        empty_room.seat(empty_room.roster.enrol(f"s{number}"), Nobody())
    empty_room.refuse_if_unwelcome("s0")
    with pytest.raises(BadInput, match="limit is 120 guests"):
        empty_room.refuse_if_unwelcome("late")


def test_a_right_pin_clears_the_wrong_ones(empty_room):
    empty_room.note_wrong_pin(ada := empty_room.enrol("ada"))
    empty_room.seat(ada, Nobody())
    assert ada.wrong_pins == 0


def test_a_confined_process_is_refused_wherever_the_action_is(tmp_path):
    (tmp_path / "a.toml").write_text("format = 1")
    deeds = [
        lambda: read_toml(tmp_path / "a.toml"),
        lambda: write_whole(tmp_path / "b", "", overwrite=True),
        lambda: bvtui.sweep(data="engel"),
        lambda: bvtui.sweep(estimator="sklearn.linear_model.Ridge", sets=4),
    ]
    CONFINED.set()
    try:
        for deed in deeds:
            with pytest.raises(BadInput, match="A guest of a class cannot"):
                deed()
        assert _paths_starting(f"{tmp_path}/") == []
    finally:
        CONFINED.clear()
    assert _paths_starting(f"{tmp_path}/") == [f"{tmp_path}/a.toml"] and [deed() for deed in deeds]


def test_a_simulation_is_stopped_at_its_budget_and_the_next_one_runs():
    runner = Runner(lambda: None, patience=60)
    runner.most_seconds = 0.05
    with runner.frame(), pytest.raises(Failed, match="more time than is allowed"):
        runner(sweep, Experiment.of(Settings(family="boosting", points=3_000, sets=2_000)))
    runner.most_seconds = 60
    with runner.frame():
        assert runner(sweep, Experiment.of(Settings())).best == 4
    runner.close()


def test_large_type_has_a_shape_for_each_character_and_fits():
    shapes = [tuple(large(each, 80)) for each in "0123456789abcdefghijklmnopqrstuvwxyz-"]
    assert len(set(shapes)) == len(shapes) and large("1", 3) == [" █ ", "██ ", " █ ", " █ ", "███"]
    assert len(large("open-sesame", 75)[0]) <= 75 and large("x" * 30, 75) == large("why?", 75) == []


def test_the_join_command_names_what_the_room_can_reach():
    def invitation(host):
        return Invitation(Address(host, 2222), "", "")

    assert invitation("0.0.0.0").command == f"ssh -p 2222 NAME@{socket.gethostname()}"
    assert [invitation(each).is_private for each in ("::1", "localhost", "10.0.0.2", "lab")] == [1, 1, 0, 0]


def guest_desk(lesson, link, lab):
    app = GuestApp(Welcome("ada", 1, "1234", False, "xterm", []), Cue(), lesson, link, lab)
    app.session.runner.patience = 60
    return Desk(app=app)


@pytest.fixture
def link(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")  # a guest's app sets its own
    near, far = socket.socketpair()
    with near, far:
        near.setblocking(False)
        yield near


@pytest.mark.parametrize(
    "name", ["together", *(pytest.param(each, marks=pytest.mark.slow) for each in list(course())[:-1])]
)
def test_a_guest_computes_nothing_to_follow_a_lesson(name, link, monkeypatch):
    lesson = find(name)
    lab = worked_out(lesson)

    def unwanted(question, experiment):
        raise Waiting
        yield

    monkeypatch.setattr(lab, "ask", unwanted)
    with guest_desk(lesson, link, lab) as desk:
        for index, step in enumerate(lesson.steps):
            for phase in ("open", "revealed") if step.asks or step.goal else ("open",):
                cue = Cue(index, phase)
                desk.act(lambda session, cue=cue: session.take(cue))
                assert f"{index + 1}/{len(lesson.steps)}" in desk.text and "Waiting" not in desk.text, desk.text


def test_a_guest_who_is_called_back_keeps_their_place_and_casts_no_stray_vote(link, monkeypatch):
    monkeypatch.setattr("bvtui.classroom.guest._TO_LOOK_UP", 600)
    with guest_desk(find("together"), link, Lab()) as desk:
        for cue, keys in ((Cue(1), "++"), (Cue(1, is_exploring=True), "+++"), (Cue(1), ["enter"])):
            desk.act(partial(desk.app._take, cue)).press(*keys)
        assert "fitted at degree 3" in desk.text and "This one looks right" in desk.text


KEYS = [*"+-123456pzrumgbvdwxatLisoecnfJ?", "space", "tab", "up", "down", "left", "right", "escape", "pageup"]
KEYS += ["enter", "pagedown"] * 4


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_random_keys_never_stop_the_teacher(empty_room, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(seed)
    empty_room.seat(empty_room.enrol("ada"), Nobody())
    with Desk(app=TeacherApp(empty_room, Invitation(Address("127.0.0.1", 1), "1234", ""), Look())) as desk:
        for _ in range(120):
            desk.press(rng.choice(KEYS))
            assert "failed:" not in desk.text
    assert empty_room.cue.index is not None


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_random_keys_and_cues_never_stop_a_guest_nor_show_them_the_truth(seed, link):
    rng, lesson = random.Random(seed), find("together")
    with guest_desk(lesson, link, Lab()) as desk:
        for _ in range(15):
            index = rng.randrange(len(lesson.steps))
            phase = rng.choice(["open", "tallied", "revealed"]) if lesson.steps[index].asks else "open"
            cue = Cue(index, phase, rng.random() < 0.2, (("a", 1),), (1, 2), ((1, 3.0), (2, 9.0)))
            desk.act(lambda session, cue=cue: session.take(cue))
            for _ in range(8):
                desk.press(rng.choice([key for key in KEYS if key not in "ose"]))
                assert "failed:" not in desk.text
                assert cue.is_exploring or desk.state.page == lesson.stages[index].start.page
