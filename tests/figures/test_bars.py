"""The figures made of bars: levers, the tournament, the derivation, remedies and the two errors."""

from dataclasses import replace

import numpy as np
import pytest

from bvtui.analyses.derivation import DRAWS, Miss, measured_pieces
from bvtui.analyses.remedy import Remedy
from bvtui.core.measures.flowchart import walk
from bvtui.figures.derivation import six_pieces, three_legs
from bvtui.figures.diagnosis import error_bars, verdict_by_floor
from bvtui.figures.levers import lever_bars
from bvtui.figures.marks import UNSETTLED_NOTE
from bvtui.figures.remedies import remedy_bars
from bvtui.figures.tournament import standings
from tests.figures.examples import NOISE, TABLE, bars, diagnosed, experiment, holds, played, pulled, terms, walked

TERMS = {
    "bias²": "bias2",
    "bias²+noise": "bias2_plus_noise",
    "variance": "variance",
    "noise": "noise",
    "total": "total",
}
RULES = {"AIC": "aic", "AICc": "aicc", "BIC": "bic", "k-fold": "cv", "1-SE rule": "cv_1se", "leave-one-out": "loo"}
RULES |= {"truly best": "truly best"}


def says_its_length(bar):
    return float(bar.label.strip("≈?")) == pytest.approx(bar.end - bar.start, rel=0.05, abs=6e-4)


def spans(figure):
    return {lane.label: [(bar.start, bar.end) for bar in lane.items] for lane in figure.lanes}


def measured():
    return [measured_pieces(experiment().source.world, terms(capacity=1).portrait, draws) for draws in DRAWS]


@pytest.mark.parametrize("settings", [{}, {"capacity": 1}, TABLE | {"capacity": 1}], ids=str)
def test_a_levers_bar_is_after_less_before_and_only_a_trifle_has_none(settings):
    found = pulled(**settings)
    panels = lever_bars(found)
    assert len({figure.x for figure in panels.figures}) == 1 and panels.figures[1].title == "variance"
    for figure in panels.figures:
        term = TERMS[figure.title]
        for lane, effect in zip(figure.lanes, found.effects, strict=True):
            change = getattr(effect.after, term) - getattr(effect.before, term)
            assert (lane.label, lane.detail) == (effect.move.name, effect.move.detail)
            assert bool(lane.items) == (abs(change) > min(effect.before.total, effect.after.total) / 100)
            for bar in lane.items:
                assert (bar.start, bar.end) == (0, change) and says_its_length(bar)
                assert (
                    bar.unsettled
                    == bar.label.endswith("?")
                    == (term in effect.before.unsettled + effect.after.unsettled)
                )
                assert bar.unsettled or holds(figure.x, change)


def test_the_levers_go_the_ways_that_theory_says():
    bias, variance, noise = map(bars, lever_bars(pulled()).figures)
    assert bias["less capacity"].end > 0 and variance["more capacity"].end > 0 and variance["more data"].end < 0
    assert {name: bar.end for name, bar in noise.items()} == {"add a feature": pytest.approx(-NOISE)}


def test_a_wild_lever_does_not_flatten_the_rest():
    first, *rest = pulled().effects
    wild = replace(first, after=replace(first.after, variance=1e6, unsettled=("variance",)))
    panels = lever_bars(replace(pulled(), effects=(wild, *rest)))
    assert panels.figures[1].x.high < 1 and UNSETTLED_NOTE in panels.caption


def test_the_tournament_shows_each_rules_picks_and_what_they_cost():
    found = played()
    here, panels = found.at(30), standings(found)
    picks, median, unlucky = panels.figures
    assert panels.title == "Tournament: 200 datasets of 30 points" and median.x == unlucky.x
    assert [[lane.label for lane in figure.lanes] for figure in panels.figures] == [list(RULES)] * 3
    tallest = max(share for each in here.values() for share in each.shares.values())
    for name, key in RULES.items():
        [histogram] = picks[name].items
        assert dict(zip(histogram.x, np.multiply(histogram.heights, tallest), strict=True)) == pytest.approx(
            here[key].shares
        )
        typical, worst = bars(median)[name], bars(unlucky)[name]
        assert (typical.end, worst.end) == (here[key].median, here[key].worst_tenth)
        assert says_its_length(typical) and says_its_length(worst)
        assert NOISE < bars(median)["truly best"].end <= typical.end <= worst.end


def test_a_disaster_in_the_tournament_is_a_warning_that_runs_off_the_end():
    rows = (replace(each, worst_tenth=1e6 if each.criterion == "bic" else 0.3) for each in played().standings)
    unlucky = standings(replace(played(), standings=tuple(rows))).figures[2]
    assert [name for name, bar in bars(unlucky).items() if bar.ink == "warn"] == ["BIC"] and 0.3 < unlucky.x.high < 10


def test_three_legs_join_end_to_end_and_make_the_miss():
    figure = three_legs(Miss(y=5, truth=4, average=6, fit=2.5))
    assert [(bar.start, bar.end, bar.label, bar.ink) for bar in bars(figure).values()] == [
        (0, 1, "1", "noise"),
        (1, -1, "-2", "bias"),
        (-1, 2.5, "3.5", "variance"),
        (0, 2.5, "2.5", "total"),
    ]
    assert holds(figure.x, [-1, 2.5])


def test_the_squares_settle_on_the_terms_and_the_cross_terms_on_zero():
    panels, row = six_pieces(measured(), 6, False), terms(capacity=1)
    assert [figure.title for figure in panels.figures] == ["10 misses", "1,000 misses", "100,000 misses"]
    assert {name: bar.end for name, bar in bars(panels.figures[-1]).items()} == pytest.approx(
        {"ε² → noise": NOISE, "b² → bias²": row.bias2, "d² → variance": row.variance}
        | dict.fromkeys(("2εb → 0", "2εd → 0", "2bd → 0"), 0),
        abs=0.01,
    )
    keys = ("noise", "bias2", "variance", "noise_bias", "noise_variance", "bias_variance")
    for figure, means in zip(panels.figures, measured(), strict=True):
        assert [bar.end for bar in bars(figure).values()] == [means[key] for key in keys]
        assert all(map(says_its_length, bars(figure).values())) and figure.x == panels.figures[0].x


@pytest.mark.parametrize(("step", "count"), [(0, 0), (2, 3), (3, 4), (4, 5), (5, 6)])
def test_a_piece_has_neither_a_bar_nor_an_answer_before_its_step(step, count):
    for figure in six_pieces(measured(), step, False).figures:
        expected = [True] * count + [False] * (6 - count)
        assert [bool(lane.items) for lane in figure.lanes] == ["→" in lane.label for lane in figure.lanes] == expected


def test_wild_fits_unsettle_only_the_pieces_that_they_are_in():
    drawn = bars(six_pieces(measured(), 6, True).figures[0])
    assert [name for name, bar in drawn.items() if bar.unsettled] == ["d² → variance", "2εd → 0", "2bd → 0"]


@pytest.mark.parametrize("settings", [{"capacity": 1}, {"capacity": 10}], ids=str)
def test_a_remedys_bar_is_its_change_in_error_and_the_advised_are_ticked(settings):
    found = diagnosed(**settings)
    figure = remedy_bars(found)
    assert any(remedy.advised for remedy in found.remedies)
    for lane, remedy in zip(figure.lanes, found.remedies, strict=True):
        [bar] = lane.items
        assert (bar.start, bar.end) == (0, remedy.after - remedy.before) and says_its_length(bar)
        assert lane.label.endswith(remedy.name) and lane.label.startswith("✓") == remedy.advised
        assert bar.end >= figure.x.low


def test_a_disastrous_remedy_does_not_flatten_the_gains_and_a_forecast_is_marked():
    remedies = (
        Remedy(name="a", detail="", applied=None, before=3, after=2, se=0.25, advised=True, extrapolated=True),
        Remedy(name="b", detail="", applied=None, before=3, after=903, se=50, unsettled=True),
    )
    figure = remedy_bars(replace(diagnosed(capacity=1), remedies=remedies), chosen=0)
    assert [(bar.label, bar.ink) for bar in bars(figure).values()] == [("≈-1.000", "good"), ("+900.0?", "warn")]
    assert figure.x.low == -1 and figure.x.high < 10 and figure.lanes[0].ink == "chosen"
    assert figure.caption == "this bar: ± 0.250  ≈ forecast  ✓ advised"


def test_validation_error_is_training_error_and_the_gap():
    figure = error_bars(walked(0.2, 0.5, 0.1))
    assert spans(figure) == {"training": [(0, 0.2)], "validation": [(0, 0.2), (0.2, 0.5)], "floor": [(0, 0.1)]}
    assert [lane.note for lane in figure.lanes] == ["0.200", "0.500", "0.100"] and holds(figure.x, [0, 0.5])


def test_validation_under_training_has_no_gap_and_an_unknown_floor_has_no_lane():
    assert spans(error_bars(walked(0.5, 0.4, None))) == {"training": [(0, 0.5)], "validation": [(0, 0.4)]}


def test_without_the_floor_not_even_the_scale_shows_it():
    figure = error_bars(walked(0.2, 0.5, 9), with_floor=False)
    assert list(spans(figure)) == ["training", "validation"] and figure.x.high == 0.5


def test_a_wild_validation_error_is_marked_and_runs_off_the_end():
    figure = error_bars(walked(0.2, 500, 0.1, unsettled=True))
    assert figure.x.high < 5 and figure["validation"].note == "500.0?" and figure["validation"].items[1].unsettled


@pytest.mark.parametrize(("train", "validation"), [(0.3, 0.43), (0.05, 0.5), (0.4, 0.41), (0, 7), (1, 0.9)])
def test_every_floor_in_a_verdicts_stretch_leads_to_that_verdict(train, validation):
    stretches = {bar.label: bar for bar in verdict_by_floor(walk(train, validation, None)).lanes[0].items}
    edges = [edge for bar in stretches.values() for edge in (bar.start, bar.end)]
    assert edges[0] == 0 and edges[1:-1:2] == edges[2::2] and edges[-1] == max(train, validation)
    for name, bar in stretches.items():
        floors = np.linspace(bar.start, bar.end, 50)[1:-1]
        assert {walk(train, validation, floor).verdict for floor in floors} == {name}
