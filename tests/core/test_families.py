"""One contract for every family, and scikit-learn as the oracle."""

import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor
from sklearn.linear_model import Lasso, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.core.families import FAMILIES
from bvtui.core.families.family import Situation
from bvtui.core.families.random_features import minimum_norm
from bvtui.core.stacks import ANY_POWER, Stack

AT = np.random.default_rng(9).uniform(-1, 1, (1, 41, 1))


def on_a_table(name, features):
    """The family with the fitter that it uses there, and its usual path."""
    family = FAMILIES[name]
    suited = family.for_situation(Situation(30, 12, features, is_table=True, highest_power=ANY_POWER))
    return replace(family, fitter=suited.fitter, coster=suited.coster)


# On a table trees are grown in standard units, and on several features scikit-learn grows them.
ON_TABLES = [on_a_table(name, features) for features in (1, 3) for name in ("tree", "bagging", "boosting", "forest")]
OF_NUMBERS = [name for name, family in FAMILIES.items() if not family.needs_labels]
EVERY = [*(FAMILIES[name] for name in OF_NUMBERS), *ON_TABLES]
each_family = pytest.mark.parametrize("family", EVERY, ids=[f"{f.name}-{i}" for i, f in enumerate(EVERY)])


def stack(x, y):
    return Stack(x, y, (ANY_POWER,) * x.shape[2], np.random.default_rng(0))


def drawn(sets=3, points=30, features=1, tied=False):
    rng = np.random.default_rng(1)
    x = rng.uniform(-1, 1, (sets, points, features))
    x = np.round(x * 4) / 4 if tied else x
    return x, np.sin(4 * x.sum(-1))[:, None] + rng.normal(0, 0.3, (sets, 2, points))


def supported(family, x, y, at=AT, path=None):
    path = path or family.capacity.path[:8]
    fits = family.fit(stack(x, y), path)
    return fits.predict(at)[:, :, [value not in fits.left_out for value in path]]


@each_family
@pytest.mark.parametrize(("points", "tied"), [(30, False), (30, True), (2, False)])
def test_predictions_are_finite_or_left_out(family, points, tied):
    found = supported(family, *drawn(points=points, tied=tied), path=family.capacity.path)
    assert found.shape[:2] == (3, 2) and found.shape[2] > 0 and found.shape[3] == 41
    assert np.isfinite(found).all()


@each_family
def test_all_x_alike_gives_the_mean_there(family):
    x, y = drawn(points=25)
    found = supported(family, np.zeros_like(x), y, np.zeros((1, 1, 1)), path=(family.capacity.path[0],))
    # Neighbours and resamples see only some of the points, so only they may stray from the mean.
    slack = 0.5 if family.name in ("knn", "bagging", "forest") else 1e-6
    np.testing.assert_allclose(found[..., 0, 0], y.mean(-1), atol=slack)


@each_family
def test_constant_y_is_reproduced(family):
    x, y = drawn()
    np.testing.assert_allclose(supported(family, x, np.full_like(y, 7.0)), 7, atol=1e-6)


@each_family
@pytest.mark.parametrize(("scale", "shift"), [(1, 1013), (1e-6, 0), (-250, 7)])
def test_fits_follow_y_into_other_units(family, scale, shift):
    x, y = drawn()
    moved = supported(family, x, scale * y + shift, path=in_units(family, family.capacity.path[:8], scale))
    np.testing.assert_allclose((moved - shift) / scale, supported(family, x, y), 0, 1e-5)


def in_units(family, path, scale):
    """The lasso's penalty is in y's units."""
    return tuple(abs(scale) * each for each in path) if family.name == "lasso" else path


@pytest.mark.parametrize(
    ("name", "features"),
    [(name, d) for name in OF_NUMBERS for d in (1, 3) if not FAMILIES[name].why_unsuited(d, False)],
)
@pytest.mark.parametrize("whole_numbers", [False, True])
@pytest.mark.slow
def test_errors_on_a_table_do_not_depend_on_the_units_of_y(name, features, whole_numbers):
    """Whole numbers make many splits equally good, and round-off must not be what chooses among them."""
    x, y = drawn(sets=1, points=60, features=features)
    x, y = x[0], np.round(2 * y[0, 0]) if whole_numbers else y[0, 0]

    def errors(target, scale=1):
        values = in_units(FAMILIES[name], FAMILIES[name].capacity.path[1:6] or (1, 2), scale)
        model = {"data": (x, target), "family": name, "values": values}
        swept, selected = bvtui.sweep(sets=4, **model).rows, bvtui.select(folds=3, points=30, **model).rows
        return np.array([[(r.total, r.variance) for r in swept], [(r["cv"], r["train"]) for r in selected]])

    usual = errors(y)
    np.testing.assert_allclose(errors(y + 1e6), usual, rtol=1e-4, atol=1e-9)
    np.testing.assert_allclose(errors(y * 1e-7, 1e-7) * 1e14, usual, rtol=1e-4, atol=1e-9)


def test_random_features_count_the_trace_of_their_hat_matrix():
    x, _ = drawn(sets=1, points=12)
    fits = FAMILIES["random-features"].fit(stack(x, np.eye(12)[None]), (2, 7, 12, 40))
    np.testing.assert_allclose(fits.degrees_of_freedom()[0], np.einsum("ici->c", fits.predict(x)[0]), atol=1e-6)


@each_family
def test_a_fit_depends_on_neither_its_stack_nor_its_path(family):
    (x, y), path = drawn(), (family.capacity.path * 6)[:6]
    whole = supported(family, x, y, path=path)
    np.testing.assert_allclose(supported(family, x[:1], y[:1], path=path[3:1:-1]), whole[:1, :, 3:1:-1], atol=1e-7)


@each_family
def test_each_set_may_have_its_own_places(family):
    x, y = drawn()
    own = np.stack([AT[0], AT[0, ::-1], AT[0]])
    np.testing.assert_allclose(supported(family, x, y, own)[1, ..., ::-1], supported(family, x, y)[1], atol=1e-9)


SEVERAL = [(name, 3, 0) for name in OF_NUMBERS if not FAMILIES[name].needs_one_feature]
SEVERAL += [(name, 2, classes) for name in FAMILIES if not FAMILIES[name].needs_one_feature for classes in (2, 3)]
GRID = np.stack(np.meshgrid(np.linspace(-1, 1, 7), np.linspace(-1, 1, 5)), -1).reshape(1, -1, 2)


@pytest.mark.parametrize(("name", "features", "classes"), SEVERAL)
@pytest.mark.parametrize(("points", "tied"), [(30, False), (30, True), (2, False)])
def test_in_a_world_of_several_features_a_fit_is_finite_and_its_own(name, features, classes, points, tied):
    """It depends on neither its stack, nor its path, nor the order of the places. On two features those are a grid."""
    situation = Situation(30, 30, features, False, ANY_POWER, of_labels=bool(classes), has_main_x=False)
    family, (x, y) = FAMILIES[name].for_situation(situation), drawn(points=points, features=features, tied=tied)
    if classes:
        y = (np.digitize(y[:, :1], (-0.3, 0.3)[: classes - 1]) == np.arange(classes == 2, classes)[:, None]) * 1.0
    path, at = family.capacity.path[-8:][:4], GRID if classes else drawn(sets=1, features=features)[0] * 0.9

    def fitted(sets, path, at):
        fits = family.fit(replace(stack(x[:sets], y[:sets]), labels=bool(classes)), path)
        return np.where([[value not in fits.left_out] for value in path], fits.predict(at + 0.003), 0)

    whole = fitted(3, path, at)
    assert whole.shape == (*y.shape[:2], len(path), at.shape[1]) and np.isfinite(whole).all()
    if not (tied and name == "knn"):  # which of equally near points count is not defined
        np.testing.assert_allclose(fitted(1, path[:0:-1], at[:, ::-1]), whole[:1, :, :0:-1, ::-1], atol=1e-3)


def legendre(u):
    return np.polynomial.legendre.legvander(u[:, 0], 12)[:, 1:]


ORACLES = {
    "polynomial": lambda d, x, y, at: np.polyval(np.polyfit(x[:, 0], y, d), at[:, 0]),
    "ridge": lambda a, x, y, at: Ridge(a).fit(legendre(x), y).predict(legendre(at)),
    "lasso": lambda a, x, y, at: Lasso(a, tol=1e-13, max_iter=10**6).fit(legendre(x), y).predict(legendre(at)),
    "knn": lambda k, x, y, at: KNeighborsRegressor(k).fit(x, y).predict(at),
    "tree": lambda d, x, y, at: DecisionTreeRegressor(max_depth=None if math.isinf(d) else d).fit(x, y).predict(at),
    "boosting": lambda r, x, y, at: GradientBoostingRegressor(n_estimators=r, max_depth=2).fit(x, y).predict(at),
}


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        *((name, {}) for name in ORACLES),
        ("tree", {"tied": True}),
        ("boosting", {"tied": True}),
        ("knn", {"features": 3}),
        ("lasso", {"points": 10}),
    ],
)
def test_predictions_are_scikit_learns(name, shape):
    x, y = drawn(sets=2, **shape)
    at = np.random.default_rng(2).uniform(-1, 1, (1, 50, x.shape[2]))
    path = (*FAMILIES[name].capacity.path[:10], *[math.inf] * (name == "tree"))
    found = FAMILIES[name].fit(stack(x, y), path).predict(at)
    for b, r, c in np.ndindex(found.shape[:3]):
        np.testing.assert_allclose(found[b, r, c], ORACLES[name](path[c], x[b], y[b, r], at[0]), rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("depth", [2, math.inf])
def test_bagging_matches_scikit_learn_within_sampling_error(depth):
    x, y = drawn(sets=1)
    ours = FAMILIES["bagging"].with_options(depth=depth).fit(stack(x, y), (1000,)).predict(AT)[0, 0, 0]
    tree = DecisionTreeRegressor(max_depth=None if math.isinf(depth) else depth)
    forest = BaggingRegressor(tree, 1000, random_state=0).fit(x[0], y[0, 0])
    members = np.array([each.predict(AT[0]) for each in forest.estimators_])
    assert (np.abs(ours - members.mean(0)) < 4.5 * members.std(0) * (2 / 1000) ** 0.5).all()


def test_one_deep_tree_read_at_each_depth_is_the_shallower_tree():
    x, y = drawn(sets=1, points=400, features=3)
    found = on_a_table("tree", features=3).fit(stack(x, y), (1, 2, 3)).predict(x)[0, 0]
    for depth, ours in enumerate(found, 1):
        np.testing.assert_allclose(ours, ORACLES["tree"](depth, x[0], y[0, 0], x[0]), atol=1e-9)


def test_a_redundant_feature_changes_no_polynomial_fit():
    x, y = drawn(features=2)
    doubled = np.concatenate([x[..., :1], x], axis=-1)
    found, expected = (FAMILIES["polynomial"].fit(stack(each, y), (1, 3)) for each in (doubled, x))
    np.testing.assert_allclose(found.predict(doubled), expected.predict(x), atol=1e-9)
    np.testing.assert_allclose(found.degrees_of_freedom(), [[3, 7]] * 3)


@pytest.mark.parametrize("tied", [False, True])
def test_minimum_norm_is_the_pseudo_inverse(tied):
    rng = np.random.default_rng(0)
    design, y, counts = rng.normal(size=(3, 40, 12)), rng.normal(size=(3, 2, 12)), [3, 10, 11, 12, 13, 40]
    if tied:
        design[0, :, 5] = design[0, :, 7] = design[0, :, 2]
    for p, found in zip(counts, minimum_norm(design, y, counts), strict=True):
        np.testing.assert_allclose(found, y @ np.linalg.pinv(design[:, :p], rtol=1e-10), atol=1e-7)


def test_minimum_norm_has_the_risk_that_belkin_hsu_and_xu_derive():
    rng, beta = np.random.default_rng(0), np.full(100, 0.1)
    design = rng.normal(size=(1500, 100, 40))
    y = (beta @ design + rng.normal(0, 0.2, (1500, 40)))[:, None]
    risks = {20: 1.7242, 30: 3.2067, 50: 3.0400, 60: 1.5663, 100: 0.6671}
    for (p, expected), found in zip(risks.items(), minimum_norm(design, y, list(risks)), strict=True):
        risk = ((found[:, 0] - beta[:p]) ** 2).sum(1) + (beta[p:] ** 2).sum() + 0.04
        assert risk.mean() == pytest.approx(expected, abs=4 * risk.std() / 1500**0.5)
