"""The lowest error that one dataset suggests is possible."""

from dataclasses import replace

from bvtui.analyses.lab import Lab, question
from bvtui.analyses.rivals import require_comparable
from bvtui.analyses.validation import cv_scores, lowest, whole_path
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import DEEP_TREES, ROWS_FOR_DEEP_TREES
from bvtui.core.measures.floor import Floor, estimate
from bvtui.experiment import Experiment


def given_floor(experiment: Experiment) -> Floor | None:
    value = experiment.settings.floor
    return None if value is None else Floor.exact(value, "given")


def _data_alone(experiment: Experiment) -> Experiment:
    if experiment.estimator:
        return whole_path(experiment)
    return experiment.with_family("polynomial", floor=None, sets=None)


@question(_data_alone)
def estimated_floor(lab: Lab, experiment: Experiment) -> Job[Floor]:
    """From the data alone, unless the user's estimator is seen to go lower, or is the only model that can read it."""
    if not experiment.estimator:
        return (yield from _by_panel(lab, experiment))
    own = lowest((yield from stage(cv_scores(lab, experiment), 0, 2)))
    name = f"{experiment.family.name}, {experiment.family.capacity.name(own.value)}"
    by_own = estimate(experiment.dataset, min(own.train, own.total), own.total, name)
    try:
        require_comparable(experiment)
    except BadInput:
        return replace(by_own, low=0, caveat="This floor is only where your own model levels off.")
    by_panel = yield from stage(_by_panel(lab, experiment.with_family("polynomial")), 1, 2)
    return by_own if own.total < by_panel.value else by_panel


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


def _by_panel(lab: Lab, experiment: Experiment) -> Job[Floor]:
    panel, tried = _panel(experiment), []
    for i, model in enumerate(panel):
        found = yield from stage(cv_scores(lab, model), i, len(panel))
        tried += [(each, model.family) for each in found.values()]
    best, family = min(tried, key=lambda pair: pair[0].total)
    return estimate(panel[0].dataset, best.train, best.total, f"{family.name} at {family.capacity.name(best.value)}")
