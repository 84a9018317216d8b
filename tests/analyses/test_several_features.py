"""The floor, the verdict and the leaks on tables of several features."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime
from sklearn.ensemble import RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import bvtui
from bvtui.analyses.floors import estimated_floor
from bvtui.analyses.growth import growth
from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Lab
from bvtui.core.measures import smooth
from bvtui.core.measures.parts import gain_from_doubling, gain_from_growing
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from tests.truths import TRUTHS


def asked(question, data, **settings):
    return Lab().answer(question, Experiment.of(Settings.of({"data": data, **settings})))


def drawn(name, rows, seed=0):
    return TRUTHS[name].draw(np.random.default_rng(seed), rows)


def test_the_smooth_models_residuals_are_those_of_scikit_learns_gaussian_process():
    x, y = drawn("products", 60)
    y = (y - y.mean()) / y.std()
    *scales, signal, noise = np.exp(smooth._tuned(x, y[None]))
    kernel = ConstantKernel(signal) * Matern(scales, nu=2.5) + WhiteKernel(noise)
    model, ours = (
        GaussianProcessRegressor(kernel, optimizer=None, alpha=0),
        smooth.residuals(x, y[None], np.arange(60) // 20),
    )
    assert ours.train[0] == pytest.approx(y - model.fit(x, y).predict(x), abs=1e-6)
    assert ours.held_out[0, 0] == pytest.approx(y[0] - model.fit(x[1:], y[1:]).predict(x[:1])[0], abs=1e-6)
    assert ours.by_fold[0, :20] == pytest.approx(y[:20] - model.fit(x[20:], y[20:]).predict(x[:20]), abs=1e-6)


def test_the_smooth_models_gradient_is_that_of_its_misfit():
    rng = np.random.default_rng(0)
    x, y, logs, usual = rng.normal(size=(30, 3)), rng.normal(size=(2, 30)), rng.normal(size=5), np.zeros(5)
    by_differences = approx_fprime(logs, lambda at: smooth._misfit(at, x, y, usual)[0], 1e-7)
    assert smooth._misfit(logs, x, y, usual)[1] == pytest.approx(by_differences, abs=1e-4)


@pytest.mark.parametrize("name", ["Friedman 1", "products", "own slopes", "three classes"])
@pytest.mark.slow
def test_the_floor_is_near_the_noise_where_features_interact(name):
    floor, noise = asked(estimated_floor, drawn(name, 600)), TRUTHS[name].floor
    assert floor.value == pytest.approx(noise, rel=0.2) and floor.low < noise < floor.high


def test_the_floor_does_not_depend_on_units():
    x, y = drawn("products", 150)
    floor, scaled = asked(estimated_floor, (x, y)), asked(estimated_floor, (x * 1e-6 + 3, y * 1e4 + 1e9))
    assert scaled.value == pytest.approx(1e8 * floor.value, rel=0.01)


def test_copied_rows_do_not_drag_the_floor_down():
    x, y = drawn("products", 300)
    assert asked(estimated_floor, (np.tile(x, (2, 1)), np.tile(y, 2))).value == pytest.approx(0.25, rel=0.3)


def test_a_users_true_model_is_at_the_floor():
    found = asked(findings, drawn("products", 600), estimator=make_pipeline(PolynomialFeatures(2), Ridge()))
    assert found.verdict == "floor" and found.floor.value <= found.walk.validation


@pytest.mark.parametrize(("weight", "says_nothing"), [(0, True), (0.25, False)])
@pytest.mark.slow
def test_features_are_said_to_say_nothing_only_when_they_do(weight, says_nothing):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1_500, 3))
    floor = asked(estimated_floor, (x, weight * x[:, 0] + rng.normal(size=1_500)))
    assert ("say nothing" in floor.caveat) == says_nothing


def test_variance_carried_to_full_size_is_that_of_least_squares():
    """For p Gaussian features and an intercept on n rows it is close to σ² (p + 1) / (n − p − 2)."""
    tables = (drawn("linear", 300, seed) for seed in range(8))
    found = [asked(growth, each, family="polynomial", capacity=1).variance for each in tables]
    assert np.mean(found) == pytest.approx(6 / 263, rel=0.2)


def test_a_regularised_forests_wide_gap_is_not_taken_for_variance():
    forest = RandomForestRegressor(30, min_samples_leaf=3, max_features="sqrt")
    model = {"estimator": forest, "over": "min_samples_leaf", "values": [3]}
    found = asked(findings, drawn("5 of 50", 500), floor=1, folds=3, **model)
    assert (found.walk.verdict, found.verdict, found.close) == ("variance", "bias", False)


@pytest.mark.parametrize("power", [0.3, 0.5, 1])
def test_the_forecast_is_exact_for_variance_that_falls_as_a_power(power):
    quarter, half, now, twice, tenfold = (8 * rows**-power for rows in (100, 200, 400, 800, 4_000))
    doubling = gain_from_doubling(now, [quarter - now, half - now], now, now / half)
    assert doubling == pytest.approx(now - twice)
    assert gain_from_growing(now, doubling, 10) == pytest.approx(now - tenfold)


def counts(rows=300):
    return pd.DataFrame(np.random.default_rng(0).poisson(50, (rows, 5)), columns=list("abcde"))


@pytest.mark.parametrize(
    ("formula", "named"), [("a + b", "a and b"), ("a - c + 1e9", "a and c"), ("1.2 * (b + d + e)", "b, d and e")]
)
def test_columns_that_add_up_to_the_target_are_caught_and_named(formula, named):
    table = counts()
    table = table.assign(y=table.eval(formula).round(2), c=table.c.mask(table.index < 5))
    found = asked(findings, table, target="y", family="knn")
    assert found.verdict == "recheck" and f"leave out {named}," in found.advice


def test_a_sum_with_real_noise_is_no_leak():
    table = counts().assign(y=lambda table: table.a + table.b + np.random.default_rng(1).normal(0, 0.5, len(table)))
    assert asked(findings, table, target="y", family="polynomial", capacity=1).verdict == "floor"


def test_a_strong_honest_feature_is_pointed_out_and_does_not_overrule_the_verdict():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 3))
    found = bvtui.diagnose(
        data=(x, 10 * x[:, 0] + 0.5 * x[:, 1] + rng.normal(0, 0.3, 300)), family="polynomial", capacity=1
    )
    assert found.verdict == "floor" and "alone tells most of" in " ".join(found.read)


def test_rows_beyond_those_fitted_are_predicted(monkeypatch):
    monkeypatch.setattr(smooth, "_FITTED_ROWS", 400)
    x, y = drawn("products", 2_000)
    found = smooth.residuals(x, y[None], np.arange(2_000) % 5)
    assert found.train.shape == (1, 400) and np.mean(found.held_out[0, 400:] ** 2) == pytest.approx(0.28, rel=0.15)
