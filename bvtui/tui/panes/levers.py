"""What each lever does to each term."""

from bvtui.analyses.levers import levers
from bvtui.analyses.report import Report
from bvtui.figures import messages
from bvtui.figures.levers import lever_bars
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class LeversPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if scene.state.truth_hidden:
            return PaneContents.veiled("What moves each term")
        found = scene.roughly_at_first(levers)
        return PaneContents.of(lever_bars(found), note=prose("\n".join(found.notes), "dim") if found.notes else None)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_levers(scene.roughly_at_first(levers))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(levers, scene.experiment)
