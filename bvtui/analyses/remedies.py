"""Remedies: the levers at hand, each tried by refitting and ranked by what it did to the error."""

from typing import NamedTuple

from bvtui.analyses import setbacks
from bvtui.analyses.challenges import challenges
from bvtui.analyses.forecast import forecast
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.learning import score_on_share
from bvtui.analyses.levers import Move, moves_at_hand, pull
from bvtui.analyses.remedy import Remedy, ranked
from bvtui.analyses.validation import cv_score, cv_scores, lowest
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import MORE_DATA
from bvtui.core.measures.folds import fold_standard_error
from bvtui.experiment import Experiment


class Remedies(NamedTuple):
    tried: tuple[Remedy, ...]  # the advised ones first, and each kind in order of gain
    notes: tuple[str, ...]  # on those that could not be tried


@question(along_capacity)
def remedies(lab: Lab, experiment: Experiment) -> Job[Remedies]:
    found, notes = yield from (_on_a_table if experiment.situation.is_table else _in_a_world)(lab, experiment)
    changing = (each for each in found if each.change or each.extrapolated or not experiment.estimator)
    return Remedies(ranked(changing), notes)


def _on_a_table(lab: Lab, experiment: Experiment) -> Job[Remedies]:
    measured, notes, _ = yield from stage(lab.ask(challenges, experiment), 0, 2)
    ahead = yield from stage(lab.ask(forecast, experiment), 1, 2)
    return Remedies((*measured, ahead.remedy) if ahead.can_be_made else measured, notes)


def _in_a_world(lab: Lab, experiment: Experiment) -> Job[Remedies]:
    moves, found, notes = moves_at_hand(experiment), [], []
    if experiment.settings.from_one_dataset:
        trials = [(move.name, _validated(lab, move)) for move in moves if move.name != MORE_DATA]
        trials.append((MORE_DATA, _more_data(lab, experiment)))
    else:
        trials = [(move.name, _averaged(lab, move)) for move in moves]
    for i, (name, job) in enumerate(trials):
        try:
            found.append((yield from stage(job, i, len(trials))))
        except BadInput as error:
            notes.append(setbacks.untried(name, error))
    return Remedies(tuple(filter(None, found)), tuple(notes))


def _averaged(lab: Lab, move: Move) -> Job[Remedy | None]:
    if not (effect := (yield from pull(lab, move))):
        return None
    return Remedy(
        name=move.name,
        detail=effect.move.detail,
        applied=effect.move.after,
        before=effect.before.total,
        after=effect.after.total,
        se=effect.after.total_se,
        unsettled=effect.unsettled("total"),
    )


def _validated(lab: Lab, move: Move) -> Job[Remedy | None]:
    before = yield from cv_score(lab, move.before)
    path = yield from cv_scores(lab, move.after)
    if not (choices := {value: each for value, each in path.items() if value in move.choices}):
        return None
    after = lowest(choices)
    move = move.settled_on(after.value)
    # Both saw the same folds, so their differences give the standard error. If one fold went wild at the start,
    # the size of the gain is unsettled, and only the sureness of where it ends is worth stating.
    paired = len(before.by_fold) == len(after.by_fold) and not before.unsettled
    se = float(fold_standard_error(after.by_fold - before.by_fold)) if paired else after.se
    return Remedy(
        name=move.name,
        detail=move.detail,
        applied=move.after,
        before=before.total,
        after=after.total,
        se=0.0 if se < 1e-12 * before.total else se,
        unsettled=before.unsettled or after.unsettled,
    )


def _more_data(lab: Lab, experiment: Experiment) -> Job[Remedy | None]:
    """If the excess falls as 1/n, the next doubling gains half of what the last one did."""
    now = yield from cv_score(lab, experiment)
    if not (half := (yield from score_on_share(experiment, 1 / 2))):
        return None
    # More points cannot take validation error past the middle of the gap, where the two curves meet.
    ceiling = max(now.total - now.train, 0) / 2
    gain = min(max(half.total - now.total, 0) / 2, ceiling / 2 if now.train else ceiling)
    se = now.se if half.unsettled else float(fold_standard_error(half.by_fold - now.by_fold)) / 2
    twice = 2 * experiment.points
    try:
        applied = experiment.change(points=twice)
    except BadInput:  # the world is at its limit
        applied = None
    return Remedy(
        name=MORE_DATA,
        detail=f"{twice:,} {experiment.source.unit}",
        applied=applied,
        before=now.total,
        after=now.total - gain,
        se=se,
        unsettled=now.unsettled,
        extrapolated=True,
    )
