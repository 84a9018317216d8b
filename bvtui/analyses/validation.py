"""Cross-validating an experiment's one dataset along its capacity path."""

from typing import NamedTuple

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, question
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.folds import Split, Validation, cross_validate, make_folds, rests_on_wild_folds
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.subsets import Subsets
from bvtui.core.stacks import Array
from bvtui.experiment import Experiment


class CvScore(NamedTuple):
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


def whole_path(experiment: Experiment) -> Experiment:
    """Less whatever cannot change cross-validation along the capacity path."""
    along = experiment.along_capacity
    family = None if along.estimator else along.settings.family_name
    return along.replacing(
        family=family, capacity=None, values=along.capacities, points=along.points, floor=None, sets=None
    )


def folds_of(experiment: Experiment) -> list[Split]:
    return make_folds(experiment.dataset, experiment.settings.folds, experiment.settings.seed)


@question(whole_path)
def validation(lab: Lab, experiment: Experiment) -> Job[Validation]:
    splits = folds_of(experiment)
    return cross_validate(experiment.dataset, experiment.family, experiment.values, splits, experiment.settings.seed)


def scores_in(found: Validation) -> dict[float, CvScore]:
    error, se = found.error[0].tolist(), found.standard_error[0].tolist()
    return {
        value: CvScore(
            value=value,
            train=float(found.train[0, i]),
            total=error[i],
            se=se[i],
            by_fold=found.by_fold[0, i],
            error_rate=None if found.error_rate is None else float(found.error_rate[0, i]),
            training_size=found.training_size,
        )
        for i, value in enumerate(found.path)
        if value not in found.left_out
    }


def cv_scores(lab: Lab, experiment: Experiment) -> Job[dict[float, CvScore]]:
    """Every capacity that the folds can support, from rigid to flexible."""
    return scores_in((yield from lab.ask(validation, experiment)))


def cv_score(lab: Lab, experiment: Experiment) -> Job[CvScore]:
    """At the experiment's own capacity."""
    found, capacity = (yield from lab.ask(validation, experiment)), experiment.capacity
    if reason := found.left_out.get(capacity):
        raise BadInput(setbacks.omissions(experiment.family.capacity.label, {capacity: f"in a fold, {reason}"})[0])
    return scores_in(found)[capacity]


def lowest(found: dict[float, CvScore]) -> CvScore:
    return min(found.values(), key=lambda each: each.total)


@question(whole_path)
def terms_on_subsets(lab: Lab, experiment: Experiment) -> Job[dict[float, Terms | str]]:
    """At each capacity the terms, or why they could not be measured. A few pairs are enough for a verdict."""
    sets = min(experiment.sets, 2 * max(20_000 // experiment.points, 1), 40)
    run = Subsets(
        experiment.dataset, experiment.family, experiment.values, max(sets, 4), experiment.settings.seed, None
    )
    while run.done < 1:
        run.advance()
        yield Progress(run.done)
    return {**run.left_out, **{row.value: row for row in run.terms()}}
