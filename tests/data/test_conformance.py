"""For any estimator and data that cross_val_score accepts, the error on the same folds is scikit-learn's."""

import inspect

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import config_context
from sklearn.base import BaseEstimator, TransformerMixin, is_classifier
from sklearn.compose import TransformedTargetRegressor, make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import pairwise_distances
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import all_estimators

import bvtui
from tests.data.oracle import assert_conforms, ours, scikit_learns

ROWS = 61  # so that the folds are unequal
rng = np.random.default_rng(0)
X = rng.integers(0, 4, (ROWS, 4)) + rng.random((ROWS, 4))
Y = 1 + X[:, 0] + rng.random(ROWS)
LABELS = np.array(["ok", "NA", "late"])[np.digitize(Y + rng.normal(size=ROWS), [2.8, 4.2])]
WORDS = [" ".join(rng.choice(["good", "bad", "fine", "NA", "Good"], 5)) for _ in range(ROWS)]
FRAME = pd.DataFrame(
    {
        "id": np.arange(ROWS),
        "size": X[:, 0],
        "junk": X[:, 1],
        "zone": rng.choice(["north", "North", "south"], ROWS),
        "shop": rng.integers(0, 3, ROWS),
        "open": rng.random(ROWS) < 0.5,
        "review": WORDS,
    }
)
GAPS = np.where(rng.random(X.shape) < 0.2, np.nan, X)


def built(cls):
    """With an inner model where one is required, small ensembles, and a fixed seed."""
    inner = LogisticRegression() if "Classifier" in cls.__name__ else Ridge()
    needed = inspect.signature(cls).parameters
    usual = {"estimators": [("a", inner), ("b", inner)], "n_estimators": 5, "random_state": 0, "radius": 4.0}
    if "estimator" in needed and (needed["estimator"].default is inspect.Parameter.empty or "Self" in cls.__name__):
        usual["estimator"] = inner
    if cls.__name__ in ("CCA", "PLSCanonical"):
        usual["n_components"] = 1
    if cls.__name__ in ("CategoricalNB", "TheilSenRegressor", "MLPClassifier", "MLPRegressor"):
        usual |= {"min_categories": 5, "max_subpopulation": 50, "max_iter": 20}
    return cls(**{name: value for name, value in usual.items() if name in needed})


# These predict several columns of labels, for which there is no Brier score.
MULTILABEL = ("ClassifierChain", "MultiOutputClassifier")
OWN = dict(all_estimators(["regressor", "classifier"]))


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("name", [name for name in OWN if name not in MULTILABEL])
@pytest.mark.slow
def test_scikit_learns_own_models(name):
    model = OWN[name](Ridge()) if name == "RegressorChain" else built(OWN[name])
    x, y = X, LABELS if is_classifier(model) else Y
    if "Threshold" in name:
        y = np.where(LABELS == "ok", "ok", "late")
    elif name.startswith(("MultiTask", "MultiOutput", "RegressorChain")):
        y = np.stack([Y, 10 * X[:, 1]], axis=1)
    elif name == "SelfTrainingClassifier":
        y = y.astype(object)
    elif name == "IsotonicRegression":
        model, x = model.set_params(out_of_bounds="clip"), X[:, 0]
    assert_conforms(model, x, y)


def test_several_columns_of_labels_are_refused():
    with pytest.raises(ValueError, match="several columns of labels"):
        ours(DecisionTreeClassifier(), data=(X, X[:, :2] > 2))


def picking(*steps, **more):
    return make_pipeline(make_column_transformer(*steps, **more), Ridge())


class SecondColumn(TransformerMixin, BaseEstimator):
    def fit(self, x, y):
        return self

    def transform(self, x):
        return np.asarray(x)[:, [1]].astype(float)


ONE_HOT = OneHotEncoder(handle_unknown="ignore")
PICKERS = {
    "position": picking((StandardScaler(), [1])),
    "name": picking((ONE_HOT, ["zone", "shop"]), (StandardScaler(), ["size"])),
    "integer type": picking((ONE_HOT, make_column_selector("shop", dtype_include="int64"))),
    "boolean type": picking(("passthrough", make_column_selector(dtype_include="bool"))),
    "free text": picking((TfidfVectorizer(lowercase=False), "review"), ("passthrough", ["size"])),
    "remainder": picking(("drop", ["zone", "review"]), remainder="passthrough"),
    "own transformer": make_pipeline(SecondColumn(), Ridge()),
    "own function": make_pipeline(FunctionTransformer(lambda x: x.iloc[:, 1:3]), Ridge()),
    "in a search": GridSearchCV(picking((StandardScaler(), [1, 2])), {"ridge__alpha": [0.1, 10]}, cv=2),
}


@pytest.mark.parametrize("name", PICKERS)
@pytest.mark.parametrize("source", ["pair", "frame", "t.csv", "t.parquet", "t.xlsx"])
@pytest.mark.slow
def test_a_model_that_picks_its_columns_gets_them_all_in_order_and_with_their_types(name, source, tmp_path):
    whole = FRAME.copy()
    whole.insert(1, "y", Y)
    given = {"data": (FRAME, Y)} if source == "pair" else {"data": whole, "target": "y"}
    if writer := {"t.csv": whole.to_csv, "t.parquet": whole.to_parquet, "t.xlsx": whole.to_excel}.get(source):
        writer(tmp_path / source, index=False)
        given["data"] = tmp_path / source
    assert_conforms(PICKERS[name], FRAME, Y, **given)


BOOSTER = HistGradientBoostingRegressor(max_iter=5, min_samples_leaf=3)
CATEGORICAL = FRAME[["size", "shop"]].astype({"shop": "category"})
PAIRS = {
    "sparse": (Ridge(), sparse.csr_array(X * (X > 2)), Y),
    "wide and sparse": (Ridge(), sparse.random(ROWS, 5000, 0.01, "coo", random_state=0), Y),
    "wide": (Ridge(), rng.normal(size=(ROWS, 800)), Y),
    "images": (make_pipeline(FunctionTransformer(lambda x: x.mean(2)), Ridge()), rng.random((ROWS, 3, 3)), Y),
    "lists": (LogisticRegression(), X.tolist(), LABELS.tolist()),
    "text": (make_pipeline(TfidfVectorizer(), LogisticRegression()), WORDS, LABELS),
    "records": (make_pipeline(DictVectorizer(), Ridge()), FRAME[["size", "zone"]].to_dict("records"), Y),
    "gaps it can read": (BOOSTER, GAPS, Y),
    "gaps in the only feature": (BOOSTER, GAPS[:, :1], Y),
    "its own imputer": (make_pipeline(SimpleImputer(add_indicator=True), Ridge()), GAPS, Y),
    "categories it can read": (BOOSTER, CATEGORICAL, Y),
    "an odd index": (Ridge(), FRAME[["id", "size"]].set_axis([7] * ROWS), pd.Series(Y, range(ROWS, 0, -1))),
    "two rows of names": (Ridge(), pd.DataFrame(X, columns=pd.MultiIndex.from_product([["a", "b"], ["x", "y"]])), Y),
    "infinity": (BOOSTER, np.where(X > 3.9, np.inf, X), Y),
    "a kernel": (SVR(kernel="precomputed"), rbf_kernel(X), Y),
    "distances": (KNeighborsClassifier(metric="precomputed"), pairwise_distances(X), LABELS),
    "a regressor on 0 and 1": (LinearRegression(), X, (Y > 3.5) * 1),
    "a transformed target": (TransformedTargetRegressor(Ridge(), func=np.log, inverse_func=np.exp), X, Y),
    "weights by text label": (LogisticRegression(class_weight={"late": 9, "ok": 1, "NA": 2}), X, LABELS),
    "weights by number": (LogisticRegression(class_weight={1: 9}), X, np.where(Y > 4, 1, 2)),
    "weights by sign": (LogisticRegression(class_weight={-1: 9, 1: 1}), X, np.where(Y > 4, 1, -1)),
    "weights by truth": (LogisticRegression(class_weight={True: 9}), X, Y > 4),
    "many classes": (KNeighborsClassifier(), X, np.arange(ROWS) % 26),
    "a shuffled search": (GridSearchCV(SVR(), {"C": [0.1, 9]}, cv=KFold(2, shuffle=True, random_state=0)), X, Y),
    "writes to its input": (Ridge(copy_X=False), X, Y),
}


@pytest.mark.parametrize("name", PAIRS)
def test_a_pair_reaches_the_estimator_as_given(name):
    assert "as they are" in assert_conforms(*PAIRS[name])


@pytest.mark.parametrize("name", ["text", "a kernel", "gaps in the only feature", "wide and sparse", "many classes"])
def test_data_that_only_the_estimator_can_read_gets_a_whole_report(name):
    model, x, y = PAIRS[name]
    found = bvtui.diagnose(data=(x, y), estimator=model, folds=3)
    assert found.to_dict()["validation"] == pytest.approx(ours(model, data=(x, y))[0])
    assert found.to_dict()["floor"] <= found.to_dict()["validation"] and "Not measured: another family" in str(found)


def test_selects_folds_are_positions_in_the_data_given():
    data = FRAME[["size", "junk"]].assign(y=np.where(np.arange(ROWS) % 9, Y, np.nan), day=np.arange(ROWS)[::-1])
    forest = RandomForestRegressor(3, random_state=0)
    found = bvtui.select(data=data, target="y", time="day", estimator=forest, values=[None], points=40, folds=3)
    assert found.rows[0]["cv"] == pytest.approx(scikit_learns(forest, data[["size", "junk"]], data.y, found.cv))


@pytest.mark.parametrize(("model", "x"), [(BOOSTER, pd.DataFrame(GAPS).add_prefix("x")), (BOOSTER, CATEGORICAL)])
def test_from_a_frame_a_model_keeps_the_gaps_and_categories_that_it_can_read(model, x):
    assert_conforms(model, x, Y, data=x.assign(y=Y), target="y")


@pytest.mark.parametrize(
    "model",
    [
        Ridge(),
        make_pipeline(FunctionTransformer(np.abs), Ridge()),
        make_pipeline(FunctionTransformer(np.abs), DecisionTreeRegressor(max_depth=1, random_state=0)),
    ],
)
def test_a_model_that_uses_whatever_it_gets_is_kept_from_identifiers(model):
    account = assert_conforms(model, X[:, :2], Y, data=FRAME[["id", "size", "junk"]].assign(y=Y), target="y")
    assert "id (an identifier)" in account


def test_constraints_by_name_do_not_let_an_identifier_in():
    model = HistGradientBoostingRegressor(max_iter=5, min_samples_leaf=3, monotonic_cst={"size": 1})
    assert_conforms(model, FRAME[["size", "junk"]], Y, data=FRAME[["id", "size", "junk"]].assign(y=Y), target="y")


def test_own_code_that_picks_by_position_keeps_the_time_in_its_place():
    model = make_pipeline(FunctionTransformer(lambda x: np.asarray(x)[:, :2]), Ridge())
    x = FRAME[["id", "size", "junk"]]
    assert_conforms(model, x, Y, data=x.assign(y=Y), target="y", time="id")
    assert_conforms(Ridge(), x, Y, data=(x, Y), time="id")


class ByIndex(Ridge):
    def fit(self, x, y):
        return super().fit(x.assign(day=x.index.dayofweek), y.loc[x.index])

    def predict(self, x):
        return super().predict(x.assign(day=x.index.dayofweek))


def test_a_frame_keeps_its_index(tmp_path):
    x = FRAME[["size", "junk"]].set_axis(pd.date_range("2020-01-01", periods=ROWS, name="when")[::-1])
    y = pd.Series(Y, x.index)
    x.assign(y=y).to_parquet(path := tmp_path / "t.parquet")
    for data in (x.assign(y=y), path):
        assert_conforms(ByIndex(), x, y, data=data, target="y")
    assert_conforms(ByIndex(), x[["size"]], y, data=(x, y), exclude=["junk"])
    assert "order of when" in assert_conforms(ByIndex(), x, y, data=path, target="y", time="when")


def test_scikit_learns_configuration_reaches_the_workers():
    model = make_pipeline(SimpleImputer(), picking(("passthrough", ["size"])))
    with joblib.parallel_config(backend="threading"), config_context(transform_output="pandas"):
        assert_conforms(model, FRAME[["junk", "size"]], Y)


@pytest.mark.parametrize("step", [ONE_HOT, StandardScaler()], ids=["as text", "as numbers"])
def test_a_pipeline_gets_a_files_percentages_as_text_if_it_can_take_them(step, tmp_path):
    text = pd.DataFrame({"share": [f"{10 * shop + 10}%" for shop in FRAME.shop]})
    text.assign(y=Y).to_csv(path := tmp_path / "t.csv", index=False)
    x = text if step is ONE_HOT else pd.DataFrame({"share": FRAME.shop / 10 + 0.1})
    account = assert_conforms(picking((step, ["share"])), x, Y, data=path, target="y")
    assert ("share as numbers" in account) == (step is not ONE_HOT)


def test_what_a_model_cannot_take_is_encoded_and_filled_and_the_account_says_so():
    x = CATEGORICAL.assign(size=GAPS[:, 0])
    error, cv, account = ours(LinearRegression(), data=x.assign(y=Y), target="y")
    by_hand = make_column_transformer((SimpleImputer(), ["size"]), (OneHotEncoder(drop="first"), ["shop"]))
    assert error == pytest.approx(scikit_learns(make_pipeline(by_hand, LinearRegression()), x, Y, cv))
    assert "Encoded as categories: shop" in account and "Gaps, which LinearRegression cannot take, filled" in account


def test_a_picker_that_cannot_take_gaps_has_them_filled_in_place():
    x = FRAME.assign(size=GAPS[:, 0])
    error, cv, _ = ours(picking(("passthrough", [1])), data=x.assign(y=Y), target="y")
    assert error == pytest.approx(scikit_learns(picking((SimpleImputer(), [1])), x, Y, cv))


def test_class_weights_from_a_file_name_its_own_labels(tmp_path):
    for labels, weights in (
        (np.where(Y > 4, 1, 2), {1: 9}),
        (np.where(Y > 4, "late", "ok"), {"late": 9}),
        (Y > 4, {True: 9}),
    ):
        pd.DataFrame({"a": X[:, 0], "y": labels}).to_csv(path := tmp_path / f"{labels[0]}.csv", index=False)
        assert_conforms(LogisticRegression(class_weight=weights), X[:, :1], labels, data=path, target="y")


@pytest.mark.parametrize("library", ["xgboost", "lightgbm"])
@pytest.mark.parametrize("case", ["gaps", "categories", "classes", "sparse"])
def test_xgboost_and_lightgbm(library, case, capfd):
    module, prefix = pytest.importorskip(library), {"xgboost": "XGB", "lightgbm": "LGBM"}[library]
    # No random_state: to these libraries that is a fixed seed, which must be left alone.
    options = {"n_estimators": 5, "colsample_bytree": 0.5, "n_jobs": 1}
    options |= {"enable_categorical": True} if library == "xgboost" else {"min_child_samples": 3}
    model = getattr(module, prefix + ("Classifier" if case == "classes" else "Regressor"))(**options)
    x = {"gaps": GAPS, "categories": CATEGORICAL, "classes": X, "sparse": sparse.csr_matrix(X * (X > 2))}[case]
    y = np.unique(LABELS, return_inverse=True)[1] if case == "classes" else Y
    error, cv, _ = ours(model, data=(x, y))
    assert capfd.readouterr().out == ""
    assert error == pytest.approx(scikit_learns(model, x, y, cv), rel=1e-5)


def test_labels_that_xgboost_cannot_take_are_encoded():
    model = pytest.importorskip("xgboost").XGBClassifier(n_estimators=5, n_jobs=1)
    error, cv, account = ours(model, data=(X, LABELS))
    assert error == pytest.approx(scikit_learns(model, X, np.unique(LABELS, return_inverse=True)[1], cv), rel=1e-5)
    assert "encoded as 0, 1" in account


def test_polars():
    polars = pytest.importorskip("polars")
    x = polars.from_pandas(FRAME)
    model = make_pipeline(FunctionTransformer(lambda x: x.select(polars.col("size").sqrt())), LogisticRegression())
    assert_conforms(model, x, polars.Series(LABELS))
    assert_conforms(model, x, LABELS, data=x.with_columns(y=LABELS), target="y")
    found, expected = (bvtui.select(data=each, target="size", values=[1]).rows[0]["cv"] for each in (x, FRAME))
    assert found == expected
