"""A table's score in each metric, against scikit-learn on the same folds."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict, cross_validate
from sklearn.svm import LinearSVC

import bvtui
from bvtui.analyses.diagnosing import score
from bvtui.analyses.lab import Lab
from bvtui.analyses.validation import folds_of
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from tests.truths import TRUTHS


def scored(truth, model, metric):
    x, y = TRUTHS[truth].draw(np.random.default_rng(0), 240)
    experiment = Experiment.of(Settings.of({"data": (x, y), "estimator": model, "metric": metric, "folds": 3}))
    return Lab().answer(score, experiment), x, y, [(np.sort(train), test) for train, test in folds_of(experiment)]


@pytest.mark.parametrize(
    ("truth", "metric", "scoring", "as_ours"),
    [
        ("products", "mse", "neg_mean_squared_error", lambda each: -each),
        ("products", "rmse", "neg_mean_squared_error", lambda each: (-each) ** 0.5),
        ("products", "mae", "neg_mean_absolute_error", lambda each: -each),
        ("logistic", "accuracy", "accuracy", lambda each: each),
        ("logistic", "log-loss", "neg_log_loss", lambda each: -each),
        ("three classes", "error", "accuracy", lambda each: 1 - each),
        ("three classes", "log-loss", "neg_log_loss", lambda each: -each),
    ],
)
def test_a_mean_over_the_folds_is_scikit_learns(truth, metric, scoring, as_ours):
    model, blind = (Ridge(), DummyRegressor()) if TRUTHS[truth].sigma else (LogisticRegression(), DummyClassifier())
    ours, x, y, cv = scored(truth, model, metric)
    if scoring == "accuracy":
        blind = DummyClassifier(strategy="constant", constant=max(set(y), key=list(y).count))
    theirs, baseline = (
        cross_validate(m, x, y, cv=cv, scoring=scoring, return_train_score=True) for m in (model, blind)
    )
    expected = (theirs["train_score"], theirs["test_score"], baseline["test_score"])
    assert (ours.train, ours.validation, ours.baseline) == pytest.approx([as_ours(each.mean()) for each in expected])


@pytest.mark.parametrize(("truth", "scoring"), [("logistic", "roc_auc"), ("three classes", "roc_auc_ovr")])
def test_auc_is_scikit_learns_with_each_fold_weighed_by_its_pairs(truth, scoring):
    ours, x, y, cv = scored(truth, LogisticRegression(), "auc")
    theirs = cross_validate(LogisticRegression(), x, y, cv=cv, scoring=scoring)["test_score"].mean()
    assert ours.validation == pytest.approx(theirs, abs=0.002) and ours.baseline == 0.5


@pytest.mark.parametrize(
    ("truth", "how"), [("rare class", {"pos_label": "b"}), ("three classes", {"average": "macro"})]
)
def test_f1_is_that_of_all_the_held_out_predictions(truth, how):
    ours, x, y, cv = scored(truth, LogisticRegression(), "f1")
    assert ours.validation == pytest.approx(
        metrics.f1_score(y, cross_val_predict(LogisticRegression(), x, y, cv=cv), **how)
    )


def test_r2_is_the_share_of_the_baselines_error_that_is_removed():
    ours, x, y, cv = scored("products", Ridge(), "r2")
    errors = [metrics.mean_squared_error(y, cross_val_predict(m, x, y, cv=cv)) for m in (Ridge(), DummyRegressor())]
    assert (ours.validation, ours.baseline) == pytest.approx((1 - errors[0] / errors[1], 0))


def test_the_terms_stay_in_squared_error_whatever_the_metric():
    usual, other = (bvtui.diagnose(data="engel", family="knn", capacity=3, metric=m).to_dict() for m in (None, "rmse"))
    assert [other[key] for key in ("train", "validation", "floor")] == [
        usual[k] for k in ("train", "validation", "floor")
    ]
    assert (usual["score"]["metric"], usual["score"]["validation"]) == ("mse", pytest.approx(usual["validation"]))
    assert other["score"]["validation"] == pytest.approx(other["validation"] ** 0.5)
    for remedy in other["remedies"]:
        assert remedy["score"]["after"] == pytest.approx(remedy["after"] ** 0.5)
    assert other["learning_curve"][-1]["validation"] == other["score"]["validation"]


def rare_class(**model):
    data = TRUTHS["rare class"].draw(np.random.default_rng(0), 800)
    return bvtui.diagnose(data=data, folds=3, **model), (data[1] == "b").mean()


def test_poor_calibration_is_told_from_poor_ranking():
    found, share = rare_class(estimator=LogisticRegression(class_weight="balanced"))
    said = " ".join(str(found).split())
    assert found.score.labels.baseline_error_rate == pytest.approx(share, abs=1e-3) and f"{share:.1%}" in said
    assert "ranks the rows well" in said and "poorly calibrated" in said
    honest, _ = rare_class(estimator=LogisticRegression())
    mended = next(each for each in found.remedies if each.name == "recalibrate")
    assert mended.advised and mended.after == pytest.approx(honest.score.validation, rel=0.05)
    assert "well calibrated" in " ".join(str(honest).split())


def test_a_model_that_cannot_rank_is_said_to():
    said = " ".join(str(rare_class(family="polynomial", capacity=0)[0]).split())
    assert "no better than chance (AUC 0.50)" in said


def test_bare_labels_are_not_ranked():
    with pytest.raises(bvtui.BadInput, match="AUC needs probabilities"):
        rare_class(estimator=LinearSVC(), metric="auc")
    assert "AUC" not in rare_class(estimator=LinearSVC())[0].details


def test_a_balanced_baseline_is_right_half_the_time():
    x = np.random.default_rng(0).normal(size=(50, 2))
    found = bvtui.diagnose(data=(x, np.arange(50) % 2), family="ridge", metric="accuracy")
    assert found.score.baseline == pytest.approx(0.5)


@pytest.mark.parametrize(("names", "label"), [(("ok", "fraud"), "fraud"), (("a", "b"), "b"), ((1, 0), 1)])
def test_f1_is_for_1_or_else_the_rarer_label(names, label):
    x, y = TRUTHS["rare class"].draw(np.random.default_rng(0), 600)
    y = np.where(y == "a", *names)
    experiment = Experiment.of(Settings.of({"data": (x, y), "estimator": LogisticRegression(), "metric": "f1"}))
    predicted = cross_val_predict(LogisticRegression(), x, y, cv=folds_of(experiment))
    found = Lab().answer(score, experiment)
    assert found.validation == pytest.approx(metrics.f1_score(y, predicted, pos_label=label))
    assert found.baseline == pytest.approx(metrics.f1_score(y, np.full_like(y, label), pos_label=label))
    assert f"F1 for '{label}'" in found.wordings[0]


def test_moving_the_cut_raises_a_rare_labels_f1_as_it_does_on_fresh_rows():
    found, _ = rare_class(estimator=LogisticRegression(), metric="f1")
    remedy, (x, y) = found.remedies[0], TRUTHS["rare class"].draw(np.random.default_rng(1), 20_000)
    chances = LogisticRegression().fit(x[:800], y[:800]).predict_proba(x)[:, 1]
    fresh = metrics.f1_score(y == "b", chances > float(remedy.detail.split()[-1]))
    assert remedy.name == "move the cut" and remedy.advised and remedy.scored.after == pytest.approx(fresh, abs=0.08)
