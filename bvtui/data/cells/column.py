"""A column once its cells have been read, and the guesses that were made on the way."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import pandas as pd

Cells: TypeAlias = "pd.Series[Any]"


class Remark(NamedTuple):
    """Remarks with one sentence are said together, with their details in place of its {}."""

    sentence: str
    detail: str = "{}"  # here {} stands for the column's name


@dataclass(frozen=True, eq=False)
class Column:
    kind: Literal["numbers", "categories", "dates", "objects"]
    values: Cells  # floats if numbers; NaN for the gaps
    remarks: tuple[Remark, ...] = ()


class CellFault(Exception):
    """A cell that cannot be read safely. The sheet adds where it is."""

    def __init__(self, cell: object, problem: str, setting: str = "") -> None:
        """`setting` is the one that would settle the matter, if there is just one."""
        self.cell, self.problem, self.setting = cell, problem, setting
