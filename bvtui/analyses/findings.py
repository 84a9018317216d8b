"""One walk through the flowchart for an experiment, with what must be said about it."""

from dataclasses import dataclass, replace

from bvtui.analyses import setbacks
from bvtui.analyses.floors import estimated_floor, given_floor
from bvtui.analyses.growth import growth
from bvtui.analyses.lab import Ask, Lab, along_capacity, question
from bvtui.analyses.sweeps import Sweep, sweep, sweep_with_fits
from bvtui.analyses.validation import CvScore, cv_score, cv_scores, lowest, scores_in, terms_on_subsets, validation
from bvtui.analyses.verdicts import VERDICTS
from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.measures import flowchart
from bvtui.core.measures.floor import Floor
from bvtui.core.measures.parts import variance_at_full_size
from bvtui.core.measures.scores import METRICS, Scores
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.subsets import SHARE
from bvtui.core.text import listed, only_if, rounded
from bvtui.experiment import Experiment

_DOUBT = 1.2  # the factor by which a variance carried on from smaller sets is commonly off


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

    @property
    def advice(self) -> str:
        return self.own_advice or VERDICTS[self.verdict].advice

    @property
    def brief_advice(self) -> str:
        return self.own_advice or VERDICTS[self.verdict].brief_advice or self.advice

    @property
    def capacity_cannot_help(self) -> bool:
        return self.best_of_family and self.verdict in ("bias", "variance")

    @property
    def headline(self) -> str:
        remarks = [*only_if(self.both, "both terms are large"), *only_if(self.close, "too close to call")]
        headline = VERDICTS[self.verdict].headline
        return f"{headline} ({'; '.join(remarks)})" if remarks else headline

    def with_notes(self, *notes: str) -> "Findings":
        return replace(self, notes=(*self.notes, *notes))

    def overruled(self, cause: str, advice: str, *notes: str) -> "Findings":
        """Something makes the errors themselves untrustworthy, so what was read from them no longer stands."""
        return replace(
            self, verdict="recheck", notes=notes, close=False, both=False, overruled_by=cause, own_advice=advice
        )


def from_scores(scores: Scores) -> Findings:
    walk, metric = scores.walk(), METRICS[scores.metric]
    floor = None if walk.floor is None else Floor.exact(walk.floor, "given")
    found = _of_walk(walk, "your two numbers", floor, [scores.walk(by) for by in (-1, 1)], "one standard error")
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
    metric, walk = METRICS[scores.metric], scores.walk()
    low, high = flowchart.cut_points(walk.train, walk.validation)
    first, second = (rounded(metric.from_loss(cut)) for cut in (low, high))
    better, worse = ("above", "below") if metric.to_loss(0) else ("below", "above")
    between = f"between {first} and {second}" if low else f"{better} {second}"
    return [
        *only_if(low > 0, f"If the floor is {better} {first}, bias dominates."),
        *only_if(low < high, f"If the floor is {between}, variance dominates."),
        f"If the floor is {worse} {second}, you are at it.",
    ]


def findings_for(subject: Experiment | Scores, ask: Ask) -> Findings:
    """For a live view: it shares the sweep that is on screen, where that is evidence enough."""
    if isinstance(subject, Scores):
        return from_scores(subject)
    if subject.settings.from_one_dataset:
        return ask(findings, subject)
    return _from_sweep(ask(sweep_with_fits, subject), subject)


@question(along_capacity)
def findings(lab: Lab, experiment: Experiment) -> Job[Findings]:
    if not experiment.settings.from_one_dataset:
        return _from_sweep((yield from lab.ask(sweep, experiment)), experiment)
    found = yield from _from_one_dataset(lab, experiment)
    if not experiment.estimator:
        return found
    path, axis, notes = (yield from lab.ask(validation, experiment)), experiment.axis, []
    if setbacks.all_alike(axis, {value: (each.total, each.train) for value, each in scores_in(path).items()}):
        found, notes = replace(found, best_of_family=False), [setbacks.changes_nothing(axis)]
    notes += [*setbacks.omissions(axis.label, path.failed)[:1], *setbacks.unconverged(axis, path.unconverged)]
    return _with_setbacks(found, notes, path.unconverged.get(experiment.capacity))


def _from_sweep(swept: Sweep, experiment: Experiment) -> Findings:
    """From errors averaged over many training sets, where the true terms are known too."""
    row = swept.terms_at(experiment.cursor)
    assert row.noise is not None
    floor = given_floor(experiment) or Floor.exact(row.noise, "the true σ²")
    unsettled = "total" in row.unsettled
    walk = flowchart.walk(row.train, row.total, floor.value, unsettled=unsettled)
    shifted = [] if unsettled else [max(row.total + by * row.total_se, row.train) for by in (-1, 1)]
    others = [flowchart.walk(row.train, total, floor.value) for total in shifted]
    found = _of_walk(
        walk, f"errors averaged over {swept.sets:,} sets", floor, others, "the simulation's standard error"
    )
    has_rivals = experiment.settings.swept == "capacity" and len(swept.rows) > 1 and not swept.changes_nothing
    found = replace(found, unsettled=unsettled, best_of_family=has_rivals and swept.best == row.value)
    if _gap_proves_nothing(walk, experiment):
        found = _by_variance(found, row)
    found = _beside_truth(found, row, "the chart sees only training and validation error")
    return _with_setbacks(found, swept.remarks, swept.unconverged.get(row.value)) if experiment.estimator else found


def _from_one_dataset(lab: Lab, experiment: Experiment) -> Job[Findings]:
    own = yield from stage(cv_score(lab, experiment), 0, 3)
    floor = given_floor(experiment) or (yield from stage(lab.ask(estimated_floor, experiment), 1, 3))
    path = yield from cv_scores(lab, experiment)
    has_rivals = len({each.total for each in path.values()}) > 1
    found = _from_score(own, floor, experiment.dataset.points)
    found = replace(found, best_of_family=has_rivals and lowest(path).value == own.value)
    if (giveaways := listed(experiment.source.giveaways)) and experiment.settings.features is None:
        note = f"Scores mean little while the target can be worked out from {giveaways}."
        return found.overruled("A giveaway feature", f"leave out {giveaways}, with --exclude", note)
    if experiment.situation.is_wide_table:
        found = yield from stage(_by_variance_on_parts(lab, experiment, found, own), 2, 3)
    elif _gap_proves_nothing(found.walk, experiment) and experiment.points >= FEWEST_ROWS:
        found = yield from stage(_by_variance_on_subsets(lab, experiment, found), 2, 3)
    if experiment.family.bare_labels and floor.estimated:
        note = "Too close to call: the floor is for probabilities, which score better than the bare labels given here."
        return replace(found.with_notes(note), close=True)
    if not experiment.source.world:
        return found
    truth = (yield from stage(lab.ask(sweep, experiment), 2, 3)).at(experiment.capacity)
    return _beside_truth(found, truth, _why_one_dataset_misleads(experiment, floor))


def _why_one_dataset_misleads(experiment: Experiment, floor: Floor) -> str:
    if experiment.settings.leak:
        return "copies of rows straddle the folds"
    cause = f"one dataset of {experiment.points:,} points gives noisy errors"
    return f"{cause}, and a noisy floor" if floor.estimated else cause


def _by_variance_on_parts(lab: Lab, experiment: Experiment, found: Findings, own: CvScore) -> Job[Findings]:
    """With several features the gap is a poor witness, for any model."""
    floor = found.floor
    if not floor or found.verdict == "recheck" or own.unsettled:
        return found
    try:
        variance = variance_at_full_size(*(yield from lab.ask(growth, experiment)))
    except BadInput as error:
        return found.with_notes(setbacks.untried("the variance", error))
    verdict, excess = flowchart.verdict_by_variance(own.total, floor.value, variance), own.total - floor.value
    others = {
        *(flowchart.verdict_by_variance(own.total + by * own.se, floor.value, variance) for by in (-1, 1)),
        *(flowchart.verdict_by_variance(own.total, floor.value, variance * _DOUBT**by) for by in (-1, 1)),
        # A floor that may be anywhere down to 0 settles nothing.
        *only_if(floor.estimated and not floor.low, flowchart.verdict_by_variance(own.total, 0, variance)),
    }
    doubts = _doubts(verdict, others, "what these rows can measure")
    measured = f"Measured variance is {rounded(variance)}, and the error is {rounded(excess)} above the floor."
    return replace(
        found,
        verdict=verdict,
        notes=(
            *only_if(verdict != "floor", measured),
            *doubts,
            *only_if(verdict == "floor" and floor.caveat, floor.caveat),
        ),
        close=bool(doubts),
        both=verdict != "floor" and excess / 3 < variance < 2 * excess / 3,
        overruled_by="Measured variance",
    )


def _by_variance_on_subsets(lab: Lab, experiment: Experiment, found: Findings) -> Job[Findings]:
    measured = (yield from lab.ask(terms_on_subsets, experiment))[experiment.capacity]
    if isinstance(measured, Terms):
        return _by_variance(found, measured, f" on subsets of {round(SHARE * experiment.dataset.points):,} rows")
    if not experiment.estimator:
        return found
    note = setbacks.untried("the variance, without which this gap proves nothing", measured)
    return replace(found.with_notes(note), close=True)


def _with_setbacks(found: Findings, notes: list[str], how_to_converge: str | None) -> Findings:
    """A fit that stopped early has a high training error that says nothing about the model's bias."""
    if not how_to_converge or found.verdict != "bias":
        return found.with_notes(*notes)
    doubt = "Training error is high, but that may only be because fitting stopped early."
    found = replace(found, best_of_family=False)
    return found.overruled("An unfinished fit", f"let the fit finish first: {how_to_converge}", doubt, *notes)


def _from_score(score: CvScore, floor: Floor, rows: int) -> Findings:
    def walk(error: float, level: float) -> flowchart.Walk:
        t, f = (max(3 * score.se, flowchart.chance_margin(each, rows)) for each in (score.train, level))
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
    found = _of_walk(walk(score.total, floor.value), evidence, floor, others, within)
    if floor.caveat and found.verdict == "floor":
        found = found.with_notes(floor.caveat)
    return replace(found, unsettled=score.unsettled, error_rate=score.error_rate)


def _of_walk(
    walk: flowchart.Walk, evidence: str, floor: Floor | None, others: list[flowchart.Walk], within: str
) -> Findings:
    """`others` are the walks that the numbers' uncertainty allows as well."""
    doubts = _doubts(walk.verdict, {each.verdict for each in others}, within)
    notes = (*([walk.oddity] if walk.oddity else []), *doubts)
    return Findings(walk, walk.verdict, evidence, floor, notes, close=bool(doubts), both=walk.both_large)


def _doubts(verdict: str, others: set[str], within: str) -> list[str]:
    possible = [VERDICTS[name].name for name in sorted(others - {verdict})]
    return only_if(possible, f"Too close to call: within {within} it could also be {listed(possible, 'or')}.")


def _gap_proves_nothing(walk: flowchart.Walk, experiment: Experiment) -> bool:
    """Whether the verdict rests on a gap that this model would show anyway, by hugging its training points."""
    habit = experiment.family.hugs_its_points
    hugs = habit == "always" or (habit == "sometimes" and walk.train <= walk.validation / 4)
    return walk.verdict == "variance" and hugs


def _by_variance(found: Findings, row: Terms, where: str = "") -> Findings:
    rest, shaky = max(row.total - row.variance - (found.walk.floor or 0), 0), "variance" in row.unsettled
    note = (
        "This model all but passes through its training points, so the gap proves nothing. The verdict comes from "
        f"measured variance{where}: {rounded(row.variance, shaky)}, against {rounded(rest)} for the rest of the excess."
    )
    both = not shaky and min(rest, row.variance) > (rest + row.variance) / 3
    verdict = "variance" if shaky or row.variance >= rest else "bias"
    return replace(found, verdict=verdict, notes=(note, *found.notes), both=both, overruled_by="Measured variance")


def _beside_truth(found: Findings, truth: Terms | None, cause: str) -> Findings:
    if truth is None or (state := truth.true_state) == found.verdict:
        return replace(found, truth=truth)
    said = "the model is at the floor" if state == "floor" else f"{state} is the larger term"
    note = f"The true terms disagree: {said}. The verdict misses that because {cause}."
    return replace(found, truth=truth, notes=(*found.notes, note))
