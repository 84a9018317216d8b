"""The four boards of the textbooks, each a real experiment in the textbook world."""

from typing import NamedTuple

from bvtui.analyses.report import Listing, Report
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.core.measures.terms import Terms
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.figures.dartboard import dartboard
from bvtui.state import PROBES
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Block, Chart, PaneContents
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


class FourBoardsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        blocks: dict[str, Block | None] = {}
        for number, classic in enumerate(CLASSICS, 1):
            portrait = classic.terms(scene).portrait
            assert portrait
            figure = dartboard(portrait, PROBES)
            blocks[f"board-{number}"] = Chart(figure)
            blocks[f"words-{number}"] = [
                [(f"{classic.bias} bias", "bias")],
                [(f"{classic.variance} variance", "variance")],
                [(f"degree {classic.degree}", "dim")],
                [(f"{classic.points} points", "dim")],
                [(figure.caption.removesuffix(" the board"), "dim")],
            ]
        return PaneContents("Four boards, four real experiments", "◎ truth  ◆ average fit", blocks)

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
