"""A model's score on a table, in the user's metric, beside that of knowing nothing."""

from dataclasses import dataclass
from math import isnan

import numpy as np

from bvtui.analyses.validation import CvScore
from bvtui.core.errors import BadInput
from bvtui.core.measures.gains import standard_error
from bvtui.core.measures.metrics import METRICS, Metric, Sample
from bvtui.core.text import quoted, sentence
from bvtui.experiment import Experiment


@dataclass(frozen=True)
class Labels:
    """What a Brier score alone would hide, above all when a class is rare."""

    error_rate: float
    baseline_error_rate: float
    commonest: str
    auc: float | None  # None for a model that gives bare labels


@dataclass(frozen=True)
class Score:
    metric: Metric
    train: float
    validation: float
    baseline: float  # of always predicting the training rows' mean, or their share of each label
    se: float  # of the validation score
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
            shares = experiment.dataset.y[0].mean(axis=1, keepdims=True)
            commonest = classes[int(shares[0, 0] > 0.5) if len(shares) == 1 else int(np.argmax(shares))]
            # The whole table's shares: where labels are balanced, a fold's commonest is the rarer one held out.
            constant, wrong = [fold.held_out.predicting(shares) for fold in own.folds], METRICS["error"]
            auc = None if experiment.family.bare_labels else 1 - own.shortfall(METRICS["auc"])
            labels = Labels(own.shortfall(wrong), wrong.shortfall_in(constant), commonest, auc)
            guesses = guesses if metric.needs_chances or metric.power else constant
            if metric.label is not None:  # never saying it would score 0, which is too easy to beat
                guesses = always_saying(metric.label, classes, own)
        train = metric.shortfall_in(fold.training for fold in own.folds)
        scores = map(metric.score, (train, shortfall, metric.shortfall_in(guesses)))
        return cls(
            metric, next(scores), next(scores), next(scores), standard_error(metric, own.folds), own.unsettled, labels
        )

    def shown(self, value: float, unsettled: bool = False) -> str:
        return self.metric.shown(value, unsettled)

    @property
    def baseline_name(self) -> str:
        if not self.labels:
            return "guessing the mean"
        is_of_labels = not (self.metric.needs_chances or self.metric.power)
        return (
            f"always saying {quoted(self.metric.label or self.labels.commonest)}" if is_of_labels else "a blind guess"
        )

    @property
    def wordings(self) -> list[str]:
        """From the longest to the shortest."""
        metric = self.metric
        name = metric.spoken if metric.label is None else f"{metric.spoken} for {quoted(metric.label)}"
        own = f"{name} {self.shown(self.validation, self.unsettled)}"
        against = f"against {self.shown(self.baseline)} for {self.baseline_name}"
        return [sentence(f"{own} ± {self.shown(self.se)}, {against}"), sentence(f"{own}, {against}"), sentence(own)]


def always_saying(label: str, classes: tuple[str, ...], own: CvScore) -> list[Sample]:
    """One of two labels, at each fold's held-out rows."""
    return [fold.held_out.predicting(np.array(float(label == classes[1]))) for fold in own.folds]
