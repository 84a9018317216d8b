"""Remedies on a table: which are tried, and that their gains are real."""

import os

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.analyses.heats import after_the_heat, heat, in_full
from bvtui.analyses.lab import Lab
from bvtui.analyses.levers import moves_at_hand
from bvtui.analyses.validation import folds_of
from bvtui.core.measures.calibration import recalibrated
from bvtui.core.measures.gains import gain, tallies
from bvtui.core.measures.holdout import Fold
from bvtui.core.measures.metrics import METRICS, Sample
from bvtui.core.settings.catalogue import Settings
from bvtui.data.estimators.paths import can_read, read
from bvtui.experiment import Experiment
from tests.truths import TRUTHS


def drawn(name, rows, seed=0):
    return TRUTHS[name].draw(np.random.default_rng(seed), rows)


def experiment(data, **settings):
    return Experiment.of(Settings.of({"data": data, **settings}))


@pytest.mark.parametrize(
    ("model", "varied"),
    [
        (ensemble.RandomForestRegressor(), {"max_depth", "min_samples_leaf", "max_features"}),
        (ensemble.GradientBoostingRegressor(), {"max_depth", "n_estimators", "min_samples_leaf"}),
        (ensemble.HistGradientBoostingRegressor(), {"max_depth", "max_iter", "min_samples_leaf"}),
        (make_pipeline(StandardScaler(), MLPRegressor(max_iter=5)), {"alpha", "hidden_layer_sizes"}),
        (SVR(), {"C", "gamma"}),
        (Ridge(), {"alpha"}),
    ],
)
def test_the_settings_that_matter_for_the_kind_of_model_are_tried(model, varied):
    moves = moves_at_hand(experiment(drawn("linear", 60), estimator=model))
    assert {move.after.axis.label for move in moves} == varied


def test_another_setting_is_tried_at_the_capacity_in_hand():
    moves = moves_at_hand(experiment(drawn("linear", 60), estimator=SVR(), capacity=100.0))
    assert moves[-1].after.axis.label == "gamma" and moves[-1].after.estimator.estimator.C == 100


@pytest.mark.slow
def test_a_remedy_gains_on_fresh_rows_what_it_was_said_to():
    model = ensemble.RandomForestRegressor(10, min_samples_leaf=40, random_state=0)
    (x, y), fresh = drawn("Friedman 1", 1_600), drawn("Friedman 1", 5_000, seed=1)
    found = bvtui.diagnose(data=(x, y), estimator=model, folds=4, values=[None])
    remedy = next(each for each in found.remedies if each.name == "leaf size")
    before, after = (
        np.mean((each.fit(x[:1_200], y[:1_200]).predict(fresh[0]) - fresh[1]) ** 2)
        for each in (clone(model), clone(model).set_params(min_samples_leaf=10))
    )
    assert remedy.detail == "min_samples_leaf 10" and remedy.gain == pytest.approx(1 - after / before, abs=0.07)
    assert remedy.folds == 3, "the fold that it was picked on does not count"


def test_the_best_of_many_equal_models_is_seen_to_gain_nothing():
    rng, mse, fair, naive = np.random.default_rng(0), METRICS["mse"], [], []

    def folds():
        rows = np.arange(20)
        samples = (Sample.of(rng.normal(size=(1, 20)), np.zeros((1, 20)), np.zeros((1, 1))) for _ in range(10))
        return [Fold(k, 180, rows, rows, each, each) for k, each in enumerate(samples)]

    for _ in range(60):
        own, others = folds(), [folds() for _ in range(12)]
        fair.append(gain(mse, own, others, mse).share)
        naive.append(max(gain(mse, own, [each], mse).share for each in others))
    assert abs(np.mean(fair)) < 0.05 and np.mean(naive) > 0.12


def test_a_heat_and_the_rest_give_the_same_as_all_the_folds_at_once():
    model = experiment(drawn("products", 1_200), estimator=ensemble.ExtraTreesRegressor(3), values=[None], folds=4)
    lab = Lab()
    (raced,) = lab.answer(heat, model).continued(lab.answer(after_the_heat, model)).scores.values()
    (whole,) = Lab().answer(in_full, model).scores.values()
    assert len(raced.folds) == 4 and raced.by_fold == pytest.approx(whole.by_fold, rel=1e-12)


def test_a_clear_loser_is_dropped_after_the_heat():
    found = bvtui.diagnose(data=drawn("linear", 2_000), folds=5).to_dict()
    folds = {each["family"]: each["folds"] for each in found["families"]}
    assert (folds["polynomial"], folds["forest"], folds["boosting"]) == (5, 1, 1)


@pytest.mark.parametrize(("truth", "method"), [("Friedman 1", "predict"), ("three classes", "predict_proba")])
def test_a_forest_read_at_a_depth_is_one_grown_to_it(truth, method):
    """One feature leaves the trees nothing to choose by chance."""
    x, y = drawn(truth, 200)
    kind = ensemble.RandomForestRegressor if method == "predict" else ensemble.RandomForestClassifier
    x, models = x[:, :1], [make_pipeline(StandardScaler(), kind(5, max_depth=d, random_state=0)) for d in (None, 1, 4)]
    expected = [getattr(each.fit(x, y), method)(x + 0.01) for each in models]
    found = read(models[0], method, x + 0.01, (np.inf, 1, 4))
    np.testing.assert_allclose(np.reshape(found, np.shape(expected)), expected, atol=1e-12)


def test_boosting_read_at_some_rounds_is_one_stopped_there():
    x, y = drawn("products", 200)
    long, short = (ensemble.HistGradientBoostingRegressor(max_iter=rounds).fit(x, y) for rounds in (9, 3))
    np.testing.assert_allclose(read(long, "predict", x, (9, 3)), [long.predict(x), short.predict(x)])


def test_only_what_is_held_in_a_fit_is_read_from_it():
    assert can_read(ensemble.ExtraTreesClassifier(), "max_depth")
    assert not can_read(ensemble.GradientBoostingRegressor(), "max_depth")
    assert not can_read(ensemble.RandomForestRegressor(max_leaf_nodes=8), "max_depth")


def test_rivals_include_a_forest_and_for_labels_logistic_regression():
    found = bvtui.diagnose(data=drawn("logistic", 400), folds=3).to_dict()
    assert {"forest", "logistic"} <= {each["family"] for each in found["families"]}
    assert found["settings"]["family"] == "logistic"


@pytest.mark.parametrize("truth", ["logistic", "three classes"])
def test_the_logistic_family_is_scikit_learns_on_standard_columns(truth):
    x, y = drawn(truth, 200)
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=16 / x.shape[1]))
    ours, expected = (
        bvtui.select(data=(x, y), folds=3, **model).rows[0]["cv"]
        for model in ({"family": "logistic", "values": [1]}, {"estimator": theirs, "values": [16 / x.shape[1]]})
    )
    assert ours == pytest.approx(expected, rel=1e-3)


def test_rivals_are_compared_on_all_the_users_rows():
    found = bvtui.diagnose(data=drawn("products", 3_000), estimator=Ridge(), folds=3)
    rival = next(each for each in found.remedies if each.name == "another family")
    assert rival.applied.points == 3_000 and rival.before == found.findings.walk.validation


def test_a_column_that_was_left_out_is_tried():
    rng = np.random.default_rng(0)
    shop, x = rng.integers(200, size=2_000), rng.normal(size=2_000)
    table = pd.DataFrame({"x": x, "z": x[::-1], "shop": [f"s{each}" for each in shop]})
    table["y"] = x + 2 * rng.normal(size=200)[shop] + rng.normal(0, 0.5, 2_000)
    found = bvtui.diagnose(data=table, target="y", family="ridge", folds=4)
    best = found.remedies[0]
    assert (best.name, best.detail, best.applied.settings.categories) == ("add a column", "shop", ("shop",))
    assert best.after == pytest.approx(0.3, rel=0.3) and "--categories shop" in found.next_step
    assert found.verdict == "bias" and found.findings.floor.value < 0.3


@pytest.mark.parametrize(("points", "rows"), [(100, 200), (300, 400), (None, None)])
def test_nobody_is_told_to_collect_rows_that_the_file_has(points, rows):
    found = bvtui.diagnose(data=drawn("products", 400), family="knn", capacity=3, points=points, folds=3)
    remedy = next(each for each in found.remedies if each.name == "more data")
    if rows:
        assert remedy.applied.points == rows and remedy.detail == f"{rows} of the file's rows"
    else:
        assert remedy.applied is None and remedy.detail == "800 rows"


def test_the_forecast_holds_what_least_squares_gains_from_twice_and_ten_times_the_rows():
    """For p Gaussian features and an intercept on n rows, the excess is close to σ² (p + 1) / (n − p − 2)."""
    forecast = bvtui.diagnose(data=drawn("5 of 50", 400), family="polynomial", capacity=1).forecast
    for times in (2, 10):
        least, likely, most = forecast.gains(times)
        true = 51 / (360 - 52) - 51 / (360 * times - 52)
        assert least < true < most and likely == pytest.approx(true, rel=0.35)


def one_fold(number, chances, actual, groups=None):
    sample, rows = Sample.of(chances[None], actual[None], np.full((1, 1), 0.3)), np.arange(len(actual))
    return Fold(number, 100, rows, rows if groups is None else groups, sample, sample)


@pytest.mark.parametrize("name", [name for name in METRICS if name != "auc"])
def test_a_folds_blocks_add_up_to_it_however_unequal_its_groups(name):
    rng = np.random.default_rng(0)
    fold = one_fold(0, rng.random(60), rng.random(60).round(), np.repeat([0, 1, 2], [55, 4, 1]))
    assert tallies(METRICS[name], [fold]).sum(axis=0) == pytest.approx(METRICS[name].tally(fold.held_out))


def test_recalibrating_in_time_does_not_see_the_future():
    chances = np.full(200, 0.5)
    early, late = one_fold(0, chances, np.arange(200) % 10 == 0), one_fold(1, chances, np.arange(200) % 10 > 0)
    mended = [each.held_out.predicted[0, 0] for each in recalibrated([early, late], in_time=True)]
    assert mended == pytest.approx([0.5, 0.1], abs=0.01)


def test_a_useless_column_gains_nothing_by_bringing_back_easy_rows():
    rng = np.random.default_rng(0)
    x = rng.normal(size=600)
    table = pd.DataFrame({"x": x, "z": rng.normal(size=600), "y": x + rng.normal(size=600)})
    table.loc[:299, ["x", "y"]] = np.nan, 0.0
    found = bvtui.diagnose(data=table, target="y", features=["x"], family="polynomial", capacity=1)
    assert abs(next(each for each in found.remedies if each.name == "add features").gain) < 0.03


def test_the_order_of_the_rows_within_groups_does_not_move_the_variance():
    x, y = drawn("products", 400)
    table = pd.DataFrame(x, columns=list("abcdef")).assign(y=y, site=np.arange(400) % 2)
    shuffled, in_order = (
        bvtui.diagnose(data=each, target="y", group="site", family="knn", floor=0.0).findings.shares.variance
        for each in (table, table.sort_values("y"))
    )
    assert in_order == pytest.approx(shuffled, rel=0.3)


class Fragile(DecisionTreeRegressor):
    """Deeper than 1, it fails on every fold but the one that leaves out the marked row."""

    def fit(self, x, y):
        if self.max_depth != 1 and x[:, 0].max() > 5:
            raise ValueError("too deep")
        return super().fit(x, y)


def test_a_remedy_that_fails_after_the_heat_is_not_advised():
    x, y = drawn("Friedman 1", 900)
    x[folds_of(experiment((x, y), folds=3))[0].test[0], 0] = 9
    found = bvtui.diagnose(data=(x, y), estimator=Fragile(max_depth=1), values=[1, 6], folds=3)
    assert "more capacity" not in [each.name for each in found.remedies] and "too deep" in str(found)


class Deadly(Ridge):
    def fit(self, x, y):
        if self.alpha > 1:
            os._exit(1)
        return super().fit(x, y)


@pytest.mark.slow
def test_a_worker_that_dies_costs_only_its_remedy():
    found = bvtui.diagnose(data=drawn("linear", 60), estimator=Deadly(), values=[10.0], folds=2)
    assert found.findings.shares and "died" in str(found)
