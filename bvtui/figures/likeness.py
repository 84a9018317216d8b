"""How alike a forest's trees are, and so how much of their variance averaging cannot remove."""

from bvtui.analyses.sweeps import Sweep
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES
from bvtui.core.measures.likeness import Likeness
from bvtui.core.measures.terms import LABELS, Terms
from bvtui.core.text import exact, listed, rounded
from bvtui.experiment import Experiment
from bvtui.figures.marks import Bar, Figure, Lane, Panels
from bvtui.figures.scales import Scale


def likeness_in(swept: Sweep) -> dict[float, Likeness]:
    """From left to right on the swept axis."""
    if not swept.experiment.family.members_option:
        users = listed((each.name for each in FAMILIES.values() if each.members_option), "or")
        raise BadInput(f"This page is for the trees of a forest: set family to {users}.")
    if not swept.likeness:
        raise BadInput("One tree has no other to be like: set trees to 2 or more.")
    return {row.value: swept.likeness[row.value] for row in swept.ordered if row.value in swept.likeness}


def where_it_is_bagging(experiment: Experiment) -> int | None:
    return experiment.situation.features if experiment.settings.swept == "capacity" else None


def shared_variance(swept: Sweep, cursor: float | None = None) -> Panels:
    """A lane for each value: how much of one tree's variance is left by averaging, and the error that results."""
    found, experiment = likeness_in(swept), swept.experiment
    rows = [swept.terms_at(value) for value in found]

    def of_a_tree(value: float, alike: Likeness) -> Lane:
        shared = Bar(end=alike.shared, ink="variance", label="stays")
        own = Bar(start=alike.shared, end=alike.lone, ink="track", label="goes")
        return Lane(
            label=f"{exact(value)} {experiment.axis.brief_label}",
            detail="= bagging" if value == where_it_is_bagging(experiment) else "",
            ink="accent" if value == cursor else "text",
            items=(shared, own),
            note=f"ρ {alike.correlation:.2f}",
        )

    trees = Figure(
        title="Tree variance",
        x=Scale(0, max(each.lone for each in found.values()) or 1),
        y=None,
        marks=tuple(of_a_tree(*each) for each in found.items()),
    )
    forests = Figure(
        title="The forest",
        x=Scale(0, max(row.total - (row.noise or 0) for row in rows) or 1),
        y=None,
        marks=tuple(map(_of_a_forest, rows)),
    )
    caption = "after averaging, the share ρ stays  ρ: the trees' correlation"
    return Panels(title=f"Forests by {experiment.axis.label}", caption=caption, figures=(trees, forests))


def _of_a_forest(row: Terms) -> Lane:
    bias, variance, excess = row.parts[0], max(row.variance, 0), row.total - (row.noise or 0)
    bars = (
        Bar(end=variance, ink="variance", label="variance", unsettled="variance" in row.unsettled),
        Bar(start=variance, end=excess, ink="bias", label=LABELS.get(bias, bias), unsettled=bias in row.unsettled),
    )
    return Lane(items=bars, note=rounded(excess, "total" in row.unsettled))
