"""Each box is checked as a reader would check it: from the numbers and the rule that it prints."""

import operator
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bvtui.figures.flowchart import flowchart
from tests.figures.examples import SEEDED, walked

SIGNS = {">": operator.gt, "≥": operator.ge, "≤": operator.le, "<": operator.lt, "≪": operator.lt}
# What each question names, and the signs that answer it with a yes.
QUESTIONS = {
    "Training error high?": ("training", ">≥"),
    "Big gap?": ("gap", ">≥"),
    "Near the floor?": ("validation", "≤"),
}


@st.composite
def errors(draw):
    """Training error, validation error and the floor, of any size, and often on a boundary."""
    size = draw(st.sampled_from([1e-7, 1e-2, 1, 300, 1e7]))
    return [size * draw(st.integers(0, 12).map(lambda tenths: tenths / 10) | st.floats(0.01, 2)) for _ in range(3)]


def boxes(chart):
    """(answer, name, number, sign, limit) for each that prints a comparison."""
    found = ((answer, re.fullmatch(r"(\w+) (\S+) ([>≥≤≪]) (\S+)", answer.numbers)) for answer in chart.route)
    return [(answer, each[1], float(each[2]), each[3], float(each[4])) for answer, each in found if each]


def as_printed(value, size):
    """Four digits or three decimals, but only two digits for the very small and the very large."""
    if 0.01 <= abs(value) < 1e6:
        return pytest.approx(value, rel=6e-4, abs=6e-4)
    return pytest.approx(value, rel=0.05, abs=1e-12 * size)


@SEEDED
@given(errors())
def test_each_box_prints_the_quantity_that_it_names_against_the_limit_that_it_explains(numbers):
    train, validation, floor = numbers
    quantities = {"training": train, "gap": validation - train, "validation": validation}
    limits = {
        "floor + half the gap": floor + (validation - train) / 2,
        "the floor": floor,
        "training error": train,
        "1.25 × floor − training": 1.25 * floor - train,
        "2 × (training − floor)": 2 * (train - floor),
        "1.25 × floor": 1.25 * floor,
    }
    printed = boxes(flowchart(walked(*numbers)))
    assert printed
    for answer, name, number, sign, limit in printed:
        named, yes = QUESTIONS[answer.question]
        assert name == named and answer.yes == (sign in yes)
        assert number == as_printed(quantities[name], max(numbers))
        assert limit == as_printed(limits[answer.limit], max(numbers))
        exact = quantities[name], limits[answer.limit]
        assert SIGNS[sign](*exact) or exact[0] == pytest.approx(exact[1], abs=1e-12 * max(numbers))


@SEEDED
@given(errors())
@example([0.3002, 0.5, 0.2])
@example([1.6, 1.25, 1.0])
def test_each_inequality_is_true_as_it_is_printed(numbers):
    for answer, _, number, sign, limit in boxes(flowchart(walked(*numbers))):
        assert SIGNS[sign](number, limit), answer.numbers


@SEEDED
@given(errors())
def test_the_route_ends_at_its_first_yes_which_gives_the_verdict(numbers):
    chart = flowchart(walked(*numbers))
    endings = {(True,): "bias", (False, True): "variance", (False, False, True): "floor", (False,) * 3: "recheck"}
    assert chart.ending == endings[tuple(answer.yes for answer in chart.route)]
    assert [answer.question for answer in chart.route] == list(QUESTIONS)[: len(chart.route)]


def test_it_starts_from_the_errors_in_words():
    assert [text for text, _ in flowchart(walked(0.2, 0.5, 0.1, unsettled=True)).errors] == [
        "training 0.200",
        "validation 0.500?",
        "floor 0.100",
    ]


@pytest.mark.parametrize(
    ("asked", "answers", "ending"), [(0, 0, None), (1, 1, None), (2, 2, "variance"), (3, 2, "variance")]
)
def test_stepping_gives_no_answer_before_its_turn(asked, answers, ending):
    chart = flowchart(walked(0.1, 0.5, 0.1), asked=asked)
    assert (len(chart.route), chart.ending) == (answers, ending)
    assert set(chart.unasked) == {"not reached" if ending else ""}


def test_hidden_it_does_not_depend_on_the_floor():
    assert len({flowchart(walked(0.3, 0.43, floor), asked=0, with_floor=False) for floor in (0.01, 0.3, 0.4, 9)}) == 1


@pytest.mark.parametrize(("train", "validation"), [(0.3, 0.43), (0.05, 0.5), (0.4, 0.41), (0, 7)])
def test_with_no_floor_each_box_says_which_floors_would_make_it_yes(train, validation):
    chart = flowchart(walked(train, validation, None))
    assert (chart.route, chart.ending) == ((), "depends")
    conditions = [re.fullmatch(r"yes if floor (.) (\S+)|no.*", each) for each in chart.unasked]
    for floor in (validation * share / 17 for share in range(18)):
        answers = [bool(each[1]) and SIGNS[each[1]](floor, float(each[2])) for each in conditions]
        assert ("bias", "variance", "floor")[answers.index(True)] == walked(train, validation, floor).verdict
