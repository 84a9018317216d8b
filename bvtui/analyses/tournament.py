"""The criteria against each other over many datasets, scored by the true error of what each picks."""

import math
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from bvtui.analyses.lab import Lab, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, paragraphs
from bvtui.analyses.selection import capacities_to_choose_from, choice_of_capacity
from bvtui.analyses.validation import folds_of
from bvtui.core.dataset import chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Size
from bvtui.core.jobs import Job, Progress, stage
from bvtui.core.measures.criteria import CRITERIA, assess
from bvtui.core.sources.world import Streams
from bvtui.core.stacks import Array, Values
from bvtui.core.text import exact, rounded
from bvtui.experiment import Experiment

SIZES = (15, 30, 100, 300)
ORACLE = "truly best"
# A costly family gets fewer datasets, and goes without the other sizes that would get too few.
_SECONDS_A_SIZE, _FEWEST_DATASETS = 3, 20


@dataclass(frozen=True)
class Standing:
    points: int
    criterion: str
    datasets: int
    usual: float  # the commonest pick
    shares: dict[float, float]  # how often each capacity was picked
    median: float  # true error of the fits picked
    worst_tenth: float  # the error that a tenth of them exceed
    disasters: float  # the share with error above 10σ²
    agreement: float | None  # with leave-one-out


@dataclass(frozen=True, repr=False)
class Tournament(Report):
    experiment: Experiment
    standings: tuple[Standing, ...]

    @property
    def sizes(self) -> list[int]:
        return sorted({each.points for each in self.standings})

    def at(self, points: int) -> dict[str, Standing]:
        return {each.criterion: each for each in self.standings if each.points == points}

    def agreement(self, criterion: str, points: int) -> str:
        standing = self.at(points).get(criterion)
        return "-" if not standing or standing.agreement is None else f"{standing.agreement:.0%}"

    def _records(self) -> list[dict[str, Any]]:
        return [{k: v for k, v in asdict(each).items() if k != "shares"} for each in self.standings]

    def _content(self) -> dict[str, Any]:
        picks = ([{"value": v, "share": share} for v, share in each.shares.items()] for each in self.standings)
        rows = [row | {"picks": own} for row, own in zip(self._records(), picks, strict=True)]
        return {"settings": self.experiment.reproduction(), "rows": rows}

    def _lines(self) -> list[Passage]:
        here, label = self.at(self.experiment.points), self.experiment.family.capacity.brief_label
        disaster = ">10σ²" if not self.experiment.source.classes else ">10×floor"
        table = [["", label, "median", "worst 10%", disaster, *(f"n={n}" for n in self.sizes)]]
        table += [
            [
                *(CRITERIA.get(name, name), exact(each.usual), rounded(each.median), rounded(each.worst_tenth)),
                *(f"{each.disasters:.0%}", *(self.agreement(name, n) for n in self.sizes)),
            ]
            for name, each in here.items()
        ]
        heading = (
            f"{self.experiment.family.name} on {here[ORACLE].datasets:,} datasets of {self.experiment.points:,} points"
        )
        note = (
            "For each rule: its commonest pick, and the true error of the fits that it picked. "
            "The n= columns show how often it agrees with leave-one-out at that sample size."
        )
        return [heading, "", *columns(table, left=[0]), "", *paragraphs([note])]


def _with_its_sets(experiment: Experiment) -> Experiment:
    return choice_of_capacity(experiment).replacing(sets=experiment.settings.sets)


@question(_with_its_sets)
def at_its_own_size(lab: Lab, experiment: Experiment) -> Job[Tournament]:
    if not experiment.source.world:
        raise BadInput("a tournament scores picks against the truth, so it needs a simulated world and not a table")
    return Tournament(experiment, tuple((yield from _round(experiment, experiment.points))))


@question(_with_its_sets)
def tournament(lab: Lab, experiment: Experiment) -> Job[Tournament]:
    others = [points for points in SIZES if points != experiment.points]
    standings = list((yield from stage(at_its_own_size.work(lab, experiment), 0, len(others) + 1)).standings)
    for i, points in enumerate(others, 1):
        standings += yield from stage(_round(experiment, points), i, len(others) + 1)
    return Tournament(experiment, tuple(standings))


def _round(whole: Experiment, points: int) -> Job[list[Standing]]:
    """Nothing, at a size other than the experiment's own that is too costly or too small."""
    path, rigid_first = capacities_to_choose_from(whole)
    experiment, is_own_size = whole.change(points=points, leak=False), points == whole.points
    if not (datasets := _datasets_for(experiment, path, is_own_size)):
        return []
    errors, picks = yield from _play(experiment, path, rigid_first, datasets)
    if np.isinf(errors).all(1).any():
        if is_own_size:
            raise BadInput(f"none of these values can be fitted to {points:,} points")
        return []
    world = experiment.source.world
    assert world

    def standing(name: str, pick: Array) -> Standing:
        counts, cost = Counter(pick.tolist()), errors[np.arange(datasets), pick]
        median, worst_tenth = np.quantile(cost, [0.5, 0.9]).tolist()
        return Standing(
            points=points,
            criterion=name,
            datasets=datasets,
            usual=path[counts.most_common(1)[0][0]],
            shares={path[i]: counts[i] / datasets for i in rigid_first.tolist()},
            median=median,
            worst_tenth=worst_tenth,
            disasters=float((cost > 10 * world.noise).mean()),
            agreement=float((pick == picks["loo"]).mean()) if (picks["loo"] >= 0).all() else None,
        )

    return [standing(name, pick) for name, pick in picks.items() if (pick >= 0).all()]


def _size(experiment: Experiment, path: Values) -> Size:
    world = experiment.source.world
    assert world
    return Size(experiment.points, world.features, len(world.test_points) + experiment.points, path)


def _datasets_for(experiment: Experiment, path: Values, is_own_size: bool) -> int:
    family, settings = experiment.family, experiment.settings
    fits_each = settings.folds + 2 + (0 if family.loo_shortcut else experiment.points)
    affordable = int(_SECONDS_A_SIZE / fits_each / family.cost(_size(experiment, path)).seconds)
    if not is_own_size and affordable < _FEWEST_DATASETS:
        return 0
    wanted = experiment.sets // 2
    return wanted if settings.sets else min(wanted, max(affordable, _FEWEST_DATASETS))


def _play(
    experiment: Experiment, path: Values, rigid_first: Array, datasets: int
) -> Job[tuple[Array, dict[str, Array]]]:
    """The true error of every fit, (datasets, C), and each criterion's pick in each dataset."""
    world, family, settings = experiment.source.world, experiment.family, experiment.settings
    assert world
    step = chunk_size(family, _size(experiment, path), datasets, settings.folds + 2, share=2)
    streams, splits = Streams.separate(settings.seed), folds_of(experiment)
    errors: list[Array] = []
    picks: list[dict[str, Array]] = []
    for start in range(0, datasets, step):
        drawn = world.draw(min(step, datasets - start), streams)
        job = assess(drawn, family, path, splits, settings.seed + start, world.test_points)
        found = yield from stage(job, start // step, math.ceil(datasets / step))
        assert found.predictions is not None
        supported = [value not in found.left_out for value in path]
        errors.append(np.where(supported, world.true_error(found.predictions), np.inf))
        picks.append(found.picks(rigid_first) | {ORACLE: errors[-1].argmin(1)})
        yield Progress(min(start + step, datasets) / datasets)
    return np.concatenate(errors), {name: np.concatenate([each[name] for each in picks]) for name in picks[0]}
