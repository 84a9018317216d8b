"""A simulated world as a source: as many training sets as are wanted, and a known truth."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.families.family import Family, Situation, Size
from bvtui.core.levers import MORE_DATA, Lever
from bvtui.core.measures.losses import SQUARED_ERROR
from bvtui.core.settings.catalogue import SETS, SWEEPS, Settings
from bvtui.core.sources.simulation import Simulation
from bvtui.core.sources.source import SWEEP_SECONDS, Request, Run, Source
from bvtui.core.sources.world import Streams, World
from bvtui.core.stacks import ANY_POWER, Values
from bvtui.core.text import exact


class SimulatedSource(Source):
    loss = SQUARED_ERROR
    title, unit = "World", "points"
    world: World

    def __init__(self, settings: Settings) -> None:
        self.settings, self.world = settings, World(settings)

    def situation(self, points: int) -> Situation:
        return Situation(points, points, self.world.features, is_table=False, highest_power=ANY_POWER)

    def points_for(self, family: Family) -> int:
        return self.world.points

    def sets_for(self, family: Family, points: int, path: Values) -> int:
        if self.settings.estimator is None:
            return SETS
        affordable = SWEEP_SECONDS / family.cost(Size(points, self.world.features, points // 5 + 250, path)).seconds
        return 2 * max(int(min(affordable, SETS)) // 2, 20)

    def usual_sizes(self, family: Family) -> Values:
        return SWEEPS["points"]

    def dataset(self, points: int) -> Dataset:
        """The world's first training set."""
        streams = Streams.single if self.settings.sampling == "textbook" else Streams.separate
        drawn = self.world.draw(1, streams(self.settings.seed))
        return drawn.keep(np.arange(2 * points) // 2) if self.settings.leak else drawn

    def runs(self, requests: Sequence[Request], portraits: bool) -> list[Run]:
        # The textbook's loop runs on from one value to the next on a single stream.
        single = {seed: Streams.single(seed) for seed in {each.source.settings.seed for each in requests}}
        runs: list[Run] = []
        for source, family, path, _, sets in requests:
            assert source.world
            seed = source.settings.seed
            streams = single[seed] if self.settings.sampling == "textbook" else Streams.separate(seed)
            runs.append(Simulation(source.world, family, path, sets, streams, portraits))
        return runs

    def describe_sweep(self, model: str, points: int, sets: int, training_size: int) -> str:
        settings = self.settings
        facts = {
            "points": f"{points:,} points",
            "noise": f"noise σ {exact(settings.noise)}",
            "sets": f"{sets:,} {settings.sampling} sets",
        }
        held_fixed = ", ".join(fact for name, fact in facts.items() if name != settings.swept)
        return f"{model} on {settings.truth}: {held_fixed}"

    def levers(self, points: int) -> Iterator[Lever]:
        yield Lever(MORE_DATA, f"{2 * points:,} points", {"points": 2 * points})
        if self.settings.hidden and not self.settings.reveal:
            yield Lever("add a feature", "the hidden one", {"reveal": True})
        if self.settings.irrelevant:
            yield Lever("drop features", f"{self.settings.irrelevant} irrelevant", {"irrelevant": 0})

    def demonstrations(self, family: Family, points: int, at_hand: set[str]) -> Iterator[Lever]:
        settings = self.settings
        if not at_hand & {"regularise", "regularise more"}:
            loose = {"family": "ridge", "capacity": 0.01}
            yield Lever("regularise", "ridge, penalty 0.01 → 1", {"capacity": 1}, start=loose)
        quick: dict[str, Any] = {"family": "polynomial"} if family.costly_with_features else {}
        where = "degree 4, " if quick else ""
        if "add a feature" not in at_hand:
            hidden = quick | {"hidden": settings.hidden or settings.noise or 0.35, "reveal": False}
            yield Lever("add a feature", f"{where}from hidden to seen", {"reveal": True}, start=hidden)
        yield Lever(
            "irrelevant features", f"{where}5 more", {"irrelevant": min(settings.irrelevant + 5, 100)}, start=quick
        )
        tree = {"family": "tree", "irrelevant": 0, "reveal": False}
        if "bagging" not in at_hand:
            forest = {"family": "bagging", "capacity": 20}
            yield Lever("bagging", "from 1 tree to 20", forest, start=tree | {"capacity": "unlimited"})
        if "boosting" not in at_hand:
            stumps = {"family": "boosting", "depth": 1, "capacity": 100}
            yield Lever("boosting", "from 1 round to 100", stumps, start=tree | {"capacity": 1})
