"""What goes into a family and what comes out. Simulated sets, folds and subsets are all stacks.

Array shapes use these letters throughout: B sets, R responses that share a set's inputs (the halves of a
mirrored pair, or one per class), n training points, d features, C capacities, m points to predict at.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Values: TypeAlias = tuple[float, ...]

ANY_POWER = 1_000


@dataclass(frozen=True)
class Stack:
    x: Array  # (B, n, d)
    y: Array  # (B, R, n)
    powers: tuple[int, ...]  # the highest power of each feature that a polynomial may use
    rng: np.random.Generator  # for a model's own randomness; draw set by set, so chunking cannot matter
    labels: bool = False  # y holds class indicators
    fresh: Callable[[int], tuple[Array, Array]] | None = None  # so many more sets for each set, if simulated

    def seeds(self) -> list[int]:
        """One for each set."""
        return [int(share * 2**31) for share in self.rng.random(len(self.x))]


class Fits:
    """One family fitted to every set of a stack at every capacity."""

    def __init__(self) -> None:
        # Capacities that these points cannot support, with the reason. Their predictions mean nothing.
        self.left_out: dict[float, str] = {}
        # An outside estimator can also fail on some sets, where it then predicts NaN, or fail to converge.
        self.failed: dict[float, str] = {}  # with the reason
        self.unconverged: dict[float, str] = {}  # with what to do about it

    def predict(self, at: Array) -> Array:
        """(B or 1, m, d) → (B, R, C, m)."""
        raise NotImplementedError

    def predict_each(self, *places: Array) -> list[Array]:
        """Several predictions at once, for fits that are made elsewhere and cannot be kept."""
        return [self.predict(at) for at in places]

    def degrees_of_freedom(self) -> Array | None:
        """The trace of the hat matrix, (B, C), if the fit is linear in y."""
        return None

    def leave_one_out(self) -> Array | None:
        """Each point's residual had it been left out, (B, R, C, n), if that is known without refitting."""
        return None


def mean_square(values: Array) -> Array:
    """The mean of the squares along the last axis, without forming them."""
    result: Array = np.einsum("...i,...i->...", values, values) / values.shape[-1]
    return result
