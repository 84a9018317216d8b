"""A penalised model's coefficients along its path: their average over many training sets, and their spread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bvtui.analyses.lab import Lab, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, tabulated
from bvtui.core.dataset import chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES
from bvtui.core.families.family import Size
from bvtui.core.families.linear import LinearFits, column_names, terms
from bvtui.core.jobs import Job, Progress
from bvtui.core.sources.number_world import NumberWorld
from bvtui.core.sources.source import Dealt
from bvtui.core.stacks import Array
from bvtui.core.text import listed
from bvtui.experiment import Experiment

_MOST_SETS = 200
_OUTSIDE = 0.05  # the share of the sets that a spread leaves out on either side
_NEGLIGIBLE = 1e-9  # of the largest true coefficient


@dataclass(frozen=True, eq=False, repr=False)
class Coefficients(Report):
    """Each array is (C, p), by penalty from rigid to flexible, and without the intercept."""

    experiment: Experiment
    names: list[str]
    sets: int
    average: Array
    low: Array
    high: Array
    dropped: Array  # the share of the sets in which it is exactly zero
    truth: Array | None  # (p,): those that come closest to the truth, where that is known

    @property
    def by_size(self) -> list[int]:
        """The columns, largest first: by the truth, or else with the least penalty."""
        sizes = np.abs(self.average[-1] if self.truth is None else self.truth)
        return list(np.argsort(-sizes, kind="stable").tolist())

    @property
    def is_irrelevant(self) -> Array:
        return np.zeros(len(self.names), bool) if self.truth is None else np.asarray(self.truth == 0)

    def without_truth(self) -> "Coefficients":
        return replace(self, truth=None)

    def _content(self) -> dict[str, Any]:
        figures = {"average": self.average, "low": self.low, "high": self.high, "dropped": self.dropped}
        rows = [
            {"value": value, "coefficient": name, "truth": None if self.truth is None else float(self.truth[j])}
            | {key: float(each[i, j]) for key, each in figures.items()}
            for i, value in enumerate(self.experiment.values)
            for j, name in enumerate(self.names)
        ]
        return {"settings": self.experiment.reproduction(), "rows": rows}

    def _lines(self) -> list[Passage]:
        return tabulated(self._records())


def _of_the_path(experiment: Experiment) -> Experiment:
    along = experiment.along_capacity
    blanks: dict[str, None] = dict.fromkeys(("capacity", "evidence", "folds", "floor", "leak", "metric"))
    return along.replacing(**blanks, values=along.capacities)


@question(_of_the_path, kept=8)
def coefficients(lab: Lab, experiment: Experiment) -> Job[Coefficients]:
    family, path, situation = experiment.family, experiment.values, experiment.situation
    if not family.shrinks:
        users = listed((each.name for each in FAMILIES.values() if each.shrinks), "or")
        raise BadInput(f"This page is for a penalty on coefficients: set family to {users}.")
    count, found = min(experiment.sets, _MOST_SETS), list[Array]()
    step = chunk_size(family, Size(situation.sweep_points, situation.features, 0, path), count)
    for dealt in experiment.source.training_sets(family, experiment.points, count, step):
        fits = family.fit(dealt.stack, path)
        assert isinstance(fits, LinearFits)
        found.append(fits.coefficients[:, -1, :, 1:])
        basis = fits.basis
        yield Progress(sum(map(len, found)) / count)
    ranked, outside = np.sort(np.concatenate(found), axis=0), int(_OUTSIDE * count)
    return Coefficients(
        experiment=experiment,
        names=column_names(experiment.source.feature_names, dealt.stack.powers, family.options["degree"]),
        sets=count,
        average=ranked.mean(0),
        low=ranked[outside],
        high=ranked[-1 - outside],
        dropped=(ranked == 0).mean(0),
        truth=_closest_to_the_truth(experiment, dealt, basis),
    )


def _closest_to_the_truth(experiment: Experiment, dealt: Dealt, basis_of: Callable[[Array], Array]) -> Array | None:
    if not isinstance(world := experiment.source.world, NumberWorld):
        return None
    basis = basis_of(dealt.transform(world.many_test_points[None]))[0]
    power, feature = terms(dealt.stack.powers, experiment.family.options["degree"])
    is_relevant = feature < world.features - experiment.settings.irrelevant
    if is_relevant.sum() > basis.shape[1] / 2:  # there are too few test points to fix them
        return None
    best = np.zeros(len(power))
    best[is_relevant] = np.linalg.lstsq(basis[is_relevant].T, world.truth(world.many_test_points))[0]
    return np.asarray(np.where(np.abs(best) > _NEGLIGIBLE * np.abs(best).max(), best, 0)[1:])
