"""The criteria against each other over many datasets, scored by the true error of what each picks."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.report import Report, columns, paragraphs
from bvtui.analysis.selection import capacities_to_choose_from
from bvtui.core.criteria import CRITERIA, assess
from bvtui.core.dataset import chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Size
from bvtui.core.folds import make_folds
from bvtui.core.jobs import Job, Progress, stage
from bvtui.core.settings import Settings
from bvtui.core.stacks import Array, mean_square
from bvtui.core.text import exact, figure
from bvtui.core.world import TEST_POINTS, Streams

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
    plan: Plan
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
        return {"settings": self.plan.reproduction(), "rows": rows}

    def _lines(self) -> list[str]:
        here, label = self.at(self.plan.points), self.plan.family.capacity.label
        table = [["", label, "median", "worst 10%", ">10σ²", *(f"n={n}" for n in self.sizes)]]
        table += [
            [
                *(CRITERIA.get(name, name), exact(each.usual), figure(each.median), figure(each.worst_tenth)),
                *(f"{each.disasters:.0%}", *(self.agreement(name, n) for n in self.sizes)),
            ]
            for name, each in here.items()
        ]
        heading = f"{self.plan.family.name} on {here[ORACLE].datasets:,} datasets of {self.plan.points:,} points"
        note = (
            "For each rule: its commonest pick, and the true error of the fits that it picked. "
            "The n= columns show how often it agrees with leave-one-out at that sample size."
        )
        return [heading, "", *columns(table, left=[0]), "", *paragraphs([note])]


def tournament(lab: Lab, settings: Settings) -> Job[Tournament]:
    if settings.data is not None:
        raise BadInput("a tournament scores picks against the truth, so it needs a simulated world and not a table")
    whole = plan(settings)
    sizes = list(dict.fromkeys((whole.points, *SIZES)))
    standings: list[Standing] = []
    for i, points in enumerate(sizes):
        standings += yield from stage(_round(settings, points), i, len(sizes))
    return Tournament(whole, tuple(standings))


def _round(settings: Settings, points: int) -> Job[list[Standing]]:
    path, rigid_first = capacities_to_choose_from(settings)
    planned = plan(settings.change(points=points, leak=False))
    world, family, streams = planned.world, planned.family, Streams.separate(settings.seed)
    size, own = Size(points, world.features, TEST_POINTS + points, path), points == plan(settings).points
    fits_each = settings.folds + 2 + points * (not family.loo_shortcut)
    affordable = int(_SECONDS_A_SIZE / fits_each / family.cost(size).seconds)
    if not own and affordable < _FEWEST_DATASETS:
        return []
    datasets = planned.sets // 2 if settings.sets else min(planned.sets // 2, max(affordable, _FEWEST_DATASETS))
    step = chunk_size(family, size, datasets, settings.folds + 2, share=2)
    splits, truth = make_folds(planned.dataset, settings.folds, settings.seed), world.truth(world.test_points)
    errors: list[Array] = []
    chunks: list[dict[str, Array]] = []
    for start in range(0, datasets, step):
        drawn = world.draw(min(step, datasets - start), streams)
        job = assess(drawn, family, path, splits, settings.seed + start, world.test_points)
        found = yield from stage(job, start // step, -(-datasets // step))
        assert found.predictions is not None
        supported = [value not in found.left_out for value in path]
        errors.append(np.where(supported, mean_square(found.predictions - truth) + world.noise, np.inf))
        chunks.append(found.picks(rigid_first) | {ORACLE: errors[-1].argmin(1)})
        yield Progress(min(start + step, datasets) / datasets)
    error = np.concatenate(errors)
    if np.isinf(error).all(1).any():
        if own:
            raise BadInput(f"none of these values can be fitted to {points:,} points")
        return []
    picks = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}

    def standing(name: str, pick: Array) -> Standing:
        counts, cost = Counter(pick.tolist()), error[np.arange(datasets), pick]
        shares = {path[i]: counts[i] / datasets for i in rigid_first.tolist()}
        agreement = float((pick == picks["loo"]).mean()) if (picks["loo"] >= 0).all() else None
        median, worst = np.quantile(cost, [0.5, 0.9]).tolist()
        disasters = float((cost > 10 * world.noise).mean())
        return Standing(
            points, name, datasets, path[counts.most_common(1)[0][0]], shares, median, worst, disasters, agreement
        )

    return [standing(name, pick) for name, pick in picks.items() if (pick >= 0).all()]
