"""What each remedy did to the error."""

from bvtui.analyses.diagnosis import Diagnosis
from bvtui.analyses.remedies import Remedy
from bvtui.core.text import only_if, signed
from bvtui.figures.marks import Bar, Figure, Lane, Rule
from bvtui.figures.scales import Scale


def remedy_bars(found: Diagnosis, *, chosen: int | None = None) -> Figure:
    """The scale is set by the gains, so that one disaster cannot flatten them."""
    changes = [remedy.change for remedy in found.remedies]
    reach = max([-change for change in changes if change < 0] or changes, default=0) or 1
    lanes = (_remedy(remedy, i == chosen) for i, remedy in enumerate(found.remedies))
    return Figure(
        title="Remedies, by refitting",
        caption="  ".join([*only_if(any(each.extrapolated for each in found.remedies), "≈ forecast"), "✓ advised"]),
        x=Scale(-reach, reach),
        y=None,
        x_label="← less error   more →",
        marks=(Rule(x=0), *lanes),
    )


def _remedy(remedy: Remedy, is_chosen: bool) -> Lane:
    change = signed(remedy.change, remedy.unsettled)
    bar = Bar(
        end=remedy.change,
        ink="good" if remedy.advised else "warn" if remedy.change > 0 else "dim",
        label=f"≈{change}" if remedy.extrapolated else change,
        unsettled=remedy.unsettled,
    )
    return Lane(
        label=f"{'✓' if remedy.advised else ' '} {remedy.name}",
        detail=f"  {remedy.detail}",
        ink="chosen" if is_chosen else "text" if remedy.advised else "dim",
        items=(bar,),
    )
