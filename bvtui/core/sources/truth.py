"""The three kinds of truth. Each says which settings shape it, and what suits it when they are left blank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from bvtui.core.stacks import Array

POINTS = 30
_OF_NUMBERS = ("noise", "noise_shape", "irrelevant", "sampling")


@dataclass(frozen=True)
class Curve:
    formula: str
    domain: tuple[float, float] = (0.0, 6.0)

    features, family, points, of_labels = 1, "polynomial", POINTS, False
    what = "a curve along x"
    takes: ClassVar[tuple[str, ...]] = (*_OF_NUMBERS, "domain", "inputs", "hidden", "reveal", "averaging")


@dataclass(frozen=True)
class Effects:
    about: str
    function: Callable[[Array], Array]
    features: int
    family: str
    points: int

    domain, of_labels = (-1.0, 1.0), False
    what = "a world of several correlated features"
    takes: ClassVar[tuple[str, ...]] = (*_OF_NUMBERS, "correlation")


@dataclass(frozen=True)
class Clusters:
    about: str
    centres: tuple[Sequence[tuple[float, float]], ...]  # for each class
    spread: float  # the standard deviation of each cluster

    features, family, points, of_labels = 2, "knn", 100, True
    what = "a world of labels"
    takes: ClassVar[tuple[str, ...]] = ("overlap", "balance", "metric")


Truth: TypeAlias = Curve | Effects | Clusters
KINDS: tuple[type[Truth], ...] = (Curve, Effects, Clusters)
