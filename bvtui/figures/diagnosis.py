"""The two errors beside the floor."""

from itertools import accumulate, pairwise

from bvtui.analyses.findings import Findings, Shares
from bvtui.core.measures.flowchart import Walk, cut_points
from bvtui.core.text import only_if, rounded
from bvtui.figures.flowchart import OUTCOMES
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


def share_bars(found: Findings) -> Figure:
    """One bar in three parts, each on a row of its own so that it can be named. Only the floor parts the last two."""
    assert found.shares
    variance, seen, rest = found.shares
    terms = Shares(variance, seen + rest - found.noise, found.noise)
    labels = [f"{share}%" for share in terms.out_of(100)]
    if labels[1] != "0%":
        labels[1] += f", {share}% seen" if (share := found.shares.out_of(100)[1]) else ", unseen"
    lanes = (
        Lane(label=name, items=(Bar(start=start, end=end, ink=name.split()[-1]),), note=label)
        for name, label, (start, end) in zip(
            ("variance", "likely bias", "likely noise"), labels, pairwise(accumulate(terms, initial=0.0)), strict=True
        )
    )
    return Figure(title="The error, split", x=Scale(0, sum(terms)), y=None, marks=tuple(lanes))


def verdict_by_floor(walk: Walk) -> Figure:
    """The floors for which each verdict would hold."""
    edges = (0, *cut_points(walk.train, walk.validation), max(walk.train, walk.validation))
    zones = (
        Bar(start=start, end=end, ink=outcome.ink, label=outcome.title.lower().removeprefix("at "))
        for outcome, (start, end) in zip(OUTCOMES, pairwise(edges), strict=True)
        if end > start
    )
    cuts = (Rule(x=edge, label=rounded(edge), ink="text") for edge in dict.fromkeys(edges[1:-1]) if edge)
    title, marks = "The verdict, by where the floor is", (Lane(items=tuple(zones)), *cuts)
    return Figure(title=title, x=Scale(0, edges[-1] or 1), y=None, x_label="the floor", marks=marks)
