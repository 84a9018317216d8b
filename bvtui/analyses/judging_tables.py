"""The verdict on a table. With several features the gap is a poor witness, so it follows measured variance."""

from dataclasses import replace

from bvtui.analyses import setbacks
from bvtui.analyses.challenges import Challenges, challenges
from bvtui.analyses.findings import Findings, Shares, doubts_about, from_cv, gap_proves_nothing, with_setbacks
from bvtui.analyses.floors import floor_for
from bvtui.analyses.growth import Growth, growth
from bvtui.analyses.lab import Lab
from bvtui.analyses.remedy import Remedy, ranked
from bvtui.analyses.validation import CvScore, folds_of, shared_folds
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import ADD_FEATURES, MOVE_THE_CUT
from bvtui.core.measures import flowchart
from bvtui.core.measures.floor import Floor
from bvtui.core.measures.metrics import METRICS
from bvtui.core.text import Routine, listed, only_if
from bvtui.experiment import Experiment

_DOUBT = 1.2  # the factor by which a variance carried on from smaller sets is commonly off
_SHARE_OF_SE = 0.7  # the floor comes from the same rows, so part of their luck cancels
_NEXT_TO_NOTHING = 0.02  # of the error
_TOO_MUCH_LEFT = 0.15  # a model that a remedy is seen to improve by this share is not at the floor


def on_a_table(lab: Lab, experiment: Experiment) -> Job[Findings]:
    tried = yield from stage(lab.ask(challenges, experiment), 0, 2)
    floor = yield from stage(floor_for(lab, experiment), 1, 2)
    own, grown = tried.path.scores[experiment.capacity], (yield from lab.ask(growth, experiment))
    found = _walked(experiment, own, floor, tried)
    if (giveaways := listed(experiment.source.giveaways)) and experiment.settings.features is None:
        note = f"Scores mean little while the target can be worked out from {giveaways}."
        found = found.overruled("A giveaway feature", f"leave out {giveaways}, with --exclude", note)
    elif found.verdict != "recheck" and grown.variance is None:
        found = replace(found.with_notes(setbacks.untried("more data and the variance", grown.failure)), close=True)
    elif found.verdict != "recheck" and own.total:
        # With one feature, a quarter of the rows gives wild fits, and the gap is the better witness.
        trusts_the_gap = not experiment.situation.is_wide_table and not gap_proves_nothing(found.walk, experiment)
        found = _judged(found, own, floor, _variance(grown, own, floor, experiment), tried, trusts_the_gap)
    if experiment.family.bare_labels and floor.estimated and found.verdict != "recheck":
        note = "Too close to call: the floor is for probabilities, which score better than the bare labels given here."
        found = replace(found.with_notes(note), close=True)
    return _with_setbacks(found, experiment, tried) if experiment.estimator else found


def _walked(experiment: Experiment, own: CvScore, floor: Floor, tried: Challenges) -> Findings:
    found, folds = from_cv(own, floor, experiment.points), len(folds_of(experiment))
    if len(own.folds) < folds:
        found = replace(found, evidence=f"{len(own.folds)} of {folds} folds of {experiment.points:,} rows")
    if experiment.source.loss.of_labels:
        found = replace(found, error_rate=own.shortfall(METRICS["error"]))
    standings = {
        value: [each.on(shared_folds((own, other))).standing(experiment.metric) for each in (own, other)]
        for value, other in tried.path.scores.items()
    }
    is_best = all(ours <= theirs for ours, theirs in standings.values())
    has_rivals = any(ours != theirs for ours, theirs in standings.values())
    is_beaten = any(each.advised for each in ranked(tried.remedies))
    return replace(found, best_of_family=has_rivals and is_best and not is_beaten)


def _variance(grown: Growth, own: CvScore, floor: Floor, experiment: Experiment) -> float:
    """Wild fits to small parts can carry it too high. It cannot be much more than the excess over the floor."""
    assert grown.halves and grown.variance is not None
    variance = grown.variance
    if not experiment.situation.is_wide_table and own.train <= own.total / 4:
        variance = grown.halves.variance  # a fit through its points keeps their noise, however many there are
    if experiment.family.in_basis:  # least squares has a gap of twice its variance
        variance = min(variance, max(own.total - own.train, 0) * 0.75)
    return min(variance, max(own.total - floor.value, own.total * (1 - 1 / flowchart.NEAR)))


def _judged(
    found: Findings, own: CvScore, floor: Floor, variance: float, tried: Challenges, trusts_the_gap: bool
) -> Findings:
    helpful = _helpful(tried)
    can_gain = any(max(each.gain, -each.change / own.total) > _TOO_MUCH_LEFT for each in helpful)
    verdict, others = _by_variance(own, floor, variance, can_gain)
    if trusts_the_gap and not (can_gain and found.verdict == "floor"):
        verdict, others = found.verdict, {verdict, *others}
    within_reach = max([0, *(-each.change / own.total for each in helpful)])
    if verdict == "bias" and floor.estimated and within_reach < _NEXT_TO_NOTHING:
        # Then the bias is only inferred from the floor, and all but the variance may be noise.
        others.add(flowchart.verdict_by_variance(own.total, own.total - variance, variance))
    doubts = doubts_about(verdict, others, "what these rows can measure")
    caveat, excess = Routine(floor.caveat) if floor.low else floor.caveat, own.total - floor.value
    best = min([own.total, *(max(each.after, floor.value) for each in helpful)])
    removable = max(own.total - variance - best, 0)
    return replace(
        found,
        verdict=verdict,
        notes=(*doubts, *only_if(floor.caveat and (verdict == "floor" or not floor.low), caveat)),
        close=bool(doubts),
        both=verdict != "floor" and excess / 3 < variance < 2 * excess / 3,
        overruled_by="The measured split",
        within_reach=within_reach,
        needs_features=any(each.advised and each.name == ADD_FEATURES for each in ranked(tried.remedies)),
        shares=Shares(variance, removable, own.total - variance - removable),
    )


def _helpful(tried: Challenges) -> list[Remedy]:
    """Those that surely make a better model. Features that the user passed over have a floor of their own."""
    sure = (each for each in tried.remedies if (each.is_sure and each.can_be_seen) or -each.change > 2 * each.se)
    return [each for each in sure if each.name not in (ADD_FEATURES, MOVE_THE_CUT)]


def _by_variance(own: CvScore, floor: Floor, variance: float, can_gain: bool) -> tuple[str, set[str]]:
    """The verdict, and those that the doubt in each figure allows."""

    def verdict_at(error: float = own.total, level: float = floor.value, spread: float = variance) -> str:
        return flowchart.verdict_by_variance(error, level, spread, can_be_done=not can_gain)

    return verdict_at(), {
        *(verdict_at(error=own.total + by * _SHARE_OF_SE * own.se) for by in (-1, 1) if not own.unsettled),
        *(verdict_at(spread=variance * _DOUBT**by) for by in (-1, 1)),
        # A floor that may be anywhere down to 0 settles nothing.
        *only_if(floor.estimated and not floor.low, verdict_at(level=0)),
    }


def _with_setbacks(found: Findings, experiment: Experiment, tried: Challenges) -> Findings:
    axis, path, notes = experiment.axis, tried.path, []
    shared = shared_folds(path.scores.values())
    if setbacks.all_alike(axis, {v: (each.on(shared).total, each.on(shared).train) for v, each in path.scores.items()}):
        found, notes = replace(found, best_of_family=False), [setbacks.changes_nothing(axis)]
    notes += [*setbacks.omissions(axis.label, path.failed)[:1], *setbacks.unconverged(axis, path.unconverged)]
    return with_setbacks(found, notes, path.unconverged.get(experiment.capacity))
