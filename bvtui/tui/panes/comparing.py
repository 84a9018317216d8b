"""A pane of one figure, which can lay the pinned experiment's beside it."""

from dataclasses import replace

from bvtui.core.measures.terms import LABELS, change_in
from bvtui.core.text import rounded, signed
from bvtui.figures.comparison import side_by_side
from bvtui.figures.marks import TERM_INKS, Figure
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents, TableBlock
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
        both = side_by_side(
            cls.COMPARISON, (pinned, cls.figure(before, now)), (now.experiment, cls.figure(now, before))
        )
        return PaneContents.of(both, comparison=comparison(scene))


def comparison(scene: Scene) -> TableBlock | None:
    """Each term, pinned and now."""
    pinned = scene.state.pinned
    if not pinned or scene.state.truth_hidden:
        return None
    old, new = scene.pinned_sweep().at(pinned.cursor), scene.sweep().at(scene.experiment.cursor)
    if not old or not new:
        return None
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
