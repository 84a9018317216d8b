"""What every result can do: print as a table, and export as numbers, a figure or a web page."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from bvtui.analyses.passages import Paragraph, Passage, Table, as_lines
from bvtui.core.extras import require_data_extra
from bvtui.core.text import plain
from bvtui.core.verbatim import UNLIMITED, Verbatim

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from bvtui.exports.results import Exports

FORMAT = 1
# What a spreadsheet reads as a number, a date or a truth value.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_CONVERTED = re.compile(rf"[\W\d]*\d(e\d+)?\W*|true|false|{_MONTH}\W*\d[\W\d]*|\d+\W*{_MONTH}[\W\d]*", re.IGNORECASE)


class Report:
    NAMES: ClassVar[
        tuple[str, ...]
    ] = ()  # columns that must stay text in a spreadsheet, even if they look like numbers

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
        writer.writerows(map(_cell, row) for row in rows[:1])
        writer.writerows((_cell(value, key in self.NAMES) for key, value in row.items()) for row in rows)
        return text.getvalue().removesuffix("\n")

    def to_frame(self) -> "DataFrame":
        """The CSV's rows, as a pandas DataFrame."""
        require_data_extra("to_frame()", "pandas")
        from bvtui.data.frames import frame_of

        return frame_of(_strict(self._records()))

    def plot(self, chart: str = "stacked") -> "Figure":
        """A Matplotlib figure. `chart` is stacked, log or linear, for a result that has curves."""
        return self._exports(chart).figure()

    def to_html(self, chart: str = "stacked") -> str:
        """One page that needs no other file: the message, the figure, the table and the settings."""
        return self._exports(chart).page()

    def _repr_html_(self) -> str:
        return self._exports("stacked").fragment()

    def _exports(self, chart: str) -> "Exports":
        # The one import from a later layer: figures are made from results, yet it is a result that users hold.
        from bvtui.exports.results import Exports

        return Exports(self, chart)

    def passages(self) -> list[Passage]:
        """All that it can print, with the tables still in cells."""
        return self._lines()

    def __str__(self) -> str:
        return self.as_text(self._lines())

    @staticmethod
    def as_text(passages: list[Passage]) -> str:
        lines = (line for passage in passages for line in as_lines(passage))
        return "\n".join(plain(line).rstrip() for line in lines).strip("\n")

    def __repr__(self) -> str:
        return str(self)

    def _content(self) -> dict[str, Any]:
        raise NotImplementedError

    def _records(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self._content()["rows"]
        return rows

    def _lines(self) -> list[Passage]:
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


def _cell(value: object, is_a_name: bool = False) -> Any:
    """Text that a spreadsheet would run as a formula is marked as text. So is a name that it would convert."""
    if isinstance(value, list):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    is_at_risk = value.lstrip().startswith(("=", "+", "-", "@")) or (is_a_name and _CONVERTED.fullmatch(value.strip()))
    return f"'{plain(value)}" if is_at_risk else plain(value)


def columns(
    rows: Sequence[Sequence[str]], left: Iterable[int] = (), gap: int = 2, headed: bool = True
) -> list[Passage]:
    """A table, if there are any rows."""
    return [Table(rows, frozenset(left), gap, headed)] if rows else []


def paragraphs(texts: Iterable[str]) -> list[Passage]:
    return [Paragraph(text) for text in texts]


def tabulated(records: Sequence[dict[str, Any]]) -> list[Passage]:
    """Records under their keys."""

    def shown(value: object) -> str:
        if isinstance(value, list):
            return " ".join(value)
        return "-" if value is None else f"{value:.5g}" if isinstance(value, float) else str(value)

    if not (rows := _strict(records)):
        return []
    words = (i for i, value in enumerate(rows[0].values()) if isinstance(value, str | list))
    return columns([list(rows[0]), *([shown(value) for value in row.values()] for row in rows)], left=words)


@dataclass(frozen=True, repr=False)
class Listing(Report):
    """The rows of numbers behind a picture."""

    name: str
    settings: dict[str, Any]
    rows: list[dict[str, Any]]

    def _content(self) -> dict[str, Any]:
        return {"settings": self.settings, "rows": self.rows}

    def _lines(self) -> list[Passage]:
        return tabulated(self.rows)
