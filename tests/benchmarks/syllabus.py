"""The spline, the lasso, forests and the worlds of labels, beside the SciPy and scikit-learn loops."""

import warnings
from functools import partial

import numpy as np
from scipy.interpolate import make_smoothing_spline
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import bvtui
from bvtui.core.sources.world import Streams
from tests.benchmarks.timing import against, seconds


def spline(x, y, at, path):
    """It is spared the search for the λ of each number of degrees of freedom."""
    order = x[:, 0].argsort()
    return [make_smoothing_spline(x[order, 0], y[order], lam=10 * len(x) / dof**4)(at[:, 0]) for dof in path]


def lasso(x, y, at, path):
    if x.shape[1] == 1:
        x, at = (np.polynomial.legendre.legvander(each[:, 0] / 3 - 1, 12)[:, 1:] for each in (x, at))
    return [Lasso(penalty).fit(x, y).predict(at) for penalty in path]


def logistic(x, y, at, path):
    models = (make_pipeline(PolynomialFeatures(each), StandardScaler(), LogisticRegression()) for each in path)
    return [model.fit(x, y).predict(at) for model in models]


def knn(x, y, at, path):
    return [KNeighborsClassifier(k).fit(x, y).predict(at) for k in path]


def tree(x, y, at, path):
    return [DecisionTreeClassifier(max_depth=depth).fit(x, y).predict(at) for depth in path]


def forest(x, y, at, path):
    kind = RandomForestRegressor if y.dtype == float else RandomForestClassifier
    return [kind(40, max_features=tried).fit(x, y).predict(at) for tried in path]


CASES = [
    *((spline, "wave"), (lasso, "wave"), (lasso, "sparse")),
    *((fit, truth) for fit in (logistic, knn, tree) for truth in ("two-gaussians", "mixture", "three-classes")),
    *((forest, "thresholds"), (forest, "mixture")),
]


def loop(fit, experiment, sets, seed):
    """On the same worlds and test points."""
    world = experiment.source.world
    drawn = world.draw(sets, Streams.separate(seed))
    labels = drawn.y.argmax(1) if drawn.y.shape[1] > 1 else drawn.y[:, 0].astype(int)
    targets = labels if experiment.source.classes else drawn.y[:, 0]
    with warnings.catch_warnings(action="ignore"):
        found = [fit(x, y, world.test_points, experiment.values) for x, y in zip(drawn.x, targets, strict=True)]
    return np.var(found, axis=0)


def run(cases=CASES):
    """The loops are timed on a few sets and scaled to 400, which they are linear in."""
    for fit, truth in cases:
        sweep = partial(bvtui.sweep, family=fit.__name__, truth=truth)
        usual = sweep(sets=4).experiment.points
        for points in (usual, 10 * usual):
            experiment, sets = sweep(points=points, sets=4).experiment, 4 if fit is forest else 10
            ours = seconds(lambda seed, sweep=sweep, points=points: sweep(points=points, seed=seed))
            theirs = seconds(partial(loop, fit, experiment, sets)) * 400 / sets
            yield f"{fit.__name__} on {truth}, {points:,} points", against(ours, theirs, "the loop")
