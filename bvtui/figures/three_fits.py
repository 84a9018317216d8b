"""A too-rigid, the best and a too-flexible fit to the same data."""

from collections.abc import Callable
from dataclasses import replace

from bvtui.analyses.sweeps import Sweep
from bvtui.core.errors import BadInput
from bvtui.core.measures.portrait import UNDRAWABLE
from bvtui.core.measures.terms import Terms
from bvtui.core.text import rounded
from bvtui.figures.fits import one_fit
from bvtui.figures.marks import Figure, Panels

# Of the best fit's error: far enough above it to see at a glance, and the least that is worth calling worse.
_PLAINLY_WORSE, _WORSE = 2.5, 1.1


def three_capacities(swept: Sweep) -> dict[str, Terms]:
    """By what each is called. A side of the best with nothing worse on it is left out."""
    rows = [row for row in swept.ordered if row.portrait or swept.experiment.source.has_map]
    if not rows:
        raise BadInput(UNDRAWABLE)
    best = min(rows, key=lambda row: row.total)
    at = rows.index(best)
    found = {"Too rigid": _too_far(rows[:at][::-1], best), "Best": best, "Too flexible": _too_far(rows[at + 1 :], best)}
    return {name: row for name, row in found.items() if row}


def _too_far(outwards: list[Terms], best: Terms) -> Terms | None:
    """The nearest whose typical fit is plainly worse, or else the worst."""
    worse = [row for row in outwards if row.total > _WORSE * best.total]
    plainly = (row for row in worse if row.median > _PLAINLY_WORSE * best.median)
    return next(plainly, None) or max(worse, key=lambda row: row.median, default=None)


def fit_along_x(row: Terms, number: int = 1) -> Figure:
    """`number` says which training set."""
    if not row.portrait:
        raise BadInput(UNDRAWABLE)
    return one_fit(row.portrait, number)


def three_fits(swept: Sweep, draw: Callable[[Terms], Figure] = fit_along_x, *, hidden: bool = False) -> Panels:
    """`draw` gives the fit at one capacity. With the truth hidden, no fit is called the best."""
    figures = []
    for verdict, row in three_capacities(swept).items():
        name, figure = swept.experiment.axis.name(row.value), draw(row).hiding_truth(hidden)
        if hidden:
            figures.append(replace(figure, title=name, caption=""))
        else:
            figures.append(replace(figure, title=f"{verdict}: {name}", caption=f"typical error {rounded(row.median)}"))
    return Panels(
        title="The same data, fitted in different ways",
        caption="" if hidden else "over many training sets  typical = the median",
        figures=tuple(figures),
    )
