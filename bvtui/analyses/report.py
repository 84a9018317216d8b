"""What every result can do: print as a table, and export as JSON or CSV."""

import csv
import io
import json
import math
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bvtui.core.text import plain
from bvtui.core.verbatim import UNLIMITED, Verbatim

FORMAT = 1
_WIDEST = 100


class Report:
    @property
    def file_stem(self) -> str:
        """What to call it when it is exported."""
        return re.sub(r"(?<=.)(?=[A-Z])", "-", getattr(self, "name", type(self).__name__)).lower()

    @property
    def read(self) -> tuple[str, ...]:
        """The account of the table behind it, if there is one."""
        experiment = getattr(self, "experiment", None)
        return tuple(experiment.notes) if experiment else ()

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        strict: dict[str, Any] = _strict({"format": FORMAT, **self._content()})
        return strict

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_csv(self) -> str:
        rows = _strict(self._records())
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows([list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)] if rows else [])
        return text.getvalue().removesuffix("\n")

    def __str__(self) -> str:
        return "\n".join(plain(line).rstrip() for line in self._lines()).strip("\n")

    def __repr__(self) -> str:
        return str(self)

    def _content(self) -> dict[str, Any]:
        raise NotImplementedError

    def _records(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self._content()["rows"]
        return rows

    def _lines(self) -> list[str]:
        raise NotImplementedError


def _strict(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    if isinstance(value, Verbatim):
        return _parameter(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value


def _parameter(given: Verbatim) -> Any:
    """An estimator's value with its own type where JSON has that, and otherwise as text."""
    if given.value is None or given == UNLIMITED:
        return None
    return given.value if math.isfinite(given) or isinstance(given.value, str | bool) else given.text


def _cell(value: object) -> Any:
    """Text that a spreadsheet would run as a formula is marked as text."""
    if isinstance(value, list):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    return f"'{plain(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else plain(value)


def columns(rows: Sequence[Sequence[str]], left: Iterable[int] = (), gap: int = 2) -> list[str]:
    """Rows of cells in aligned columns: to the right, but for those listed in `left`."""
    widths, flush = [max(map(len, column)) for column in zip(*rows, strict=True)], set(left)
    return [
        (" " * gap).join(cell.ljust(widths[i]) if i in flush else cell.rjust(widths[i]) for i, cell in enumerate(row))
        for row in rows
    ]


def paragraphs(texts: Iterable[str]) -> list[str]:
    width = max(min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST), 40)
    return [line for text in texts for line in textwrap.wrap(text, width, subsequent_indent="  ")]


@dataclass(frozen=True, repr=False)
class Listing(Report):
    """The rows of numbers behind a picture."""

    name: str
    settings: dict[str, Any]
    rows: list[dict[str, Any]]

    def _content(self) -> dict[str, Any]:
        return {"settings": self.settings, "rows": self.rows}

    def _lines(self) -> list[str]:
        return columns([list(self.rows[0]), *([str(value) for value in row.values()] for row in self.rows)])
