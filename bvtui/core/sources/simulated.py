"""A simulated world as a source: as many training sets as are wanted, and a known truth."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.families.family import Family, Situation, Size
from bvtui.core.levers import MORE_DATA, Lever
from bvtui.core.measures.losses import SQUARED_ERROR
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.catalogue import SETS, SWEEPS, Settings
from bvtui.core.sources.curve_world import CurveWorld
from bvtui.core.sources.feature_world import FeatureWorld
from bvtui.core.sources.number_simulation import NumberSimulation
from bvtui.core.sources.number_world import NumberWorld
from bvtui.core.sources.source import SWEEP_SECONDS, Dealt, Request, Run, Source
from bvtui.core.sources.truth import Curve
from bvtui.core.sources.world import Streams, World
from bvtui.core.stacks import ANY_POWER, Values
from bvtui.core.text import exact

_TREE_POINTS, _FEWEST_SETS = 120_000, 40


class SimulatedSource(Source):
    title, unit = "World", "points"
    world: World

    def points_for(self, family: Family) -> int:
        return self.world.points

    def sets_for(self, family: Family, points: int, path: Values) -> int:
        if self.settings.estimator is None:
            return SETS
        affordable = SWEEP_SECONDS / family.cost(Size(points, self.world.features, points // 5 + 250, path)).seconds
        return 2 * max(int(min(affordable, SETS)) // 2, 20)

    def usual_sizes(self, family: Family) -> Values:
        return SWEEPS["points"]

    def _streams(self) -> Streams:
        return (Streams.single if self.settings.sampling == "textbook" else Streams.separate)(self.settings.seed)

    def training_sets(self, family: Family, points: int, count: int, step: int) -> Iterator[Dealt]:
        streams, rng = self._streams(), stream(self.settings.seed, Purpose.SIMULATED_FITS)
        for start in range(0, count, step):
            drawn = self.world.draw(min(step, count - start), streams)
            yield Dealt(drawn.x, *drawn.prepare(drawn.x, drawn.y, family.scaling, rng))

    def dataset(self, points: int) -> Dataset:
        """The world's first training set."""
        drawn = self.world.draw(1, self._streams())
        return drawn.keep(np.arange(2 * points) // 2) if self.settings.leak else drawn

    @abstractmethod
    def _facts(self, sets: int) -> dict[str, str]:
        """What describes a sweep besides its points, by the setting behind each."""

    def describe_sweep(self, model: str, points: int, sets: int, training_size: int) -> str:
        facts = {"points": f"{points:,} points", **self._facts(sets)}
        held_fixed = ", ".join(fact for name, fact in facts.items() if name != self.settings.swept)
        return f"{model} on {self.settings.truth}: {held_fixed}"

    def levers(self, points: int) -> Iterator[Lever]:
        yield Lever(MORE_DATA, f"{2 * points:,} points", {"points": 2 * points})

    def demonstrations(self, family: Family, points: int, at_hand: set[str]) -> Iterator[Lever]:
        tree: dict[str, Any] = {"family": "tree", "irrelevant": None, "reveal": None}
        # A tree's terms are averages over its many leaves, so with many points a few sets are as exact.
        enough = max(_TREE_POINTS // (points * self.settings.named_truth.features) // 2 * 2, _FEWEST_SETS)
        if enough < (self.settings.sets or SETS):
            tree["sets"] = enough
        if "bagging" not in at_hand:
            forest = {"family": "bagging", "capacity": 20}
            yield Lever("bagging", "from 1 tree to 20", forest, start=tree | {"capacity": "unlimited"})
        if "boosting" not in at_hand:
            stumps = {"family": "boosting", "depth": 1, "capacity": 100}
            yield Lever("boosting", "from 1 round to 100", stumps, start=tree | {"capacity": 1})


class NumberSource(SimulatedSource):
    loss = SQUARED_ERROR
    world: NumberWorld

    def __init__(self, settings: Settings) -> None:
        self.settings, self.has_main_x = settings, isinstance(settings.named_truth, Curve)
        self.world = CurveWorld(settings) if self.has_main_x else FeatureWorld(settings)

    @cached_property
    def _spread(self) -> float:
        return float((self.world.truth(self.world.line).var() + self.world.noise) ** 0.5)

    def situation(self, points: int) -> Situation:
        features = self.world.features
        return Situation(points, points, features, False, ANY_POWER, has_main_x=self.has_main_x, spread=self._spread)

    @property
    def feature_names(self) -> tuple[str, ...]:
        settings = self.settings
        own = ["x"] if self.has_main_x else [f"x{i + 1}" for i in range(settings.named_truth.features)]
        return (*own, *["hidden"] * settings.reveal, *(f"junk{i + 1}" for i in range(settings.irrelevant)))

    def runs(self, requests: Sequence[Request], portraits: bool) -> list[Run]:
        # The textbook's loop runs on from one value to the next on a single stream.
        single = {seed: Streams.single(seed) for seed in {each.source.settings.seed for each in requests}}
        runs: list[Run] = []
        for source, family, path, _, sets in requests:
            assert isinstance(source, NumberSource)
            seed = source.settings.seed
            streams = single[seed] if self.settings.sampling == "textbook" else Streams.separate(seed)
            runs.append(NumberSimulation(source.world, family, path, sets, streams, portraits))
        return runs

    def _facts(self, sets: int) -> dict[str, str]:
        return {"noise": f"noise σ {exact(self.settings.noise)}", "sets": f"{sets:,} {self.settings.sampling} sets"}

    def levers(self, points: int) -> Iterator[Lever]:
        yield from super().levers(points)
        if self.settings.hidden and not self.settings.reveal:
            yield Lever("add a feature", "the hidden one", {"reveal": True})
        if self.settings.irrelevant:
            yield Lever("drop features", f"{self.settings.irrelevant} irrelevant", {"irrelevant": 0})

    def demonstrations(self, family: Family, points: int, at_hand: set[str]) -> Iterator[Lever]:
        settings = self.settings
        if not at_hand & {"regularise", "regularise more"}:
            loose = {"family": "ridge", "capacity": 0.01}
            yield Lever("regularise", "ridge, penalty 0.01 → 1", {"capacity": 1}, start=loose)
        needs_a_stand_in = self.has_main_x and (family.costly_with_features or family.needs_one_feature)
        quick: dict[str, Any] = {"family": "polynomial"} if needs_a_stand_in else {}
        where = "degree 4, " if quick else ""
        if self.has_main_x and "add a feature" not in at_hand:
            hidden = quick | {"hidden": settings.hidden or settings.noise or 0.35, "reveal": False}
            yield Lever("add a feature", f"{where}from hidden to seen", {"reveal": True}, start=hidden)
        yield Lever(
            "irrelevant features", f"{where}5 more", {"irrelevant": min(settings.irrelevant + 5, 100)}, start=quick
        )
        yield from super().demonstrations(family, points, at_hand)
