"""Putting a column of dates or times in order."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import quoted

_DAY_OR_MONTH = r"^(\d{1,2})[-/.](\d{1,2})[-/.]\d{2,4}"
_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}.*|\d{1,2}[- ][^\W\d]{3,}\.?[- ]\d{2,4}|[^\W\d]{3,}\.? \d{1,2},? \d{4}"


def looks_like_dates(column: "pd.Series[Any]") -> bool:
    return bool(column.dropna().head(50).str.fullmatch(_DATE).mean() > 0.5)


def time_order(column: "pd.Series[Any]", name: str, unit: str) -> Array:
    """Each row's rank in time; rows at one time share a rank."""
    if column.dtype == float:
        return np.unique(column, return_inverse=True)[1]
    parts = column.str.extract(_DAY_OR_MONTH).astype(float)
    day_first, month_first = (bool((parts[i] > 12).any()) for i in range(2))
    if day_first and month_first:
        raise BadInput(f"time {quoted(name)} mixes day/month with month/day; write its dates as 2024-01-31")
    options = (True, False) if parts[0].notna().any() and not (day_first or month_first) else (day_first,)
    orders = []
    for option in options:
        with warnings.catch_warnings(action="ignore"):
            times = pd.to_datetime(column, format="ISO8601", utc=True, errors="coerce")
            rest = pd.to_datetime(column[times.isna()], format="mixed", dayfirst=option, utc=True, errors="coerce")
        times = pd.concat([times.dropna(), rest]).reindex(column.index)
        if times.isna().any():
            line = times.index[times.isna()][0]
            raise BadInput(f"{unit} {line}, column {quoted(name)}: {quoted(column[line])} is not a date or a number")
        orders.append(times.rank(method="dense").to_numpy(dtype=int))
    if not np.array_equal(orders[0], orders[-1]):
        line = parts.index[parts[0] != parts[1]][0]
        raise BadInput(
            f"{unit} {line}, column {quoted(name)}: {quoted(column[line])} could be day/month or month/day; "
            "write the dates as 2024-01-31"
        )
    return orders[0]
