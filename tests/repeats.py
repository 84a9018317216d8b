"""Tables of discrete features, whose rows often match by chance, drawn from truths that can be drawn from again."""

import numpy as np
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from tests.data.oracle import ours


def _labels(rng, log_odds):
    return (rng.random(len(log_odds)) < 1 / (1 + np.exp(-log_odds))) * 1.0


def rare_flags(rng, rows):
    x = (rng.random((rows, 8)) < 0.1) * 1.0
    return x, _labels(rng, 2 * x[:, 0] + 2 * x[:, 1] - 1)


def survey(rng, rows):
    mood = rng.normal(size=(rows, 1))
    return np.round(3 + mood + 0.7 * rng.normal(size=(rows, 4))).clip(1, 5), _labels(rng, mood[:, 0])


def catalogue(rng, rows):
    """Thirty products, each of which fixes all ten features."""
    fixed = np.random.default_rng(0)
    product = rng.integers(0, 30, rows)
    return fixed.integers(0, 5, (30, 10))[product] * 1.0, _labels(rng, fixed.normal(size=30)[product])


def ages(rng, rows):
    x = np.stack([rng.integers(18, 70, rows), rng.integers(0, 2, rows)], axis=1) * 1.0
    return x, np.round(x[:, 0] / 3 + rng.normal(0, 2, rows))


DISCRETE = {truth.__name__: truth for truth in (rare_flags, survey, catalogue, ages)}


def measurements(rng, rows):
    x = rng.normal(size=(rows, 3))
    return x, x[:, 0] + rng.normal(size=rows)


TRUTHS = DISCRETE | {"measurements": measurements}


def measured_and_true(name, seed, copied=0.0, rows=600):
    """A full tree, which copies flatter most: its cross-validated error, and the same fits' error on fresh rows."""
    rng = np.random.default_rng(seed)
    again = np.r_[:rows, : round(copied * rows)]
    x, y = (each[again] for each in TRUTHS[name](rng, rows))
    tree, (fresh_x, fresh_y) = DecisionTreeRegressor(random_state=0), TRUTHS[name](rng, 20_000)
    measured, folds, _ = ours(tree, data=(x, y), folds=10)
    true = [mean_squared_error(fresh_y, tree.fit(x[train], y[train]).predict(fresh_x)) for train, _ in folds]
    return measured, np.mean(true)
