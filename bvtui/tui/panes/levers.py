"""What each lever does to each term."""

from bvtui.analyses.levers import Effect, levers
from bvtui.analyses.report import Report
from bvtui.core.measures.terms import LABELS
from bvtui.core.text import rounded
from bvtui.figures.marks import TERM_INKS
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Cell, PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane

_MATTERS = 0.01  # a smaller share of the total than this gets no arrow


class LeversPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        title = "What moves each term"
        if scene.state.truth_hidden:
            return PaneContents.veiled(title)
        found = scene.ask(levers, scene.experiment)
        table = TableBlock(
            ["", "", *((LABELS.get(term, term), TERM_INKS[term]) for term in found.terms)],
            [
                [each.move.name, (each.move.detail, "dim"), *(_change(each, term) for term in found.terms)]
                for each in found.effects
            ],
            left=2,
            spare=(1, len(found.terms) + 1),
        )
        note = f"Each row is a refit, starting from {scene.experiment.model_label} unless it says otherwise."
        return PaneContents(
            title,
            "↑ rises  ↓ falls  · hardly moves",
            {"table": table, "note": prose("\n".join([note, *found.notes]), "dim")},
        )

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(levers, scene.experiment)


def _change(effect: Effect, term: str) -> Cell:
    change = effect.change(term)
    if abs(change) <= _MATTERS * min(effect.before.total, effect.after.total):
        return "·", "dim"
    return f"{'↑' if change > 0 else '↓'} {rounded(abs(change), effect.unsettled(term))}", TERM_INKS[term]
