"""How much of the target one feature tells by itself."""

from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array

GIVEAWAY = 0.99
_ROWS = 5_000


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
