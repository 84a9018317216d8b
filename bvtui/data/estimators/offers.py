"""The forms in which a table can be offered to an estimator."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import listed
from bvtui.data.encoding import Features
from bvtui.data.estimators.inputs import Inputs, cut
from bvtui.data.estimators.model import Model
from bvtui.data.limits import MOST_CLASSES, MOST_COLUMNS
from bvtui.data.roles import Roles
from bvtui.data.sheet import Pair
from bvtui.data.table import Rows, complete_rows, encoded_rows, left_out
from bvtui.data.target import Predicts, Responses


class Offer(NamedTuple):
    rows: Rows
    features: Features
    inputs: Inputs

    def changed(self, **changes: Any) -> "Offer":
        return self._replace(inputs=replace(self.inputs, **changes))


@dataclass(frozen=True)
class Offers:
    roles: Roles
    model: Model
    predicts: Predicts

    @property
    def pair(self) -> Pair | None:
        return self.roles.columns.sheet.pair

    @property
    def every_column(self) -> list[str]:
        return self.roles.asked or self.roles.others

    @cached_property
    def set_aside(self) -> dict[str, str]:
        """The columns kept from a model that would use whatever it is given, with reasons. A pair's X is all meant."""
        reasons = {name: self.roles.set_aside(name) for name in self.roles.candidates if not self.pair}
        return {name: reason for name, reason in reasons.items() if reason}

    @property
    def measurements(self) -> list[str]:
        return [name for name in self.roles.candidates if name not in self.set_aside]

    def is_whole_pair(self, names: list[str]) -> bool:
        """Whether these columns are just the X that was given, with no setting that would change a cell."""
        columns = self.roles.columns
        changed = columns.categories or columns.options.missing
        return self.pair is not None and not changed and [*names, self.roles.target] == columns.sheet.names

    def as_given(self, names: list[str]) -> Offer:
        if not names:
            raise BadInput("no feature can be made of a table with only the target")
        x = self.frame(names) if not (self.pair and self.is_whole_pair(names)) else self._own_rows(self.pair.x, True)
        if self.pair and not self.is_whole_pair(names) and isinstance(self.pair.x, np.ndarray):
            x = x.to_numpy()
        reasons = {name: reason for name, reason in self.set_aside.items() if name not in names}
        notes = [f"{self.model.name} gets these columns as they are.", *left_out(self.roles, reasons)]
        if doubtful := [name for name in names if name in self.set_aside]:
            notes[0] = f"{self.model.name} chooses its own columns, so it also gets {listed(doubtful)}."
        numbers, sources = self._numbers(names)
        return Offer(self.rows, Features(names, numbers, sources, notes), self._inputs(x, self.rows))

    def in_place(self, names: list[str]) -> Iterator[Offer]:
        """Forms that keep every column where it is: as given, as a bare column or array, and with gaps filled."""
        yield (offer := self.as_given(names))
        if self.model.pairwise or (self.pair and self.pair.not_columns):
            return
        frame = self.frame(names)
        bare: list[Any] = [frame.iloc[:, 0]] if len(names) == 1 else []
        if all(map(pd.api.types.is_numeric_dtype, frame.dtypes)):
            bare.append(frame.to_numpy(dtype=float, na_value=np.nan))
        yield from (offer.changed(x=x) for x in bare)
        if frame.isna().any(axis=None):
            yield from (offer.changed(x=x, fills=True) for x in (frame, *bare))

    def encoded(self) -> list[Offer]:
        """The matrix that bvtui's own families get: with its gaps, and then without."""
        rows, features = encoded_rows(self.roles, self.predicts, self._most_classes)
        if self.pair:
            features.notes.insert(0, f"{self.model.name} cannot take X as it is, so it gets a matrix of numbers.")
        offer = Offer(rows, features, self._inputs(features.x, rows))
        return [offer, offer.changed(fills=True)] if np.isnan(features.x).any() else [offer]

    def frame(self, names: list[str]) -> pd.DataFrame:
        columns = self.roles.columns
        frame = pd.DataFrame({name: columns.as_given(name) for name in names}).iloc[self.rows.positions]
        return frame.set_axis([columns.sheet.headings[name] for name in names], axis=1).set_axis(self.rows.positions)

    @cached_property
    def rows(self) -> Rows:
        rows = complete_rows(self.roles, self.predicts, self._most_classes, also_needed=[])
        if not self.pair or np.size(self.pair.y) == np.shape(self.pair.y)[0]:
            return rows
        if rows.responses.classes:
            raise BadInput("y has several columns of labels, and only one can be predicted at a time")
        y = np.asarray(self.pair.y, dtype=float)[rows.positions].T
        # Errors are summed over the responses, and scikit-learn takes their mean.
        return rows._replace(responses=Responses(y / len(y) ** 0.5))

    @property
    def _most_classes(self) -> int | None:
        return None if self.model.classifies else MOST_CLASSES

    def _own_rows(self, data: Any, is_x: bool = False, rows: Rows | None = None) -> Any:
        positions, square = (rows or self.rows).positions, is_x and self.model.pairwise
        if np.array_equal(positions, np.arange(len(self.roles.columns.sheet.cells))):
            return data
        return cut(data, positions, positions if square else None)

    def _inputs(self, x: Any, rows: Rows) -> Inputs:
        classes = rows.responses.classes
        if self.model.pairwise and np.shape(x) != (len(rows.positions),) * 2:
            raise BadInput(f"{self.model.name} takes a precomputed matrix, so X must be square, not {np.shape(x)}")
        if classes and not self.model.classifies:
            return Inputs(x, None, pairwise=self.model.pairwise)
        return Inputs(x, self._y(rows), classes, self.model.pairwise)

    def _y(self, rows: Rows) -> Any:
        """The target with its own type, unless it is text that was read as numbers."""
        columns, target = self.roles.columns, self.roles.target
        own = columns.sheet.cells[target]
        if not (columns.sheet.origin.typed and (rows.responses.classes or pd.api.types.is_numeric_dtype(own))):
            own = rows.target.values.infer_objects()
        elif self.pair and target == columns.sheet.target:
            return self._own_rows(self.pair.y, rows=rows)
        return own.iloc[rows.positions].set_axis(rows.positions).rename(columns.sheet.headings[target])

    def _numbers(self, names: list[str]) -> tuple[Array, list[str]]:
        """For the floor and for drawing: each column that holds numbers, and NaN for any other."""
        points = len(self.rows.positions)
        if self.model.pairwise or len(names) > MOST_COLUMNS or (self.pair and self.pair.not_columns):
            return np.full((points, 2), np.nan), names[:1] * 2
        numbers = np.full((points, len(names)), np.nan)
        for i, name in enumerate(names):
            if (column := self.roles.columns.readable(name)) and column.kind == "numbers":
                numbers[:, i] = column.values.to_numpy()[self.rows.positions]
        return numbers, names
