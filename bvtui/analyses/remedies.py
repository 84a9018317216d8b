"""Remedies: the levers at hand, each tried by refitting and ranked by what it did to the error."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bvtui.analyses import setbacks
from bvtui.analyses.floors import estimated_floor, given_floor
from bvtui.analyses.growth import growth
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.learning import score_on_share
from bvtui.analyses.levers import Move, moves_at_hand, pull
from bvtui.analyses.rivals import compare_families, require_comparable
from bvtui.analyses.validation import CvScore, cv_score, cv_scores, lowest
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import MORE_DATA
from bvtui.core.measures.folds import fold_standard_error, rests_on_wild_folds
from bvtui.core.measures.parts import gain_from_doubling
from bvtui.experiment import Experiment

ANOTHER_FAMILY = "another family"
# A smaller share of the error than this is not worth anyone's afternoon, however surely it is measured.
_WORTHWHILE = 0.02


@dataclass(frozen=True, kw_only=True)
class Remedy:
    name: str
    detail: str
    applied: Experiment | None  # None if only the user can do it
    before: float
    after: float
    se: float  # of the change
    unsettled: bool = False
    extrapolated: bool = False
    advised: bool = False

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def gain(self) -> float:
        """As a share of the error."""
        return -self.change / (self.before or 1)

    @property
    def is_sure(self) -> bool:
        return -self.change > self.se and not (self.unsettled and rests_on_wild_folds(self.after, self.se))


class Remedies(NamedTuple):
    tried: tuple[Remedy, ...]  # the advised ones first, and each kind in order of gain
    notes: tuple[str, ...]  # on those that could not be tried


@question(along_capacity)
def remedies(lab: Lab, experiment: Experiment) -> Job[Remedies]:
    jobs, found, notes = _trials(lab, experiment), [], []
    for i, (name, job) in enumerate(jobs):
        try:
            remedy = yield from stage(job, i, len(jobs))
        except BadInput as error:
            notes.append(setbacks.untried(name, error))
            continue
        changes_nothing = remedy and experiment.estimator and not (remedy.change or remedy.extrapolated)
        if remedy and not changes_nothing:
            found.append(remedy)
    return Remedies(_ranked(found), tuple(notes))


def _trials(lab: Lab, experiment: Experiment) -> list[tuple[str, Job[Remedy | None]]]:
    moves = moves_at_hand(experiment)
    if not experiment.settings.from_one_dataset:
        return [(move.name, _averaged(lab, move)) for move in moves]
    trials = [(move.name, _validated(lab, move)) for move in moves if move.name != MORE_DATA]
    trials.append((MORE_DATA, more_data(lab, experiment)))
    if experiment.situation.is_table:
        trials.append((ANOTHER_FAMILY, _another_family(lab, experiment)))
    return trials


def _ranked(found: list[Remedy]) -> tuple[Remedy, ...]:
    """To be advised, a remedy must surely gain, and gain enough to matter beside the error and the best remedy."""
    enough = max(_WORTHWHILE, max((each.gain for each in found if each.is_sure), default=0) / 10)
    judged = [replace(each, advised=each.is_sure and each.gain > enough) for each in found]
    return tuple(sorted(judged, key=lambda each: (not each.advised, -each.gain)))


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
    return _compared(move.name, move.detail, move.after, before, after)


def _compared(name: str, detail: str, applied: Experiment, before: CvScore, after: CvScore) -> Remedy:
    # Both saw the same folds, so their differences give the standard error. If one fold went wild at the start,
    # the size of the gain is unsettled, and only the sureness of where it ends is worth stating.
    paired = len(before.by_fold) == len(after.by_fold) and not before.unsettled
    se = float(fold_standard_error(after.by_fold - before.by_fold)) if paired else after.se
    return Remedy(
        name=name,
        detail=detail,
        applied=applied,
        before=before.total,
        after=after.total,
        se=0.0 if se < 1e-12 * before.total else se,
        unsettled=before.unsettled or after.unsettled,
    )


def _gain_by_halving(experiment: Experiment, now: CvScore) -> Job[tuple[float, float] | None]:
    """With its standard error. If the excess falls as 1/n, the next doubling gains half the last."""
    if not (half := (yield from score_on_share(experiment, 1 / 2))):
        return None
    # More rows cannot take validation error past the middle of the gap, where the two curves meet.
    ceiling = max(now.total - now.train, 0) / 2
    gain = min(max(half.total - now.total, 0) / 2, ceiling / 2 if now.train else ceiling)
    return gain, now.se if half.unsettled else float(fold_standard_error(half.by_fold - now.by_fold)) / 2


def _gain_by_power_law(lab: Lab, experiment: Experiment, now: CvScore) -> Job[tuple[float, float] | None]:
    """With its standard error. Several features slow the fall, so its rate is measured."""
    try:
        quarters, _ = yield from lab.ask(growth, experiment)
    except BadInput:  # a quarter of the rows cannot support the model
        return (yield from _gain_by_halving(experiment, now))
    floor = given_floor(experiment) or (yield from lab.ask(estimated_floor, experiment))
    falls = quarters.error - now.by_fold[: len(quarters.error)]
    fall, se = float(falls.mean()), float(fold_standard_error(falls))
    low, gain, high = (gain_from_doubling(now.total - floor.value, fall + by * se) for by in (-1, 0, 1))
    return gain, (high - low) / 2


def more_data(lab: Lab, experiment: Experiment) -> Job[Remedy | None]:
    """Read off the learning curve."""
    now = yield from cv_score(lab, experiment)
    is_wide = experiment.situation.is_wide_table
    if not (
        forecast := (
            yield from _gain_by_power_law(lab, experiment, now) if is_wide else _gain_by_halving(experiment, now)
        )
    ):
        return None
    gain, se = forecast
    twice = 2 * experiment.points
    try:
        applied = experiment.change(points=twice)
    except BadInput:  # the table has no more rows, or the world is at its limit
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


def _another_family(lab: Lab, experiment: Experiment) -> Job[Remedy | None]:
    require_comparable(experiment)
    rivals = yield from compare_families(lab, experiment)
    rival = next(each for each in rivals if each.experiment.family.name != experiment.family.name)
    rows, detail = rival.experiment.points, rival.experiment.model_label
    before = yield from cv_score(lab, experiment.replacing(points=rows, capacity=experiment.capacity))
    if rows < experiment.points:
        detail += f", on {rows:,} rows"
    return _compared(
        ANOTHER_FAMILY, detail, rival.experiment.replacing(points=experiment.settings.points), before, rival.score
    )
