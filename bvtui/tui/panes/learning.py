"""The learning curve."""

from dataclasses import replace

from bvtui.analyses.learning import learning_curve
from bvtui.analyses.report import Report
from bvtui.figures.learning import learning_lines
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class LearningPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, experiment = scene.state, scene.experiment
        curve = scene.ask(learning_curve, experiment)
        figure = learning_lines(curve, log=state.log, hidden=state.truth_hidden)
        figure = replace(figure, title=f"{figure.title} at {experiment.family.capacity.name(experiment.capacity)}")
        return PaneContents.of(figure, warning=prose(curve.failure, "warn") if curve.failure else None)

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(learning_curve, scene.experiment)
