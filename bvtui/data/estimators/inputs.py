"""X and y as an estimator gets them, cut by rows the way scikit-learn cuts them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import _safe_indexing, indexable

from bvtui.core.stacks import Array


def cut(data: object, rows: Array, columns: Array | None = None) -> Any:
    """Some rows of any kind of X or y, as the same kind."""
    part = _safe_indexing(indexable(data)[0], rows)
    return part if columns is None else _safe_indexing(part, columns, axis=1)


@dataclass(frozen=True, eq=False)
class Inputs:
    """Row for row with the table's dataset."""

    x: Any
    y: Any | None  # None for a regressor on labels, which is fitted to each class's indicator in turn
    classes: tuple[Any, ...] = ()
    pairwise: bool = False
    fills: bool = False  # the model cannot take gaps
    recodes: bool = False  # it cannot take the labels

    @property
    def width(self) -> int:
        shape: tuple[int, ...] = getattr(self.x, "shape", ())
        return int(shape[1]) if len(shape) > 1 else 1

    @property
    def drawable(self) -> bool:
        """Whether rows can be made up, to draw the fits along one feature."""
        return not self.pairwise and isinstance(self.x, np.ndarray | pd.DataFrame) and self.x.ndim == 2

    def for_fit(self, training: Array, places: list[Array]) -> list[Any]:
        """X for the training rows, then for each place: row numbers, or the values of rows that are made up."""
        columns = training if self.pairwise else None
        found = [cut(self.x, at, columns) if at.ndim == 1 else self._made_up(at) for at in (training, *places)]
        return _filled(found) if self.fills else found

    def _made_up(self, values: Array) -> Any:
        """Rows with these numbers, (m, d), and a real row's cells in every other column."""
        if isinstance(self.x, np.ndarray):
            return values
        rows = self.x.iloc[np.zeros(len(values), dtype=int)].copy()
        for i, column in enumerate(values.T):
            if not pd.api.types.is_numeric_dtype(self.x.iloc[:, i]):
                continue
            whole = (column % 1 == 0).all()
            rows.isetitem(i, pd.Series(column).astype(self.x.dtypes.iloc[i] if whole else float).array)
        return rows


def _filled(parts: list[Any]) -> list[Any]:
    """Numbers from the means of the first part, so that nothing leaks across a fold; text with an empty string."""
    training = pd.DataFrame(parts[0])
    means = training.select_dtypes("number", exclude="timedelta").astype(float).mean().fillna(0)
    if isinstance(parts[0], np.ndarray):
        return [np.where(np.isnan(part), means.to_numpy(), part) for part in parts]
    text = [name for name, dtype in training.dtypes.items() if pd.api.types.is_string_dtype(dtype)]
    filled = []
    for part in parts:
        frame = pd.DataFrame(part)
        gappy = {name: float for name in means.index if frame[name].isna().any()}
        frame = frame.astype(gappy).fillna({name: means[name] for name in gappy} | dict.fromkeys(text, ""))
        filled.append(frame if part.ndim == 2 else frame.iloc[:, 0])
    return filled
