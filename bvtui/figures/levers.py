"""What each lever does to each term."""

from bvtui.analyses.levers import Effect, Levers
from bvtui.core.measures.terms import LABELS
from bvtui.core.text import only_if, signed
from bvtui.figures.marks import TERM_INKS, UNSETTLED_NOTE, Bar, Figure, Lane, Panels, Rule
from bvtui.figures.scales import Scale

_MATTERS = 0.01  # a smaller share of the total than this gets no bar


def lever_bars(found: Levers) -> Panels:
    """A column for each term that any lever moves, all on one scale."""
    moved = [(each, term) for each in found.effects for term in found.terms if _matters(each, term)]
    settled = [abs(each.change(term)) for each, term in moved if not each.unsettled(term)]
    reach = max(settled or [abs(each.change(term)) for each, term in moved], default=1)
    figures = (
        Figure(
            title=LABELS.get(term, term),
            x=Scale(-reach, reach),
            y=None,
            marks=(Rule(x=0), *(_lane(each, term) for each in found.effects)),
        )
        for term in found.terms
        if term != "noise" or any(_matters(each, term) for each in found.effects)
    )
    caption = [
        f"refits from {found.experiment.model_label}, or as named",
        *only_if(len(settled) < len(moved), UNSETTLED_NOTE),
        "left: falls, right: rises",
    ]
    return Panels(title="What moves each term", caption="  ".join(caption), figures=tuple(figures))


def _matters(effect: Effect, term: str) -> bool:
    return abs(effect.change(term)) > _MATTERS * min(effect.before.total, effect.after.total)


def _lane(effect: Effect, term: str) -> Lane:
    change, unsettled = effect.change(term), effect.unsettled(term)
    bar = Bar(end=change, ink=TERM_INKS[term], label=signed(change, unsettled), unsettled=unsettled)
    return Lane(label=effect.move.name, detail=effect.move.detail, items=tuple(only_if(_matters(effect, term), bar)))
