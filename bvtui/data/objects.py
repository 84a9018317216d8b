"""Data handed over from Python, laid out as a sheet."""

from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.data import limits
from bvtui.data.sheet import Origin, Pair, Sheet


def from_python(data: object) -> Sheet:
    if isinstance(data, tuple | list) and len(data) == 2:
        return _of_pair(*data)
    if (frame := _as_frame(data)) is None:
        raise BadInput(f"data must be a path, a DataFrame or an (X, y) pair, not {type(data).__name__}")
    return Sheet.of_frame(frame, Origin.PYTHON, foreign=None if isinstance(data, pd.DataFrame) else data)


def _as_frame(data: object) -> pd.DataFrame | None:
    """A pandas frame as it is, and a Polars frame or an Arrow table as one."""
    if not isinstance(data, pd.DataFrame) and hasattr(data, "to_pandas"):
        data = data.to_pandas()
    return data.set_axis(data.columns.to_flat_index(), axis=1) if isinstance(data, pd.DataFrame) else None


def _of_pair(x: Any, y: Any) -> Sheet:
    try:
        rows = x.shape[0] if hasattr(x, "shape") else len(x)
        targets = pd.DataFrame(y.to_pandas() if hasattr(y, "to_pandas") else y)
    except (ValueError, TypeError, IndexError) as error:
        raise BadInput(f"data (X, y) must be a table and a column: {error}") from None
    if len(targets) != rows or targets.empty:
        raise BadInput(f"data (X, y) needs one y for each of X's {rows:,} rows, not y of shape {targets.shape}")
    limits.refuse_past(rows, limits.MOST_ROWS, "rows")
    frame, not_columns = _columns_of(x)
    if targets.shape[1] > 1:
        not_columns = f"y has {targets.shape[1]} columns"
    names = ("y", "target", *(f"y ({i})" for i in range(1, frame.shape[1] + 1)))
    target = next(name for name in names if name not in frame.columns)
    varied = targets.nunique().argmax() if targets.shape[1] > 1 else 0
    cells = frame.assign(**{target: targets.iloc[:, int(varied)].array})
    return Sheet.of_frame(cells, Origin.PYTHON, target=target, pair=Pair(x, y, not_columns))


def _columns_of(x: Any) -> tuple[pd.DataFrame, str]:
    """X as named columns. If it cannot be laid out so: a fingerprint of each row, to find copies by, and the reason."""
    if (frame := _as_frame(x)) is not None:
        return frame, ""
    if hasattr(x, "tolil"):  # a sparse matrix
        if x.shape[1] <= limits.MOST_COLUMNS and x.shape[0] * x.shape[1] <= limits.MOST_CELLS:
            return _numbered(pd.DataFrame(x.toarray())), ""
        rows = x.tolil()
        cells = [hash((*columns, *values)) for columns, values in zip(rows.rows, rows.data, strict=True)]
        return _fingerprints(cells), f"X has {x.shape[1]:,} sparse columns"
    if isinstance(x, np.ndarray) and x.dtype != object and (x.ndim > 2 or x[:1].size > limits.MOST_COLUMNS):
        return _fingerprints([hash(row.tobytes()) for row in x]), f"X has shape {x.shape}"
    try:
        frame = pd.DataFrame(x.to_pandas() if hasattr(x, "to_pandas") else x)
    except (ValueError, TypeError):
        return _fingerprints([hash(repr(row)) for row in x]), "X is not a table"
    return _numbered(frame), ""


def _numbered(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.set_axis([f"x{i + 1}" for i in range(frame.shape[1])], axis=1)


def _fingerprints(hashes: list[int]) -> pd.DataFrame:
    return pd.DataFrame({"X": pd.factorize(np.array(hashes))[0].astype(float)})
