"""Fitting a family to many training sets from one world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar

from bvtui.core.dataset import Dataset, chunk_size
from bvtui.core.families.family import Family, Size
from bvtui.core.measures.decomposition import BATCHES
from bvtui.core.measures.terms import Terms
from bvtui.core.randomness import Purpose, stream
from bvtui.core.sources.world import Streams, World
from bvtui.core.stacks import Array, Fits, Stack, Values

W = TypeVar("W", bound=World)

_LATER_CHUNKS = (
    4  # Trees on several features cost much for each chunk, so only the one that gives the preview is small.
)


class Simulation(ABC, Generic[W]):
    """Advance it until `done` reaches 1. Its terms can be read at any time, from the sets so far."""

    most_at_once = BATCHES

    def __init__(self, world: W, family: Family, path: Values, sets: int, streams: Streams, portraits: bool) -> None:
        self.world, self.family, self.path, self.streams, self.portraits = world, family, path, streams, portraits
        self.mirrored = world.settings.is_mirrored
        self.draws, self.count = sets // (1 + self.mirrored), 0
        self.size = Size(world.points, world.features, self._places(), path)
        self._chunk(1)  # refuses what is past the limits
        self.rng = stream(world.settings.seed, Purpose.SIMULATED_FITS)
        self.left_out: dict[float, str] = {}
        self.unconverged: dict[float, str] = {}
        self.failures: list[str] = []  # a failed fit costs its whole capacity here, so none is merely passed over

    @abstractmethod
    def _places(self) -> int:
        """How many each fit is read at."""

    @abstractmethod
    def _record(self, drawn: Dataset, stack: Stack, transform: Callable[[Array], Array], fits: Fits) -> None: ...

    @abstractmethod
    def _terms(self) -> Sequence[Terms]: ...

    @property
    def done(self) -> float:
        return self.count / self.draws

    @property
    def sets_done(self) -> int:
        return self.count * (1 + self.mirrored)

    def _chunk(self, share: float) -> int:
        if self.count and self.family.costly_with_features and self.size.features > 1:
            share *= _LATER_CHUNKS
        return chunk_size(self.family, self.size, self.draws, 1 + self.mirrored, share)

    def advance(self, share: float = 1) -> None:
        """Fit one more chunk of sets, `share` of the usual size."""
        count = min(self._chunk(share), self.most_at_once, self.draws - self.count)
        drawn = self.world.draw(count, self.streams, self.mirrored)
        stack, transform = drawn.prepare(drawn.x, drawn.y, self.family.scaling, self.rng)

        def fresh(each: int) -> tuple[Array, Array]:
            more = self.world.draw(count * each, self._spare_streams, self.mirrored)
            return transform(more.x), more.y

        fits = self.family.fit(replace(stack, fresh=fresh), self.path)
        self._record(drawn, stack, transform, fits)
        self.left_out |= fits.left_out | fits.failed
        self.unconverged |= fits.unconverged
        self.count += count

    @cached_property
    def _spare_streams(self) -> Streams:
        return Streams.separate(self.world.settings.seed, Purpose.FRESH_SETS)

    def terms(self) -> list[Terms]:
        return [row for row in self._terms() if row.value not in self.left_out] if self.count else []
