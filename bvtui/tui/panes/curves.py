"""The error chart, with any pinned result beside it."""

from bvtui.analyses.report import Report
from bvtui.analyses.sweeps import Sweep, sweep, sweep_with_fits
from bvtui.core.measures.terms import LABELS, Terms, change_in
from bvtui.core.text import rounded, signed
from bvtui.figures.curves import capacity_curves
from bvtui.figures.marks import TERM_INKS
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.session import Command
from bvtui.tui.widgets.blocks import PaneContents, TableBlock
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.pane import Pane


class CurvesPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, swept, cursor = scene.state, scene.sweep(), scene.experiment.cursor
        pinned: Sweep | float | None = None
        comparison = None
        if state.pinned and not state.truth_hidden:
            earlier = scene.ask(sweep, state.pinned)
            old, new = earlier.at(state.pinned.cursor), swept.at(cursor)
            same_axis = state.pinned.axis.label == scene.experiment.axis.label
            pinned = earlier if same_axis else old.total if old else None
            comparison = _comparison(old, new) if old and new else None
        figure = capacity_curves(
            swept, cursor=cursor, log=state.log, starred=state.starred, hidden=state.truth_hidden, pinned=pinned
        )
        warning = prose(swept.remarks[0], "warn") if swept.remarks else None
        return PaneContents.of(figure, _move_cursor_to, warning=warning, comparison=comparison)

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(sweep_with_fits, scene.experiment)

    def action_sideways(self, by: int) -> None:
        self.post_message(Act(lambda session: session.go(session.state.with_cursor_moved(by))))


def _move_cursor_to(value: float) -> Command:
    return lambda session: session.go(session.state.with_cursor_at(value))


def _comparison(old: Terms, new: Terms) -> TableBlock:
    terms = [term for term in (*new.parts, "total") if getattr(old, term) is not None]
    changes = (signed(change_in(term, old, new), term in old.unsettled + new.unsettled) for term in terms)
    return TableBlock(
        ["", *((LABELS.get(term, term), TERM_INKS[term]) for term in terms)],
        [
            [("pinned", "accent"), *(rounded(old.of(term), term in old.unsettled) for term in terms)],
            [("now", "dim"), *(rounded(new.of(term), term in new.unsettled) for term in terms)],
            [("change", "dim"), *((change, "strong") for change in changes)],
        ],
    )
