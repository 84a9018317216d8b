import json
import os
import signal
import subprocess

import joblib
import numpy as np
import psutil
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bvtui
from tests.terminal import BVTUI, Terminal

FOREST = ("--estimator", "sklearn.ensemble.RandomForestRegressor", "--over", "max_depth")


@pytest.mark.parametrize("source", [{}, {"data": "engel"}])
def test_an_estimator_gives_the_numbers_of_the_family_it_matches(source):
    ours = bvtui.sweep(family="tree", values=[1, 3], sets=20, **source).rows
    theirs = bvtui.sweep(estimator="sklearn.tree.DecisionTreeRegressor", values=[1, 3], sets=20, **source).rows
    assert [(r.variance, r.total) for r in theirs] == [pytest.approx((r.variance, r.total)) for r in ours]


def test_parameters_are_set_from_the_command_line(command):
    flags = (
        "--values",
        "2,none",
        "--params",
        "n_estimators=3",
        "--param",
        "bootstrap=false",
        "--sets",
        4,
        "--format",
        "json",
    )
    found = json.loads(command("sweep", *FOREST, *flags)[1])
    assert found["over"] == "max_depth" and [row["value"] for row in found["rows"]] == [2, None]
    assert found["rows"][1]["train"] == 0
    assert bvtui.sweep(**found["settings"]).to_dict() == found


def test_a_classifier_is_decomposed_on_its_probabilities():
    model = make_pipeline(StandardScaler(), LogisticRegression())
    rigid, loose = bvtui.sweep(data="penguins", target="species", estimator=model, values=[0.001, 10], sets=8).rows
    assert rigid.bias2_plus_noise > 0.3 and loose.total < 0.05 and loose.error_rate < 0.03


def test_an_estimator_is_diagnosed_as_it_was_configured_and_left_unfitted():
    model = KNeighborsRegressor(1)
    found = bvtui.diagnose(data="engel", estimator=model)
    assert found.verdict == "variance" and "less capacity" in [each.name for each in found.remedies if each.advised]
    assert found.to_dict()["settings"]["capacity"] == 1 and not hasattr(model, "n_features_in_")
    assert bvtui.diagnose(estimator=LinearRegression(), sets=20).verdict == "bias"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"estimator": "sklearn.nothing.Here"}, "cannot be imported: No module named"),
        ({"estimator": "collections.Counter"}, "is not a scikit-learn estimator"),
        ({"estimator": "sklearn.svm.SVC"}, "predicts labels"),
        ({"estimator": "sklearn.svm.SVR", "params": "nope=1"}, "cannot be set up.*nope"),
        ({"estimator": "sklearn.svm.SVR", "over": "nope"}, "over must be one of the estimator's parameters"),
        ({"estimator": "sklearn.svm.SVR", "values": [-1]}, "C -1: SVR failed on 30 rows: The 'C' parameter"),
    ],
)
def test_an_estimators_failure_is_a_readable_line(settings, cause):
    with pytest.raises(ValueError, match=cause):
        bvtui.sweep(**settings)


def test_fits_go_to_whichever_back_end_is_configured():
    sent = []

    class Spy(joblib.parallel.ThreadingBackend):
        def configure(self, *arguments, **keywords):
            sent.append(1)
            return super().configure(*arguments, **keywords)

    with joblib.parallel_config(backend=Spy()):
        bvtui.sweep(estimator=Ridge(), sets=4)
    assert sent


@pytest.mark.slow
def test_ctrl_c_stops_the_workers_too():
    process = subprocess.Popen(
        [*BVTUI, "sweep", *FOREST, "--sets", "2000"], stderr=subprocess.PIPE, text=True, process_group=0
    )
    assert process.stderr.readline().startswith("working")
    children = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=30)[1] and process.returncode == 130
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(children, 3)[1])


@pytest.mark.slow
def test_an_estimator_runs_in_the_app_and_quits_mid_sweep():
    with Terminal(*BVTUI, *FOREST, "--params", "n_estimators=5", "--sets", "2000") as terminal:
        terminal.wait_for("Error by max_depth").send("q")
        assert terminal.exit_code() == 0 and terminal.restored and b"Traceback" not in terminal.output


def test_a_rigid_estimator_is_pointed_to_a_family_that_does_better():
    x = np.linspace(0, 6, 100)
    found = bvtui.diagnose(data=(x, np.sin(1.5 * x) + np.random.default_rng(0).normal(0, 0.2, 100)), estimator=Ridge())
    assert found.verdict == "bias" and found.next_step.startswith("another family")


def test_a_classifier_without_probabilities_is_hedged():
    found = bvtui.diagnose(
        data="penguins", target="sex", features=["body_mass_g"], estimator="sklearn.svm.SVC", folds=3
    )
    assert found.findings.close and "gives no probabilities" in str(found)
