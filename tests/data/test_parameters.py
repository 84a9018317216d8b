"""An estimator's parameters keep their values and their meaning."""

import json
import math
import pickle

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.core.verbatim import Verbatim
from tests.data.oracle import scikit_learns
from tests.desk import Desk

rng = np.random.default_rng(0)
X = 10 * rng.normal(size=(24, 3))
Y = X[:, 0] / 10 + 0.3 * rng.normal(size=24)
FOREST = RandomForestRegressor(2, random_state=0)


@pytest.mark.parametrize(
    ("model", "over", "values"),
    [
        (FOREST, "max_samples", [1, 1.0, 0.5, None]),
        (FOREST, "max_features", [np.int64(1), 1.0, "sqrt"]),
        (SVR(), "gamma", ["scale", 1.0]),
        (SVR(), "kernel", ["linear", "rbf"]),
        (make_pipeline(PolynomialFeatures(), LinearRegression()), "degree", [1, 2]),
        (LogisticRegression(), "C", [0.01, math.inf]),
    ],
    ids=str,
)
def test_a_value_keeps_its_type(model, over, values):
    y = Y > 0 if over == "C" else Y
    found = bvtui.select(data=(X, y), estimator=model, over=over, values=values, folds=2)
    name = next(name for name in model.get_params() if name.split("__")[-1] == over)
    theirs = [scikit_learns(pickle.loads(pickle.dumps(model)).set_params(**{name: v}), X, y, found.cv) for v in values]
    assert [row["cv"] for row in found.rows] == pytest.approx(theirs)
    shown = [row["value"] for row in json.loads(found.to_json())["rows"]]
    assert repr(shown) == repr(["inf" if v == math.inf else np.asarray(v).item() for v in values])


def test_typed_values_keep_their_type_and_reproduce(command):
    flags = ("--estimator", "sklearn.tree.DecisionTreeRegressor", "--over", "max_features", "--values", "1,1.0,none")
    found = json.loads(command("sweep", "penguins", *flags, "--sets", 4, "--format", "json")[1])
    one, everything, none = (row["total"] for row in found["rows"])
    assert one != everything == none and bvtui.sweep(**found["settings"]).to_dict() == found


@pytest.mark.parametrize("params", ["C=inf", {"C": np.inf}, {"C": np.float64(1e300)}])
def test_params_may_be_infinite(params):
    found = bvtui.select(
        data=(X, Y > 0), estimator=LogisticRegression, params=params, over="tol", values=[1e-4], folds=2
    )
    assert found.rows[0]["cv"] == pytest.approx(scikit_learns(LogisticRegression(C=np.inf), X, Y > 0, found.cv))


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        (SVR(), {"over": "gamma"}),
        (SVR(C=7), {"values": [1, 100]}),
        (Ridge(np.array([5.0])), {}),
        (DecisionTreeRegressor(max_features="sqrt", random_state=0), {"over": "max_features", "values": [1, 3]}),
        (DecisionTreeRegressor(min_samples_leaf=0.2, random_state=0), {"over": "min_samples_leaf"}),
    ],
    ids=str,
)
def test_diagnose_judges_the_model_as_configured(model, settings):
    given = {"data": (X, Y), "estimator": model, "folds": 3, "floor": 0.09} | settings
    found = bvtui.diagnose(**given).to_dict()
    assert found["validation"] == pytest.approx(scikit_learns(model, X, Y, bvtui.select(**given).cv))


def test_xgboosts_depth_of_none_is_six():
    model = pytest.importorskip("xgboost").XGBRegressor(n_estimators=5, n_jobs=1, min_child_weight=0)
    x = np.linspace(0, 1, 300)[:, None]
    found = bvtui.sweep(data=(x, np.sin(99 * x[:, 0])), estimator=model, values="unlimited,12,none,2,6", sets=4)
    assert [str(row.value) for row in found.ordered] == ["2", "None", "6", "12", "unlimited"]
    assert found.at(6).train == found.rows[2].train > found.at(12).train >= found.rows[0].train


@pytest.mark.parametrize(
    ("library", "name", "depth"), [("lightgbm", "LGBMRegressor", -1), ("xgboost", "XGBRegressor", 0)]
)
def test_no_limit_on_depth_is_the_most_capacity(library, name, depth):
    model = getattr(pytest.importorskip(library), name)(max_depth=depth, n_estimators=5, n_jobs=1, min_child_samples=1)
    found = bvtui.diagnose(data=(X, Y), estimator=model, values=[1, 2], folds=2, floor=0.09)
    names = [each.name for each in found.remedies]
    assert "less capacity" in names and "more capacity" not in names and f"max_depth {depth} (unlimited)" in str(found)


def test_a_search_is_judged_as_given():
    search = GridSearchCV(DecisionTreeRegressor(), {"max_depth": [1, 3]}, cv=2)
    found = bvtui.sweep(data=(X, Y), estimator=search, sets=4)
    assert len(found.rows) == 1 and "judged as given" in str(found) and "*" not in str(found)
    assert bvtui.sweep(data=(X, Y), estimator=search, over="max_depth", sets=4).best is None


def test_a_parameter_that_changes_nothing_has_no_best():
    given = {"data": (X, Y), "estimator": SVR(), "over": "degree", "folds": 2}
    swept, selected, diagnosed = bvtui.sweep(**given, sets=4), bvtui.select(**given), bvtui.diagnose(**given, floor=0.1)
    assert swept.to_dict()["best"] is None and set(selected.picks.values()) == {None}
    assert not diagnosed.to_dict()["best_of_family"] and not any("capacity" in r.name for r in diagnosed.remedies)
    assert all(
        "degree changes nothing" in str(each) and "*" not in str(each).replace("(*)", "")
        for each in (swept, selected, diagnosed)
    )


def test_the_app_steps_through_values_that_are_not_numbers():
    with Desk(size=(120, 36), data=(X, Y), estimator=SVR(), over="gamma", sets=4, folds=2, floor=0.1) as desk:
        assert "gamma scale" in desk.settle().text and "failed" not in desk.text
        assert "gamma 1000.0" in desk.press("-").settle().text
        assert "gamma auto" in desk.set("capacity", "auto").settle().text


@pytest.mark.parametrize("value", [1, 1.0, None, True, "scale", "1", "none", (5, 5), math.inf, -1])
def test_a_value_reads_back_as_itself_and_as_nothing_else(value):
    again = Verbatim.typed(Verbatim(value).text)
    assert repr(again.value) == repr(value) and pickle.loads(pickle.dumps(again)) == Verbatim(value)
    assert [other for other in (1, 1.0, None, True, "1", math.inf) if Verbatim(other) == again] in ([], [value])
