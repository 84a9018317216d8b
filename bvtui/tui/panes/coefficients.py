"""The coefficients of ridge or the lasso."""

from bvtui.analyses.coefficients import coefficients
from bvtui.analyses.report import Report
from bvtui.figures import messages
from bvtui.figures.coefficients import coefficient_paths, coefficients_at
from bvtui.figures.marks import Figure
from bvtui.tui.panes.comparing import ComparingPane
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class PathsPane(ComparingPane):
    COMPARISON = "Coefficients, from a strong penalty to a weak one"

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        found = scene.ask(coefficients, scene.experiment)
        return coefficient_paths(
            found.without_truth() if scene.state.truth_hidden else found, cursor=scene.experiment.capacity
        )

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_coefficients(scene.ask(coefficients, scene.experiment), scene.experiment.capacity)

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(coefficients, scene.experiment)


class EachCoefficientPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        found = scene.ask(coefficients, scene.experiment)
        shown = found.without_truth() if scene.state.truth_hidden else found
        return PaneContents.of(coefficients_at(shown, scene.experiment.capacity))
