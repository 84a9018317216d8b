"""A simulation in a world of numbers: squared error's terms, and the fits along one line."""

from collections.abc import Callable

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.families.family import Family
from bvtui.core.families.linear import LinearFits
from bvtui.core.measures.decomposition import Tally
from bvtui.core.measures.portrait import KEPT_POINTS, KEPT_SETS, Portrait
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.number_world import NumberWorld
from bvtui.core.sources.simulation import Simulation
from bvtui.core.sources.world import Streams
from bvtui.core.stacks import Array, Fits, Stack, Values, mean_square
from bvtui.core.text import only_if

_KEPT_CELLS = 1_600_000


class NumberSimulation(Simulation[NumberWorld]):
    def __init__(
        self, world: NumberWorld, family: Family, path: Values, sets: int, streams: Streams, portraits: bool
    ) -> None:
        super().__init__(world, family, path, sets, streams, portraits)
        self.truth = world.truth(world.test_points)
        self.tally = Tally(self.draws, world.noise, self.truth)
        self.kept: list[Array] = []
        self.basis: Array | None = None
        self.orthonormal: Array | None = None
        self.first_sets: list[tuple[Array, Array]] = []
        self.first_fitted: list[Array] = []  # (sets, C, n)

    def _places(self) -> int:
        return 0 if self.family.in_basis else len(self.world.test_points) + self.world.points

    def _record(self, drawn: Dataset, stack: Stack, transform: Callable[[Array], Array], fits: Fits) -> None:
        world = self.world
        test, line = transform(world.test_points[None]), transform(world.line[None])
        keep = self.portraits and sum(each.size for each in self.kept) < _KEPT_CELLS
        keep_sets = keep and self.count < KEPT_SETS
        if keep_sets:
            self.first_sets.append((drawn.x[:KEPT_SETS, :KEPT_POINTS, 0], drawn.y[:KEPT_SETS, 0, :KEPT_POINTS]))

        if isinstance(fits, LinearFits):
            self._record_in_a_basis(fits, transform, keep)
            return

        places = [stack.x, test, *only_if(keep and world.features > 1, line)]
        fitted, predicted, *rest = fits.predict_each(*places)
        if keep:
            self.kept.append(self._compact(rest[0] if rest else predicted))
        if keep_sets:
            self.first_fitted.append(fitted[:KEPT_SETS, 0, :, :KEPT_POINTS].copy())
        predicted -= self.truth
        predicted *= len(self.truth) ** -0.5
        self.tally.add(predicted, mean_square(fitted - stack.y[:, :, None]))

    def _record_in_a_basis(self, fits: LinearFits, transform: Callable[[Array], Array], keep: bool) -> None:
        """In a basis orthonormal over the test points, a fit is p numbers instead of one for each point."""
        if self.orthonormal is None:
            points, self.basis = self.world.many_test_points, fits.basis(transform(self.world.line[None]))[0]
            columns = np.vstack([fits.basis(transform(points[None]))[0], self.world.truth(points)])
            self.orthonormal = np.asarray(np.linalg.qr(columns.T, mode="r")).T / len(points) ** 0.5
        # The truth is the last column, so its coordinates end with the part that lies outside the basis.
        coordinates, truth = self.orthonormal[:-1, : len(self.orthonormal) - 1], self.orthonormal[-1]
        errors = fits.coefficients.reshape(-1, len(coordinates)) @ coordinates - truth[: coordinates.shape[1]]
        beyond = float((truth[coordinates.shape[1] :] ** 2).sum())
        self.tally.add(errors.reshape(*fits.train.shape, -1), fits.train, beyond)
        if keep:
            self.kept.append(fits.coefficients)

    def _compact(self, curves: Array) -> Array:
        """Half the memory, unless the truth is so far from zero that single precision would blur it."""
        blurred = np.abs(self.truth).max() > 1e3 * self.tally.scale**0.5
        return curves.astype(float if blurred else np.float32)

    def _terms(self) -> list[Terms]:
        return self.tally.terms(self.path, self._portraits() if self.portraits else [None] * len(self.path))

    def _portraits(self) -> list[Portrait | None]:
        world = self.world
        kept = np.concatenate(self.kept) if len(self.kept) > 1 else self.kept[0]
        self.kept = [kept]
        xs, ys = (np.concatenate(each)[:KEPT_SETS] for each in zip(*self.first_sets, strict=True))
        fitted = np.concatenate(self.first_fitted).swapaxes(0, 1) if self.first_fitted else [None] * len(self.path)
        x, truth, sliced = world.line[:, 0], world.truth(world.line), world.features > 1
        return [
            Portrait(x, truth, kept[:, :, i], self.basis, xs, ys, world.along, sliced, fitted[i])
            for i in range(len(self.path))
        ]
