"""A strong smooth model, as a yardstick for the floor: a Gaussian process with a length scale for each feature."""

from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.measures.folds import Split, group_numbers
from bvtui.core.stacks import Array

_FEWEST_ROWS, _TUNED_ROWS, _FITTED_ROWS, _SCORED_ROWS = 20, 400, 1_500, 6_000
_ITERATIONS = 40
# The logarithms of the scales are given a normal prior this wide, or few rows would tune them to their noise.
_PRIOR_WIDTH = 1.0


class Residuals(NamedTuple):
    train: Array  # (R, fitted rows)
    held_out: Array  # (R, n): by leave-one-out at those rows, and by prediction at the rest
    by_fold: Array  # (R, n): the same, but with a row's whole fold left out


def _matern(z: Array, other: Array) -> tuple[Array, Array]:
    """The Matérn-5/2 kernel between rows already divided by their scales; and its slope in −distance²/2."""
    r = np.sqrt(5 * np.maximum((z**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * z @ other.T, 0))
    decay = np.exp(-r)
    return (1 + r + r**2 / 3) * decay, 5 / 3 * (1 + r) * decay


def _inverse(matrix: Array) -> tuple[Array, float]:
    """Of a positive definite matrix, with the logarithm of its determinant."""
    from scipy.linalg import cholesky, lapack

    root = cholesky(matrix, lower=True, check_finite=False)
    lower = np.tril(lapack.dpotri(root, lower=True)[0])
    return lower + np.tril(lower, -1).T, 2 * float(np.log(np.diag(root)).sum())


def _misfit(logs: Array, x: Array, y: Array, usual: Array) -> tuple[float, Array]:
    """Minus the log posterior, and its gradient. `logs` holds the scales, the signal's variance and the noise's."""
    stop_if_abandoned()
    z, (signal, noise) = x / np.exp(logs[:-2]), np.exp(logs[-2:])
    kernel, slope = _matern(z, z)
    inverse, log_determinant = _inverse(signal * kernel + noise * np.eye(len(x)))
    weights = y @ inverse
    pull = (len(y) * inverse - weights.T @ weights) / 2  # the gradient in each cell of the covariance
    by_pair = pull * signal * slope
    by_scale = 2 * (by_pair.sum(axis=1) @ z**2 - (z * (by_pair @ z)).sum(axis=0))
    gradient = np.array([*by_scale, signal * (pull * kernel).sum(), noise * np.trace(pull)])
    surprise = np.append((logs - usual)[:-2], [0, 0]) / _PRIOR_WIDTH
    misfit = ((weights * y).sum() + len(y) * log_determinant + surprise @ surprise) / 2
    return float(misfit), gradient + surprise / _PRIOR_WIDTH


def _tuned(x: Array, y: Array) -> Array:
    from scipy.optimize import minimize

    usual = np.array([*np.full(x.shape[1], np.log(2 * x.shape[1] ** 0.5)), 0, -1.5])
    bounds = [*[(-3, 8)] * x.shape[1], (-6, 7), (-12, 1)]
    found = minimize(
        _misfit, usual, (x, y, usual), jac=True, bounds=bounds, options={"maxiter": _ITERATIONS, "ftol": 1e-5}
    )
    return np.asarray(found.x)


def residuals(x: Array, y: Array, folds: Array) -> Residuals:
    """For standardised rows x (n, d) in random order, y (R, n) and each row's fold (n,).

    The first rows tune it, and more fit it.
    """
    spread = float(y.var(axis=1).mean() ** 0.5) or 1.0
    y = (y - y.mean(axis=1, keepdims=True)) / spread
    logs = _tuned(x[:_TUNED_ROWS], y[:, :_TUNED_ROWS])
    signal, noise = np.exp(logs[-2:])
    fitted, others = np.split(x / np.exp(logs[:-2]), [_FITTED_ROWS])
    inverse, _ = _inverse(signal * _matern(fitted, fitted)[0] + noise * np.eye(len(fitted)))
    weights = y[:, : len(fitted)] @ inverse
    blocks = np.array_split(others, len(others) // _TUNED_ROWS + 1)  # to keep the kernel small in memory
    misses = y[:, len(fitted) :] - signal * np.hstack([weights @ _matern(fitted, each)[0] for each in blocks])
    by_fold = np.empty_like(weights)
    for fold in np.unique(folds[: len(fitted)]):
        own = np.flatnonzero(folds[: len(fitted)] == fold)
        by_fold[:, own] = np.linalg.solve(inverse[np.ix_(own, own)], weights[:, own].T).T
    left_out = (np.hstack([each, misses]) for each in (weights / np.diag(inverse), by_fold))
    return Residuals(spread * noise * weights, *(spread * each for each in left_out))


class Smooth(NamedTuple):
    train: float
    validation: float
    predicted: Array  # (R, n), each with its fold held out; NaN at those that were not scored


def smooth_fit(dataset: Dataset, splits: list[Split], rng: np.random.Generator) -> Smooth | None:
    """On one row from each group. Rows in order of time have none."""
    shuffled = rng.permutation(dataset.points)
    rows = shuffled[np.sort(np.unique(group_numbers(dataset)[shuffled], return_index=True)[1])][:_SCORED_ROWS]
    if dataset.times is not None or len(rows) < _FEWEST_ROWS:
        return None
    folds = np.zeros(dataset.points, dtype=int)
    for number, split in enumerate(splits):
        folds[split.test] = number
    stack, _ = dataset.prepare(*dataset.take(rows[None], "standard"), "standard", rng)
    y = stack.y[0]

    def losses(misses: Array) -> Array:
        actual = y[None, :, : misses.shape[1]]
        return np.asarray(dataset.loss.score(dataset.loss.bounded(actual - misses), actual)[0])

    misses = residuals(stack.x[0], y, folds[rows])
    train, held_out = losses(misses.train), losses(misses.held_out)
    predicted = np.full(dataset.y[0].shape, np.nan)
    predicted[:, rows] = dataset.loss.bounded(y - misses.by_fold)
    # The fitted rows may be easier or harder than the rest, so they give only the ratio of the two errors.
    share = train.mean() / (held_out[: len(train)].mean() or 1)
    return Smooth(float(share * held_out.mean()), float(held_out.mean()), predicted)
