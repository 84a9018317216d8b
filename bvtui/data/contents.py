"""Data that has been read. Every table made of it comes from these cells, whatever becomes of the file."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.errors import BadInput
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Held
from bvtui.data import BUNDLED, is_bundled
from bvtui.data.columns import CellOptions, Columns
from bvtui.data.files import FileOptions, read_file
from bvtui.data.objects import from_python
from bvtui.data.roles import Choices, Roles
from bvtui.data.table import Table, for_families

if TYPE_CHECKING:
    from bvtui.data.estimators.model import Model

_TABLES_KEPT = 8


class Contents:
    def __init__(self, settings: Settings) -> None:
        """This is the only place where a table's file is read."""
        data, options = self._read_as = _how_to_read(settings)
        if isinstance(data, Held):
            if options.header or options.sheet:
                raise BadInput("header and sheet cannot be used: they are for a file")
            self.sheet = from_python(data.thing)
        elif is_bundled(data):
            self.sheet = read_file(Path(__file__).with_name("tables") / f"{data.lower()}.csv", options)
            self.sheet.target = BUNDLED[data.lower()]
        else:
            self.sheet = read_file(Path(os.path.expanduser(data)), options)
        self._columns: Columns | None = None
        self._tables: dict[object, Table] = {}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_columns": None, "_tables": {}}

    def serves(self, settings: Settings) -> bool:
        """Whether these settings name the same data, read in the same way."""
        return settings.data is not None and _how_to_read(settings) == self._read_as

    def lacks_target(self, settings: Settings) -> bool:
        return not (settings.target or self.sheet.target)

    def has_table(self, settings: Settings, model: "Model | None") -> bool:
        return self._key(settings, model) in self._tables

    def table(self, settings: Settings, model: "Model | None") -> Table:
        key = cells, choices, _ = self._key(settings, model)
        table = self._tables.get(key) or self._built(cells, choices, model)
        # Replaced whole, since another thread may be looking at it.
        others = [(known, each) for known, each in self._tables.items() if known != key]
        self._tables = dict([*others[1 - _TABLES_KEPT :], (key, table)])
        return table

    def _key(self, settings: Settings, model: "Model | None") -> "tuple[CellOptions, Choices, Model | None]":
        choices = Choices(
            target=settings.target or self.sheet.target,
            features=settings.features,
            exclude=settings.exclude,
            group=settings.group,
            time=settings.time,
            labels=settings.labels,
        )
        return CellOptions(settings.decimal, settings.missing, settings.categories), choices, model

    def _built(self, cells: CellOptions, choices: Choices, model: "Model | None") -> Table:
        if (rows := len(self.sheet.cells)) < FEWEST_ROWS:
            raise BadInput(f"the table has only {rows} rows; at least {FEWEST_ROWS} are needed")
        columns = self._columns
        if columns is None or columns.options != cells:
            columns = self._columns = Columns(self.sheet, cells)
        roles = Roles.of(columns, choices)
        if model is None:
            return for_families(roles, "labels" if choices.labels else "either")
        from bvtui.data.estimators.trying import for_estimator

        return for_estimator(roles, model, "labels" if choices.labels or model.classifies else "numbers")


def _how_to_read(settings: Settings) -> tuple[str | Held, FileOptions]:
    assert settings.data is not None
    return settings.data, FileOptions(settings.encoding, settings.sheet, settings.header)
