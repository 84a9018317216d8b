"""Remedies: the levers at hand, each tried by refitting and ranked by what it did to the error."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bvtui.analysis import setbacks, validation
from bvtui.analysis.lab import Lab
from bvtui.analysis.levers import MORE_DATA, Lever, levers_at_hand, pull, with_more_data
from bvtui.analysis.plan import plan
from bvtui.analysis.sweeps import along_capacity
from bvtui.analysis.validation import Score
from bvtui.core.errors import BadInput
from bvtui.core.folds import fold_standard_error, rests_on_wild_folds
from bvtui.core.jobs import Job, stage
from bvtui.core.settings import Settings

# A smaller share of the error than this is not worth anyone's afternoon, however surely it is measured.
_WORTHWHILE = 0.02
COMPARED_ROWS = 2_000
ANOTHER_FAMILY = "another family"


@dataclass(frozen=True)
class Remedy:
    name: str
    detail: str
    settings: Settings | None  # the experiment once it is applied; None if only the user can do it
    before: float
    after: float
    se: float  # of the change
    unsettled: bool = False
    extrapolated: bool = False
    advised: bool = False

    @property
    def change(self) -> float:
        return self.after - self.before


class Remedies(NamedTuple):
    tried: tuple[Remedy, ...] = ()  # the advised ones first, and each kind in order of gain
    notes: tuple[str, ...] = ()  # on those that could not be tried


def remedies(lab: Lab, settings: Settings) -> Job[Remedies]:
    settings = along_capacity(settings)
    if settings.from_one_dataset:
        jobs = [(each.name, _validated(lab, each)) for each in levers_at_hand(settings) if each.name != MORE_DATA]
        jobs.append((MORE_DATA, _more_data(lab, settings)))
        if settings.data is not None:
            jobs.append((ANOTHER_FAMILY, _other_family(lab, settings)))
    else:
        jobs = [(lever.name, _averaged(lab, lever)) for lever in levers_at_hand(settings)]
    found, notes = [], []
    for i, (name, job) in enumerate(jobs):
        try:
            remedy = yield from stage(job, i, len(jobs))
        except BadInput as error:
            notes.append(setbacks.untried(name, error))
            continue
        # A parameter that changes nothing offers no remedy.
        if remedy and (settings.estimator is None or remedy.change or remedy.extrapolated):
            found.append(remedy)
    return Remedies(_ranked(found), tuple(notes))


def _ranked(found: list[Remedy]) -> tuple[Remedy, ...]:
    """To be advised, a remedy must surely gain, and gain enough to matter beside the error and the best remedy."""
    shares = [-each.change / (each.before or 1) for each in found]
    sure = [
        -each.change > each.se and not (each.unsettled and rests_on_wild_folds(each.after, each.se)) for each in found
    ]
    enough = max(_WORTHWHILE, max((share for share, ok in zip(shares, sure, strict=True) if ok), default=0) / 10)
    judged = [replace(each, advised=sure[i] and shares[i] > enough) for i, each in enumerate(found)]
    return tuple(sorted(judged, key=lambda each: (not each.advised, each.change / (each.before or 1))))


def _averaged(lab: Lab, lever: Lever) -> Job[Remedy | None]:
    if not (effect := (yield from pull(lab, lever))):
        return None
    lever, before, after = effect.lever, effect.before, effect.after
    return Remedy(
        lever.name, lever.detail, lever.after, before.total, after.total, after.total_se, effect.unsettled("total")
    )


def _validated(lab: Lab, lever: Lever) -> Job[Remedy | None]:
    before = yield from validation.score(lab, lever.before)
    found = yield from validation.scores(lab, lever.after)
    if not (found := {value: each for value, each in found.items() if value in lever.choices()}):
        return None
    after = validation.lowest(found)
    return _compared(lever.settled_on(after.value), before, after)


def _compared(lever: Lever, before: Score, after: Score) -> Remedy:
    # Both saw the same folds, so their differences give the standard error. If one fold went wild at the start,
    # the size of the gain is unsettled, and only the sureness of where it ends is worth stating.
    paired = len(before.by_fold) == len(after.by_fold) and not before.unsettled
    se = float(fold_standard_error(after.by_fold - before.by_fold)) if paired else after.se
    se = 0.0 if se < 1e-12 * before.total else se
    shaky = before.unsettled or after.unsettled
    return Remedy(lever.name, lever.detail, lever.after, before.total, after.total, se, shaky)


def _more_data(lab: Lab, settings: Settings) -> Job[Remedy | None]:
    """Read off the learning curve: if the excess falls as 1/n, the next doubling gains half the last."""
    now = yield from validation.score(lab, settings)
    if not (half := (yield from validation.on_share(settings, 1 / 2))):
        return None
    planned = plan(settings)
    # More rows cannot take validation error past the middle of the gap, where the two curves meet.
    ceiling = max(now.total - now.train, 0) / 2
    gain = min(max(half.total - now.total, 0) / 2, ceiling / 2 if now.train else ceiling)
    se = now.se if half.unsettled else float(fold_standard_error(half.by_fold - now.by_fold)) / 2
    twice, unit = 2 * planned.points, "rows" if planned.table else "points"
    applied = with_more_data(settings)
    shaky = now.unsettled
    return Remedy(MORE_DATA, f"{twice:,} {unit}", applied, now.total, now.total - gain, se, shaky, extrapolated=True)


@dataclass(frozen=True)
class Contender:
    settings: Settings  # at its best capacity
    score: Score


def compare_families(lab: Lab, settings: Settings) -> Job[tuple[Contender, ...]]:
    """A few families on the same rows and folds, each at its best capacity, the best first."""
    planned = plan(settings)
    assert planned.table
    common = replace(settings, points=min(settings.points or planned.table.dataset.points, COMPARED_ROWS))
    models = [validation.with_family(common, name) for name in ("polynomial", "ridge", "knn", "tree", "boosting")]
    found = []
    for i, model in enumerate(models):
        if scores := (yield from stage(validation.scores(lab, model), i, len(models))):
            best = validation.lowest(scores)
            found.append(Contender(replace(model, capacity=best.value), best))
    return tuple(sorted(found, key=lambda each: each.score.total))


def _other_family(lab: Lab, settings: Settings) -> Job[Remedy | None]:
    validation.require_same_rows(settings)
    contenders = yield from compare_families(lab, settings)
    rival = next(each for each in contenders if settings.estimator or each.settings.family != settings.family_name)
    rows, planned = plan(rival.settings).points, plan(settings)
    before = yield from validation.score(lab, replace(settings, points=rows, capacity=planned.capacity))
    detail = plan(rival.settings).model + f", on {rows:,} rows" * (rows < planned.points)
    return _compared(
        Lever(ANOTHER_FAMILY, settings, replace(rival.settings, points=settings.points), detail), before, rival.score
    )
