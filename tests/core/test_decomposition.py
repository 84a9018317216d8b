"""The terms against published figures and closed forms."""

import numpy as np
import pytest

import bvtui
from bvtui.core import dataset

POPULATION_VARIANCE = {0: 0.0322, 1: 0.0395, 2: 0.0539, 3: 0.134, 4: 0.0477, 5: 0.129, 6: 0.358, 7: 2.87, 8: 38.5}


def terms(**settings):
    return bvtui.sweep(**settings).rows[0]


def test_the_textbook_recipe_is_reproduced_draw_for_draw():
    *low, wild = bvtui.sweep(sampling="textbook", sets=200, values=[1, 2, 4, 8, 12]).rows
    printed = [(0.4743, 0.0474, 0.6442), (0.2593, 0.0559, 0.4377), (0.0168, 0.0461, 0.1854), (0.0056, 1.4330, 1.5611)]
    assert [tuple(round(each, 4) for each in (row.bias2, row.variance, row.total)) for row in low] == printed
    assert (wild.bias2, wild.variance, wild.total) == pytest.approx((32.557, 2478.05, 2510.7), rel=1e-4)
    assert "bias2" in wild.unsettled and not low[0].unsettled


def test_defaults_are_truthful_over_a_hundred_seeds():
    sweeps = [bvtui.sweep(seed=seed) for seed in range(100)]
    rows = [row for each in sweeps for row in each.rows]
    assert sum(each.best == 4 for each in sweeps) >= 98
    assert max(each.at(12).bias2 for each in sweeps) < 1e-4
    assert np.mean(["variance" in row.unsettled for row in rows if row.value >= 8]) >= 0.99
    assert np.mean(["variance" in row.unsettled for row in rows if row.value <= 2]) <= 0.1
    ratios = [row.variance / POPULATION_VARIANCE[row.value] for row in rows if "variance" not in row.unsettled]
    assert np.mean([not 0.5 < ratio < 2 for ratio in ratios]) <= 0.02


def test_many_sets_reach_the_population_values():
    found = bvtui.sweep(sets=40_000, values=[0, 1, 2, 4]).rows
    assert [row.bias2 for row in found] == pytest.approx([0.8476, 0.4739, 0.2593, 0.01714], rel=0.01)
    assert [row.variance for row in found] == pytest.approx([POPULATION_VARIANCE[row.value] for row in found], rel=0.06)


@pytest.mark.parametrize("sets", [100, 2000])
@pytest.mark.parametrize("model", [{"values": [2]}, {"family": "knn", "values": [10]}])
def test_standard_errors_match_the_spread_between_seeds(model, sets):
    rows = [terms(seed=seed, sets=sets, **model) for seed in range(60)]
    for term in ("bias2", "variance", "total"):
        stated = np.mean([getattr(row, f"{term}_se") for row in rows])
        assert np.std([getattr(row, term) for row in rows]) == pytest.approx(stated, rel=0.35)


def test_closed_forms_on_fixed_inputs():
    for k in (1, 5, 15):
        assert terms(family="knn", inputs="grid", values=[k], sets=4000).variance == pytest.approx(0.1225 / k, rel=0.05)
    # With 200 grid points, the training inputs are the test points.
    assert terms(inputs="grid", points=200, values=[6], sets=4000).variance == pytest.approx(7 * 0.1225 / 200, rel=0.04)
    assert terms(inputs="grid", values=[12], sets=4000).variance == pytest.approx(0.051, rel=0.05)


def test_scikit_learns_bagging_example():
    world = {"truth": "bumps", "noise": 0.1, "points": 50, "sets": 2000}
    tree, bagged = terms(family="tree", values=["unlimited"], **world), terms(family="bagging", values=[10], **world)
    assert (tree.variance, bagged.variance) == pytest.approx((0.0144, 0.0089), rel=0.06)
    assert (tree.bias2, bagged.bias2) == pytest.approx((0.0001, 0.0004), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "totals"),
    [
        ({"family": "ridge", "values": [100, 10, 1, 0.1, 0.01]}, [0.90, 0.50, 0.205, 0.22, 0.46]),
        ({"family": "boosting", "values": [50, 300]}, [0.212, 0.264]),
        ({"hidden": 0.35, "values": [4]}, [0.345]),
        ({"hidden": 0.35, "reveal": True, "values": [4]}, [0.196]),
    ],
)
def test_the_effects_have_their_known_sizes(settings, totals):
    assert [row.total for row in bvtui.sweep(sets=2000, **settings).rows] == pytest.approx(totals, rel=0.06)


def test_rules_of_thumb_that_fail():
    few, many = bvtui.sweep(family="knn", capacity=15, over="points", values=[30, 300]).rows
    assert (few.bias2, many.bias2) == pytest.approx((0.364, 0.001), abs=0.012)
    one, bagged = terms(family="tree", values=["unlimited"]), terms(family="bagging", values=[200])
    assert (one.variance, bagged.variance) == pytest.approx((0.142, 0.075), rel=0.06)
    one, fresh = bvtui.sweep(family="bagging", averaging="fresh", values=[1, 20]).rows
    assert one.variance / fresh.variance == pytest.approx(20, rel=0.1)


def test_double_descent_peaks_at_the_point_count_and_is_marked_there():
    for seed in range(1, 6):
        found = bvtui.sweep(family="random-features", values=[15, 30, 1000], seed=seed)
        assert "variance" in found.at(30).unsettled and found.at(30).total > 50
        assert found.best == 1000 and found.at(1000).total == pytest.approx(0.16, abs=0.03)
    assert 47 in [row.value for row in bvtui.sweep(family="random-features", points=47, sets=4).rows]


def test_a_hidden_feature_is_mirrored_too():
    assert terms(hidden=0.5, values=[12]).bias2 < 1e-4


@pytest.mark.parametrize("shape", ["gaussian", "heavy", "growing"])
def test_every_noise_shape_has_the_stated_variance(shape):
    row = terms(truth="linear", noise_shape=shape, noise=2, points=2000, values=[1])
    assert row.train == pytest.approx(4, rel=0.03) and row.noise == 4


def test_more_noise_rescales_the_same_draws():
    quiet, loud = (terms(truth="linear", noise=noise, values=[3]) for noise in (0.1, 0.3))
    assert loud.variance == pytest.approx(9 * quiet.variance, rel=1e-9)


def test_a_perfect_fit_has_no_terms_and_no_marks():
    row = terms(truth="linear", noise=0, values=[3])
    assert (row.total, row.train, row.unsettled) == (0, 0, ())


@pytest.mark.parametrize(
    "settings",
    [
        *({"family": name} for name in ("polynomial", "ridge", "knn", "tree", "bagging", "random-features")),
        {"family": "boosting", "values": [20]},
        {"family": "bagging", "averaging": "fresh"},
        {"irrelevant": 2, "hidden": 0.3, "noise_shape": "heavy", "values": [2]},
        {"data": "engel", "values": [1, 2]},
    ],
    ids=str,
)
def test_chunk_size_never_changes_the_answer(settings, monkeypatch):
    usual = bvtui.sweep(sets=20, **settings).rows
    monkeypatch.setattr(dataset, "_CHUNK_CELLS", 1)
    for one_by_one, row in zip(bvtui.sweep(sets=20, **settings).rows, usual, strict=True):
        found, expected = (
            (r.bias2_plus_noise, r.variance, r.variance_se, r.train, r.median) for r in (one_by_one, row)
        )
        assert found == pytest.approx(expected, rel=1e-5, abs=1e-9)


def test_a_degree_that_the_points_cannot_support_is_left_out():
    found = bvtui.sweep(points=6)
    assert [row.value for row in found.rows] == [0, 1, 2, 3, 4, 5]
    assert "6 training points" in found.left_out[6] and "Left out degree 6, 7" in str(found)


def test_by_hand():
    found = bvtui.decompose([3, 5, 4, 8], truth=6, noise_variance=1).to_dict()
    assert [found[key] for key in ("mean", "bias2", "variance", "noise", "total", "direct")] == [5, 1, 3.5, 1, 5.5, 5.5]
