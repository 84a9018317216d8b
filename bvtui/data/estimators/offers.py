"""The forms in which a table can be offered to an estimator."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import Routine, listed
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

    def as_given(self, names: list[str], undress: bool = False) -> Offer:
        if not names:
            raise BadInput("no feature can be made of a table with only the target")
        reasons = {name: reason for name, reason in self.set_aside.items() if name not in names}
        dressed = tuple(filter(self.roles.columns.is_dressed, names))
        said: str = Routine(f"{self.model.name} gets these columns as they are.")
        if undress and dressed:
            said = f"{self.model.name} gets {listed(dressed)} as numbers, and the rest as they are."
        if doubtful := [name for name in names if name in self.set_aside]:
            said = (
                f"{self.model.name} chooses its own columns, so it gets {listed(doubtful)} too; --exclude stops that."
            )
        verbatim = () if undress else dressed
        features = Features(names, *self._numbers(names), [said, *left_out(self.roles, reasons)], verbatim)
        return Offer(self.rows, features, self._inputs(self._own_x(names, undress), self.rows))

    def _own_x(self, names: list[str], undress: bool) -> Any:
        columns = self.roles.columns
        if self.pair and self.is_whole_pair(names):
            return self._own_rows(self.pair.x, is_x=True)
        if self.pair and isinstance(self.pair.x, np.ndarray):
            return self.frame(names).to_numpy()
        if columns.sheet.foreign is not None and not (columns.categories or columns.options.missing):
            return self._own_rows(columns.sheet.foreign.select(names))
        return self.frame(names, undress)

    def in_place(self, names: list[str]) -> Iterator[Offer]:
        """Forms that keep every column where it is: as given, with numbers read, bare, and with gaps filled."""
        yield (offer := self.as_given(names))
        if self.model.pairwise or (self.pair and self.pair.not_columns):
            return
        frame = self.frame(names, undress=True)
        if offer.features.verbatim:
            offer = self.as_given(names, undress=True)
        forms: list[Any] = [frame, frame.iloc[:, 0]] if len(names) == 1 else [frame]
        if all(map(pd.api.types.is_numeric_dtype, frame.dtypes)):
            forms.append(frame.to_numpy(dtype=float, na_value=np.nan))
        yield from (offer.changed(x=x) for x in forms)
        if frame.isna().any(axis=None):
            yield from (offer.changed(x=x, fills=True) for x in forms)

    def encoded(self) -> list[Offer]:
        """The matrix that bvtui's own families get: with its gaps, and then without."""
        rows, features = encoded_rows(self.roles, self.predicts, self._most_classes)
        if self.pair:
            features.notes.insert(0, f"{self.model.name} cannot take X as it is, so it gets a matrix of numbers.")
        offer = Offer(rows, features, self._inputs(features.x, rows))
        return [offer, offer.changed(fills=True)] if np.isnan(features.x).any() else [offer]

    def frame(self, names: list[str], undress: bool = False) -> pd.DataFrame:
        columns = self.roles.columns
        frame = pd.DataFrame({name: columns.as_given(name, undress) for name in names}).iloc[self.rows.positions]
        return frame.set_axis([columns.sheet.headings[name] for name in names], axis=1).set_axis(self._index(self.rows))

    def _index(self, rows: Rows) -> Any:
        own = self.roles.columns.sheet.index
        return rows.positions if own is None else own[rows.positions]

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
        return own.iloc[rows.positions].set_axis(self._index(rows)).rename(columns.sheet.headings[target])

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
