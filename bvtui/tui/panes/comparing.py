"""A pane of one figure, which can lay the pinned experiment's beside it."""

from dataclasses import replace

from bvtui.core.errors import BadInput
from bvtui.figures.comparison import side_by_side
from bvtui.figures.marks import Figure
from bvtui.tui.fields import differs_in_secret
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class ComparingPane(Pane):
    COMPARISON: str  # the title over both

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        """`other` is what it will stand beside."""
        raise NotImplementedError

    @classmethod
    def alone(cls, scene: Scene) -> PaneContents:
        return PaneContents.of(cls.figure(scene))

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if not (pinned := scene.state.compared_with):
            return cls.alone(scene)
        now = Scene(replace(scene.state, pinned=None), scene.ask)
        before = Scene(now.state.with_experiment(pinned), scene.ask)
        if before.state.page != now.state.page:
            raise BadInput(
                "The pinned experiment is drawn in another way, so it cannot go beside this one. b pins afresh."
            )
        both = side_by_side(
            cls.COMPARISON, (pinned, cls.figure(before, now)), (now.experiment, cls.figure(now, before))
        )
        if differs_in_secret(now.state, before.state):
            left, right = both.figures
            both = replace(both, figures=(replace(left, title="Pinned"), replace(right, title="Now")))
        return PaneContents.of(both)
