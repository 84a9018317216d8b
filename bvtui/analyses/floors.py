"""The lowest error that one dataset suggests is possible."""

from dataclasses import replace
from typing import NamedTuple

from bvtui.analyses.lab import Lab, question
from bvtui.analyses.rivals import require_comparable
from bvtui.analyses.validation import cv_scores, lowest, whole_path
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import DEEP_TREES, ROWS_FOR_DEEP_TREES
from bvtui.core.measures.floor import Floor, estimate
from bvtui.core.measures.smooth import smooth_errors
from bvtui.core.randomness import Purpose, stream
from bvtui.experiment import Experiment

# As a share of its validation error. A model that hugs its points would otherwise drag the midpoint far down.
_LEAST_TRAINING = 0.4


class Yardstick(NamedTuple):
    """A model at its best, whose two errors say where the floor is."""

    validation: float
    train: float
    name: str


def given_floor(experiment: Experiment) -> Floor | None:
    value = experiment.settings.floor
    return None if value is None else Floor.exact(value, "given")


@question(whole_path)
def estimated_floor(lab: Lab, experiment: Experiment) -> Job[Floor]:
    """From the best of a panel of models, unless the user's own is seen to do better, or alone can read the data."""
    own = yield from stage(_at_its_best(lab, experiment), 0, 2)
    if experiment.estimator:
        try:
            require_comparable(experiment)
        except BadInput:
            if not own:
                raise
            return replace(_by(own, experiment), low=0, caveat="This floor is only where your own model levels off.")
    best = yield from stage(lab.ask(_best_of_panel, experiment), 1, 2)
    by_panel = _by(best, experiment.with_family("polynomial"))
    # On one feature the panel is all but sure to hold a good model, so only a clear win displaces it.
    to_beat = best.validation if experiment.situation.is_wide_table else by_panel.value
    return _by(own, experiment) if own and own.validation < to_beat else by_panel


def _by(model: Yardstick, experiment: Experiment) -> Floor:
    least = _LEAST_TRAINING * model.validation if experiment.situation.is_wide_table else 0
    return estimate(experiment.dataset, min(max(model.train, least), model.validation), model.validation, model.name)


def _at_its_best(lab: Lab, experiment: Experiment) -> Job[Yardstick | None]:
    if not (scores := (yield from cv_scores(lab, experiment))):
        return None
    best, family = lowest(scores), experiment.family
    return Yardstick(best.total, best.train, f"{family.name} at {family.capacity.name(best.value)}")


def _panel(experiment: Experiment) -> list[Experiment]:
    """A few models that between them can follow most truths."""
    situation, panel = experiment.situation, [experiment.with_family("polynomial")]
    if situation.is_wide_table:
        depth = DEEP_TREES if situation.points >= ROWS_FOR_DEEP_TREES else None
        panel.append(experiment.with_family("boosting", depth=depth))
    else:
        panel.append(experiment.with_family("ridge"))
    if situation.features == 1 or situation.points <= 2_000:
        panel.append(experiment.with_family("knn"))
    return panel


def _data_alone(experiment: Experiment) -> Experiment:
    return experiment.with_family("polynomial", floor=None, sets=None)


@question(_data_alone)
def _best_of_panel(lab: Lab, experiment: Experiment) -> Job[Yardstick]:
    panel, tried = _panel(experiment), []
    for i, model in enumerate(panel):
        tried.append((yield from stage(_at_its_best(lab, model), i, len(panel))))
    if experiment.situation.is_wide_table:
        errors = smooth_errors(experiment.dataset, stream(experiment.settings.seed, Purpose.SMOOTH_ROWS))
        tried.append(errors and Yardstick(errors[1], errors[0], "a Gaussian process"))
    return min(filter(None, tried), key=lambda model: model.validation)
