"""The dartboard, with the two terms at its probes."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bvtui.analyses.report import Listing, Report
from bvtui.core.text import rounded
from bvtui.figures import messages
from bvtui.figures.dartboard import Readings, cluster_of, dartboard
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
        state, readings = scene.state, _readings(scene)
        if other:
            readings = readings._replace(radius=max(readings.radius, _readings(other).radius))
        figure = dartboard(readings, shown=state.shown, hidden=state.truth_hidden)
        return replace(figure, title=f"Dartboard at {scene.where}")

    @classmethod
    def alone(cls, scene: Scene) -> PaneContents:
        figure = cls.figure(scene)
        if scene.state.page.panes[0] != "board":
            return PaneContents.of(figure)
        key = (
            "error in the chance at A (across), B (up)"
            if scene.state.map_probes
            else "across: error at A   up: error at B"
        )
        terms = None if scene.state.shown else _terms_at_probes(scene)  # they are of all the darts
        return PaneContents.of(figure, key=prose(key, "dim"), terms=terms)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        readings, state = _readings(scene), scene.state
        is_aimed = readings.truth is not None and not state.truth_hidden
        return messages.of_darts(
            cluster_of(readings.darts()[: state.shown], readings.radius, is_aimed, readings.are_chances)
        )

    @classmethod
    def report(cls, scene: Scene) -> Report:
        state = scene.state
        darts = _readings(scene).darts(state.truth_hidden)[: state.shown].tolist()
        rows = [{"dart": number, "at_a": a, "at_b": b} for number, (a, b) in enumerate(darts, 1)]
        return Listing("darts", scene.experiment.reproduction(), rows)

    def action_sideways(self, by: int) -> None:
        self.post_message(Act(partial(viewing.move_probe, which=0, by=by)))

    def action_upright(self, by: int) -> None:
        self.post_message(Act(partial(viewing.move_probe, which=1, by=by)))


def _readings(scene: Scene) -> Readings:
    if spots := scene.state.map_probes:
        return Readings.on_a_map(scene.decision_map(), spots)
    return Readings.along(scene.portrait(), scene.state.probes, least_radius=2 * scene.usual_reach())


def _terms_at_probes(scene: Scene) -> list[Row]:
    readings, unsettled = _readings(scene), scene.terms().unsettled
    if scene.state.truth_hidden:
        return prose("no bullseye: spread only", "dim")
    line: Row = [("A and B only: ", "dim")]
    if readings.truth is not None:
        bias2 = float(((readings.average - readings.truth) ** 2).mean())
        line.append((f"bias² {rounded(bias2, 'bias2' in unsettled)} ", "bias"))
    return [[*line, (f"variance {rounded(float(readings.variance.mean()), 'variance' in unsettled)}", "variance")]]
