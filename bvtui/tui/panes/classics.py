"""The four boards of the textbooks, each a real experiment in the textbook world."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bvtui.analyses.report import Listing, Report
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.core.measures.portrait import Portrait
from bvtui.core.measures.terms import Terms
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.figures.dartboard import Readings, dartboard
from bvtui.figures.fits import cloud_of_fits
from bvtui.figures.marks import Figure, Panels
from bvtui.figures.messages import Wordings
from bvtui.state import PROBES
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class Classic(NamedTuple):
    bias: str
    variance: str
    degree: int
    points: int

    def terms(self, scene: Scene) -> Terms:
        settings = Settings(
            capacity=self.degree, values=(self.degree,), points=self.points, seed=scene.state.settings.seed
        )
        return scene.ask(sweep_with_fits, Experiment.of(settings)).rows[0]


CLASSICS = (
    Classic("low", "low", degree=6, points=300),
    Classic("low", "high", degree=10, points=30),
    Classic("high", "low", degree=1, points=300),
    Classic("high", "high", degree=1, points=10),
)


def _four(scene: Scene, title: str, draw: Callable[[Portrait], Figure]) -> PaneContents:
    figures = []
    for classic in CLASSICS:
        portrait = classic.terms(scene).portrait
        assert portrait
        name, caption = (
            f"{classic.bias} bias, {classic.variance} variance",
            f"degree {classic.degree}, {classic.points} points",
        )
        figures.append(replace(draw(portrait), title=name, caption=caption))
    return PaneContents.of(Panels(title=title, figures=tuple(figures)).on_shared_axes())


class FourSpreadsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        return _four(scene, "The fits behind those darts", partial(cloud_of_fits, probes=PROBES))


class FourBoardsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        return _four(scene, "Four boards, four simulations", lambda fits: dartboard(Readings.along(fits, PROBES)))

    @classmethod
    def message(cls, scene: Scene) -> Wordings:
        return ["Bias is missing the bullseye on average. Variance is scatter."]

    @classmethod
    def report(cls, scene: Scene) -> Report:
        found = {classic: classic.terms(scene) for classic in CLASSICS}
        rows = [
            {
                "degree": each.degree,
                "points": each.points,
                "bias2": terms.bias2,
                "variance": terms.variance,
                "unsettled": terms.unsettled,
            }
            for each, terms in found.items()
        ]
        return Listing("boards", {"seed": scene.state.settings.seed}, rows)
