import pytest

from bvtui.figures.flowchart import flowchart
from bvtui.render.cells import render
from tests.figures.examples import walked
from tests.render.reading import COLOUR, MONO, at, text, word

ERRORS = {"BIAS": (0.5, 0.55, 0.1), "VARIANCE": (0.1, 0.5, 0.1), "AT FLOOR": (0.1, 0.11, 0.1)}


@pytest.mark.parametrize("errors", [*ERRORS.values(), (0.5, 0.1, 0.1), (10_500.5, 11_000.5, 10_000.5)], ids=str)
@pytest.mark.parametrize(("width", "height"), [(36, 9), (41, 15), (60, 20), (200, 50)])
def test_each_question_reached_is_drawn_with_its_whole_comparison_and_its_limit(errors, width, height):
    chart = flowchart(walked(*errors))
    drawn = "\n".join(text(render(chart, width, height, COLOUR).rows))
    for answer in chart.route:
        _, asked, drawn = drawn.partition(answer.question)
        assert asked and answer.numbers in drawn and answer.limit in drawn


@pytest.mark.parametrize("verdict", ERRORS)
def test_only_the_outcome_reached_is_lit_with_colour_or_without(verdict):
    coloured, plain = (render(flowchart(walked(*ERRORS[verdict])), 60, 20, look).rows for look in (COLOUR, MONO))
    for name in ERRORS:
        first = word(plain, name)[0]
        assert (word(coloured, name)[0].back != "back") == (name == verdict)
        assert at(plain, (first.row - 1, first.column)).char == ("━" if name == verdict else "─")


def test_in_brief_each_question_has_its_yes_or_no():
    lines = text(render(flowchart(walked(*ERRORS["VARIANCE"])), 30, 4, COLOUR).rows)
    assert lines == ["Training error high? no", "  training 0.100 ≤ 0.300", "Big gap? yes", "  gap 0.400 > 0.025"]


@pytest.mark.parametrize(("width", "height"), [(36, 6), (41, 15)])
def test_with_no_floor_each_condition_is_drawn(width, height):
    chart = flowchart(walked(0.3, 0.43, None))
    drawn = "\n".join(text(render(chart, width, height, COLOUR).rows))
    assert all(condition in drawn for condition in chart.unasked)
