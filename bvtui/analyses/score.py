"""A model's score on a table, in the user's metric, beside that of knowing nothing."""

from dataclasses import dataclass
from math import isnan

import numpy as np

from bvtui.analyses.validation import CvScore
from bvtui.core.errors import BadInput
from bvtui.core.measures.metrics import METRICS, Metric
from bvtui.core.text import quoted, sentence
from bvtui.experiment import Experiment


@dataclass(frozen=True)
class Labels:
    """What a Brier score alone would hide, above all when a class is rare."""

    error_rate: float
    baseline_error_rate: float
    commonest: str
    auc: float


@dataclass(frozen=True)
class Score:
    metric: Metric
    train: float
    validation: float
    baseline: float  # of always predicting the training rows' mean, or their share of each label
    unsettled: bool
    labels: Labels | None

    @classmethod
    def of(cls, experiment: Experiment, own: CvScore) -> "Score":
        metric, labels = experiment.metric, None
        guesses = [fold.held_out.predicting(fold.held_out.guess) for fold in own.folds]
        if isnan(shortfall := own.shortfall(metric)):
            raise BadInput(
                f"{metric.spoken} cannot be worked out, since no fold holds two different values; use fewer folds"
            )
        if classes := experiment.source.classes:
            shares = experiment.dataset.y[0].mean(axis=1)
            commonest = classes[int(shares[0] > 0.5) if len(shares) == 1 else int(np.argmax(shares))]
            wrong, auc = METRICS["error"], METRICS["auc"]
            labels = Labels(own.shortfall(wrong), wrong.shortfall_in(guesses), commonest, auc.score(own.shortfall(auc)))
        train = metric.shortfall_in(fold.training for fold in own.folds)
        scores = map(metric.score, (train, shortfall, metric.shortfall_in(guesses)))
        return cls(metric, next(scores), next(scores), next(scores), own.unsettled, labels)

    def shown(self, value: float, unsettled: bool = False) -> str:
        return self.metric.shown(value, unsettled)

    @property
    def baseline_name(self) -> str:
        if not self.labels:
            return "guessing the mean"
        return f"always saying {quoted(self.labels.commonest)}" if self.metric.is_rate else "a blind guess"

    @property
    def wordings(self) -> list[str]:
        """From the longest to the shortest."""
        own = f"{self.metric.spoken} {self.shown(self.validation, self.unsettled)}"
        against = f"against {self.shown(self.baseline)} for {self.baseline_name}"
        return [sentence(f"{own} on held-out rows, {against}"), sentence(f"{own}, {against}"), sentence(own)]
