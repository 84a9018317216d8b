"""How a model on a table changes as its training rows grow."""

import math
from typing import NamedTuple

from bvtui.analyses.heats import at_values, plan_for
from bvtui.analyses.lab import Lab, question
from bvtui.analyses.validation import folds_of
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job
from bvtui.core.measures.folds import largest_first
from bvtui.core.measures.parts import MANY_ROWS, Parts, on_parts, variance_kept
from bvtui.core.overlap import together
from bvtui.core.randomness import Purpose, stream
from bvtui.experiment import Experiment

_ENOUGH_ROWS = 300  # held out


class Growth(NamedTuple):
    quarters: Parts | None
    halves: Parts | None
    failure: str  # why either is missing
    is_linear: bool  # in a fixed basis, so that its variance is known to fall as 1/n

    @property
    def parts(self) -> tuple[Parts, ...]:
        """From small to large."""
        return tuple(filter(None, (self.quarters, self.halves))) if self.halves else ()

    @property
    def variance_kept(self) -> float:
        assert self.halves
        return 0.5 if self.is_linear else variance_kept(self.quarters, self.halves)

    @property
    def variance(self) -> float | None:
        """At the full size."""
        return self.halves.variance * self.variance_kept if self.halves else None


def _one_model(experiment: Experiment) -> Experiment:
    along = experiment.along_capacity
    return along.without("floor", "sets", "metric", "map", capacity=along.capacity, points=along.points)


@question(_one_model, kept=24)
def growth(lab: Lab, experiment: Experiment) -> Job[Growth]:
    """A slow model gets only the first few folds. The longer they are, the fewer are needed."""
    splits = folds_of(experiment)
    held_out = len(splits[0].test)
    count = max(math.ceil(_ENOUGH_ROWS / held_out), 3 if held_out < MANY_ROWS else 2 if held_out < 1_500 else 1)
    if plan_for(at_values(experiment, (experiment.capacity,))).is_cheap:
        count = len(splits)
    used = {k: splits[k] for k in largest_first(splits)[:count]}
    model, seed = (experiment.dataset, experiment.family, experiment.capacity), experiment.settings.seed
    found = yield from together(*(on_parts(*model, used, k, stream(seed, Purpose.PART_FITS, k)) for k in (4, 2)))
    quarters, halves = (each if isinstance(each, Parts) else None for each in found)
    failure = next((str(each) for each in reversed(found) if isinstance(each, BadInput)), "")
    return Growth(quarters, halves, failure, experiment.family.in_basis)
