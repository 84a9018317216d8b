"""What each remedy did to the error."""

from bvtui.analyses.diagnosis import Diagnosis
from bvtui.analyses.remedy import Remedy
from bvtui.core.text import marked, only_if, rounded, signed
from bvtui.figures.marks import Bar, Figure, Lane, Rule
from bvtui.figures.scales import Scale

_LONGEST_LOSS = 6  # times the best gain. A longer bar runs off the end.


def remedy_bars(found: Diagnosis, *, chosen: int | None = None) -> Figure:
    """The scale is set by the gains, so that one disaster cannot flatten them."""
    changes = [0, *map(_change, found.remedies)]
    gain, loss = -min(changes), max(changes)
    scale = Scale(-gain, min(loss, _LONGEST_LOSS * gain) if gain else loss or 1)
    chance = f"this bar: ± {_se(found.remedies[chosen])}" if chosen is not None and found.remedies else ""
    lanes = (_remedy(remedy, i == chosen) for i, remedy in enumerate(found.remedies))
    return Figure(
        title="Remedies, by refitting",
        caption="  ".join(
            [
                *only_if(chance, chance),
                *only_if(any(each.extrapolated for each in found.remedies), "≈ forecast"),
                "✓ advised",
            ]
        ),
        x=scale,
        y=None,
        x_label=_measure(found),
        marks=(Rule(x=0), *lanes),
    )


def _change(remedy: Remedy) -> float:
    """On a table it is in per cent of the user's metric."""
    return -100 * remedy.gain if remedy.scored else remedy.change


def _se(remedy: Remedy) -> str:
    return f"{remedy.scored.se:.0%}" if remedy.scored else rounded(remedy.se)


def _measure(found: Diagnosis) -> str:
    if not (found.experiment and found.experiment.situation.is_table):
        return "change in validation error"
    metric = found.experiment.metric
    return f"% change in 1 − {metric.spoken}" if metric.rises else f"% change in {metric.spoken}"


def _remedy(remedy: Remedy, is_chosen: bool) -> Lane:
    change = signed(remedy.change, remedy.unsettled)
    if remedy.scored:
        change = marked(f"{-remedy.gain:+,.0%}" if abs(remedy.gain) >= 0.005 else "0%", remedy.unsettled)
    bar = Bar(
        end=_change(remedy),
        ink="good" if remedy.advised else "warn" if _change(remedy) > 0 else "dim",
        label=f"≈{change}" if remedy.extrapolated else change,
        unsettled=remedy.unsettled,
    )
    return Lane(
        label=f"{'✓' if remedy.advised else ' '} {remedy.name}",
        detail=f"  {remedy.detail}",
        ink="chosen" if is_chosen else "text" if remedy.advised else "dim",
        items=(bar,),
    )
