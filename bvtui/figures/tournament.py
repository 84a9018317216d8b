"""The tournament: what each rule picks, and what its picks cost."""

from bvtui.analyses.tournament import ORACLE, Standing, Tournament
from bvtui.core.measures.criteria import CRITERIA
from bvtui.core.text import rounded
from bvtui.figures.marks import Bar, Figure, Histogram, Lane, Panels
from bvtui.figures.scales import Scale, Stops

_PLAINLY_WORSE = 5  # times the error of the truly best pick
_WIDEST = 30  # times the best rule's typical error. A longer bar runs off the end.


def standings(found: Tournament) -> Panels:
    here, label = found.at(found.experiment.points), found.experiment.family.capacity.label
    values, commonest = tuple(here[ORACLE].shares), max(max(each.shares.values()) for each in here.values())
    scale = Scale(0, min(max(each.worst_tenth for each in here.values()), _WIDEST * here[ORACLE].median) or 1)

    def picks(each: Standing) -> Histogram:
        return Histogram(x=values, heights=tuple(share / commonest for share in each.shares.values()), ink=_ink(each))

    def costs(title: str, measure: str) -> Figure:
        errors = {each.criterion: getattr(each, measure) for each in here.values()}
        inks = {
            name: "warn" if error > _PLAINLY_WORSE * errors[ORACLE] else _ink(here[name])
            for name, error in errors.items()
        }
        bars = {name: Bar(end=error, ink=inks[name], label=rounded(error)) for name, error in errors.items()}
        lanes = (Lane(label=CRITERIA.get(name, name), items=(bar,)) for name, bar in bars.items())
        return Figure(title=title, x=scale, y=None, marks=tuple(lanes))

    histograms = (Lane(label=CRITERIA.get(name, name), items=(picks(each),)) for name, each in here.items())
    return Panels(
        title=f"Tournament: {here[ORACLE].datasets} datasets of {found.experiment.points:,} points",
        caption="errors on new data  unlucky: the worst tenth of the datasets",
        figures=(
            Figure(title=f"{label} picked", x=Stops(values), y=None, x_label=label, marks=tuple(histograms)),
            costs("median error", "median"),
            costs("when unlucky", "worst_tenth"),
        ),
    )


def _ink(standing: Standing) -> str:
    return "good" if standing.criterion == ORACLE else "accent"
