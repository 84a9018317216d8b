"""Estimators that print, do not converge or fail."""

import json
import subprocess

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

import bvtui
from tests.terminal import BVTUI

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 2))
Y = 100 + 20 * X.sum(1) + rng.normal(0, 5, 60)


def test_nothing_that_an_estimator_prints_reaches_stdout(capfd):
    bvtui.sweep(data=(X, Y), estimator=SVR(verbose=True), values=[1], sets=4)
    bvtui.sweep(data=(X, Y), estimator=MLPRegressor(verbose=True, max_iter=2), values=[1], sets=4)
    print("still here")
    assert capfd.readouterr().out == "still here\n"


@pytest.mark.slow
def test_json_stays_json_when_a_module_and_its_workers_print(tmp_path):
    (tmp_path / "loud.py").write_text("print('loading')\nfrom sklearn.svm import SVR as Loud")
    flags = ["--estimator", "loud.Loud", "--params", "verbose=true", "--values", "1", "--sets", "4", "--format", "json"]
    done = subprocess.run([*BVTUI, "sweep", "engel", *flags], capture_output=True, cwd=tmp_path)
    assert json.loads(done.stdout)["rows"][0]["value"] == 1


@pytest.mark.parametrize(
    "source", [{"data": (X, Y), "folds": 2}, {"truth": "100 + 20*x", "sets": 4}], ids=["table", "world"]
)
def test_an_unconverged_fit_is_reported_once_and_is_no_ground_for_bias(source):
    given = {"estimator": MLPRegressor(hidden_layer_sizes=(5,), max_iter=10), "values": [1e-4, 1.0], **source}
    found = bvtui.diagnose(**given)
    assert found.findings.walk.verdict == "bias" and found.verdict == "recheck"
    assert "raise max_iter from 10" in found.next_step
    for report in (found, bvtui.sweep(**given | {"sets": 4}), bvtui.select(**given | {"points": 12, "folds": 2})):
        assert str(report).count("converge") == 1 and "converge" in " ".join(report.to_dict()["notes"])


class Fussy(Ridge):
    """Fails when it has too few rows or too many."""

    def __init__(self, alpha=1.0, rows=(0, 1000)):
        super().__init__(alpha)
        self.rows = rows

    def fit(self, x, y):
        if not self.rows[0] <= len(x) <= self.rows[1]:
            raise ValueError("not these rows")
        return super().fit(x, y)


def test_a_failure_on_half_the_rows_costs_only_the_forecast():
    found, whole = (bvtui.diagnose(data=(X, Y), estimator=m, floor=25) for m in (Fussy(rows=(40, 60)), Ridge()))
    assert found.to_dict()["validation"] == whole.to_dict()["validation"]
    assert {r.name for r in whole.remedies} - {r.name for r in found.remedies} == {"more data"}
    assert (
        "Not measured: more data and the variance, because Fussy failed on 27 rows: not these rows."
        in found.to_dict()["notes"]
    )


def test_a_failure_on_all_the_rows_costs_only_training_error_and_leave_one_out():
    found = bvtui.select(data=(X, Y), estimator=Fussy(rows=(0, 55)), values=[1]).to_dict()
    assert found["rows"][0]["cv"] > 0 and found["rows"][0]["train"] is None and "not these rows" in str(found["notes"])


def test_a_failure_at_one_value_costs_only_that_value():
    for ask in (bvtui.sweep, bvtui.select):
        found = ask(data=(X, Y), estimator=Ridge(), values=[-1, 1], sets=4, points=20)
        assert len(found.rows) == 1 and "Left out alpha -1: Ridge failed" in str(found)


def test_subsets_that_cannot_be_fitted_are_passed_over_and_the_figures_marked():
    class Unlucky(Ridge):
        def fit(self, x, y):
            if Y[0] in y and Y[1] in y:
                raise ValueError("not these rows")
            return super().fit(x, y)

    found, whole = (bvtui.sweep(data=(X, Y), estimator=model, values=[1], sets=100) for model in (Unlucky(), Ridge()))
    assert found.rows[0].total == pytest.approx(whole.rows[0].total, rel=0.1) and "total" in found.rows[0].unsettled
    assert "of the 50 pairs of subsets, where Unlucky failed on 24 rows: not these rows" in " ".join(str(found).split())


def test_smote_on_a_rare_class_gets_its_report():
    over_sampling, pipeline = (pytest.importorskip(f"imblearn.{name}") for name in ("over_sampling", "pipeline"))
    model = pipeline.make_pipeline(over_sampling.SMOTE(), KNeighborsClassifier())
    found = bvtui.diagnose(data=(X, np.arange(60) < 9), estimator=model, values=[5], floor=0.1)
    assert found.to_dict()["validation"] > 0 and "Not measured: more data" in str(found)


def test_a_classifier_makes_whole_numbers_labels_for_the_floor_and_the_rivals():
    x, y = load_digits(n_class=3, return_X_y=True)
    found = bvtui.diagnose(data=(x[:90, 18:24], 10 * y[:90]), estimator=KNeighborsClassifier(), folds=2).to_dict()
    rival = next(each for each in found["remedies"] if each["name"] == "another family")
    assert 0 < found["floor"] < found["validation"] and found["verdict"] != "recheck"
    assert rival["after"] < 2 * found["validation"] and rival["settings"]["labels"]
