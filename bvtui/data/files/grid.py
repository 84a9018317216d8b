"""A file's cells, before it is known which of them are the table."""

from dataclasses import dataclass, replace
from functools import cached_property

from bvtui.core.stacks import Array
from bvtui.data.sheet import Origin


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Array  # (rows, columns), with "" where empty; a workbook's cells keep their types
    lines: Array  # the line that each row starts on
    lengths: Array  # how many cells each row really had
    origin: Origin
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def filled(self) -> Array:
        filled: Array = self.cells != ""
        return filled

    def rows(self, which: Array | slice) -> "Grid":
        return replace(self, cells=self.cells[which], lines=self.lines[which], lengths=self.lengths[which])

    def words(self, row: int) -> list[str]:
        return [str(cell).strip() for cell in self.cells[row]]

    def label(self, row: int) -> str:
        """A row's first filled cell."""
        return str(self.cells[row, self.filled[row].argmax()]).strip()

    def place(self, row: int) -> str:
        """Such as 'line 7'."""
        return f"{self.origin.unit} {self.lines[row]}"
