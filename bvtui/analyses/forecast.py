"""A table's learning curve, and what more rows would gain."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bvtui.analyses.floors import floor_for
from bvtui.analyses.growth import Growth, growth
from bvtui.analyses.heats import own_score
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.remedy import Remedy, Scored
from bvtui.analyses.validation import CvScore
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import MORE_DATA
from bvtui.core.measures.floor import Floor
from bvtui.core.measures.gains import gain
from bvtui.core.measures.metrics import Metric, metric_for
from bvtui.core.measures.parts import Parts, gain_from_doubling, gain_from_growing
from bvtui.experiment import Experiment

TIMES = (2, 10)  # the rows
_DOUBT = 1.6  # the factor by which the forecast is often off, even where the curve is well measured


class Point(NamedTuple):
    """Measured at one size of training set, as shortfalls in some metric."""

    size: int
    train: float
    validation: float
    se: float  # of its difference from the full size's


class Outlook(NamedTuple):
    """The validation score that so many times the rows should give."""

    times: float
    rows: int
    likely: float
    least_gain: float  # the score at each end of the range
    most_gain: float


@dataclass(frozen=True, eq=False)
class Forecast:
    experiment: Experiment
    own: CvScore
    floor: Floor
    growth: Growth
    _curves: dict[str, list[Point]] = field(default_factory=dict)

    @property
    def parts(self) -> tuple[Parts, ...]:
        return self.growth.parts

    @property
    def can_be_made(self) -> bool:
        """Where no model beats the mean, the curve's fall is only luck, or a model unlearning its noise."""
        return bool(self.parts) and not self.floor.is_blind

    def curve(self, metric: Metric) -> list[Point]:
        if metric.name not in self._curves:
            self._curves[metric.name] = self._curve(metric)
        return self._curves[metric.name]

    def _curve(self, metric: Metric) -> list[Point]:
        """The parts were scored on a few folds, so each is placed by how it differs from the whole model there."""
        own, points = self.own, []
        for parts in self.parts:
            there = own.on({fit.number for fit in parts.fits[0]})
            fits = [[fit for fit in each if fit.number in there.numbers] for each in parts.fits]
            gains = [gain(metric, there.folds, [each], metric) for each in fits]
            change, se = np.nan_to_num(there.shortfall(metric)) * np.mean([(-g.share, g.se) for g in gains], axis=0)
            train = metric.shortfall_in(fit.training for each in fits for fit in each)
            points.append(Point(parts.size, train, max(own.shortfall(metric) + float(change), 0), float(se)))
        train = metric.shortfall_in(fold.training for fold in own.folds)
        return [*points, Point(own.training_size, train, own.shortfall(metric), 0)]

    def gains(self, times: float) -> tuple[float, float, float]:
        """In squared error: the least, the likely and the most."""
        least = min(self._gains(times, luck=-1))
        likely = sum(self._gains(times, luck=0)) / 2
        _, most = self._gains(times, luck=1)
        return min(least, likely), likely, max(most, likely)

    def _gains(self, times: float, luck: int) -> tuple[float, float]:
        """If the error soon levels off, as 1/n; and if it goes on towards the floor.

        `luck` says by how many standard errors, and factors of doubt, the gain is more than it seems.
        """
        *smaller, now = self.curve(self._loss)
        gap, doubt = max(now.validation - now.train, 0), _DOUBT**luck
        excess = now.validation - (self.floor.low if luck > 0 and self.floor.low else self.floor.value)
        if self.experiment.family.in_basis:  # its two errors meet midway, wherever the floor is
            excess = min(excess, gap / 2 * max(doubt, 1))
        falls = [each.validation - now.validation + luck * each.se for each in smaller]
        variance = min(self.growth.variance or 0, gap)
        doubling = doubt * gain_from_doubling(excess, falls, variance, self.growth.variance_kept)
        return gain_from_growing(2 * doubling, doubling, times), gain_from_growing(excess, doubling, times)

    def outlook(self, times: float, metric: Metric) -> Outlook:
        least, likely, most = (metric.score(self._shortfall(metric, each)) for each in self.gains(times))
        return Outlook(times, round(times * self.experiment.points), likely, least, most)

    @property
    def _loss(self) -> Metric:
        return metric_for(self.experiment.source.loss)

    def _shortfall(self, metric: Metric, gained: float) -> float:
        left = 1 - gained / (self.own.total or 1)
        return float(self.curve(metric)[-1].validation * left ** (metric.power or self._power_so_far(metric)))

    def _power_so_far(self, metric: Metric) -> float:
        """Of squared error, that the metric has moved by. Too small a fall tells nothing, and the root is taken."""
        (first, *_, now), (first_loss, *_, loss) = self.curve(metric), self.curve(self._loss)
        if (
            min(first.validation, now.validation, loss.validation) <= 0
            or first_loss.validation < 1.02 * loss.validation
        ):
            return 0.5
        power = math.log(first.validation / now.validation) / math.log(first_loss.validation / loss.validation)
        return min(max(power, 0), 1.5)

    @property
    def remedy(self) -> Remedy:
        """Twice the rows; or all the file's, if it has more than are in use but not twice as many."""
        experiment, metric, total = self.experiment, self.experiment.metric, self.own.total
        rows, available = 2 * experiment.points, experiment.source.available or 0
        is_at_hand = available > experiment.points
        rows = min(rows, available) if is_at_hand else rows
        least, likely, _ = self.gains(rows / experiment.points)
        now, then, at_least = (self._shortfall(metric, each) for each in (0, likely, least))
        share, se = (1 - then / now, (at_least - then) / now) if now > 0 else (0.0, 0.0)
        return Remedy(
            name=MORE_DATA,
            detail=f"{rows:,} of the file's rows" if is_at_hand else f"{rows:,} rows",
            applied=experiment.change(points=rows) if is_at_hand else None,
            before=total,
            after=total - likely,
            se=likely - least,
            unsettled=self.own.unsettled,
            extrapolated=True,
            scored=Scored(metric.score(now), metric.score(then), share, se),
            can_be_seen=metric.can_be_seen(now, then),
        )


@question(along_capacity, kept=12)
def forecast(lab: Lab, experiment: Experiment) -> Job[Forecast]:
    floor = yield from stage(floor_for(lab, experiment), 0, 2)
    own, grown = (yield from own_score(lab, experiment)), (yield from stage(lab.ask(growth, experiment), 1, 2))
    return Forecast(experiment, own, floor, grown)
