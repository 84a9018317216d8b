"""Something that can be swept: a family's capacity, or a numeric setting."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Values
from bvtui.core.text import exact

AS_GIVEN = "as given"  # the label of an axis with nothing to vary


@dataclass(frozen=True)
class Axis:
    label: str
    kind: Number
    path: Values
    default: float
    backwards: bool = False  # larger values are more rigid
    more: str = "more capacity"
    less: str = "less capacity"
    # An estimator's values need not be the numbers they stand for: a depth of -1 may be the deepest of all.
    size: Callable[[float], float | None] = float  # None for a value that has no place among the others
    meaning: Callable[[float], str] | None = None
    abbreviation: str = ""

    @property
    def is_fixed(self) -> bool:
        return self.label == AS_GIVEN

    @property
    def brief_label(self) -> str:
        """For a column or a form."""
        return self.abbreviation or self.label

    def ordered(self, values: Iterable[float]) -> Values:
        """From left to right on a chart: rigid to flexible, or small to large."""
        sizes = {value: self.size(value) for value in values}
        placed = {value: size for value, size in sizes.items() if size is not None}
        unplaced = (value for value in sizes if value not in placed)
        return (*sorted(placed, key=placed.__getitem__, reverse=self.backwards), *unplaced)

    def name(self, value: float) -> str:
        """Such as 'degree 4' or '50 rounds'."""
        if self.is_fixed:
            return self.label
        if self.meaning and (meaning := self.meaning(value)):
            return f"{self.label} {exact(value)} ({meaning})"
        things, space, rest = self.label.partition(" ")
        if things.endswith("s") and "_" not in things:
            return f"{exact(value)} {things.removesuffix('s') if value == 1 else things}{space}{rest}"
        return f"{self.label} {exact(value)}"
