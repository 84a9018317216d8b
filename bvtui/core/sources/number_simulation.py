"""A simulation in a world of numbers: squared error's terms, and the fits along one line."""

from collections.abc import Callable

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.families.family import Family
from bvtui.core.families.linear import LinearFits
from bvtui.core.measures.decomposition import Tally
from bvtui.core.measures.portrait import KEPT_POINTS, KEPT_SETS, Portrait
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.number_world import TEST_POINTS, NumberWorld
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
        self.first_sets: list[tuple[Array, Array]] = []
        self.first_fitted: list[Array] = []  # (sets, C, n)

    def _places(self) -> int:
        return 0 if self.family.in_basis else TEST_POINTS + self.world.points

    def _record(self, drawn: Dataset, stack: Stack, transform: Callable[[Array], Array], fits: Fits) -> None:
        world = self.world
        test, line = transform(world.test_points[None]), transform(world.line[None])
        keep = self.portraits and sum(each.size for each in self.kept) < _KEPT_CELLS
        keep_sets = keep and self.count < KEPT_SETS
        if keep_sets:
            self.first_sets.append((drawn.x[:KEPT_SETS, :KEPT_POINTS, 0], drawn.y[:KEPT_SETS, 0, :KEPT_POINTS]))

        if isinstance(fits, LinearFits):
            # In a basis orthonormal over the test points, a fit is p numbers instead of 200.
            at_test = fits.basis(test)[0]
            q, r = np.linalg.qr(at_test.T)
            target = self.truth @ q
            errors = fits.coefficients.reshape(-1, r.shape[1]) @ (r.T / TEST_POINTS**0.5)
            errors -= target / TEST_POINTS**0.5
            beyond = float(mean_square(self.truth - q @ target))
            self.tally.add(errors.reshape(*fits.train.shape, -1), fits.train, beyond)
            if keep:
                self.basis = at_test if world.features == 1 else fits.basis(line)[0]
                self.kept.append(fits.coefficients)
            return

        places = [stack.x, test, *only_if(keep and world.features > 1, line)]
        fitted, predicted, *rest = fits.predict_each(*places)
        if keep:
            self.kept.append(self._compact(rest[0] if rest else predicted))
        if keep_sets:
            self.first_fitted.append(fitted[:KEPT_SETS, 0, :, :KEPT_POINTS].copy())
        predicted -= self.truth
        predicted *= TEST_POINTS**-0.5
        self.tally.add(predicted, mean_square(fitted - stack.y[:, :, None]))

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
