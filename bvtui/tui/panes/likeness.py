"""The correlation between a forest's trees."""

from bvtui.analyses.report import Report
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.figures import messages
from bvtui.figures.likeness import likeness_in, shared_variance, where_it_is_bagging
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class LikenessPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if scene.state.truth_hidden:
            return PaneContents.veiled("One tree's variance")
        return PaneContents.of(shared_variance(scene.sweep(), scene.experiment.cursor))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_likeness(
            likeness_in(scene.sweep()), scene.experiment.cursor, where_it_is_bagging(scene.experiment)
        )

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(sweep_with_fits, scene.experiment)
