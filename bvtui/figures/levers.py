"""What each lever does to each term."""

from bvtui.analyses.levers import Effect, Levers
from bvtui.core.measures.terms import LABELS
from bvtui.core.text import marked, only_if, signed
from bvtui.figures.marks import TERM_INKS, UNSETTLED_NOTE, Bar, Figure, Lane, Panels, Rule
from bvtui.figures.scales import Scale

_A_HAIR_MORE = 1 + 1e-9  # so that 0.1225 rounds as it does on paper
_MOST_COLUMNS = 3  # so the total is left out when all three terms move


def lever_bars(found: Levers) -> Panels:
    """A column for each term that any lever moves, all on one scale."""
    moved = [(each, term) for each in found.effects for term in found.terms if each.matters_to(term)]
    settled = [abs(each.change(term)) for each, term in moved if not each.unsettled(term)]
    terms = [term for term in found.terms if term != "noise" or any(each.matters_to(term) for each in found.effects)]
    reach = max(settled or [abs(each.change(term)) for each, term in moved], default=1)
    figures = (
        Figure(
            title=LABELS.get(term, term),
            x=Scale(-reach, reach),
            y=None,
            marks=(Rule(x=0), *(_lane(each, term, reach) for each in found.effects)),
        )
        for term in terms[:_MOST_COLUMNS]
    )
    caption = ["blank: hardly moves", *only_if(len(settled) < len(moved), UNSETTLED_NOTE), "left: falls, right: rises"]
    title = f"One change at a time, to {found.experiment.model_label} unless it says 'from'"
    return Panels(title=title, caption="  ".join(caption), figures=tuple(figures))


def _lane(effect: Effect, term: str, reach: float) -> Lane:
    change, unsettled = effect.change(term), effect.unsettled(term)
    # To the same decimals throughout, which keeps the labels short.
    label = (
        marked(f"{change * _A_HAIR_MORE:+.3f}", unsettled)
        if 0.1 <= reach < 10 and abs(change) < 10
        else signed(change, unsettled)
    )
    bar = Bar(end=change, ink=TERM_INKS[term], label=label, unsettled=unsettled)
    return Lane(label=effect.move.name, detail=effect.move.detail, items=tuple(only_if(effect.matters_to(term), bar)))
