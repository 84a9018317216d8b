"""Tables and outside estimators. Only this package imports pandas and scikit-learn, and only when asked to."""

import os
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.kinds import Held
from bvtui.core.settings import Settings

if TYPE_CHECKING:
    from bvtui.data.columns import CellOptions, Columns
    from bvtui.data.estimators.model import Model
    from bvtui.data.files import FileOptions
    from bvtui.data.roles import Choices
    from bvtui.data.sheet import Sheet
    from bvtui.data.table import Table

BUNDLED = {"penguins": "body_mass_g", "engel": "foodexp"}  # with the usual target
STANDARD_INPUT = "-"


@cache
def _require_extra(purpose: str) -> None:
    if not all(find_spec(name) for name in ("pandas", "sklearn", "openpyxl")):
        raise BadInput(f'{purpose} needs the data extra: in a clone of bvtui, run pip install ".[data]"')


def is_bundled(data: object) -> bool:
    return isinstance(data, str) and data.lower() in BUNDLED and not os.path.isfile(data)


def sheet_for(settings: Settings) -> "Sheet":
    """The table's cells, as they were when first read: a file that changes cannot pull the rug from a session."""
    _require_extra("reading a table")
    from bvtui.data.files import FileOptions

    assert settings.data is not None
    return _read(settings.data, FileOptions(settings.encoding, settings.sheet, settings.header))


@lru_cache(maxsize=2)
def _read(source: str | Held, options: "FileOptions") -> "Sheet":
    from bvtui.data.files import read_file
    from bvtui.data.objects import from_python

    if isinstance(source, Held):
        if options.header or options.sheet:
            raise BadInput("header and sheet cannot be used: they are for a file")
        return from_python(source.thing)
    bundled = Path(__file__).with_name("tables") / f"{source.lower()}.csv"
    return read_file(bundled if is_bundled(source) else Path(os.path.expanduser(source)), options)


@lru_cache(maxsize=2)
def _columns(sheet: "Sheet", options: "CellOptions") -> "Columns":
    from bvtui.data.columns import Columns

    return Columns(sheet, options)


def forget_tables() -> None:
    for kept in (_read, _columns, _table, _model):
        kept.cache_clear()


def table_for(settings: Settings) -> "Table":
    sheet = sheet_for(settings)
    from bvtui.data.columns import CellOptions
    from bvtui.data.roles import Choices

    usual = BUNDLED[str(settings.data).lower()] if is_bundled(settings.data) else sheet.target
    columns = _columns(sheet, CellOptions(settings.decimal, settings.missing, settings.categories))
    choices = Choices(
        settings.target or usual, settings.features, settings.exclude, settings.group, settings.time, settings.labels
    )
    return _table(columns, choices, None if settings.estimator is None else _model(settings.estimator, settings.params))


@lru_cache(maxsize=8)
def _table(columns: "Columns", choices: "Choices", model: "Model | None") -> "Table":
    from bvtui.core.dataset import FEWEST_ROWS
    from bvtui.data.roles import Roles
    from bvtui.data.table import for_families

    if (rows := len(columns.sheet.cells)) < FEWEST_ROWS:
        raise BadInput(f"the table has only {rows} rows; at least {FEWEST_ROWS} are needed")
    roles = Roles.of(columns, choices)
    if model is None:
        return for_families(roles, "labels" if choices.labels else "either")
    from bvtui.data.estimators.trying import for_estimator

    return for_estimator(roles, model, "labels" if choices.labels or model.classifies else "numbers")


@lru_cache(maxsize=8)
def _model(source: str | Held, params: tuple[tuple[str, float], ...] | None) -> "Model":
    _require_extra("an estimator")
    from bvtui.data.estimators.model import Model

    return Model.load(source, params)


def estimator_family(settings: Settings, table: "Table | None") -> Family:
    assert settings.estimator is not None
    model = _model(settings.estimator, settings.params)
    from bvtui.data.estimators.family import as_family

    return as_family(model, settings, table)


def trees_for(family: Family, features: int) -> Family:
    """A tree family as a table, or a world of several features, needs it."""
    if features > 1:
        _require_extra(f"{family.name} on several features")
    from bvtui.data.trees import in_standard_units, widened

    return in_standard_units(widened(family) if features > 1 else family)
