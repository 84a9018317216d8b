"""Features as a matrix of numbers."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import Routine, listed
from bvtui.data.cells.column import Cells
from bvtui.data.columns import Columns
from bvtui.data.limits import MOST_CELLS, MOST_COLUMNS


class Features(NamedTuple):
    names: list[str]
    x: Array  # (n, d), NaN for the gaps
    sources: list[str]  # the name behind each column of x
    notes: list[str]
    verbatim: tuple[str, ...] = ()  # handed over as text, though they could be read as numbers
    column_names: tuple[str, ...] = ()  # which say what category an indicator is for


def values_of(columns: Columns, name: str, rows: Array) -> Cells:
    """Floats, or else categories."""
    return (columns.times(name) if columns[name].kind == "dates" else columns[name].values).iloc[rows]


def encode(columns: Columns, names: list[str], rows: Array) -> Features:
    """Numbers as they are, and an indicator for each category but the commonest. A gap is a category."""
    found = {name: values_of(columns, name, rows) for name in names}
    categories = [name for name in names if columns[name].kind == "categories"]
    width = len(names) + sum(found[name].nunique(dropna=False) - 2 for name in categories)
    if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        raise BadInput(
            f"encoded, the table is {len(rows):,} rows by {width:,} columns, and the limits are "
            f"{MOST_COLUMNS} columns and {MOST_CELLS:,} cells; name fewer features"
        )
    encoded = {
        name: _indicators(name, found[name]) if name in categories else [(name, found[name].to_numpy())]
        for name in names
    }
    column_names, values = zip(*(each for name in names for each in encoded[name]), strict=True)
    x = np.stack(values, axis=1).astype(float)
    notes: list[str] = []
    if categories:
        notes.append(Routine(f"Encoded as categories: {listed(categories)}."))
    if dated := [name for name in names if columns[name].kind == "dates"]:
        spans = (f"{name} ({found[name].min():.2f} to {found[name].max():.2f})" for name in dated)
        notes.append(f"Read as dates, in years: {listed(spans)}.")
    return Features(names, x, [name for name in names for _ in encoded[name]], notes, column_names=column_names)


def gaps_in(columns: Columns, names: list[str], rows: Array) -> str:
    """Such as '5 in age and 1 in town', or nothing if there are none."""
    read = {name: column for name in names if (column := columns.readable(name))}
    counts = {name: int(column.values.iloc[rows].isna().sum()) for name, column in read.items()}
    most_first = sorted(filter(counts.__getitem__, counts), key=lambda name: -counts[name])
    return listed((f"{counts[name]:,} in {name}" for name in most_first), most=6)


def _indicators(name: str, values: Cells) -> list[tuple[str, Array]]:
    codes, categories = pd.factorize(values, use_na_sentinel=False)
    rarer = np.argsort(-np.bincount(codes), kind="stable")[1:]
    return [(f"{name}={categories[code]}", codes == code) for code in rarer] or [(name, codes)]
