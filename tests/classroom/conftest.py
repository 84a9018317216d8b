import pytest

from tests.classroom.people import NEXT, Teacher

QUIZ = """
format = 1
title = "Quiz"

[[step]]
text = "First words."

[[step]]
hide = true
text = "Which is it?"
choices = [{ text = "Apple", why = "Not a fruit today." }, { text = "Birch", right = true }, { text = "Cedar" }]
explain = "Birch it is."

[[step]]
text = "Two and two?"
answer = 4

[[step]]
controls = ["capacity"]
text = "Reach degree 5."
goal = "capacity == 5"
solution = { capacity = 5 }

[[step]]
text = "Last words."
"""


@pytest.fixture
def quiz(tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ)
    return "quiz.toml"


@pytest.fixture
def teacher(tmp_path, quiz):
    """On the quiz's first step."""
    with Teacher(tmp_path, quiz) as teacher:
        yield teacher.press(NEXT, "First words.")
