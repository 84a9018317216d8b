"""The first few fits to labels, over a finer map than a whole sweep can afford."""

from dataclasses import dataclass

import numpy as np

from bvtui.analyses import setbacks
from bvtui.analyses.lab import Lab, question
from bvtui.core.dataset import chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Size
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.decision_map import DEALT_SETS, DecisionMap, votes_among
from bvtui.core.measures.losses import likeliest
from bvtui.core.measures.portrait import KEPT_POINTS
from bvtui.core.stacks import Array
from bvtui.experiment import Experiment


@dataclass(frozen=True, eq=False)
class CloseUp:
    experiment: Experiment
    chances: Array  # (sets, R, C, m)
    points: Array
    labels: Array
    left_out: dict[float, str]

    def at(self, capacity: float, sets: int | None = None) -> DecisionMap:
        """Of the first so many sets."""
        if reason := self.left_out.get(capacity):
            raise BadInput(setbacks.omissions(self.experiment.axis.label, {capacity: reason})[0])
        fits, source = self.chances[:sets, :, self.experiment.values.index(capacity)], self.experiment.source
        fits, plane, rows = fits.astype(np.float32), source.fine_plane, None
        if not source.world:
            dataset = self.experiment.dataset
            some = np.random.default_rng(0).permutation(dataset.points)[:KEPT_POINTS]
            rows = dataset.x[0, some][:, plane.columns], likeliest(dataset.y[..., some])[0]
        return DecisionMap(plane, fits, self.points, self.labels, votes_among(fits), rows, source.fine_truth)


def _of_the_fits(experiment: Experiment) -> Experiment:
    along = experiment.along_capacity
    values = (along.capacity,) if along.family.costly_path or along.estimator else along.capacities
    blanks: dict[str, None] = dict.fromkeys(("capacity", "sets", "evidence", "folds", "floor", "leak", "metric"))
    return along.replacing(**blanks, values=values, points=along.points)


@question(_of_the_fits, kept=4)
def close_up(lab: Lab, experiment: Experiment) -> Job[CloseUp]:
    source, family, path, situation = experiment.source, experiment.family, experiment.values, experiment.situation
    plane = source.fine_plane
    size = Size(situation.sweep_points, situation.features, len(plane.places), path)
    parts: list[tuple[Array, Array, Array]] = []
    left_out: dict[float, str] = {}

    def so_far() -> CloseUp:
        chances, points, labels = map(np.concatenate, zip(*parts, strict=True))
        parts[:] = [(chances, points, labels)]
        return CloseUp(experiment, chances, points, labels, dict(left_out))

    step = chunk_size(family, size, DEALT_SETS, len(source.classes) - 1)
    for dealt in source.training_sets(family, experiment.points, DEALT_SETS, step):
        fits = family.fit(dealt.stack, path)
        chances = fits.predict(dealt.transform(plane.inputs[None])).clip(0, 1).astype(np.float16)
        is_blank = np.isnan(chances[..., 0]).any((0, 1))
        left_out |= dict.fromkeys(np.array(path, object)[is_blank], "it cannot predict at made-up rows")
        left_out |= fits.left_out | fits.failed
        points, y = dealt.x[:, :KEPT_POINTS][..., plane.columns], dealt.stack.y[..., :KEPT_POINTS]
        parts.append((chances, points, likeliest(y)))
        yield Progress(sum(len(part[0]) for part in parts) / DEALT_SETS, so_far)
    return so_far()
