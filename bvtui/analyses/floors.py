"""The lowest error that one dataset suggests is possible."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bvtui.analyses.challenges import challenges
from bvtui.analyses.heats import own_path
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.rivals import field, require_comparable
from bvtui.analyses.validation import CvScore, cv_scores, lowest
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import ADD_FEATURES, SMOOTH_MODEL
from bvtui.core.measures.floor import Floor, estimate
from bvtui.core.measures.metrics import METRICS
from bvtui.experiment import Experiment

# As a share of its validation error. A model that hugs its points would otherwise drag the midpoint far down.
_LEAST_TRAINING = 0.4
_NO_YARDSTICK = (ADD_FEATURES, SMOOTH_MODEL)  # the one has a floor of its own, and the other is on the panel


class Yardstick(NamedTuple):
    """A model at its best, whose two errors say where the floor is."""

    validation: float
    train: float
    name: str

    @classmethod
    def of(cls, experiment: Experiment, scores: dict[float, CvScore]) -> "Yardstick":
        best, family = lowest(scores), experiment.family
        return cls(best.total, best.train, f"{family.name} at {family.capacity.name(best.value)}")


def given_floor(experiment: Experiment) -> Floor | None:
    value = experiment.settings.floor
    return None if value is None else Floor.exact(value, "given")


def floor_for(lab: Lab, experiment: Experiment) -> Job[Floor]:
    return given_floor(experiment) or (yield from lab.ask(estimated_floor, experiment))


@question(along_capacity)
def estimated_floor(lab: Lab, experiment: Experiment) -> Job[Floor]:
    """From the best of a panel of models, unless the user's own is seen to do better, or alone can read the data."""
    own = yield from stage(_own_best(lab, experiment), 0, 2)
    if experiment.estimator:
        try:
            require_comparable(experiment)
        except BadInput:
            if not own:
                raise
            return replace(_by(own, experiment), low=0, caveat="This floor is only where your own model levels off.")
    if not (best := (yield from stage(_best_of_panel(lab, experiment), 1, 2)) or own):
        raise BadInput("the floor cannot be estimated, since no model can be fitted; give it, or give more points")
    can_rank = yield from _some_model_ranks(lab, experiment)
    by_panel = _by(best, experiment.with_family("polynomial"), can_rank)
    # On one feature the panel is all but sure to hold a good model, so only a clear win displaces it.
    to_beat = best.validation if experiment.situation.is_wide_table else by_panel.value
    return _by(own, experiment, can_rank) if own and own.validation < to_beat else by_panel


def _by(model: Yardstick, experiment: Experiment, can_rank: bool = False) -> Floor:
    least = _LEAST_TRAINING * model.validation if experiment.situation.is_wide_table else 0
    train = min(max(model.train, least), model.validation)
    return estimate(experiment.dataset, train, model.validation, model.name, can_rank)


def _some_model_ranks(lab: Lab, experiment: Experiment) -> Job[bool]:
    """Whether its AUC is three standard errors above a blind guess's. That error is Mann and Whitney's."""
    if not experiment.source.classes or experiment.source.world:
        return False
    own, entrants = (yield from own_path(lab, experiment)), (yield from lab.ask(field, experiment)).entrants
    for score in map(lowest, (own.scores, *(each.scores for each in entrants))):
        actual = np.hstack([fold.held_out.actual for fold in score.folds])
        pairs = max(actual.sum(axis=1) * (1 - actual).sum(axis=1))
        if pairs and 0.5 - score.shortfall(METRICS["auc"]) > 3 * (actual.shape[1] / 12 / pairs) ** 0.5:
            return True
    return False


def _own_best(lab: Lab, experiment: Experiment) -> Job[Yardstick | None]:
    """On a table, that is after any remedy that keeps to the same features."""
    if not experiment.situation.is_table:
        scores = yield from cv_scores(lab, experiment)
        return Yardstick.of(experiment, scores) if scores else None
    remedies = (yield from lab.ask(challenges, experiment)).remedies
    measured = (each for each in remedies if (each.is_final or each.is_sure) and each.name not in _NO_YARDSTICK)
    mended = (Yardstick(each.after, each.after * each.train_share, f"the remedy {each.detail}") for each in measured)
    own = Yardstick.of(experiment, (yield from own_path(lab, experiment)).scores)
    return min((own, *mended), key=lambda model: model.validation)


def _best_of_panel(lab: Lab, experiment: Experiment) -> Job[Yardstick | None]:
    """A few models that between them can follow most truths. A slow one counts as a remedy, if it is any good."""
    found, situation = [], experiment.situation
    if experiment.with_family("polynomial").situation.is_wide_table:
        entrants, smooth = yield from lab.ask(field, experiment)
        found = [Yardstick.of(each.experiment, each.scores) for each in entrants if each.finished]
        found += [Yardstick(smooth.validation, smooth.train, "a Gaussian process")] if smooth else []
    else:
        names = ("polynomial", "ridge", "knn")[: 3 if situation.features == 1 or situation.points <= 2_000 else 2]
        if not situation.has_main_x:
            names = ("logistic", "knn") if situation.of_labels else (*names, "lasso")
        for i, model in enumerate(experiment.with_family(name) for name in names):
            if scores := (yield from stage(cv_scores(lab, model), i, len(names))):
                found.append(Yardstick.of(model, scores))
    return min(found, key=lambda model: model.validation, default=None)
