"""Features that tell so much of the target that they may have been made from it."""

from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array

STRONG = 0.99  # worth pointing out, though an honest feature can be so strong
_ALL_BUT_EXACT = 0.9995  # of what a copy of the target would tell, which leaves room for rounding
_ROWS, _MOST_IN_A_SUM = 5_000, 6
_ROUNDING = 1e-5  # of the target's variance


def strength(feature: "pd.Series[Any]", y: Array, labels: bool) -> float:
    """Near 1 when rows that are neighbours in the feature agree on the target, and near 0 when they do not.

    Ranks make it blind to any monotone disguise, such as a logarithm.
    """
    known = np.flatnonzero(feature.notna())
    # Shuffled, so that among tied values a file sorted by its target does not look predictable.
    rows = np.random.default_rng(0).permutation(known)[:_ROWS]
    if len(rows) < max(20, len(feature) / 4 if len(feature) < _ROWS else 0):
        return 0.0
    values = feature.iloc[rows]
    order = np.argsort(values.to_numpy() if feature.dtype == float else pd.factorize(values)[0], kind="stable")
    target = y[:, rows[order]] if labels else pd.Series(y[0, rows[order]]).rank().to_numpy()[None]
    if not (spread := target.var(axis=1).sum()):
        return 0.0
    jumps = (np.diff(target) ** 2).sum(0)
    # Even a perfect feature must cross from each class to the next.
    forgiven = np.sort(jumps)[: len(jumps) - max(len(y) - 1, 1)] if labels else jumps
    return float(1 - forgiven.mean() / 2 / spread)


def is_a_copy(told: float, y: Array, labels: bool) -> bool:
    """Whether a feature of that strength tells all but as much as the target itself does."""
    return told > STRONG and told > _ALL_BUT_EXACT * (1 if labels else strength(pd.Series(y[0]), y, labels))


def summands(x: Array, y: Array) -> list[int]:
    """A few columns of x (n, d) whose weighted sum is y (n,), to within rounding; or none."""
    x, y = (each[:: -(-len(y) // _ROWS)] for each in (x, y))
    # A column with many gaps would leave too few whole rows to judge by.
    columns = np.flatnonzero(np.isnan(x).mean(axis=0) < 0.1)
    whole = ~np.isnan(x[:, columns]).any(axis=1)
    if whole.sum() < 2 * len(columns) + 10 or not np.ptp(y[whole]):
        return []
    z, target = _centred(x[whole][:, columns]), _centred(y[whole, None])[:, 0]
    weights = np.linalg.lstsq(z, target, rcond=None)[0]
    heaviest = np.argsort(-np.abs(weights))
    for count in range(2, min(_MOST_IN_A_SUM, len(columns)) + 1):
        few = z[:, heaviest[:count]]
        if np.var(target - few @ np.linalg.lstsq(few, target, rcond=None)[0]) <= _ROUNDING * target.var():
            return sorted(columns[heaviest[:count]].tolist())
    return []


def _centred(x: Array) -> Array:
    """In units of each column's range, whose squares can always be held."""
    span = np.ptp(x, axis=0)
    scaled = (x - x[0]) / np.where(span > 0, span, 1)
    return np.asarray(scaled - scaled.mean(axis=0))
