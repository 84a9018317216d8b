"""Every sentence is true of the result that it is said of."""

import re
from dataclasses import replace

import numpy as np
import pytest

from bvtui.figures import messages
from bvtui.figures.dartboard import cluster_of
from bvtui.figures.three_fits import three_capacities
from tests.figures.examples import (
    TABLE,
    diagnosed,
    flat_fits,
    learned,
    played,
    pulled,
    selected,
    swept,
    terms,
    walked,
    with_row,
)

MOST_IS = "Of the error that can be removed, most is"


def made_of(bias2, variance, noise, **rest):
    return replace(
        terms(), bias2=bias2, variance=variance, noise=noise, total=bias2 + variance + noise, **{"unsettled": ()} | rest
    )


def numbers_in(sentence):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?(?:e-?\d+)?", sentence)]


@pytest.mark.parametrize("settings", [{}, {"points": 300}, {"family": "knn"}], ids=str)
def test_the_terms_name_the_larger_of_those_that_can_be_removed_and_point_to_the_best(settings):
    result = swept(**settings)
    best = min(result.rows, key=lambda row: row.total)
    for row in result.rows:
        long, short = messages.of_terms(row, result)
        if row.total <= 1.25 * row.noise:
            assert short == "At the floor: little of the error can be removed."
        else:
            assert short == f"{MOST_IS} {'bias' if row.bias2 > row.variance else 'variance'}."
        assert long.startswith(f"{short} {'The best is' if row is best else 'Try'} ") and numbers_in(long) == [
            best.value
        ]


def test_the_best_goes_unsaid_when_it_is_to_be_found_or_is_no_choice():
    row, alone = terms(capacity=1), swept(values=(1,), capacity=1)
    by_points = swept(capacity=1, over="points", values=(20, 30))
    said = [
        messages.of_terms(row, swept(), starred=False),
        messages.of_terms(row, alone),
        messages.of_terms(row, by_points),
    ]
    assert said == [[f"{MOST_IS} bias."]] * 3


@pytest.mark.parametrize(
    ("errors", "headline", "advice"),
    [
        ((0.5, 0.55, 0.1), f"{MOST_IS} bias.", "Add capacity"),
        ((0.1, 0.5, 0.1), f"{MOST_IS} variance.", "Get more data"),
        ((0.1, 0.11, 0.1), "At the floor: little of the error can be removed.", "Stop tuning"),
        ((0.5, 0.1, 0.1), "Re-check: these errors cannot be trusted.", "Check the target"),
    ],
)
def test_findings_give_the_verdict_and_its_advice_from_long_to_short(errors, headline, advice):
    *longer, shortest = said = messages.of_findings(walked(*errors))
    assert shortest == headline and all(each.startswith(f"{headline} {advice}") for each in longer)
    assert said == sorted(said, key=len, reverse=True)


def test_findings_own_up_when_the_true_terms_disagree():
    found = walked(0.1, 0.5, 0.1, truth=made_of(0.3, 0.1, 0.1))
    assert messages.of_findings(found) == ["The two errors say variance, but the true terms say bias."]
    assert messages.of_findings(replace(found, truth=made_of(0.1, 0.3, 0.1)))[-1] == f"{MOST_IS} variance."


@pytest.mark.parametrize("degree", [1, 4, 10])
def test_only_the_best_capacity_is_told_that_no_other_does_better(degree):
    is_best = terms(capacity=degree).total == min(row.total for row in swept().rows)
    assert ("No other capacity does better" in messages.of_findings(diagnosed(capacity=degree).findings)[0]) == is_best


def test_a_comparison_gives_each_term_that_moved_and_which_way():
    old, new = made_of(0.4, 0.1, 0.2), made_of(0.05, 0.3, 0.201, unsettled=("variance",))
    assert messages.of_comparison(old, new) == [
        "From the first to the second: bias² 0.400 to 0.050, variance 0.100 to 0.300? and total 0.700 to 0.551.",
        "Bias² 0.400 to 0.050, variance 0.100 to 0.300?, total 0.700 to 0.551.",
        "Bias² falls, variance rises and total falls.",
    ]
    assert messages.of_comparison(old, made_of(0.401, 0.1, 0.2)) == ["No term differs much between the two."]


def test_a_world_is_compared_with_a_table_only_on_what_both_know():
    said = messages.of_comparison(terms(), terms(**TABLE, capacity=1))
    assert said[-1] == "Variance rises and total rises."


@pytest.mark.parametrize("settings", [{}, TABLE, {"family": "knn"}, {"over": "noise", "values": (0.1, 0.35)}], ids=str)
def test_a_sweep_says_where_its_error_is_lowest_and_what_it_is(settings):
    best = min(swept(**settings).rows, key=lambda row: row.total)
    said, rows = messages.of_sweep(swept(**settings))[0], [swept(**settings).training_size] * (settings == TABLE)
    expected = pytest.approx([*rows, best.value, best.total], rel=1e-3, abs=6e-4)
    assert "lowest at" in said and numbers_in(said) == expected


def test_a_sweep_marks_an_unsettled_lowest_and_claims_none_for_one_value():
    assert messages.of_sweep(with_row(swept(), 9, total=0.05, unsettled=("total",)))[0].endswith(
        "9, where it is 0.050?."
    )
    assert "lowest" not in messages.of_sweep(swept(values=(1,), capacity=1))[0]


def test_the_fits_speak_of_the_truth_only_where_there_is_one():
    [world], [table] = messages.of_fits(terms()), messages.of_fits(terms(**TABLE))
    assert "variance" in world and "truth is bias" in world
    assert "variance" in table and "truth" not in table and "bias" not in table


@pytest.mark.parametrize(
    ("offset", "scatter", "aimed", "said"),
    [
        (0, 0.05, True, "Tight, centred: both terms are small."),
        (0.5, 0.05, True, "Tight, off centre: low variance and high bias."),
        (0, 0.5, True, "Scattered, centred: high variance and low bias."),
        (0.7, 0.5, True, "Scattered, off centre: high variance and high bias."),
        (0, 0.05, False, "Tight: low variance."),
        (0.5, 0.05, False, "Tight: low variance."),
    ],
)
def test_darts_are_described_as_they_lie(offset, scatter, aimed, said):
    darts = np.random.default_rng(0).normal(offset, scatter, (100, 2))
    assert messages.of_darts(cluster_of(darts, 1, aimed)) == [f"Each dart is one fit. {said}", said]


def test_a_few_darts_are_not_judged():
    assert messages.of_darts(cluster_of(np.zeros((5, 2)), 1, True)) == [
        "Each dart is one fit, to a training set of its own."
    ]


@pytest.mark.parametrize(
    ("fits", "truth", "said"),
    [
        (([0, 5, -1], [0, 5, 1]), 0, "variance is worst at x = 2 and bias² is worst at x = 1."),
        (([0, 5, -1], [0, 5, 1]), None, "variance is worst at x = 2."),
        (([3, 0, 0], [3, 0, 0]), 0, "bias² is worst at x = 0."),
        (([0, 0.001, 0], [0, 0, 0]), 0, "There is little to remove."),
    ],
)
def test_the_terms_along_x_say_where_each_is_worst(fits, truth, said):
    assert messages.of_terms_along_x(replace(terms(), portrait=flat_fits(*fits, truth=truth)))[0].endswith(said)


def test_an_error_that_is_the_same_all_along_x_is_not_called_uneven():
    [said, *_] = messages.of_terms_along_x(replace(terms(), portrait=flat_fits([1, 1, 1], [-1, -1, -1], truth=None)))
    assert said == "The error is much the same all along x."
    assert "variance" not in messages.of_terms_along_x(terms(capacity=0))[0]


@pytest.mark.parametrize("settings", [{}, {"evidence": "dataset", "points": 100}], ids=str)
def test_the_learning_curve_gives_two_sizes_and_the_errors_at_them(settings):
    errors = {row.size: row.validation for row in learned(**settings).rows}
    start, end, *said = numbers_in(messages.of_learning(learned(**settings))[0])
    assert (start, end) == (min(errors) if settings else 30, max(errors))
    assert said == pytest.approx([errors[start], errors[end]], rel=0.05 if max(said) > 1e6 else 1e-3, abs=6e-4)


def test_a_tables_learning_curve_gives_the_forecast():
    curve = learned(**TABLE)
    expected = [curve.rows[-1].validation, curve.outlooks[0].likely, 10, curve.outlooks[-1].likely]
    assert numbers_in(messages.of_learning(curve)[0]) == pytest.approx(expected, rel=1e-3)
    level = tuple(each._replace(likely=curve.rows[-1].validation) for each in curve.outlooks)
    assert "should leave" in messages.of_learning(replace(curve, outlooks=level))[0]


def test_the_levers_name_or_count_those_that_surely_lower_each_term():
    def said(*afters):
        effects = zip(pulled().effects, afters, strict=False)
        changed = tuple(replace(effect, before=made_of(1, 1, 1), after=after) for effect, after in effects)
        return messages.of_levers(replace(pulled(), effects=changed))

    assert said(made_of(0.5, 0.5, 1), made_of(2, 0.5, 1), made_of(1, 2, 0)) == [
        "Bias² falls with more capacity. Variance falls with 2 of the levers."
    ]
    assert said(made_of(0.999, 2, 1), made_of(1, 0.5, 1, unsettled=("variance",))) == [
        "No lever surely lowers bias² or variance."
    ]


@pytest.mark.parametrize("seed", range(1, 7))
def test_selection_says_what_cross_validation_picks_and_whether_it_is_right(seed):
    found = selected(seed=seed)
    pick, best = (found.column("value")[np.nanargmin(found.column(name))] for name in ("cv", "true"))
    said = f"Cross-validation picks degree {pick:g}."
    truly = "That is truly the best" if pick == best else f"The truly best is {best:g}"
    assert messages.of_selection(found) == [f"{said} {truly}, for this dataset.", said]


def test_selection_claims_no_truth_on_a_table_and_no_pick_where_there_is_none():
    found = selected(**TABLE)
    in_full, said = messages.of_selection(found)
    assert in_full == f"{said} Others disagree: AIC {found.picks['aic']:g} and BIC {found.picks['bic']:g}."
    assert numbers_in(said) == [selected(**TABLE).picks["cv"]]
    assert messages.of_selection(replace(selected(), picks={})) == ["Cross-validation has nothing to choose between."]


@pytest.mark.parametrize(
    ("costs", "said"),
    [
        ({"bic": 0.5, "loo": 9, "truly best": 0.1}, "On unlucky datasets, BIC does best and leave-one-out does worst."),
        ({"truly best": 0.1}, "The rules do equally well here."),
    ],
)
def test_the_tournament_ranks_the_rules_and_not_the_oracle(costs, said):
    rows = (replace(each, worst_tenth=costs.get(each.criterion, 1)) for each in played().standings)
    assert messages.of_tournament(replace(played(), standings=tuple(rows))) == [said]


@pytest.mark.parametrize("settings", [{}, {"family": "knn", "noise": 1.0}], ids=str)
def test_three_fits_blame_the_term_that_each_has_too_much_of(settings):
    shown = three_capacities(swept(**settings))
    rigid, best, flexible = shown.values()
    assert messages.of_three_fits(list(shown)) == [
        "Too rigid misses the shape: bias. Too flexible chases the noise: variance."
    ]
    assert rigid.bias2 - best.bias2 > max(rigid.variance - best.variance, 0)
    assert flexible.variance - best.variance > max(flexible.bias2 - best.bias2, 0)


def test_three_fits_say_which_side_is_missing():
    shown = three_capacities(swept(truth="linear", values=(1, 2, 9), capacity=1))
    assert messages.of_three_fits(list(shown)) == [
        "Too flexible chases the noise: variance. Nothing here is too rigid."
    ]
