"""A table row by row: what each held-out row was predicted to be, and which carry the most error."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from bvtui.analyses.growth import Growth, growth
from bvtui.analyses.heats import own_score
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, tabulated
from bvtui.core.jobs import Job, stage
from bvtui.core.stacks import Array
from bvtui.experiment import Experiment


class Culprit(NamedTuple):
    name: str  # of a row, or of a group
    share: float  # of all the squared error
    rows: Array  # places among the result's rows


@dataclass(frozen=True, eq=False, repr=False)
class RowByRow(Report):
    experiment: Experiment
    rows: Array  # of the dataset, (m,)
    actual: Array  # (R, m)
    predicted: Array  # (R, m), by the fit that held each out
    spread: Array  # (m,): the standard deviation of that prediction over training sets; NaN where not measured

    @property
    def losses(self) -> Array:
        return np.asarray(((self.predicted - self.actual) ** 2).sum(axis=0))

    def worst(self, count: int) -> list[Culprit]:
        """By group, if the rows have been given groups."""
        names, which = np.unique(self._names, return_inverse=True)
        if not self.experiment.settings.group:  # a frame's index may repeat
            names, which = np.array(self._names), np.arange(len(self.rows))
        shares = np.bincount(which, self.losses) / (self.losses.sum() or 1)
        order = np.argsort(-shares, kind="stable")[:count]
        return [Culprit(str(names[each]), float(shares[each]), np.flatnonzero(which == each)) for each in order]

    def spoken(self, values: Array) -> str | float:
        """One row's actual or predicted values, (R,), as its label or its number. Of several outputs, the first."""
        if not (classes := self.experiment.source.classes):
            return float(values[0] * len(values) ** 0.5)
        return classes[int(values[0] > 0.5) if len(values) == 1 else int(values.argmax())]

    @property
    def _names(self) -> list[str]:
        return self.experiment.source.names_of(self.experiment.dataset, self.rows)

    def _content(self) -> dict[str, Any]:
        columns = zip(self._names, self.actual.T, self.predicted.T, self.spread, self.losses, strict=True)
        rows = [
            {"row": name, "actual": self.spoken(actual), "predicted": self.spoken(predicted)}
            | {"spread": float(spread), "error": float(loss)}
            for name, actual, predicted, spread, loss in columns
        ]
        return {"settings": self.experiment.reproduction(), "rows": rows}

    def _lines(self) -> list[Passage]:
        return tabulated(self._records())


@question(along_capacity, kept=8)
def row_by_row(lab: Lab, experiment: Experiment) -> Job[RowByRow]:
    folds = (yield from stage(own_score(lab, experiment), 0, 2)).folds
    spreads = _spreads((yield from stage(lab.ask(growth, experiment), 1, 2)))
    rows = np.concatenate([fold.rows for fold in folds])
    order = np.argsort(rows)
    return RowByRow(
        experiment,
        rows[order],
        np.hstack([fold.held_out.actual for fold in folds])[:, order],
        np.hstack([fold.held_out.predicted for fold in folds])[:, order],
        np.concatenate([spreads.get(fold.number, np.full(len(fold.rows), np.nan)) for fold in folds])[order],
    )


def _spreads(grown: Growth) -> dict[int, Array]:
    """By fold. Each size of part says how the variance is shared among the rows, and is scaled to the full size."""
    scaled = [
        [spread * (grown.variance or 0) / (parts.variance or 1) for spread in parts.spreads] for parts in grown.parts
    ]
    numbers = [fit.number for parts in grown.parts[:1] for fit in parts.fits[0]]
    weights = [len(parts.fits) - 1 for parts in grown.parts]
    return {k: np.average([each[i] for each in scaled], 0, weights) ** 0.5 for i, k in enumerate(numbers)}
