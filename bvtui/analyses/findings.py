"""One walk through the flowchart for an experiment, with what must be said about it."""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from bvtui.analyses.validation import CvScore
from bvtui.analyses.verdicts import VERDICTS
from bvtui.core.measures import flowchart
from bvtui.core.measures.floor import Floor
from bvtui.core.measures.scores import CONVERSIONS, Scores
from bvtui.core.measures.terms import Terms
from bvtui.core.text import listed, only_if, rounded
from bvtui.experiment import Experiment

_LITTLE = 0.04  # of the error


class Shares(NamedTuple):
    """A table's validation error, in three parts that add up to it."""

    variance: float
    removable: float  # bias: what the best model tried takes off, beyond all that variance
    rest: float  # noise, and bias that no model tried removes

    def out_of(self, whole: int) -> list[int]:
        """Whole numbers that add up to it."""
        ends = [round(whole * end / sum(self)) for end in accumulate(self, initial=0.0)]
        return [end - start for start, end in pairwise(ends)]


@dataclass(frozen=True)
class Findings:
    walk: flowchart.Walk
    verdict: str  # the walk's, unless a measurement overrules it
    evidence: str
    floor: Floor | None
    notes: tuple[str, ...]
    close: bool = False
    both: bool = False
    unsettled: bool = False
    best_of_family: bool = False
    truth: Terms | None = None
    error_rate: float | None = None
    overruled_by: str = ""  # what changed the walk's verdict
    own_advice: str = ""  # in place of what usually follows from the verdict
    shares: Shares | None = None  # on a table
    within_reach: float = 0  # the share of the error that a remedy is seen to remove there
    needs_features: bool = False  # those that the user passed over are seen to help

    @property
    def noise(self) -> float:
        """The part of a table's `rest` that the floor accounts for."""
        assert self.shares and self.floor
        return min(self.floor.value, self.shares.rest)

    @property
    def is_only_near_the_floor(self) -> bool:
        return self.verdict == "floor" and self.within_reach > _LITTLE

    @property
    def advice(self) -> str:
        if self.verdict == "floor" and self.needs_features:
            return "add the other features"
        if self.is_only_near_the_floor:
            return "take that, and then stop tuning"
        return self.own_advice or VERDICTS[self.verdict].advice

    @property
    def brief_advice(self) -> str:
        usual = VERDICTS[self.verdict]
        return (usual.brief_advice or usual.advice) if self.advice == usual.advice else self.advice

    @property
    def capacity_cannot_help(self) -> bool:
        return self.best_of_family and self.verdict in ("bias", "variance")

    @property
    def headline(self) -> str:
        remarks = [*only_if(self.both, "both terms are large"), *only_if(self.close, "too close to call")]
        headline = VERDICTS[self.verdict].headline
        if self.verdict == "floor" and self.needs_features:
            headline = "At the floor of these features: only others can take it much lower"
        elif self.is_only_near_the_floor:
            headline = f"Near the floor: about {self.within_reach:.0%} of the error can be removed"
        return f"{headline} ({'; '.join(remarks)})" if remarks else headline

    def with_notes(self, *notes: str) -> "Findings":
        return replace(self, notes=(*self.notes, *notes))

    def overruled(self, cause: str, advice: str, *notes: str) -> "Findings":
        """Something makes the errors themselves untrustworthy, so what was read from them no longer stands."""
        return replace(
            self, verdict="recheck", notes=notes, close=False, both=False, overruled_by=cause, own_advice=advice
        )


def from_scores(scores: Scores) -> Findings:
    walk, metric = scores.walk(), CONVERSIONS[scores.metric]
    floor = None if walk.floor is None else Floor.exact(walk.floor, "given")
    found = of_walk(walk, "your two numbers", floor, [scores.walk(by) for by in (-1, 1)], "one standard error")
    notes = conditional_answer(scores) if walk.verdict == "depends" else []
    if not walk.oddity and walk.validation < walk.train:
        notes.append("Validation is a little better than training, which chance can explain: read it as no gap.")
    if metric.loss != "mse":
        rough = " That is rough: unlike squared error, it does not split into terms that add up." if metric.rate else ""
        notes.append(f"The flowchart reads each score as {metric.loss}.{rough}")
    if walk.verdict in ("variance", "depends") and walk.train <= walk.validation / 4:
        notes.append("A forest or other near-interpolator shows a gap even when bias dominates; give bvtui the data.")
    ask_for_floor = f"give the best {metric.spoken} you believe possible as the floor"
    return replace(found, notes=(*notes, *found.notes), own_advice=ask_for_floor if walk.verdict == "depends" else "")


def conditional_answer(scores: Scores) -> list[str]:
    """The verdict for each range that the floor could be in, in the user's own metric."""
    metric, walk = CONVERSIONS[scores.metric], scores.walk()
    low, high = flowchart.cut_points(walk.train, walk.validation)
    first, second = (rounded(metric.from_loss(cut)) for cut in (low, high))
    better, worse = ("above", "below") if metric.to_loss(0) else ("below", "above")
    between = f"between {first} and {second}" if low else f"{better} {second}"
    return [
        *only_if(low > 0, f"If the floor is {better} {first}, bias dominates."),
        *only_if(low < high, f"If the floor is {between}, variance dominates."),
        f"If the floor is {worse} {second}, you are at it.",
    ]


def with_setbacks(found: Findings, notes: list[str], how_to_converge: str | None) -> Findings:
    """A fit that stopped early has a high training error that says nothing about the model's bias."""
    if not how_to_converge or found.verdict != "bias":
        return found.with_notes(*notes)
    doubt = "Training error is high, but that may only be because fitting stopped early."
    found = replace(found, best_of_family=False)
    return found.overruled("An unfinished fit", f"let the fit finish first: {how_to_converge}", doubt, *notes)


def from_cv(score: CvScore, floor: Floor, rows: int, is_rate: bool = False) -> Findings:
    def walk(error: float, level: float) -> flowchart.Walk:
        t, f = (max(3 * score.se, flowchart.chance_margin(each, rows, is_rate)) for each in (score.train, level))
        margins = (t, f + floor.value - floor.low)
        return flowchart.walk(score.train, error, level, margins=margins, unsettled=score.unsettled)

    if floor.estimated:
        others, within = [walk(score.total, end) for end in (floor.low, floor.high)], "the floor's range"
    else:
        # One wild fold makes the standard error as large as the error, and is no reason to doubt a gap.
        totals = (score.total + by * score.se for by in (-1, 1) if not score.unsettled)
        others, within = [walk(total, floor.value) for total in totals], "one standard error"
    others = [each for each in others if each.verdict != "recheck"]
    evidence = f"{len(score.by_fold)}-fold cross-validation of {rows:,} rows"
    found = of_walk(walk(score.total, floor.value), evidence, floor, others, within)
    if floor.caveat and found.verdict == "floor":
        found = found.with_notes(floor.caveat)
    return replace(found, unsettled=score.unsettled, error_rate=score.error_rate)


def of_walk(
    walk: flowchart.Walk, evidence: str, floor: Floor | None, others: list[flowchart.Walk], within: str
) -> Findings:
    """`others` are the walks that the numbers' uncertainty allows as well."""
    doubts = doubts_about(walk.verdict, {each.verdict for each in others}, within)
    notes = (*([walk.oddity] if walk.oddity else []), *doubts)
    return Findings(walk, walk.verdict, evidence, floor, notes, close=bool(doubts), both=walk.both_large)


def doubts_about(verdict: str, others: set[str], within: str) -> list[str]:
    possible = [VERDICTS[name].name for name in sorted(others - {verdict})]
    return only_if(possible, f"Too close to call: within {within} it could also be {listed(possible, 'or')}.")


def gap_proves_nothing(walk: flowchart.Walk, experiment: Experiment) -> bool:
    """Whether the verdict rests on a gap that this model would show anyway, by hugging its training points."""
    habit = experiment.family.hugs_its_points
    hugs = habit == "always" or (habit == "sometimes" and walk.train <= walk.validation / 4)
    return walk.verdict == "variance" and hugs
