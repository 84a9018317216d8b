"""What every source of training sets can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from bvtui.core.dataset import Dataset
from bvtui.core.families.family import Family, Situation, Size
from bvtui.core.levers import Lever
from bvtui.core.measures.losses import Loss
from bvtui.core.measures.plane import Plane, Spots
from bvtui.core.measures.terms import Terms
from bvtui.core.settings.catalogue import Settings
from bvtui.core.sources.world import World
from bvtui.core.stacks import Array, Stack, Values

SWEEP_SECONDS = 3  # what a sweep of costly fits should take when `sets` is left blank


class Request(NamedTuple):
    """The terms that one run is to measure."""

    source: "Source"
    family: Family
    path: Values
    points: int
    sets: int


class Dealt(NamedTuple):
    """Some training sets, ready to fit."""

    x: Array  # (B, n, d), as they were observed
    stack: Stack
    transform: Callable[[Array], Array]  # prepares other rows to match


class Run(Protocol):
    """Advance it until `done` reaches 1. Its terms can be read at any time, from the sets so far."""

    size: Size
    unconverged: dict[float, str]

    @property
    def done(self) -> float: ...
    @property
    def sets_done(self) -> int: ...
    @property
    def left_out(self) -> dict[float, str]: ...
    @property
    def failures(self) -> list[str]: ...
    def advance(self, share: float = 1) -> None: ...
    def terms(self) -> list[Terms]: ...


class Source(ABC):
    settings: Settings
    loss: Loss
    title: str  # over its settings
    unit: str  # what its points are called
    world: World | None = None  # where the truth is known
    ties: str = ""  # what makes its points depend on each other, if anything does
    is_pairwise: bool = False  # its X is a kernel or a matrix of distances, and not features
    giveaways: tuple[str, ...] = ()  # features that give the target away, alone or as a sum
    target: str | None = None
    classes: tuple[str, ...] = ()  # its labels. Of two, the last is the one whose probability is predicted.
    available: int | None = None  # how many points there are, if they can run out
    has_map: bool = False  # its labels can be drawn over two features

    @property
    def sweep_loss(self) -> Loss:
        """What the terms are measured in."""
        return self.loss

    def scored(self, dataset: Dataset) -> Dataset:
        """In that loss."""
        return dataset if dataset.loss is self.sweep_loss else replace(dataset, loss=self.sweep_loss)

    @property
    def spots(self) -> Spots | None:
        """Where the probes start on its map, if it has a dartboard there."""
        return None

    @property
    def fine_plane(self) -> Plane:
        """The grid for a close-up of its map."""
        raise NotImplementedError

    @property
    def fine_truth(self) -> Array | None:
        """Each class's chance there, (K, m)."""
        return None

    @property
    @abstractmethod
    def feature_names(self) -> tuple[str, ...]: ...

    @abstractmethod
    def situation(self, points: int) -> Situation: ...

    @abstractmethod
    def points_for(self, family: Family) -> int:
        """The points in use, where the settings may leave that open."""

    @abstractmethod
    def sets_for(self, family: Family, points: int, path: Values) -> int:
        """How many training sets to use, if the settings do not say."""

    @abstractmethod
    def usual_sizes(self, family: Family) -> Values:
        """The points that a sweep over points runs through."""

    @abstractmethod
    def dataset(self, points: int) -> Dataset:
        """The one dataset that a practitioner would have."""

    @abstractmethod
    def runs(self, requests: Sequence[Request], portraits: bool) -> list[Run]:
        """The runs of one sweep. `portraits` keeps the fits, for drawing."""

    @abstractmethod
    def training_sets(self, family: Family, points: int, count: int, step: int) -> Iterator[Dealt]:
        """The first `count` that a sweep uses, `step` at a time. Of a mirrored pair, only the first."""

    @abstractmethod
    def describe_sweep(self, model: str, points: int, sets: int, training_size: int) -> str: ...

    @abstractmethod
    def levers(self, points: int) -> Iterator[Lever]:
        """Changes to the data that are at hand."""

    @abstractmethod
    def demonstrations(self, family: Family, points: int, at_hand: set[str]) -> Iterator[Lever]:
        """The levers that are not at hand, each shown from the nearest experiment that has it."""

    def account(self, points: int) -> list[str]:
        """What was read, and how much of it is in use."""
        return []

    def positions(self, dataset: Dataset, rows: Array) -> Array:
        """Where rows of its dataset stand in the data as it was given."""
        return rows

    def names_of(self, dataset: Dataset, rows: Array) -> list[str]:
        """What a user would call these rows: by their group if there are groups, and else by number."""
        return [f"point {row + 1}" for row in rows]

    def has_same_points_as(self, other: "Source") -> bool:
        return True
