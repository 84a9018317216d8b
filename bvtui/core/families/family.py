"""The record that describes a kind of model."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bvtui.core.kinds import Number
from bvtui.core.stacks import Fits, Path, Stack
from bvtui.core.text import exact

Scaling = Literal["range", "standard", "none", "rows"]

AS_GIVEN = "as given"  # the label of an axis with nothing to vary


@dataclass(frozen=True)
class Axis:
    """Something that can be swept."""

    label: str
    kind: Number
    path: Path
    default: float
    backwards: bool = False  # larger values are more rigid
    more: str = "more capacity"
    less: str = "less capacity"
    # An estimator's values need not be the numbers they stand for: a depth of -1 may be the deepest of all.
    size: Callable[[float], float | None] = float  # None for a value that has no place among the others
    meaning: Callable[[float], str] | None = None

    @property
    def is_fixed(self) -> bool:
        """Whether there is nothing to vary, as for an estimator that is judged as given."""
        return self.label == AS_GIVEN

    def ordered(self, values: Path) -> Path:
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
        counted = self.label.endswith("s") and "_" not in self.label
        return (
            f"{exact(value)} {self.label[: -1 if value == 1 else None]}" if counted else f"{self.label} {exact(value)}"
        )


class Options(NamedTuple):
    depth: float = math.inf
    rate: float = 0.1
    degree: int = 12
    fresh: bool = False
    seed: int = 1


class Size(NamedTuple):
    """The job that one set poses."""

    points: int
    features: int
    places: int  # points to predict at
    path: Path


class Cost(NamedTuple):
    """Rough needs of one set. They size chunks and refuse hopeless work, and never touch a result."""

    seconds: float
    cells: float


@dataclass(frozen=True)
class Family:
    name: str
    about: str
    capacity: Axis
    fitter: Callable[[Stack, Path, Options], Fits]
    coster: Callable[[Size, Options], Cost]
    scaling: Scaling = "none"
    scale_free: bool = False  # rescaling a feature leaves the fit unchanged
    loo_shortcut: bool = False  # its fits can give leave-one-out error without refitting
    hard_labels: bool = False  # a classifier that gives no probabilities
    one_fit_for_all_responses: bool = False
    in_basis: bool = False  # its fits are LinearFits, which a simulation never expands into predictions
    uses: tuple[str, ...] = ()  # the settings that only some families have
    options: Options = Options()  # noqa: RUF009 - immutable
    table_rows: int = 50_000  # a longer table is subsampled, unless `points` says otherwise
    workers: int = 1  # sets that are fitted side by side

    def fit(self, stack: Stack, path: Path) -> Fits:
        return self.fitter(stack, path, self.options)

    def cost(self, size: Size) -> Cost:
        seconds, cells = self.coster(size, self.options)
        return Cost(seconds, cells + len(size.path) * size.places)
