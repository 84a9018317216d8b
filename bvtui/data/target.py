"""The target, as numbers or as an indicator for each class."""

from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import quoted
from bvtui.data.cells.column import Cells, Column
from bvtui.data.columns import Columns
from bvtui.data.limits import MOST_CELLS, MOST_CLASSES

# What the model predicts. bvtui's own families take either, and go by the column.
Predicts = Literal["numbers", "labels", "either"]

_SMALLEST_SPREAD = 1e-100


class Responses(NamedTuple):
    y: Array  # (R, n): the numbers, or an indicator for each class; for two classes, just the second's
    classes: tuple[Any, ...] = ()


def target_column(columns: Columns, name: str, predicts: Predicts) -> Column:
    """Its kind is categories if it is to be taken as labels."""
    column = columns.labels(name) if predicts == "labels" else columns[name]
    if column.kind in ("objects", "dates") and not (column.kind == "dates" and predicts == "labels"):
        held = "dates" if column.kind == "dates" else "lists or other objects"
        raise BadInput(f"target {quoted(name)} holds {held}, and only numbers or labels can be predicted")
    known = column.values.dropna().unique()
    if predicts == "numbers" and column.kind == "categories" and all(isinstance(each, Real) for each in known):
        return Column("numbers", column.values.astype(float), column.remarks)
    if predicts == "either" and column.kind == "numbers":
        # From Python, "NA" among a few other short strings is one more label.
        marked = columns.options.missing is None and column.values.count() < columns.sheet.cells[name].count()
        if columns.sheet.origin.typed and marked and len(known) < MOST_CLASSES:
            return columns.labels(name)
        if len(known) == 2 and set(known) == {0, 1}:
            return Column("categories", column.values, column.remarks)
    return column


def responses(column: Column, rows: Array, name: str, most_classes: int | None) -> Responses:
    values = column.values.iloc[rows]
    if values.nunique() < 2:
        raise BadInput(f"target {quoted(name)} is the same in every row, so there is nothing to predict")
    if column.kind != "numbers":
        return _indicators(values, name, most_classes)
    if values.max() - values.min() < _SMALLEST_SPREAD:
        raise BadInput(f"target {quoted(name)} varies too little for its errors to be squared; use smaller units")
    return Responses(values.to_numpy(dtype=float)[None])


def _indicators(values: Cells, name: str, most: int | None) -> Responses:
    # Numbers come before words, since the two cannot be compared.
    classes = sorted(values.unique().tolist(), key=lambda c: (0, c, "") if isinstance(c, Real) else (1, 0, str(c)))
    many = f"target {quoted(name)} has {len(classes):,} different labels, such as {quoted(classes[0])}"
    if most and len(classes) > min(most, len(values) // 2):
        raise BadInput(f"{many}; without a classifier of your own the most is {most}, with two rows each")
    if len(classes) * len(values) > MOST_CELLS:
        raise BadInput(f"{many}; the limit for these rows is {MOST_CELLS // len(values):,}")
    codes = pd.Index(classes, dtype=object).get_indexer(pd.Index(values, dtype=object))
    indicators = (codes == np.arange(len(classes))[:, None]).astype(float)
    return Responses(indicators[1:] if len(classes) == 2 else indicators, tuple(classes))
