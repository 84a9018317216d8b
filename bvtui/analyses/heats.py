"""Cross-validation on a table, in a heat of a fold or two and then the rest, so that losers can be dropped early."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, question
from bvtui.analyses.validation import CvScore, folds_of, scores_in, validation, whole_path
from bvtui.core.errors import BadInput
from bvtui.core.families.family import READ_PATHS
from bvtui.core.jobs import Job
from bvtui.core.measures.folds import Validation, cross_validate
from bvtui.core.measures.holdout import SCORED_ROWS
from bvtui.core.stacks import Values
from bvtui.experiment import Experiment

_ROWS_IN_A_HEAT, _ENOUGH_ROWS = 300, 6_000  # held out
_GROUPS_IN_A_HEAT = 5
_MOST_AT_ONCE = 10  # folds
_CHEAP = 0.1  # seconds for all the folds, by a family's own reckoning


class Plan(NamedTuple):
    heat: int  # folds; all of them, where racing would save little
    whole: int  # a slow family on a long table stops once it has been scored on enough rows
    seconds: float  # for one fold
    is_cheap: bool = False


@dataclass(frozen=True)
class Tried:
    scores: dict[float, CvScore]
    left_out: dict[float, str]
    failed: dict[float, str]
    unconverged: dict[float, str]

    @classmethod
    def of(cls, found: Validation) -> "Tried":
        return cls(scores_in(found), found.left_out, found.failed, found.unconverged)

    def raise_if_all_failed(self) -> None:
        if self.failed and not self.scores:
            raise BadInput(next(iter(self.failed.values())))

    def with_others(self, others: "Tried") -> "Tried":
        """At more capacities."""
        scores, left_out = others.scores | self.scores, others.left_out | self.left_out
        return Tried(scores, left_out, others.failed | self.failed, others.unconverged | self.unconverged)

    def continued(self, later: "Tried") -> "Tried":
        """At the capacities that went on."""
        both = {value: (self.scores[value], each) for value, each in later.scores.items() if value in self.scores}
        scores = {value: CvScore.over(value, (*first.folds, *rest.folds)) for value, (first, rest) in both.items()}
        return Tried(
            scores, self.left_out | later.left_out, self.failed | later.failed, self.unconverged | later.unconverged
        )


def at_values(experiment: Experiment, values: Values) -> Experiment:
    along = experiment.along_capacity
    return along.replacing(values=values, capacity=None if along.family.capacity.default in values else values[0])


def plan_for(experiment: Experiment) -> Plan:
    splits = folds_of(experiment)
    train, test = map(len, splits[0])
    size = experiment.dataset.size(train, test + min(train, SCORED_ROWS), experiment.capacities)
    seconds, whole = experiment.family.cost(size).seconds, len(splits)
    if not experiment.estimator:
        if seconds * whole < _CHEAP:
            return Plan(whole, whole, seconds, is_cheap=True)
        whole = min(max(math.ceil(_ENOUGH_ROWS / test), 3), whole)
    groups = experiment.dataset.groups
    fewest_groups = test if groups is None else min(len(np.unique(groups[split.test])) for split in splits)
    heat = math.ceil(max(_ROWS_IN_A_HEAT / test, _GROUPS_IN_A_HEAT / fewest_groups))
    return Plan(heat if 2 * heat <= whole else whole, whole, seconds)


def _on(experiment: Experiment, turns: range) -> Job[Tried]:
    family, seed = experiment.family.with_options(**{READ_PATHS: True}), experiment.settings.seed
    if experiment.estimator:  # all at once, so that no core waits for the others between chunks
        family = replace(family, workers=max(family.workers, min(len(turns), _MOST_AT_ONCE)))
    job = cross_validate(experiment.dataset, family, experiment.values, folds_of(experiment), seed, turns=turns)
    return Tried.of((yield from job))


@question(whole_path, kept=24)
def heat(lab: Lab, experiment: Experiment) -> Job[Tried]:
    plan = plan_for(experiment)
    if not experiment.estimator and plan.heat == len(folds_of(experiment)):
        return Tried.of((yield from lab.ask(validation, experiment)))
    return (yield from _on(experiment, range(plan.heat)))


@question(whole_path, kept=24)
def after_the_heat(lab: Lab, experiment: Experiment) -> Job[Tried]:
    plan = plan_for(experiment)
    return _on(experiment, range(plan.heat, plan.whole))


@question(whole_path, kept=24)
def in_full(lab: Lab, experiment: Experiment) -> Job[Tried]:
    plan = plan_for(experiment)
    if plan.heat == plan.whole:
        return (yield from lab.ask(heat, experiment))
    if first := lab.recall(heat, experiment):
        return first.continued((yield from lab.ask(after_the_heat, experiment)))
    return (yield from _on(experiment, range(plan.whole)))


def with_company(experiment: Experiment, capacity: float) -> Experiment:
    """At one capacity, and at those that its fits give for little or nothing."""
    others = tuple(value for value in experiment.capacities if value != capacity)
    company = (capacity, *experiment.family.comes_with(capacity, others))
    return at_values(experiment, experiment.family.capacity.ordered(company))


def own_path(lab: Lab, experiment: Experiment) -> Job[Tried]:
    """The experiment's own model is always among its scores."""
    tried = yield from lab.ask(in_full, with_company(experiment, experiment.capacity))
    if reason := tried.left_out.get(experiment.capacity):
        label = experiment.family.capacity.label
        raise BadInput(setbacks.omissions(label, {experiment.capacity: f"in a fold, {reason}"})[0])
    return tried


def own_score(lab: Lab, experiment: Experiment) -> Job[CvScore]:
    return (yield from own_path(lab, experiment)).scores[experiment.capacity]
