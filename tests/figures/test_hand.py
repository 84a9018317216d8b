import math

import pytest

from bvtui.core.measures.hand import Hand
from bvtui.figures.hand import distances
from bvtui.figures.marks import Rule, Token
from tests.figures.examples import bars, holds, marks

HAND = Hand(predictions=(3, 4, 11), truth=7)  # their mean is 6


def test_variance_runs_from_the_mean_to_each_prediction_and_bias_from_the_mean_to_the_truth():
    figure = distances(HAND, math.inf)
    assert {rule.label: rule.x for rule in marks(figure, Rule)} == {"truth 7": 7, "mean 6": 6}
    assert {name: (bar.start, bar.end, bar.ink) for name, bar in bars(figure).items()} == {
        "predicts 3": (6, 3, "variance"),
        "predicts 4": (6, 4, "variance"),
        "predicts 11": (6, 11, "variance"),
        "bias": (6, 7, "bias"),
    }
    assert [lane.note for lane in figure.lanes] == ["3² = 9", "2² = 4", "5² = 25", "38/3 = 12.7", "1² = 1"]


@pytest.mark.parametrize(
    ("steps", "rules", "inks", "notes"),
    [(0, [7], set(), 0), (1, [7, 6], set(), 0), (2, [7, 6], {"bias"}, 1), (3, [7, 6], {"bias", "variance"}, 5)],
)
def test_nothing_is_drawn_before_it_has_been_worked_out(steps, rules, inks, notes):
    figure = distances(HAND, steps)
    assert [item.x for lane in figure.lanes for item in lane.items if isinstance(item, Token)] == [(3,), (4,), (11,)]
    assert [rule.x for rule in marks(figure, Rule)] == rules
    assert {bar.ink for bar in bars(figure).values()} == inks
    assert sum(bool(lane.note) for lane in figure.lanes) == notes
    assert figure.x == distances(HAND, math.inf).x


def test_of_many_predictions_the_first_are_drawn_about_the_mean_of_all():
    figure = distances(Hand(predictions=tuple(range(101))), math.inf)
    assert (figure.title, figure.caption) == ("101 predictions at one x", "the first 8 are drawn")
    assert [(bar.start, bar.end) for bar in bars(figure).values()] == [*((50, end) for end in range(8)), (50, 6)]
    assert holds(figure.x, 50)


@pytest.mark.parametrize(("predictions", "truth"), [((3, 5), 40), ((3, 5), -40), ((0,), 0), ((1e12, 1e12), 1e12)])
def test_the_line_has_room_for_everything(predictions, truth):
    scale = distances(Hand(predictions=predictions, truth=truth), math.inf).x
    assert scale.low < scale.high and holds(scale, [*predictions, truth])
