"""The two errors beside the floor, and what each remedy did."""

from bvtui.analyses.diagnosis import Diagnosis
from bvtui.analyses.findings import Findings
from bvtui.analyses.remedies import Remedy
from bvtui.core.text import only_if, rounded, signed
from bvtui.figures.marks import Bar, Figure, Lane, Rule
from bvtui.figures.scales import Scale

_WIDEST = 10  # times training error or the floor. A longer bar runs off the end.


def error_bars(found: Findings, *, with_floor: bool = True) -> Figure:
    """Validation error is drawn as training error and the gap."""
    train, validation = found.walk.train, found.walk.validation
    floor = found.walk.floor if with_floor else None
    gap = Bar(start=train, end=validation, ink="accent", label="gap", unsettled=found.unsettled)
    both = (Bar(end=min(train, validation), ink="train"), *only_if(validation > train, gap))
    lanes = [
        Lane(label="training", items=(Bar(end=train, ink="train"),), note=rounded(train)),
        Lane(label="validation", items=both, note=rounded(validation, found.unsettled)),
    ]
    if floor is not None:
        lanes.append(Lane(label="floor", items=(Bar(end=floor, ink="noise"),), note=rounded(floor)))
    lower = max(train, floor or 0)
    longest = max(lower, min(validation, _WIDEST * lower) if found.unsettled else validation)
    return Figure(title="The errors", x=Scale(0, longest or validation or 1), y=None, marks=tuple(lanes))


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
