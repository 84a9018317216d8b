"""A whole diagnosis of a user's model, beside scikit-learn's validation and learning curves."""

import time

import numpy as np
from sklearn import ensemble
from sklearn.linear_model import Ridge
from sklearn.model_selection import learning_curve, validation_curve
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

import bvtui
from tests.benchmarks.timing import shown
from tests.truths import TRUTHS

ROWS, FOLDS = 2_000, 5
DEPTHS, DECADES = ("max_depth", [1, 2, 3, 4, 6, 8, 12, None]), np.logspace(-4, 3, 8)
MODELS = (
    (ensemble.RandomForestRegressor(), "Friedman 1", DEPTHS),
    (ensemble.RandomForestRegressor(min_samples_leaf=3, max_features="sqrt"), "correlated", DEPTHS),
    (ensemble.ExtraTreesRegressor(), "products", DEPTHS),
    (ensemble.RandomForestClassifier(), "logistic", DEPTHS),
    (ensemble.GradientBoostingRegressor(), "Friedman 1", DEPTHS),
    (ensemble.HistGradientBoostingRegressor(), "Friedman 1", DEPTHS),
    (MLPRegressor(solver="lbfgs", max_iter=100, tol=0.01), "products", ("alpha", DECADES)),
    (SVR(), "Friedman 1", ("C", DECADES)),
    (KNeighborsRegressor(), "Friedman 1", ("n_neighbors", [1, 2, 3, 5, 7, 10, 15, 20])),
    (DecisionTreeRegressor(), "Friedman 1", DEPTHS),
    (Ridge(), "Friedman 1", ("alpha", DECADES)),
)


def both_curves(model, x, y, parameter, values):
    validation_curve(model, x, y, param_name=parameter, param_range=values, cv=FOLDS, n_jobs=-1)
    learning_curve(model, x, y, cv=FOLDS, n_jobs=-1)


def side_by_side(model, truth, swept):
    x, y = TRUTHS[truth].draw(np.random.default_rng(3), ROWS)
    began, scored = time.perf_counter(), []
    bvtui.diagnose(data=(x, y), estimator=model, folds=FOLDS, on_score=lambda _: scored.append(time.perf_counter()))
    ours = time.perf_counter() - began
    both_curves(model, x, y, *swept)
    theirs = time.perf_counter() - began - ours
    return (
        f"{shown(ours)}, the score after {shown(scored[0] - began)}; the curves {shown(theirs)}; {theirs / ours:.2f}×"
    )


def run():
    side_by_side(Ridge(), "linear", ("alpha", DECADES))  # both use the same workers, and this starts them
    for model, truth, swept in MODELS:
        yield f"`{model}` on {truth}", side_by_side(model, truth, swept)
