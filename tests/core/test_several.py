"""The worlds of numbers in several features, and the lasso, trees and forests that are fitted there."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Lasso
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.analyses.coefficients import coefficients
from bvtui.core.families import FAMILIES
from bvtui.core.families.woods import resamples
from bvtui.core.sources.world import Streams
from tests.core.test_families import drawn, stack
from tests.figures.examples import ask, experiment


def best(**settings):
    return min(row.total for row in bvtui.sweep(**settings).rows)


def test_the_features_are_as_correlated_as_was_asked_and_the_irrelevant_ones_are_not():
    world = experiment(truth="thresholds", correlation=0.8, irrelevant=2, points=20_000).source.world
    expected = np.eye(11)
    expected[:9, :9] += 0.8 * (1 - np.eye(9))
    assert_allclose(np.corrcoef(world.draw(1, Streams.separate(1)).x[0].T), expected, atol=0.03)
    assert_allclose(np.corrcoef(world.test_points.T), expected, atol=0.01)


def test_least_squares_has_the_variance_of_the_closed_form():
    """σ² (1/n + (1 + 1/n) p / (n − p − 2)), for Gaussian features."""
    [row] = bvtui.sweep(truth="correlated", family="polynomial", values=[1], points=40, sets=4_000).rows
    assert row.variance == pytest.approx(0.35**2 * (1 / 40 + 41 / 40 * 15 / 23), rel=0.04) and row.bias2 < 1e-12


@pytest.mark.parametrize(
    ("family", "value"), [("polynomial", 0), ("polynomial", 3), ("knn", 5), ("forest", 3), ("tree", 3)]
)
@pytest.mark.parametrize("correlation", [0.2, 0.6])
def test_the_test_points_give_the_error_that_fresh_points_do(family, value, correlation):
    settings = {"truth": "thresholds", "family": family, "values": [value], "correlation": correlation, "points": 100}
    swept = bvtui.sweep(sets=20, **settings)
    world, own = swept.experiment.source.world, swept.experiment.family
    sets, fresh = (
        world.draw(10, Streams.separate(1), mirrored=True),
        world.draw(100, Streams.separate(2)).x.reshape(1, -1, 9),
    )
    predicted = own.fit(stack(sets.x, sets.y), (value,)).predict(fresh)
    assert swept.rows[0].total == pytest.approx(((predicted - world.truth(fresh)) ** 2).mean() + 0.35**2, rel=0.04)


@pytest.mark.parametrize(("truth", "winner"), [("correlated", "ridge"), ("sparse", "lasso"), ("thresholds", "forest")])
def test_each_family_has_somewhere_to_win(truth, winner):
    totals = {name: best(truth=truth, family=name, sets=24) for name in ("ridge", "lasso", "forest", "bagging", "knn")}
    assert min(totals, key=totals.get) == winner


def test_among_irrelevant_features_the_lasso_and_ridge_have_their_published_errors():
    world = {"truth": "linear", "irrelevant": 20, "points": 40, "degree": 1}
    assert best(family="lasso", **world) == pytest.approx(0.145, abs=0.007)
    assert best(family="ridge", **world) == pytest.approx(0.235, abs=0.01)


@pytest.mark.parametrize(("points", "features", "copies"), [(40, 10, 0), (12, 30, 0), (40, 6, 3)])
def test_the_lasso_is_scikit_learns_with_more_columns_than_rows_or_repeated_ones(points, features, copies):
    x, y = drawn(sets=2, points=points, features=features)
    x, path = np.dstack([x, x[..., :copies]]), (0.3, 0.05, 0.004)
    fits = FAMILIES["lasso"].with_options(degree=1).fit(stack(x, y), path)
    for b, r, c in np.ndindex(2, 2, 3):
        oracle = Lasso(path[c], tol=1e-13, max_iter=10**6).fit(x[b], y[b, r])
        assert_allclose(fits.predict(x / 2)[b, r, c], oracle.predict(x[b] / 2), atol=1e-6)
        assert fits.train[b, r, c] == pytest.approx(np.mean((oracle.predict(x[b]) - y[b, r]) ** 2), abs=1e-7)
        assert copies or r or fits.degrees_of_freedom()[b, c] == 1 + np.count_nonzero(oracle.coef_)


def test_the_lassos_path_moves_with_the_units_of_y():
    usual, large = (bvtui.sweep(family="lasso", truth=f"{k}*sin(x)", noise=0.3 * k, sets=8) for k in (1, 1_000))
    assert_allclose([row.total for row in large.rows], [1e6 * row.total for row in usual.rows], rtol=1e-6)


def test_shrinkage_buys_variance_with_bias_and_only_the_lasso_drops_the_irrelevant():
    lasso, ridge = (ask(coefficients, experiment(truth="sparse", family=name)) for name in ("lasso", "ridge"))
    for found in (lasso, ridge):
        assert_allclose(found.truth, [2, -1.5, 1, *[0] * 17], atol=1e-9)
        assert_allclose(found.average[-1], found.truth, atol=0.1)
        assert (np.diff(found.average[:, 0]) > -1e-3).all() and found.average[0, 0] < 0.05
        assert (found.high - found.low)[0].max() < 0.05 < (found.high - found.low)[-1].min()
    at = lasso.experiment.values.index(0.02)
    assert lasso.dropped[at, 3:].min() > 0.6 > 0.1 > lasso.dropped[at, :3].max() and not ridge.dropped.any()


def test_on_a_table_the_coefficients_are_named_for_its_columns_and_categories():
    found = ask(coefficients, experiment(data="penguins", target="body_mass_g", family="lasso", sets=20))
    assert found.truth is None and {"flipper_length_mm", "species=Gentoo"} <= set(found.names)
    assert found.average[-1, found.names.index("flipper_length_mm")] > 100


@pytest.mark.parametrize("tied", [False, True])
def test_trees_and_boosting_are_scikit_learns(tied):
    """At the training points. Elsewhere it matters which of two splits that part them alike is taken."""
    x, y = drawn(sets=2, points=80, features=3, tied=tied)
    depths, rounds = (1, 2, 3, 5, math.inf), (1, 5, 30)
    trees, boosted = (
        FAMILIES[name].fit(stack(x, y), path).predict(x) for name, path in (("tree", depths), ("boosting", rounds))
    )
    for b, r in np.ndindex(2, 2):
        for depth, ours in zip((1, 2, 3, 5, None), trees[b, r], strict=True):
            assert_allclose(ours, DecisionTreeRegressor(max_depth=depth).fit(x[b], y[b, r]).predict(x[b]), atol=1e-7)
        stages = list(GradientBoostingRegressor(n_estimators=30, max_depth=2).fit(x[b], y[b, r]).staged_predict(x[b]))
        assert_allclose(boosted[b, r], [stages[each - 1] for each in rounds], atol=1e-7)


def test_a_bagged_tree_is_scikit_learns_on_the_same_resample():
    x, y = drawn(sets=1, points=300, features=3)
    [rows], at = resamples(stack(x, y).seeds(), 4, 300), x * 0.97
    found = FAMILIES["bagging"].with_options(depth=2).fit(stack(x, y), (4,)).predict(at)[0, 0, 0]
    members = [DecisionTreeRegressor(max_depth=2).fit(x[0, own], y[0, 0, own]).predict(at[0]) for own in rows]
    assert_allclose(found, np.mean(members, axis=0), atol=1e-7)


@pytest.mark.parametrize("tried", [1, 2, 4])
def test_a_forest_matches_scikit_learns_within_sampling_error(tried):
    (x, y), at = drawn(sets=1, points=50, features=4), np.random.default_rng(3).uniform(-1, 1, (1, 40, 4))
    ours = FAMILIES["forest"].with_options(trees=1_000).fit(stack(x, y), (tried,)).predict(at)[0, 0, 0]
    forest = RandomForestRegressor(500, max_features=tried, random_state=0).fit(x[0], y[0, 0])
    members = np.array([each.predict(at[0]) for each in forest.estimators_])
    assert (np.abs(ours - members.mean(0)) < 4.5 * members.std(0) * (3 / 1_000) ** 0.5).all()


def test_the_correlation_between_trees_is_that_of_scikit_learns_and_rises_with_the_features_tried():
    swept = bvtui.sweep(truth="thresholds", values=[1, 9], points=30, trees=10, sets=600)
    world = swept.experiment.source.world
    sets = world.draw(150, Streams.separate(5))
    for row in swept.to_dict()["rows"]:
        forests = (RandomForestRegressor(4, max_features=row["value"], random_state=i) for i in range(150))
        grown = (forest.fit(x, y[0]) for forest, x, y in zip(forests, sets.x, sets.y, strict=True))
        trees = np.array([[tree.predict(world.test_points) for tree in forest.estimators_] for forest in grown])
        within, overall = trees.var(1, ddof=1).mean(), trees.var((0, 1)).mean()
        assert row["correlation"] == pytest.approx(1 - within / overall, abs=0.025)
    assert swept.likeness[1].correlation < 0.7 * swept.likeness[9].correlation


def test_more_trees_leave_the_shared_variance():
    swept = bvtui.sweep(truth="thresholds", over="trees", values=[1, 5, 100], capacity=9, points=20, sets=100)
    assert set(swept.likeness) == {5, 100}
    assert swept.at(100).variance == pytest.approx(swept.likeness[5].shared, rel=0.2)
