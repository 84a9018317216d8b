"""The dartboard, with the two terms at its probes."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bvtui.analyses.report import Listing, Report
from bvtui.core.text import only_if, rounded
from bvtui.figures.dartboard import dartboard, darts_at
from bvtui.figures.fits import probe_places
from bvtui.figures.scales import tick_label
from bvtui.render.cells import Picture
from bvtui.render.text import Row, centred, first_that_fits
from bvtui.tui.commands import viewing
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Chart, PaneContents
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.pane import Pane


class BoardPane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up,k", "upright(1)"), Binding("down,j", "upright(-1)")]

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state = scene.state
        figure = dartboard(scene.portrait(), state.probes, shown=state.shown, hidden=state.truth_hidden)
        figure = replace(figure, title=f"Dartboard at {scene.where}")
        return PaneContents.of(figure, key=Chart(partial(_key, _terms_at_probes(scene), _axes(scene))))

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


def _terms_at_probes(scene: Scene) -> Row:
    portrait, unsettled = scene.portrait(), scene.terms().unsettled
    if scene.state.truth_hidden:
        return [("no bullseye: ", "dim"), ("spread only", "variance")]
    places = probe_places(portrait, scene.state.probes)
    variance = f"variance {rounded(float(portrait.variance[places].mean()), 'variance' in unsettled)}"
    if portrait.bias2 is None:
        return [("no bullseye: ", "dim"), (variance, "variance")]
    bias2 = f"bias² {rounded(float(portrait.bias2[places].mean()), 'bias2' in unsettled)}"
    return [(f"◆ {bias2}", "bias"), (f"  • {variance}", "variance")]


def _axes(scene: Scene) -> Row:
    portrait = scene.portrait()
    a, b = (tick_label(float(f"{portrait.x[place]:.3g}")) for place in probe_places(portrait, scene.state.probes))
    aimed = portrait.truth is not None and not scene.state.truth_hidden
    return [*only_if(aimed, ("◎ truth  ", "total")), (f"→ A, x={a}  ↑ B, x={b}", "dim")]


def _key(terms: Row, axes: Row, width: int, height: int) -> Picture:
    rows = first_that_fits(width, [*terms, (" at A, B", "dim")], terms), first_that_fits(width, axes, axes[-1:])
    return Picture([centred(row, width) for row in rows])
