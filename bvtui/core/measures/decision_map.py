"""The fits behind a decomposition of labels, kept over a plane for drawing. K is the number of classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from bvtui.core.measures.losses import likeliest
from bvtui.core.measures.plane import Plane
from bvtui.core.stacks import Array

DEALT_SETS, KEPT_FITS = 40, 100


@dataclass(frozen=True, eq=False)
class DecisionMap:
    plane: Plane
    fits: Array  # (k, R, m): the chances that the first fits give
    points: Array  # (sets, n, 2): the first training sets
    labels: Array  # (sets, n)
    votes: Array  # (K, m): the share of all the fits that give each class
    rows: tuple[Array, Array] | None = None  # of a table: a sample of its points, with their labels
    # In a world
    truth: Array | None = None  # (K, m)
    average: Array | None = None  # (R, m), of all the fits
    weights: Array | None = None  # (m,): each place's share of the points
    terms: Mapping[str, Array] = field(default_factory=dict)  # bias and variance at each place, by name


def by_class(chances: Array) -> Array:
    """(R, ...) → (K, ...)."""
    return np.concatenate([1 - chances, chances]) if len(chances) == 1 else chances


def votes_among(fits: Array) -> Array:
    """(k, R, m) → (K, m)."""
    said = likeliest(fits)
    return np.stack([(said == label).mean(0) for label in range(max(fits.shape[1], 2))])
