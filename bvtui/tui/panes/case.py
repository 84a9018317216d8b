"""A mystery case's two charts, under titles that give nothing away."""

from dataclasses import replace

from bvtui.tui.panes.fits import CloudPane
from bvtui.tui.panes.learning import LearningPane
from bvtui.tui.panes.maps import MapPane
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents


class CaseDataPane(CloudPane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        title = "The data and its fit" if scene.experiment.source.world else "Some of the rows, and their fit"
        return replace(super().contents(scene), title=title)


class CaseMapPane(MapPane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        return replace(super().contents(scene), title="The data and its fit")


class CaseLearningPane(LearningPane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        return replace(super().contents(scene), title="Learning curve")
