"""How the model on one dataset changes as its training rows grow."""

from typing import NamedTuple

from bvtui.analyses.lab import Lab, question
from bvtui.analyses.validation import folds_of
from bvtui.core.jobs import Job, stage
from bvtui.core.measures.parts import Parts, on_parts
from bvtui.core.randomness import Purpose, stream
from bvtui.experiment import Experiment

_FEWEST_FOLDS, _ENOUGH_HELD_OUT = 3, 300  # rows, over the folds that are used


class Growth(NamedTuple):
    quarters: Parts
    halves: Parts


def _one_model(experiment: Experiment) -> Experiment:
    along = experiment.along_capacity
    return along.replacing(capacity=along.capacity, points=along.points, floor=None, sets=None)


@question(_one_model)
def growth(lab: Lab, experiment: Experiment) -> Job[Growth]:
    """On the first few folds."""
    splits, rng = folds_of(experiment), stream(experiment.settings.seed, Purpose.PART_FITS)
    splits = splits[: max(_FEWEST_FOLDS, -(-_ENOUGH_HELD_OUT // len(splits[0].test)))]
    model = experiment.dataset, experiment.family, experiment.capacity
    quarters = yield from stage(on_parts(*model, splits, 4, rng), 0, 2)
    halves = yield from stage(on_parts(*model, splits, 2, rng), 1, 2)
    return Growth(quarters, halves)
