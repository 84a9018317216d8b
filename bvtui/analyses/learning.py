"""The learning curve: training and validation error as the training set grows."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from bvtui.analyses import setbacks
from bvtui.analyses.floors import floor_for, given_floor
from bvtui.analyses.forecast import Forecast, Outlook, forecast
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns
from bvtui.analyses.sweeps import sweep
from bvtui.analyses.validation import CvScore, cv_score, folds_of, scores_in
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.measures.floor import Floor
from bvtui.core.measures.folds import Split, cross_validate, rests_on_wild_folds
from bvtui.core.text import rounded
from bvtui.experiment import Experiment

_SHARES, _SHARES_OF_MANY = (1 / 8, 3 / 16, 1 / 4, 3 / 8, 1 / 2, 3 / 4), (1 / 8, 1 / 4, 1 / 2)
_TIMES = (2, 5, 10)  # the rows, in steps that are near enough even on a log axis


@dataclass(frozen=True)
class Errors:
    """At one size of training set."""

    size: int
    train: float
    validation: float
    unsettled: bool
    bias2_plus_noise: float | None = None  # where it levels off; known only from many sets


@dataclass(frozen=True, repr=False)
class LearningCurve(Report):
    experiment: Experiment
    rows: tuple[Errors, ...]
    floor: Floor | None  # as given or estimated
    failure: str = ""  # why some sizes are missing
    outlooks: tuple[Outlook, ...] = ()  # on a table, where every figure but the floor is in the user's metric

    def _content(self) -> dict[str, Any]:
        return {
            "settings": self.experiment.reproduction(),
            "floor": self.floor.value if self.floor else None,
            "rows": [asdict(row) for row in self.rows],
            **({"forecast": [each._asdict() for each in self.outlooks]} if self.outlooks else {}),
        }

    def _lines(self) -> list[Passage]:
        rows = ([f"{row.size:,}", rounded(row.train), rounded(row.validation, row.unsettled)] for row in self.rows)
        return columns([["size", "train", "validation"], *rows])


@question(along_capacity)
def learning_curve(lab: Lab, experiment: Experiment) -> Job[LearningCurve]:
    if experiment.situation.is_table:
        return of_a_table((yield from lab.ask(forecast, experiment)))
    if experiment.settings.from_one_dataset:
        return (yield from _from_one_dataset(lab, experiment))
    swept = yield from lab.ask(sweep, experiment.replacing(over="points", values=None, capacity=experiment.capacity))
    rows = (
        Errors(int(row.value), row.train, row.total, "total" in row.unsettled, row.bias2_plus_noise)
        for row in swept.ordered
    )
    return LearningCurve(experiment, tuple(rows), given_floor(experiment))


def of_a_table(ahead: Forecast) -> LearningCurve:
    """From the fits that measured variance."""
    experiment, metric = ahead.experiment, ahead.experiment.metric
    rows = (
        Errors(size, metric.score(train), metric.score(error), ahead.own.unsettled or rests_on_wild_folds(error, se))
        for size, train, error, se in ahead.curve(metric)
    )
    failure = setbacks.untried("a smaller size", ahead.growth.failure) if ahead.growth.failure else ""
    outlooks = tuple(ahead.outlook(times, metric) for times in _TIMES if ahead.can_be_made)
    return LearningCurve(experiment, tuple(rows), ahead.floor, failure, outlooks)


def _from_one_dataset(lab: Lab, experiment: Experiment) -> Job[LearningCurve]:
    """Cross-validation again, on ever smaller parts of each fold's training rows."""
    shares = _SHARES_OF_MANY if experiment.points > 2_000 else _SHARES
    found, failure, stages = [], "", len(shares) + 2
    for i, share in enumerate(shares):
        try:
            found.append((yield from stage(score_on_share(experiment, share), i, stages)))
        except BadInput as error:
            failure = setbacks.untried("a smaller size", error)
    found.append((yield from stage(cv_score(lab, experiment), len(shares), stages)))
    floor = yield from stage(floor_for(lab, experiment), stages - 1, stages)
    by_size = {each.training_size: each for each in found if each}
    rows = tuple(Errors(size, each.train, each.total, each.unsettled) for size, each in by_size.items())
    return LearningCurve(experiment, rows, floor, failure)


def score_on_share(experiment: Experiment, share: float) -> Job[CvScore | None]:
    """The score when each fold trains on only a share of its rows, if that many can support the model."""
    splits, capacity = folds_of(experiment), experiment.capacity
    size = round(share * float(np.mean([len(split.train) for split in splits])))
    if size < 2:
        return None
    smaller = [Split(split.train[:size], split.test) for split in splits]
    found = yield from cross_validate(
        experiment.dataset, experiment.family, (capacity,), smaller, experiment.settings.seed
    )
    if found.failed:
        raise BadInput(found.failed[capacity])
    return scores_in(found).get(capacity)
