import pytest

from bvtui.core.measures.hand import Hand
from bvtui.figures.hand import number_line
from tests.figures.examples import holds


def tokens(figure):
    return {
        token.glyph: (token.label, token.ink, token.x)
        for lane in figure.marks
        for token in lane.tokens
        if token.glyph != "─"
    }


def test_the_truth_is_above_the_predictions_and_their_mean_below():
    assert list(tokens(number_line(Hand(predictions=(3, 4, 11), truth=7))).items()) == [
        ("▼", ("truth", "total", (7,))),
        ("●", ("", "variance", (3, 4, 11))),
        ("▲", ("mean", "bias", (6,))),
    ]


def test_the_mean_waits_until_it_has_been_worked_out():
    assert tokens(number_line(Hand(), with_mean=False))["▲"] == ("mean", "bias", ())


@pytest.mark.parametrize(("predictions", "truth"), [((3, 5), 40), ((3, 5), -40), ((0,), 0), ((1e12, 1e12), 1e12)])
def test_the_line_has_room_for_everything(predictions, truth):
    scale = number_line(Hand(predictions=predictions, truth=truth)).x
    assert scale.low < scale.high and holds(scale, [*predictions, truth])
