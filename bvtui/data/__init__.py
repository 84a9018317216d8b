"""Tables and outside estimators. Only this package imports pandas and scikit-learn, and only when asked to."""

import os
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.kinds import Held
from bvtui.core.settings import Settings

if TYPE_CHECKING:
    from bvtui.data.reading import Sheet
    from bvtui.data.table import Table

BUNDLED = {"penguins": "body_mass_g", "engel": "foodexp"}  # with the usual target


@cache
def _require_extra(purpose: str) -> None:
    if not all(find_spec(name) for name in ("pandas", "sklearn", "openpyxl")):
        raise BadInput(f'{purpose} needs the data extra: in a clone of bvtui, run pip install ".[data]"')


def is_bundled(data: object) -> bool:
    return isinstance(data, str) and data.lower() in BUNDLED and not os.path.isfile(data)


def sheet_for(settings: Settings) -> "Sheet":
    """The table's cells, as they were when first read: a file that changes cannot pull the rug from a session."""
    assert settings.data is not None
    return _read(settings.data, settings.encoding, settings.decimal, settings.sheet)


@lru_cache(maxsize=2)
def _read(source: str | Held, encoding: str, decimal: str | None, name: str | None) -> "Sheet":
    _require_extra("reading a table")
    from bvtui.data import reading

    if isinstance(source, Held):
        return reading.from_python(source.thing, decimal)
    bundled = Path(__file__).with_name("tables") / f"{source.lower()}.csv"
    return reading.from_file(
        bundled if is_bundled(source) else Path(os.path.expanduser(source)), encoding, decimal, name
    )


def forget_tables() -> None:
    _read.cache_clear()
    _table.cache_clear()


def table_for(settings: Settings) -> "Table":
    sheet = sheet_for(settings)
    classify = settings.labels
    if settings.estimator is not None:
        from bvtui.data.estimators import classifies

        classify = classify or classifies(settings)
    usual = BUNDLED[str(settings.data).lower()] if is_bundled(settings.data) else sheet.target
    return _table(sheet, settings.target or usual, settings.features, settings.group, settings.time, classify)


@lru_cache(maxsize=4)
def _table(sheet: "Sheet", *choices: Any) -> "Table":
    from bvtui.data.table import build

    return build(sheet, *choices)


def estimator_family(settings: Settings, table: "Table | None") -> Family:
    _require_extra("an estimator")
    from bvtui.data.estimators import as_family

    return as_family(settings, table)


def many_feature_trees(family: Family) -> Family:
    _require_extra(f"{family.name} on several features")
    from bvtui.data.trees import widened

    return widened(family)
