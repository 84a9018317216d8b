"""Fitting a family to many training sets from one world."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from bvtui.core.dataset import chunk_size
from bvtui.core.families.family import Family, Size
from bvtui.core.families.linear import LinearFits
from bvtui.core.measures.decomposition import BATCHES, Tally
from bvtui.core.measures.portrait import KEPT_POINTS, KEPT_SETS, Portrait
from bvtui.core.measures.terms import Terms
from bvtui.core.randomness import Purpose, stream
from bvtui.core.sources.world import TEST_POINTS, Streams, World
from bvtui.core.stacks import Array, Values, mean_square
from bvtui.core.text import only_if

_KEPT_CELLS = 1_600_000


class Simulation:
    """Advance it until `done` reaches 1. Its terms can be read at any time, from the sets so far."""

    def __init__(
        self, world: World, family: Family, path: Values, sets: int, streams: Streams, portraits: bool
    ) -> None:
        self.world, self.family, self.path, self.streams, self.portraits = world, family, path, streams, portraits
        self.mirrored = world.settings.sampling == "mirrored"
        self.draws = sets // (1 + self.mirrored)
        self.size = Size(world.points, world.features, 0 if family.in_basis else TEST_POINTS + world.points, path)
        self._chunk(1)
        self.truth = world.truth(world.test_points)
        self.tally = Tally(self.draws, world.noise, self.truth)
        self.rng = stream(world.settings.seed, Purpose.SIMULATED_FITS)
        self.left_out: dict[float, str] = {}
        self.unconverged: dict[float, str] = {}
        self.failures: list[str] = []  # a failed fit costs its whole capacity here, so none is merely passed over
        self.kept: list[Array] = []
        self.basis: Array | None = None
        self.first_sets: list[tuple[Array, Array]] = []
        self.first_fitted: list[Array] = []  # (sets, C, n)

    @property
    def done(self) -> float:
        return self.tally.count / self.draws

    @property
    def sets_done(self) -> int:
        return self.tally.count * (1 + self.mirrored)

    def _chunk(self, share: float) -> int:
        return chunk_size(self.family, self.size, self.draws, 1 + self.mirrored, share)

    def advance(self, share: float = 1) -> None:
        """Fit one more chunk of sets, `share` of the usual size."""
        world = self.world
        count = min(self._chunk(share), BATCHES, self.draws - self.tally.count)
        drawn = world.draw(count, self.streams, self.mirrored)
        stack, transform = drawn.prepare(drawn.x, drawn.y, self.family.scaling, self.rng)

        def fresh(each: int) -> tuple[Array, Array]:
            more = world.draw(count * each, self._spare_streams, self.mirrored)
            return transform(more.x), more.y

        fits = self.family.fit(replace(stack, fresh=fresh), self.path)
        self.left_out |= fits.left_out
        test, line = transform(world.test_points[None]), transform(world.line[None])
        keep = self.portraits and sum(each.size for each in self.kept) < _KEPT_CELLS
        keep_sets = keep and self.tally.count < KEPT_SETS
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
        self.left_out |= fits.failed
        self.unconverged |= fits.unconverged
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

    @cached_property
    def _spare_streams(self) -> Streams:
        return Streams.separate(self.world.settings.seed, Purpose.FRESH_SETS)

    def terms(self) -> list[Terms]:
        if not self.tally.count:
            return []
        portraits = self._portraits() if self.portraits else [None] * len(self.path)
        return [row for row in self.tally.terms(self.path, portraits) if row.value not in self.left_out]

    def _portraits(self) -> list[Portrait | None]:
        world = self.world
        kept = np.concatenate(self.kept) if len(self.kept) > 1 else self.kept[0]
        self.kept = [kept]
        xs, ys = (np.concatenate(each)[:KEPT_SETS] for each in zip(*self.first_sets, strict=True))
        fitted = np.concatenate(self.first_fitted).swapaxes(0, 1) if self.first_fitted else [None] * len(self.path)
        x, truth = world.line[:, 0], world.truth(world.line)
        return [
            Portrait(x, truth, kept[:, :, i], self.basis, xs, ys, sliced=world.features > 1, points_fit=fitted[i])
            for i in range(len(self.path))
        ]
