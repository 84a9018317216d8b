"""The loops that people write today, on the textbook world."""

import warnings

import numpy as np
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

GRID = np.linspace(0, 6, 200)
COLUMN = GRID[:, None]


def truth(x):
    return np.sin(1.5 * x) + 0.35 * x


def polynomial(x, y, path):
    return [np.polyval(np.polyfit(x, y, degree), GRID) for degree in path]


def ridge(x, y, path):
    design, at = (np.polynomial.legendre.legvander(each / 3 - 1, 12)[:, 1:] for each in (x, GRID))
    return [Ridge(penalty).fit(design, y).predict(at) for penalty in path]


def knn(x, y, path):
    return [KNeighborsRegressor(k).fit(x[:, None], y).predict(COLUMN) for k in path]


def tree(x, y, path):
    return [DecisionTreeRegressor(max_depth=depth).fit(x[:, None], y).predict(COLUMN) for depth in path]


def bagging(x, y, path):
    members = BaggingRegressor(n_estimators=max(path)).fit(x[:, None], y).estimators_
    running = np.cumsum([member.predict(COLUMN) for member in members], axis=0)
    return [running[count - 1] / count for count in path]


def boosting(x, y, path):
    model = GradientBoostingRegressor(n_estimators=max(path), max_depth=1).fit(x[:, None], y)
    stages = list(model.staged_predict(COLUMN))
    return [stages[rounds - 1] for rounds in path]


def random_features(x, y, path):
    rng = np.random.default_rng(0)
    (w, fine), phase = rng.normal(size=(2, max(path))) * [[3], [1e4]], rng.uniform(0, 2 * np.pi, max(path))
    design, at = (np.cos(u * w + phase) + 0.3 * np.cos(u * fine + phase) for u in (x[:, None] / 3 - 1, COLUMN / 3 - 1))
    return [at[:, :count] @ np.linalg.lstsq(design[:, :count], y)[0] for count in path]


def sweep(fit, path, sets, points, seed):
    rng = np.random.default_rng(seed)
    predictions = []
    with warnings.catch_warnings(action="ignore"):
        for _ in range(sets):
            x = rng.uniform(0, 6, points)
            predictions.append(fit(x, truth(x) + rng.normal(0, 0.35, points), path))
    predictions = np.array(predictions)
    return ((predictions.mean(0) - truth(GRID)) ** 2).mean(1), predictions.var(0).mean(1)
