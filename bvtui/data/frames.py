"""A result's rows as a DataFrame."""

from typing import Any

import pandas as pd


def frame_of(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """From rows of JSON's values. A list of names becomes one text, as it does in the CSV."""
    columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    return pd.DataFrame({name: _column(values) for name, values in columns.items()})


def _column(values: list[Any]) -> "pd.Series[Any]":
    is_all_null = all(value is None for value in values)
    cells = [" ".join(value) if isinstance(value, list) else value for value in values]
    return pd.Series(cells, dtype=float if is_all_null else None)
