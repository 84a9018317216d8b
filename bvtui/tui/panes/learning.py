"""The learning curve."""

from bvtui.analyses.learning import learning_curve
from bvtui.analyses.report import Report
from bvtui.figures import messages
from bvtui.figures.learning import learning_lines
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class LearningPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, curve = scene.state, scene.roughly_at_first(learning_curve)
        figure = learning_lines(curve, log=state.log, hidden=state.truth_hidden)
        return PaneContents.of(figure, warning=prose(curve.failure, "warn") if curve.failure else None)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_learning(scene.roughly_at_first(learning_curve))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(learning_curve, scene.experiment)
