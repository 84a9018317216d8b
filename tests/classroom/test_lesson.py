"""Following, voting and marks, through real connections."""

import json
import re

import numpy as np
import pytest

from bvtui.analyses.crowd import deal
from bvtui.analyses.lab import Lab
from bvtui.lessons.lesson import find
from tests.classroom.people import BACK, DOWN, ESCAPE, NEXT, Teacher, needs_ssh, until


def scores(command, teacher):
    rows = json.loads(command("learn", "--results", teacher.marks, "--format", "json")[1])["rows"]
    return {row["user"]: (row["score"], row["out_of"]) for row in rows}


@needs_ssh
def test_a_class_follows_votes_and_is_marked(teacher, command):
    ada, bob, cy = teacher.openssh("ada", size=(120, 36)), teacher.guest("bob"), teacher.guest("Zoë O'Neil", (90, 30))
    for student, (columns, rows) in ((ada, (120, 36)), (bob, (80, 24)), (cy, (90, 30))):
        lines = student.wait_for("First words.").wait_for("Your PIN is").text.split("\n")
        assert lines[1][columns - 1] == "╮" and lines[rows - 1].strip()
    assert "3 here" in teacher.wait_for("3 here").text.split("\n")[0]
    bob.press(NEXT, "The teacher turns the steps.")

    teacher.press(NEXT, "0 of 3 have answered")
    ada.wait_for("Which is it?").send(f"{DOWN}\r")
    bob.wait_for("Which is it?").press("x", "following the teacher's").press("\r", "You answered: Apple")
    assert "✗" not in bob.send(f"{DOWN}\r").text and "Birch" not in bob.text
    teacher.wait_for("2 of 3 have answered").press(NEXT, "Cedar 0")
    assert re.search("Apple █+ 1.*\n.*Birch █+ 1", teacher.text) and not re.search("ada|bob|answer: ", teacher.text)
    cy.wait_for("The vote has closed.").send("\r")
    teacher.press(NEXT, "The answer: Birch").wait_for("1 of 2 were right").wait_for("Not a fruit today.")
    ada.wait_for("✓ Birch"), bob.wait_for("✗ Apple"), cy.wait_for("Shown, so no mark.")

    teacher.press(NEXT, "Two and two?")
    for student, typed in ((ada, "4"), (bob, "4"), (cy, "22")):
        student.wait_for("Two and two?").send(f"{typed}\r")
    teacher.wait_for("3 of 3 have answered").press(NEXT, "22 █").press(NEXT, "2 of 3 were right")

    teacher.press(NEXT, "0 of 3 have done it")
    ada.wait_for("Reach degree 5.").send("+")
    teacher.wait_for("1 of 3 have done it").press(NEXT, "1 of 3 did it")
    bob.wait_for("This is one way.")
    teacher.press(NEXT, "Last words.")
    ada.wait_for("Your score: 3 of 3.")
    assert scores(command, teacher) == {"ada": (3, 3), "bob": (1, 3), "Zoë O'Neil": (0, 3)}
    assert "Apple" in command("learn", "--results", teacher.marks, "--by", "question")[1]


def test_a_vote_can_be_opened_again_until_its_answer_is_shown(teacher, command):
    ada = teacher.guest("ada").wait_for("First words.")
    teacher.press(NEXT, "0 of 1").press(NEXT, "Nobody answered.")
    ada.wait_for("The vote has closed.")
    teacher.press(BACK, "0 of 1")
    ada.wait_for("▸ Apple").press(f"{DOWN}\r", "You answered: Birch")
    teacher.wait_for("1 of 1").send(NEXT * 5)
    ada.wait_for("Shown, so no mark.")
    teacher.press(BACK, "0 of 1 have answered")
    ada.wait_for("type a number").wait_for("The answer was shown").send("4\r")
    teacher.wait_for("1 of 1").send(NEXT * 2)
    ada.wait_for("Only your first try")
    assert scores(command, teacher) == {"ada": (1, 3)}


def test_students_explore_until_they_are_called_back(teacher):
    ada = teacher.guest("ada").wait_for("First words.").press("L", "teacher chooses").press("t", "q quit")
    ada.press(ESCAPE, "q leaves the class")
    teacher.press("f", "calls them back")
    ada.wait_for("exploring").press("3+", "Dartboard at degree 5").press("?", "How to read this page")
    teacher.press("J", "Join the class").press(NEXT, "f call back").send("f")
    assert "Dartboard" not in ada.wait_for("First words.").wait_for("following").text
    teacher.send("f")
    ada.wait_for("exploring").press("\x10", "Search for a command")
    teacher.send(NEXT)
    ada.wait_for("Which is it?")
    teacher.wait_for("0 of 1").press("f", "look the answer up").press("\r", "on their own screens")
    teacher.press(NEXT, "Not answered: 1").press(ESCAPE, "A lesson for the class").press("\r", "Not answered: 1")
    ada.wait_for("The vote has closed.")


def test_a_dropped_student_and_a_restarted_teacher_lose_nothing(tmp_path, quiz, command):
    with Teacher(tmp_path, quiz) as teacher:
        key = re.search(r"SHA256:\S+", teacher.text)[0]
        ada = teacher.guest("ada").wait_for("Welcome, ada")
        teacher.press(NEXT * 2, "0 of 1")
        ada.wait_for("Which is it?").send(f"{DOWN}\r")
        teacher.wait_for("1 of 1")
        ada.do(ada.connection.abort)
        teacher.wait_for("0 here").guest("Ada", pin=ada.pin).wait_for("You answered: Birch")
        processes = teacher.processes
        teacher.process.kill()
        until(lambda: not any(each.is_running() and each.status() != "zombie" for each in processes))
    assert len(processes) == 2 and scores(command, teacher) == {"ada": (1, 3)}
    with Teacher(tmp_path, quiz) as teacher:
        assert key in teacher.text
        teacher.press(NEXT, "1 of 1 have answered").guest("ada", pin=ada.pin).wait_for("You answered: Birch")


def test_with_no_lesson_named_the_teacher_picks_one_and_then_another(tmp_path):
    with Teacher(tmp_path) as teacher:
        ada = teacher.guest("ada").wait_for("Welcome, ada")
        teacher.press(NEXT, "A lesson for the class").press("\r", "In this lesson")
        ada.wait_for(find("1").title)
        teacher.press("J", "Join the class").press(NEXT, "In this lesson").press("L", "A lesson for the class")
        teacher.press(f"{DOWN}\r", "turn each fit")
        ada.wait_for("turn each fit")
        assert len(teacher.processes) == 2 and "1 here" in teacher.text


def test_the_class_is_the_experiment(tmp_path):
    with Teacher(tmp_path, "together") as teacher:
        students = [teacher.guest(name).wait_for("Welcome") for name in ("ada", "bob", "cy")]
        teacher.press(NEXT * 2, "0 of 3 have chosen")
        for student in students:
            student.wait_for("This one looks right").press("2", "Not now").press("r", "Not now")
        charts = {tuple(line[34:] for line in each.text.split("\n")[3:20]) for each in students}
        assert len(charts) == 3 and not any("truth" in line for chart in charts for line in chart)
        for student, degree in zip(students, (2, 5, 5), strict=True):
            student.press("+" * (degree - 1) + "\r", f"You chose degree {degree}.")
        teacher.wait_for("3 of 3").press(NEXT, "degree 5 █").press(NEXT, "3 fits, degree 2 to 5")

        def terms_for(degrees):
            """By NumPy's own fits to the three sets."""
            dealt = Lab().answer(deal, find("together").stages[2].start.experiment)
            sets = zip(dealt.points_x[1:], dealt.points_y[1:], degrees, strict=False)
            fits = np.array([np.polynomial.Polynomial.fit(*each)(dealt.x) for each in sets])
            return pytest.approx([((fits.mean(0) - dealt.truth) ** 2).mean(), fits.var(0).mean()], abs=6e-4, rel=6e-3)

        def on_screen(screen):
            found = re.search(r"class: bias² (\S+), variance (\S+)", screen.wait_for("This class:").text)
            return [float(each) for each in found.groups()]

        assert on_screen(teacher) == terms_for((2, 5, 5)) and on_screen(students[0]) == terms_for((2, 5, 5))
        teacher.press(NEXT, "3 darts")
        boards = [each.wait_for("3 darts").wait_for("yours").text.split("\n") for each in students]
        stars = {(y, line.index("★", 34)) for board in boards for y, line in enumerate(board[:19]) if "★" in line[34:]}
        assert len(stars) == 3 and "★ yours" not in teacher.text
        teacher.press(NEXT * 3, "3 darts, degree 1").until_quiet()
        assert on_screen(teacher) == terms_for((1, 1, 1))
        teacher.press(NEXT, "Now we all fit").press(NEXT * 2, "3 fits, degree 10").until_quiet()
        assert on_screen(teacher) == terms_for((10, 10, 10))


def test_the_teacher_is_told_when_marks_cannot_be_saved_and_they_are_kept(teacher, command):
    (teacher.marks / "ada.jsonl").mkdir()
    ada = teacher.guest("ada").wait_for("First words.")
    teacher.wait_for("Marks cannot be saved").send(NEXT)
    ada.wait_for("Which is it?").send(f"{DOWN}\r")
    teacher.wait_for("1 of 1")
    (teacher.marks / "ada.jsonl").rmdir()
    teacher.send("q")
    assert teacher.exit_code() == 0 and scores(command, teacher) == {"ada": (1, 3)}
