"""Named columns of cells, as they came."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.text import listed, quoted
from bvtui.data import limits


class Origin(Enum):
    COMMAS = auto()
    SEMICOLONS = auto()
    TEXT = auto()  # with any other separator
    WORKBOOK = auto()
    PARQUET = auto()
    PYTHON = auto()

    @property
    def unit(self) -> str:
        return "line" if self in (Origin.COMMAS, Origin.SEMICOLONS, Origin.TEXT) else "row"

    @property
    def typed(self) -> bool:
        """Whether each column says what type it is."""
        return self in (Origin.PARQUET, Origin.PYTHON)


class Pair(NamedTuple):
    """An (X, y) pair from Python, untouched."""

    x: Any
    y: Any
    not_columns: str = ""  # why X could not be laid out as columns, if it could not


@dataclass(eq=False)
class Sheet:
    cells: pd.DataFrame  # indexed by the line that each row came from, with NaN where a cell is empty
    origin: Origin
    notes: tuple[str, ...] = ()
    target: str | None = None  # when the input itself says which it is
    pair: Pair | None = None
    index: "pd.Index[Any] | None" = None  # a frame's own
    foreign: Any = None  # the Polars frame or Arrow table that the cells came from
    from_index: tuple[str, ...] = ()  # columns that were made of the index

    def __post_init__(self) -> None:
        limits.refuse_past(len(self.cells), limits.MOST_ROWS, "rows")
        headings = list(self.cells.columns)
        names = [str(heading) if str(heading).strip() else f"(unnamed {i})" for i, heading in enumerate(headings, 1)]
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise BadInput(f"two columns are both named {quoted(twice[0])}; rename one{self._or_header}")
        # A frame's own headings need not be text. pandas gives a file's blank one the name that it has here.
        own = (heading if heading != "" else f"Unnamed: {i}" for i, heading in enumerate(headings))
        self.headings = dict(zip(names, own, strict=True))
        self.cells = self.cells.set_axis(names, axis=1)

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, origin: Origin, **more: Any) -> "Sheet":
        return cls(frame.set_axis(range(1, len(frame) + 1)), origin, index=frame.index, **more)

    @property
    def names(self) -> list[str]:
        return list(self.headings)

    def find(self, typed: str, role: str) -> str:
        """The column that a user means, whatever its letter case or spacing."""
        same = self._matching(typed)
        if len(same) == 1:
            return same[0]
        problem = "matches more than one column" if same else "is not a column"
        raise BadInput(
            f"{role} {quoted(typed)} {problem}; choose from {listed(same or self.names, 'or', 30)}{self._or_header}"
        )

    @property
    def _or_header(self) -> str:
        return "" if self.origin.typed else f", or set --header if the names are on another {self.origin.unit}"

    def find_all(self, typed: Sequence[str] | None, role: str) -> list[str]:
        """The columns in a list that was cut at its commas, even if one of their names holds a comma."""
        found, rest = [], list(typed or ())
        longest = 1 + max(name.count(",") for name in self.names)
        while rest:
            runs = range(min(longest, len(rest)), 1, -1)
            parts = next((count for count in runs if self._matching(",".join(rest[:count]))), 1)
            if all(self._matching(part) for part in rest[:parts]):
                parts = 1
            found.append(self.find(",".join(rest[:parts]), role))
            del rest[:parts]
        return list(dict.fromkeys(found))

    def _matching(self, typed: str) -> list[str]:
        return [typed] if typed in self.headings else [name for name in self.names if folded(name) == folded(typed)]


def folded(name: str) -> str:
    spaced = re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", name).strip().casefold())
    return re.sub(r" ?, ?", ",", spaced)
