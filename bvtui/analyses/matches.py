"""A candidate against the user's model, on the same held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bvtui.analyses.remedy import Remedy, Scored
from bvtui.analyses.validation import CvScore, best_by, shared_folds
from bvtui.core.errors import BadInput
from bvtui.core.measures.gains import gain
from bvtui.core.measures.holdout import Fold
from bvtui.core.measures.metrics import metric_for
from bvtui.core.stacks import Array
from bvtui.experiment import Experiment

_FEWEST_OF_A_LABEL = 10  # with fewer, no gain in a rate or a rank is sure


@dataclass(frozen=True)
class Match:
    experiment: Experiment
    whole: CvScore  # the user's model
    own: CvScore  # the same, at the rows that the candidates were scored on
    candidates: Sequence[CvScore]

    @classmethod
    def on_shared_folds(cls, experiment: Experiment, whole: CvScore, candidates: Sequence[CvScore]) -> "Match":
        shared = shared_folds((whole, *candidates))
        return cls(experiment, whole, whole.on(shared), [each.on(shared) for each in candidates])

    @classmethod
    def on_shared_rows(cls, experiment: Experiment, whole: CvScore, predicted: dict[float, Array]) -> "Match":
        """For candidates with folds of their own. Their held-out predictions are (R, n), and NaN where unknown."""
        is_known = ~np.isnan(np.sum([each[0] for each in predicted.values()], axis=0))
        folds = [fold.at(is_known[fold.rows]) for fold in whole.folds if is_known[fold.rows].any()]
        if not folds:
            raise BadInput("it was scored on none of the same rows")

        def theirs(fold: Fold, values: Array) -> Fold:
            return fold._replace(held_out=fold.held_out.predicting(values[:, fold.rows]))

        candidates = [CvScore.over(value, (theirs(f, values) for f in folds)) for value, values in predicted.items()]
        return cls(experiment, whole, CvScore.over(whole.value, folds), candidates)

    @property
    def best(self) -> CvScore:
        return best_by(self.experiment.metric, self.candidates)

    def remedy(self, name: str, detail: str, applied: Experiment | None, *, is_final: bool) -> Remedy:
        """The shares that are gained on these rows are carried over to the whole."""
        whole, metric, best = self.whole, self.experiment.metric, self.best
        folds, loss = [each.folds for each in self.candidates], metric_for(self.experiment.source.loss)
        in_loss, in_metric = (gain(each, self.own.folds, folds, picked_by=metric) for each in (loss, metric))
        # If one fold went wild at the start, the size of the gain is unsettled, and only where it ends can be sure.
        loss_se, metric_se = (each.own_se if whole.unsettled else each.se for each in (in_loss, in_metric))
        if metric != loss and loss.of_labels and self._rarest < _FEWEST_OF_A_LABEL:
            metric_se = max(metric_se, abs(in_metric.share))
        now = whole.shortfall(metric)
        scores = metric.score(now), metric.score(now * (1 - in_metric.share))
        return Remedy(
            name=name,
            detail=detail,
            applied=applied,
            before=whole.total,
            after=whole.total * (1 - in_loss.share),
            se=whole.total * loss_se if loss_se > 1e-12 else 0.0,
            unsettled=whole.unsettled or (best.unsettled and is_final),
            scored=Scored(*scores, in_metric.share, metric_se),
            can_be_seen=metric.can_be_seen(*scores),
            folds=len(self.own.folds),
            is_final=is_final,
            train_share=best.train / (best.total or 1),
        )

    @property
    def _rarest(self) -> int:
        """How many rows have the rarer of two labels. Of more, the second commonest stands for it."""
        actual = np.hstack([fold.held_out.actual for fold in self.own.folds]) > 0.5
        return int(np.sort([*actual.sum(axis=1), (~actual.any(axis=0)).sum()])[-2])


def at_the_rows_of(experiment: Experiment, other: Experiment, score: CvScore) -> Array:
    """Another experiment's held-out predictions, (R, n). With other features it may have kept other rows."""
    rows = np.concatenate([fold.rows for fold in score.folds])
    ours = experiment.source.positions(experiment.dataset, np.arange(experiment.points))
    _, here, there = np.intersect1d(ours, other.source.positions(other.dataset, rows), return_indices=True)
    found, theirs = (
        np.full(experiment.dataset.y[0].shape, np.nan),
        np.hstack([f.held_out.predicted for f in score.folds]),
    )
    if len(theirs) != len(found):
        raise BadInput("the rows that it keeps have other labels")
    found[:, here] = theirs[:, there]
    return found
