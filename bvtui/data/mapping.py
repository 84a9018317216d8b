"""The two features that a table of labels is mapped over."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.measures.plane import MOST_CLASSES, Plane, centres_between
from bvtui.core.text import listed, quoted
from bvtui.data.table import Table

Feature: TypeAlias = tuple[int, str]  # its column and its name

_MOST_ROWS = 1_000  # that the other features are filled in from
_OUTLYING, _MARGIN = 0.005, 0.06  # the share of the rows that is left off each side; and of the width, added to it


def mapped_features(table: Table, asked: tuple[str, ...] | None) -> tuple[Feature, Feature] | None:
    """None if it has no map. That is an error only if one was asked for."""
    if reason := _why_no_map(table):
        if asked:
            raise BadInput(f"map {quoted(','.join(asked))} cannot be used: {reason}")
        return None
    if not asked:
        return table.mappable[0], table.mappable[1]
    exact = {feature[1]: feature for feature in table.mappable}
    loose = {name.casefold(): feature for name, feature in exact.items()}
    match [exact.get(name) or loose.get(name.casefold()) for name in asked]:
        case [across, up] if across and up and across != up:
            return across, up
    raise BadInput(f"map must name two of the numeric features, {listed(exact)}, not {quoted(','.join(asked))}")


def _why_no_map(table: Table) -> str | None:
    if not table.classes:
        return "it is for a target of labels"
    if len(table.classes) > MOST_CLASSES:
        return f"a map can tell only {MOST_CLASSES} labels apart"
    return "it takes two numeric features" if len(table.mappable) < 2 else None


def plane_over(table: Table, features: tuple[Feature, Feature]) -> Plane:
    (across, across_name), (up, up_name) = features
    x = table.dataset.x[0]
    low, high = np.nanquantile(x[:, [across, up]], [_OUTLYING, 1 - _OUTLYING], axis=0)
    margin = np.where(high > low, _MARGIN * (high - low), np.abs(low) + 1)
    grid = centres_between(low - margin, high + margin, is_close_up=True)
    rows = None
    if x.shape[1] > 2:
        some = pd.DataFrame(x[np.random.default_rng(0).permutation(len(x))[:_MOST_ROWS]])
        rows = some.fillna(some.quantile(0.5, interpolation="lower")).fillna(0).to_numpy()
    return Plane(*grid, (across_name, up_name), tuple(map(str, table.classes)), (across, up), rows)
