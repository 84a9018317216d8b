"""What one dataset can tell: cross-validated errors, the floor and the learning curve."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from bvtui.analysis import setbacks
from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import plan
from bvtui.analysis.sweeps import along_capacity
from bvtui.core.errors import BadInput
from bvtui.core.floor import Floor, estimate
from bvtui.core.folds import Split, Validation, cross_validate, make_folds, rests_on_wild_folds
from bvtui.core.jobs import Job, Progress, stage
from bvtui.core.settings import Settings
from bvtui.core.stacks import Array
from bvtui.core.subsets import Subsets
from bvtui.core.terms import Terms

# Given this many rows, boosting this deep finds interactions that the additive families cannot.
DEEP, DEEP_ROWS = 6, 2_000


class Score(NamedTuple):
    """One model's cross-validation."""

    value: float
    train: float
    total: float
    se: float
    by_fold: Array
    error_rate: float | None
    training_size: int

    @property
    def unsettled(self) -> bool:
        return rests_on_wild_folds(self.total, self.se)


def validation_key(settings: Settings) -> Settings:
    """The settings less whatever cannot change cross-validation along the capacity path."""
    settings = along_capacity(settings)
    planned = plan(settings)
    family = None if settings.estimator else settings.family_name
    return replace(
        settings, family=family, capacity=None, values=planned.capacities, points=planned.points, floor=None, sets=None
    )


def _validation(lab: Lab, settings: Settings) -> Job[Validation]:
    planned = plan(settings)
    splits = make_folds(planned.dataset, settings.folds, settings.seed)
    return cross_validate(planned.dataset, planned.family, planned.values, splits, settings.seed)


def _scores(found: Validation) -> dict[float, Score]:
    error, se = found.error[0].tolist(), found.standard_error[0].tolist()
    rates = [None] * len(error) if found.error_rate is None else found.error_rate[0].tolist()
    return {
        value: Score(
            value, float(found.train[0, i]), error[i], se[i], found.by_fold[0, i], rates[i], found.training_size
        )
        for i, value in enumerate(found.path)
        if value not in found.left_out
    }


def scores(lab: Lab, settings: Settings) -> Job[dict[float, Score]]:
    """Every capacity that the folds can support, from rigid to flexible."""
    return _scores((yield from along_path(lab, settings)))


def score(lab: Lab, settings: Settings) -> Job[Score]:
    planned = plan(settings)
    found = yield from along_path(lab, settings)
    if reason := found.left_out.get(planned.capacity):
        raise BadInput(setbacks.omissions(planned.family.capacity.label, {planned.capacity: f"in a fold, {reason}"})[0])
    return _scores(found)[planned.capacity]


def along_path(lab: Lab, settings: Settings) -> Job[Validation]:
    return lab.ask(_validation, validation_key(settings))


def lowest(found: dict[float, Score]) -> Score:
    return min(found.values(), key=lambda each: each.total)


def with_family(settings: Settings, family: str, **options: float | None) -> Settings:
    """The same rows or world under another family at its defaults."""
    model = ("estimator", "params", "over", "values", "capacity", "depth", "rate", "degree", "averaging")
    changes: dict[str, Any] = dict.fromkeys(model) | options
    planned = plan(settings)
    # A classifier has made the target labels, and it must stay labels without the classifier.
    labels = settings.labels or bool(settings.estimator and planned.table and planned.table.classes)
    return replace(settings, **changes, family=family, points=planned.points, labels=labels)


def require_same_rows(settings: Settings) -> None:
    """An estimator may take a table that bvtui's own families cannot, or rows that they would drop."""
    own = plan(settings).table
    if own and own.inputs and own.inputs.pairwise:
        raise BadInput("X is a precomputed matrix, which bvtui's own families cannot take")
    theirs = plan(replace(with_family(settings, "polynomial"), points=None)).table
    if own and theirs and not np.array_equal(own.positions, theirs.positions):
        raise BadInput("bvtui's own families would drop the rows with gaps")


def floor(lab: Lab, settings: Settings) -> Job[Floor]:
    """From the data alone, unless the user's estimator is seen to go lower, or is the only model that can read it."""
    if settings.estimator is None:
        return (yield from _floor_of_families(lab, settings))
    planned, own = plan(settings), lowest((yield from stage(scores(lab, settings), 0, 2)))
    name = f"{planned.family.name}, {planned.family.capacity.name(own.value)}"
    by_own = estimate(planned.dataset, min(own.train, own.total), own.total, name)
    try:
        require_same_rows(settings)
    except BadInput:
        return replace(by_own, low=0, caveat="This floor is only where your own model levels off.")
    found = yield from stage(lab.ask(floor, floor_key(with_family(settings, "polynomial"))), 1, 2)
    return by_own if own.total < found.value else found


def _floor_of_families(lab: Lab, settings: Settings) -> Job[Floor]:
    planned = plan(settings)
    panel = [with_family(settings, "polynomial"), with_family(settings, "ridge")]
    if planned.table and planned.features > 1:
        panel[1:] = [with_family(settings, "boosting", depth=DEEP if planned.points >= DEEP_ROWS else None)]
    if planned.features == 1 or planned.points <= 2_000:
        panel.append(with_family(settings, "knn"))
    tried = []
    for i, model in enumerate(panel):
        found = yield from stage(scores(lab, model), i, len(panel))
        tried += [(each, model) for each in found.values()]
    best, model = min(tried, key=lambda pair: pair[0].total)
    name = f"{model.family} at {plan(model).family.capacity.name(best.value)}"
    return estimate(planned.dataset, best.train, best.total, name)


def floor_key(settings: Settings) -> Settings:
    if settings.estimator is not None:
        return validation_key(settings)
    return replace(with_family(settings, "polynomial"), floor=None, sets=None)


def split_terms(lab: Lab, settings: Settings) -> Job[dict[float, Terms | str]]:
    """Variance measured on disjoint subsets, or why it could not be. A few pairs are enough for a verdict."""
    planned = plan(settings)
    sets = min(planned.sets, 2 * max(20_000 // planned.points, 1), 40)
    run = Subsets(planned.dataset, planned.family, planned.values, max(sets, 4), settings.seed, None)
    while run.done < 1:
        run.advance()
        yield Progress(run.done)
    return {**run.left_out, **{row.value: row for row in run.terms()}}


@dataclass(frozen=True)
class LearningCurve:
    sizes: tuple[int, ...]
    scores: tuple[Score, ...]
    failure: str  # why some sizes are missing


def learning_curve(lab: Lab, settings: Settings) -> Job[LearningCurve]:
    """Cross-validation again on ever smaller parts of each fold's training rows."""
    shares = (1 / 8, 1 / 4, 1 / 2) if plan(settings).points > 2_000 else (1 / 8, 3 / 16, 1 / 4, 3 / 8, 1 / 2, 3 / 4)
    found, failure = {}, ""
    for i, share in enumerate(shares):
        try:
            if part := (yield from stage(on_share(settings, share), i, len(shares) + 1)):
                found[part.training_size] = part
        except BadInput as error:
            failure = setbacks.untried("a smaller size", error)
    whole = yield from stage(score(lab, settings), len(shares), len(shares) + 1)
    found[whole.training_size] = whole
    return LearningCurve(tuple(found), tuple(found.values()), failure)


def on_share(settings: Settings, share: float) -> Job[Score | None]:
    """The score when each fold trains on only a share of its rows, if that many can support the model."""
    planned = plan(settings)
    splits = make_folds(planned.dataset, settings.folds, settings.seed)
    size = round(share * float(np.mean([len(split.train) for split in splits])))
    if size < 2:
        return None
    smaller = [Split(split.train[:size], split.test) for split in splits]
    found = yield from cross_validate(planned.dataset, planned.family, (planned.capacity,), smaller, settings.seed)
    if found.failed:
        raise BadInput(found.failed[planned.capacity])
    return _scores(found).get(planned.capacity)
