"""The families against each other, on the same rows and folds."""

from dataclasses import dataclass

from bvtui.analyses.lab import Lab
from bvtui.analyses.validation import CvScore, cv_scores, lowest
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES
from bvtui.core.jobs import Job, stage
from bvtui.experiment import Experiment

COMPARED_ROWS = 2_000


@dataclass(frozen=True)
class Rival:
    experiment: Experiment  # at its best capacity
    score: CvScore


def require_comparable(experiment: Experiment) -> None:
    """An estimator may take data that bvtui's own families cannot, or rows that they would drop."""
    if experiment.source.is_pairwise:
        raise BadInput("X is a precomputed matrix, which bvtui's own families cannot take")
    any_rival = experiment.with_family(next(iter(FAMILIES)), points=None)
    if not experiment.source.has_same_points_as(any_rival.source):
        raise BadInput("bvtui's own families would drop the rows with gaps")


def compare_families(lab: Lab, experiment: Experiment) -> Job[tuple[Rival, ...]]:
    """Each at its best capacity, the best first."""
    rows = min(experiment.settings.points or experiment.source.available or experiment.points, COMPARED_ROWS)
    models = [experiment.with_family(name, points=rows) for name, family in FAMILIES.items() if family.compared]
    found = []
    for i, model in enumerate(models):
        if tried := (yield from stage(cv_scores(lab, model), i, len(models))):
            best = lowest(tried)
            found.append(Rival(model.replacing(capacity=best.value), best))
    return tuple(sorted(found, key=lambda each: each.score.total))
