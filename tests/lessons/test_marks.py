"""Marks are fair, are kept as they were earned, and come together on one sheet."""

import csv
import json

import pytest

from bvtui.lessons.lesson import course, load
from bvtui.lessons.marks import Results
from bvtui.lessons.menu import Menu
from bvtui.lessons.playing import Playing
from bvtui.lessons.progress import Progress, default_path
from tests.desk import Desk

LESSON = """format = 1
title = "Mine"
[[step]]
text = "Pick one"
choices = [{ text = "wrong" }, { text = "right", right = true }]
[[step]]
page = "fits"
shown = 1
text = "Deal two"
goal = "shown >= 2"
solution = { shown = 2 }
[[step]]
text = "Guess"
marked = false
answer = 3
[[step]]
text = "How many?"
answer = 4
"""
# As the first release wrote them.
RELEASED = (
    '{"format": 1, "time": "2027-01-02T10:00:00+00:00", "kind": "step", "lesson": "hand", "step": 2, "steps": 7}\n'
    '{"format": 1, "time": "2027-01-02T10:00:05+00:00", "kind": "answer", "lesson": "hand", "step": 1, "right": true}\n'
    '{"format": 1, "time": "2027-01-02T10:01:00+00:00", "kind": "case", "seed": 7, "score": 80, "verdict": "bias", '
    '"truth": "bias", "remedies": "flexible"}'
)


@pytest.fixture
def taking(tmp_path):
    with Desk() as desk:

        def begin(text=LESSON, step=1):
            (path := tmp_path / "mine.toml").write_text(text)
            return desk.act(lambda session: session.follow(Playing.begin(load(path), step - 1, Menu(session.progress))))

        yield begin


def answers():
    return [(each["step"], each["right"], each["shown"], each["reply"]) for each in Progress().of_kind("answer")]


def scores():
    return [(row["name"], row["score"], row["out_of"]) for row in Results.of(Progress()).rows]


@pytest.mark.parametrize("step", [1, 2, 4])
def test_page_down_warns_before_it_gives_up_a_mark_and_then_shows_no_tick(taking, step):
    desk = taking(step=step)
    assert "PgDn next" not in desk.text and "PgDn give up" in desk.footer
    assert "gives up this mark" in desk.press("pagedown").words("side") and answers() == []
    said = desk.press("pagedown").words("side")
    assert "no mark" in said and "✓" not in said and answers() == [(step, False, True, "")]


def test_after_the_warning_the_mark_can_still_be_earned_with_the_choice_where_it_was(taking):
    assert "✓ right" in taking().press("down", "pagedown", "enter").words("side") and answers() == [
        (1, True, False, "")
    ]


def test_enter_never_gives_up_a_task(taking):
    desk = taking(step=2).press("enter", "enter", "enter")
    assert "waits for you" in desk.text and answers() == []
    assert "3/4" in desk.press(" ", "enter").text and answers() == [(2, True, False, "")]


def test_a_guess_says_that_it_has_no_mark_and_is_not_logged(taking):
    desk = taking(step=3)
    assert "not scored" in desk.words("side") and "Not 9" in desk.type("9").text and answers() == []


def test_a_lesson_is_out_of_all_its_questions_and_only_the_first_try_counts(taking):
    desk = taking().pick(0)
    assert scores() == [("mine.toml", 0, 3)]
    assert "first try" in desk.press("pageup").pick(1).words("side") and scores() == [("mine.toml", 0, 3)]
    assert "Your score: 1 of 3, with 1 question not tried." in taking(step=4).type("4").words("side")
    assert answers() == [(1, False, False, "wrong"), (1, True, False, ""), (4, True, False, "")]


def test_a_long_text_is_read_to_its_end_while_the_choices_stay_in_sight(taking):
    desk = taking(LESSON.replace("Pick one", " ".join(f"word{i}" for i in range(150))))
    seen = set()
    while "PgDn for more" in desk.text:
        assert "right" in desk.words("side") and "gives up" not in desk.text
        seen |= set(desk.words("side").split())
        desk.press("pagedown")
    assert {f"word{i}" for i in range(150)} <= seen | set(desk.words("side").split())
    assert "word149" not in desk.press("pageup").text and "1/4" in desk.text


def test_marks_from_the_first_release_are_kept_beside_the_new_editions():
    default_path().parent.mkdir(parents=True)
    default_path().write_text(RELEASED)
    assert scores() == [("hand", 1, 7), ("mystery 7", 80, 100)]
    with Desk() as desk:
        assert "1 of 7 in an earlier edition" in desk.press("L").text
        assert "1/9" in desk.pick(2).text
        assert "0 of 7 so far; 1 of 7 in an earlier" in desk.press("pagedown").type("9").press("escape").text
    assert scores() == [("hand", 1, 7), ("hand", 0, 7), ("mystery 7", 80, 100)]


def write_log(path, *replies, lesson="hand"):
    """None is a right answer, and an empty reply one that was shown."""
    path.parent.mkdir(parents=True, exist_ok=True)
    log, place = Progress(path), {"lesson": lesson, "edition": 2, "steps": 9}
    for step, reply in enumerate(replies, 2):
        log.add({"kind": "step", "step": step, "questions": 7, **place})
        said = {"right": reply is None, "shown": reply == "", "reply": reply or "", "question": f"Question {step}?"}
        log.add({"kind": "answer", "step": step, **place, **said})
    return path


@pytest.fixture
def handed_in(tmp_path):
    folder = tmp_path / "class"
    write_log(folder / "ada.jsonl", None, None, "4.5")
    write_log(folder / "bo" / "progress.jsonl", None, "-1", "4.5")
    write_log(folder / "cy" / ".local" / "state" / "bvtui" / "progress.jsonl", "", None, "14")
    (folder / "di.jsonl").write_text(RELEASED + "\nhalf a li")
    (folder / "ed.jsonl").write_text("")
    return folder


def test_a_class_sheet_has_a_row_for_each_student_named_after_their_file_or_folder(command, handed_in):
    code, out, err = command("learn", "--results", handed_in, "--format", "csv")
    assert code == 0 and "di: passed over 1 damaged line." in err
    assert list(csv.reader(out.splitlines())) == [
        ["student", "hand, edition 1 (of 7)", "hand (of 7)", "total", "out_of", "cases", "case_mean"],
        ["ada", "", "2", "2", "7", "0", ""],
        ["bo", "", "1", "1", "7", "0", ""],
        ["cy", "", "1", "1", "7", "0", ""],
        ["di", "1", "", "1", "7", "1", "80"],
        ["ed", "", "", "0", "7", "0", ""],
    ]
    one_by_one = [handed_in / "ada.jsonl", handed_in / "bo", next(handed_in.glob("cy/**/*.jsonl")), handed_in / "bo"]
    rows = json.loads(command("learn", "--results", *one_by_one, "--format", "json")[1])["rows"]
    assert [(row["user"], row["score"]) for row in rows] == [("ada", 2), ("bo", 1), ("cy", 1)]
    assert ["ada", "-", "2", "2/7", "0", "-"] in [
        line.split() for line in command("learn", "--results", handed_in)[1].splitlines()
    ]


def test_by_question_shows_the_commonest_wrong_answers(command, handed_in):
    rows = json.loads(command("learn", "--results", handed_in, "--by", "question", "--format", "json")[1])["rows"]
    assert [(row["step"], row["answered"], row["right"], row["shown"]) for row in rows[1:]] == [
        (2, 3, 2, 1),
        (3, 3, 2, 0),
        (4, 3, 0, 0),
    ]
    assert rows[-1]["wrong"] == [{"answer": "4.5", "count": 2}, {"answer": "14", "count": 1}]
    text = command("learn", "--by", "question", "--results", handed_in)[1]
    assert "hand, step 4: 0 of 3 right\nQuestion 4?\n  2 said: 4.5\n  1 said: 14" in text


def test_students_of_one_name_are_told_apart(command, tmp_path):
    logs = [write_log(tmp_path / group / "sam.jsonl", None) for group in ("monday", "friday")]
    found = json.loads(command("learn", "--results", *logs, "--format", "json")[1])["students"]
    assert [row["student"] for row in found] == ["friday/sam", "monday/sam"]


@pytest.mark.parametrize("name", ["=1+1", "@sum(a1)", "-2", "007", "1e5", "3-4", "MAR1", "true", "<b>&"])
def test_names_stay_text(command, tmp_path, name):
    log = write_log(tmp_path / f"{name}.jsonl", "=evil()", lesson="=cmd")
    (_, lesson, *_), (student, *_) = csv.reader(command("learn", "--results", log, "--format", "csv")[1].splitlines())
    assert student == (name if name == "<b>&" else f"'{name}") and lesson.startswith("'=cmd")
    by_question = csv.reader(command("learn", "--results", log, "--by", "question", "--format", "csv")[1].splitlines())
    assert not any(cell.startswith("=") for row in by_question for cell in row)
    assert "<b>&" not in command("learn", "--results", log, "--format", "html")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--results", "nowhere.jsonl"], "no such file"),
        (["--results", "marks.csv"], "is not a progress log"),
        (["--results", "empty"], "holds no progress log"),
        (["--results", "--by", "age"], "by must be student or question"),
        (["--by", "question"], "by goes with results"),
        (["hand", "floor"], "name one lesson"),
    ],
)
def test_what_is_no_log_is_refused_with_the_cause(command, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "marks.csv").write_text("user,name\nada,hand\n")
    code, _, err = command("learn", *arguments)
    assert code == 2 and cause in err


def test_the_whole_course_fits_a_terminal(command, tmp_path):
    for name in course():
        write_log(tmp_path / "ada.jsonl", None, lesson=name)
    assert max(map(len, command("learn", "--results", tmp_path)[1].split("\n\n")[0].splitlines())) <= 80
