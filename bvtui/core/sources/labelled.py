"""A simulated world of labels as a source."""

from collections.abc import Iterator, Sequence

from bvtui.core.families.family import Family, Situation
from bvtui.core.levers import Lever
from bvtui.core.measures.plane import Plane, Spots
from bvtui.core.settings.catalogue import Settings
from bvtui.core.sources.label_simulation import LabelSimulation
from bvtui.core.sources.label_world import LabelWorld
from bvtui.core.sources.simulated import SimulatedSource
from bvtui.core.sources.source import Request, Run
from bvtui.core.stacks import ANY_POWER, Array
from bvtui.core.text import exact


class LabelSource(SimulatedSource):
    world: LabelWorld
    has_map = True

    def __init__(self, settings: Settings) -> None:
        self.settings, self.world = settings, LabelWorld(settings)
        self.loss, self.classes = self.world.loss, self.world.classes
        self._close_up = LabelWorld(settings, is_close_up=True)

    @property
    def fine_plane(self) -> Plane:
        return self._close_up.plane

    @property
    def fine_truth(self) -> Array:
        return self._close_up.chances

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.world.plane.names

    @property
    def spots(self) -> Spots:
        return self.world.spots

    def situation(self, points: int) -> Situation:
        return Situation(points, points, 2, False, ANY_POWER, of_labels=True, has_main_x=False, spread=0.5)

    def runs(self, requests: Sequence[Request], portraits: bool) -> list[Run]:
        runs: list[Run] = []
        for source, family, path, _, sets in requests:
            assert isinstance(source, LabelSource)
            runs.append(LabelSimulation(source.world, family, path, sets, source._streams(), portraits))
        return runs

    def _facts(self, sets: int) -> dict[str, str]:
        return {"sets": f"{sets:,} sets", "metric": f"scored by {self.loss.name}"}

    def demonstrations(self, family: Family, points: int, at_hand: set[str]) -> Iterator[Lever]:
        less = max(round(0.7 * self.settings.overlap, 2), 0.3)
        if less < self.settings.overlap:
            yield Lever("better features", f"overlap {exact(less)}", {"overlap": less})
        yield from super().demonstrations(family, points, at_hand)
