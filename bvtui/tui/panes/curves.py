"""The error chart, with any pinned result on it."""

from bvtui.analyses.report import Report
from bvtui.analyses.sweeps import Sweep, sweep_with_fits
from bvtui.core.measures.terms import LABELS, change_in
from bvtui.core.text import rounded, signed
from bvtui.figures import messages
from bvtui.figures.curves import capacity_curves
from bvtui.figures.marks import TERM_INKS, Figure
from bvtui.render.text import prose
from bvtui.tui.panes.comparing import ComparingPane
from bvtui.tui.scene import Scene
from bvtui.tui.session import Command
from bvtui.tui.widgets.blocks import PaneContents, TableBlock
from bvtui.tui.widgets.messages import Act


class CurvesPane(ComparingPane):
    COMPARISON = "Error on new data"

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        state, swept = scene.state, scene.sweep()
        return capacity_curves(
            swept,
            style=state.chart,
            cursor=scene.experiment.cursor,
            starred=state.starred,
            hidden=state.truth_hidden,
            pinned=_pinned(scene),
        )

    @classmethod
    def alone(cls, scene: Scene) -> PaneContents:
        remarks = scene.sweep().remarks
        warning = prose(remarks[0], "warn") if remarks else None
        return PaneContents.of(cls.figure(scene), _move_cursor_to, warning=warning, comparison=_comparison(scene))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        if not scene.sweep().bias_is_known:
            return messages.of_sweep(scene.sweep())
        return messages.of_terms(scene.terms(), scene.sweep(), starred=scene.state.starred)

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(sweep_with_fits, scene.experiment)

    def action_sideways(self, by: int) -> None:
        self.post_message(Act(lambda session: session.go(session.state.with_cursor_moved(by))))


def _pinned(scene: Scene) -> Sweep | float | None:
    """Its whole sweep if that is along the same axis, and otherwise just its total."""
    pinned = scene.state.pinned
    if not pinned or scene.state.truth_hidden or not pinned.is_scored_like(scene.experiment):
        return None
    earlier = scene.pinned_sweep()
    if pinned.axis.label == scene.experiment.axis.label:
        return earlier
    return row.total if (row := earlier.at(pinned.cursor)) else None


def _move_cursor_to(value: float) -> Command:
    return lambda session: session.go(session.state.with_cursor_at(value))


def _comparison(scene: Scene) -> TableBlock | None:
    """Each term, pinned and now."""
    pinned = scene.state.pinned
    if not pinned or scene.state.truth_hidden:
        return None
    old, new = scene.pinned_sweep().at(pinned.cursor), scene.sweep().at(scene.experiment.cursor)
    if not old or not new or not pinned.is_scored_like(scene.experiment):
        return None
    terms = [term for term in (*new.parts, "total") if getattr(old, term, None) is not None]
    changes = (signed(change_in(term, old, new), term in old.unsettled + new.unsettled) for term in terms)
    return TableBlock(
        ["", *((LABELS.get(term, term), TERM_INKS[term]) for term in terms)],
        [
            [("pinned", "accent"), *(rounded(old.of(term), term in old.unsettled) for term in terms)],
            [("now", "dim"), *(rounded(new.of(term), term in new.unsettled) for term in terms)],
            [("change", "dim"), *((change, "strong") for change in changes)],
        ],
    )
