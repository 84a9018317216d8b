"""The dartboard, with the two terms at its probes."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bvtui.analyses.report import Listing, Report
from bvtui.core.text import only_if, rounded
from bvtui.figures import messages
from bvtui.figures.dartboard import board_radius, cluster_of, dartboard, darts_at
from bvtui.figures.fits import probe_places
from bvtui.figures.marks import Figure
from bvtui.render.text import Row, prose
from bvtui.tui.commands import viewing
from bvtui.tui.panes.comparing import ComparingPane
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.messages import Act


class BoardPane(ComparingPane):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up,k", "upright(1)"), Binding("down,j", "upright(-1)")]
    COMPARISON = "Dartboards"

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        state, radius = scene.state, max(board_radius(each.portrait()) for each in (scene, other or scene))
        figure = dartboard(scene.portrait(), state.probes, shown=state.shown, hidden=state.truth_hidden, radius=radius)
        return replace(figure, title=f"Dartboard at {scene.where}")

    @classmethod
    def alone(cls, scene: Scene) -> PaneContents:
        figure = cls.figure(scene)
        if scene.state.page.panes[0] != "board":
            return PaneContents.of(figure)
        return PaneContents.of(
            figure, key=prose("across: error at A   up: error at B", "dim"), terms=_terms_at_probes(scene)
        )

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        portrait, state = scene.portrait(), scene.state
        darts = darts_at(portrait, state.probes)[: state.shown]
        return messages.of_darts(cluster_of(darts, board_radius(portrait), _is_aimed(scene)))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        state = scene.state
        darts = darts_at(scene.portrait(), state.probes, state.truth_hidden)[: state.shown].tolist()
        rows = [{"dart": number, "at_a": a, "at_b": b} for number, (a, b) in enumerate(darts, 1)]
        return Listing("darts", scene.experiment.reproduction(), rows)

    def action_sideways(self, by: int) -> None:
        self.post_message(Act(partial(viewing.move_probe, which=0, by=by)))

    def action_upright(self, by: int) -> None:
        self.post_message(Act(partial(viewing.move_probe, which=1, by=by)))


def _is_aimed(scene: Scene) -> bool:
    return scene.portrait().truth is not None and not scene.state.truth_hidden


def _terms_at_probes(scene: Scene) -> list[Row]:
    portrait, unsettled = scene.portrait(), scene.terms().unsettled
    if scene.state.truth_hidden:
        return prose("no bullseye: spread only", "dim")
    places = probe_places(portrait, scene.state.probes)
    variance = f"variance {rounded(float(portrait.variance[places].mean()), 'variance' in unsettled)}"
    bias2 = (
        "" if portrait.bias2 is None else f"bias² {rounded(float(portrait.bias2[places].mean()), 'bias2' in unsettled)}"
    )
    return [[("A and B only: ", "dim"), *only_if(bias2, (f"{bias2} ", "bias")), (variance, "variance")]]
