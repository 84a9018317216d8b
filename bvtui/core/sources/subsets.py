"""The decomposition when the truth is unknown.

Two fits to disjoint subsets are independent, so half their mean squared disagreement on held-out rows is
unbiased for the variance at that subset size. The rest of the held-out error is bias² + noise. Resampling
with replacement would be simpler, and gets the split wrong.
"""

from functools import cached_property, partial

import numpy as np

from bvtui.core.dataset import Dataset, chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.measures.disagreement import TRUSTED_UP_TO, variance_of_a_rate
from bvtui.core.measures.folds import group_numbers
from bvtui.core.measures.holdout import padded, trial
from bvtui.core.measures.losses import SQUARED_ERROR
from bvtui.core.measures.portrait import KEPT_POINTS, KEPT_SETS, Portrait
from bvtui.core.measures.terms import OF_TOTAL, RateTerms, Terms, is_unsettled
from bvtui.core.randomness import Purpose, stream
from bvtui.core.stacks import Array, Values

SHARE = 0.4  # of the rows in each subset; the other fifth is held out
HELD_OUT_ROWS, _SCORED_ROWS, _LINE_POINTS, _DRAWN_PAIRS = 2_000, 200, 60, 50
_FAILURES_BORNE = 0.1  # the share of pairs that may fail before the figures are unsettled


def _cut(dataset: Dataset, groups: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Two subsets and the held-out rows, sharing no group."""
    rank = rng.permutation(groups.max() + 1)[groups]
    rows = np.argsort(rank, kind="stable")
    if dataset.times is None:
        rows, held = _part(rows, rank, 2 * SHARE, fewest=2)
    else:
        start = np.searchsorted(dataset.times, dataset.times[int(2 * SHARE * dataset.points)])
        rows, held = rows[(rows < start) & ~np.isin(groups[rows], groups[start:])], rows[rows >= start]
    first, second = _part(rows, rank, 0.5, fewest=1)
    return first, second, held if len(held) <= HELD_OUT_ROWS else rng.choice(held, HELD_OUT_ROWS, replace=False)


def cut_for(dataset: Dataset, groups: Array, seed: int, pair: int) -> tuple[Array, Array, Array]:
    return _cut(dataset, groups, stream(seed, Purpose.SUBSETS, pair))


def _part(rows: Array, rank: Array, share: float, fewest: int) -> tuple[Array, Array]:
    """Cut rows between two groups, as near to `share` as leaves `fewest` groups in the first part."""
    starts = np.flatnonzero(np.diff(rank[rows]))[fewest - 1 :] + 1
    if not len(starts):
        raise BadInput("measuring variance needs three disjoint parts: there are too few groups, times or rows")
    cut = starts[np.abs(starts - share * len(rows)).argmin()]
    return rows[:cut], rows[cut:]


class Subsets:
    """Advance it until `done` reaches 1. Its terms can be read at any time, from the pairs so far."""

    def __init__(
        self,
        dataset: Dataset,
        family: Family,
        path: Values,
        sets: int,
        seed: int,
        along: tuple[int, str] | None,
        rows: int = 0,
    ) -> None:
        """`along` is the feature to draw fits against, and its name.

        With `rows`, subsets are as small as that many rows would give, but are still scored on all the held-out ones.
        """
        self.dataset, self.family, self.path, self.seed = dataset, family, path, seed
        self.groups, self.pairs, self.count = group_numbers(dataset), sets // 2, 0
        self.along = along
        # Without groups, every cut is the same size. With them, all are trimmed to the smallest.
        probes = range(1 if dataset.groups is None else self.pairs)
        self.training_size = min(len(part) for pair in probes for part in self._cut(pair)[:2])
        self.training_size = min(self.training_size, round(SHARE * rows) or dataset.points)
        places = min(dataset.points // 5, HELD_OUT_ROWS) + _SCORED_ROWS + _LINE_POINTS
        self.size = dataset.size(self.training_size, places, path)
        self._chunk(1)
        self.rng = stream(seed, Purpose.SUBSET_FITS)
        self.unsupported: dict[float, str] = {}
        self.failed: dict[float, str] = {}
        self.unconverged: dict[float, str] = {}
        self.by_pair: list[Array] = []  # (pairs, C, the figures that `_terms_at` unpacks)
        self.by_row = np.zeros((2, len(path), dataset.points))  # sums of variance and error
        self.visits = np.zeros((len(path), dataset.points))
        self.curves: list[Array] = []
        self.first_sets: list[Array] = []
        self.first_fitted: list[Array] = []  # each (C, n)

    @property
    def done(self) -> float:
        return self.count / self.pairs

    @property
    def sets_done(self) -> int:
        return 2 * self.count

    def _cut(self, pair: int) -> tuple[Array, Array, Array]:
        return cut_for(self.dataset, self.groups, self.seed, pair)

    def _chunk(self, share: float) -> int:
        return chunk_size(self.family, self.size, self.pairs, 2 * self.dataset.y.shape[1], share)

    def advance(self, share: float = 1) -> None:
        cuts = [self._cut(pair) for pair in range(self.count, min(self.count + self._chunk(share), self.pairs))]
        train = np.array([part[: self.training_size] for cut in cuts for part in cut[:2]])
        test, real = padded([held for *_, held in cuts])
        line = self._line if self.count < _DRAWN_PAIRS else None
        tried = trial(
            self.dataset, self.family, self.path, train, test.repeat(2, 0), self.rng, line=line, scored=_SCORED_ROWS
        )
        self.unsupported |= tried.fits.left_out
        self.failed |= tried.fits.failed
        self.unconverged |= tried.fits.unconverged
        loss, mistakes = tried.losses, tried.mistakes
        spread = scatter = SQUARED_ERROR.spread(tried.predicted[::2], tried.predicted[1::2])
        if self.dataset.loss.is_rate:
            spread = np.abs(loss[::2] - loss[1::2]) / 2
        weights = (real / real.sum(1, keepdims=True))[..., None]
        wrong = (mistakes[::2] + mistakes[1::2]) / 2
        means = [(each @ weights)[..., 0] for each in (spread, loss[::2], loss[1::2], wrong, scatter)]
        self.by_pair.append(np.stack([*means, (tried.train[::2] + tried.train[1::2]) / 2], axis=-1))
        self._tally_rows(test, real, spread, (loss[::2] + loss[1::2]) / 2)
        if tried.line is not None:
            self.curves.append(tried.line[:, -1:])
            self.first_sets.extend(train[:, :KEPT_POINTS])
            self.first_fitted.extend([] if tried.fitted is None else tried.fitted[:, -1, :, :KEPT_POINTS].copy())
        self.count += len(cuts)

    def _tally_rows(self, test: Array, real: Array, spread: Array, loss: Array) -> None:
        """`spread` and `loss` are (pairs, C, v), at the rows `test` (pairs, v); NaN where a fit failed."""
        visits = np.bincount(test[real], minlength=self.dataset.points)
        for i, value in enumerate(self.path):
            kept = real & ~np.isnan(spread[:, i]) if value in self.failed else real
            rows = test[kept]
            self.visits[i] += visits if kept is real else np.bincount(rows, minlength=len(visits))
            for sums, values in zip(self.by_row, (spread, loss), strict=True):
                sums[i] += np.bincount(rows, values[:, i][kept], len(visits))

    @property
    def left_out(self) -> dict[float, str]:
        """A pair with a failed fit is passed over. A capacity is lost only when no pair is left."""
        return self.unsupported | {v: reason for v, reason in self.failed.items() if self.lost_pairs(v) == self.count}

    @property
    def failures(self) -> list[str]:
        partly = [(self.lost_pairs(value), why) for value, why in self.failed.items() if value not in self.left_out]
        if not partly:
            return []
        lost, reason = max(partly)
        return [f"Passed over {lost} of the {self.count} pairs of subsets, where {reason.rstrip('.')}."]

    def lost_pairs(self, value: float) -> int:
        return int(sum(np.isnan(chunk[:, self.path.index(value), 0]).sum() for chunk in self.by_pair))

    @cached_property
    def _line(self) -> Array | None:
        """Points along the drawn feature, with the others at their medians."""
        if not self.along:
            return None
        known = [column[~np.isnan(column)] for column in self.dataset.x[0].T]
        known = [column if len(column) else np.zeros(1) for column in known]
        line = np.tile([np.median(column) for column in known], (_LINE_POINTS, 1))
        # Outliers are left off the ends, or most of the picture would be of where there is no data.
        low, high = np.quantile(known[self.along[0]], [0.01, 0.99]).tolist()
        line[:, self.along[0]] = np.linspace(low, high if high > low else low + max(abs(low), 1), _LINE_POINTS)
        return line

    def _portraits(self) -> list[Portrait | None]:
        if not self.along or self._line is None:
            return [None] * len(self.path)
        (feature, name), rows = self.along, np.array(self.first_sets[:KEPT_SETS])
        x, kept = self._line[:, feature], np.concatenate(self.curves)
        xs, ys, sliced = self.dataset.x[0, rows, feature], self.dataset.y[0, -1, rows], self.dataset.x.shape[2] > 1
        fitted = np.array(self.first_fitted[:KEPT_SETS])
        portraits: list[Portrait | None] = []
        for i in range(len(self.path)):
            drawn = ~np.isnan(kept[:, 0, i, 0])
            shown = drawn[: len(xs)]
            own = fitted[shown, i] if len(fitted) else None
            portrait = Portrait(x, None, kept[drawn, :, i], None, xs[shown], ys[shown], name, sliced, own)
            portraits.append(portrait if shown.any() else None)
        return portraits

    def terms(self) -> list[Terms]:
        if not self.count:
            return []
        by_pair, left_out = np.concatenate(self.by_pair), self.left_out
        return [
            self._terms_at(i, by_pair[:, i][~np.isnan(by_pair[:, i, 0])], portrait)
            for i, portrait in enumerate(self._portraits())
            if self.path[i] not in left_out
        ]

    def _terms_at(self, i: int, by_pair: Array, portrait: Portrait | None) -> Terms:
        spread, first, second, wrong, scatter, train = by_pair.T
        pairs, seen = np.stack([spread, (first + second) / 2]), self.visits[i] > 0
        rows, scored = self.by_row[:, i, seen] / self.visits[i, seen], int(seen.sum())
        # More pairs cannot make up for few rows, so both kinds of uncertainty count.
        errors = np.sqrt(pairs.var(1) / max(len(by_pair) - 1, 1) + rows.var(1) / max(scored - 1, 1))
        figures = np.array([*pairs.mean(1), *errors, train.mean(), np.median(by_pair[:, 1:3])])
        figures[figures < self.dataset.round_off] = 0
        variance, total, variance_se, total_se, fitted, median = figures.tolist()
        if is_rate := self.dataset.loss.is_rate:
            variance, more = (variance_of_a_rate(total, variance + each) for each in (0, variance_se))
            variance_se = more - variance

        # The sets that a model can be fitted to are not a fair sample of them all.
        many_failed = len(by_pair) < (1 - _FAILURES_BORNE) * self.count
        shaky: tuple[str, ...] = ()
        rest = "bias_plus_noise" if is_rate else "bias2_plus_noise"
        if many_failed or variance > total or is_unsettled(variance, variance_se, OF_TOTAL * total, scored):
            shaky = (rest, "variance", "total")
        elif is_unsettled(total, total_se, 0.3 * total, scored):
            shaky = (rest, "total")
        elif is_rate and total > TRUSTED_UP_TO:
            shaky = (rest, "variance")
        elif is_unsettled(variance, variance_se, variance / 2, scored):
            shaky = ("variance",)
        kind = partial(RateTerms, chance_variance=float(scatter.mean())) if is_rate else Terms
        return kind(
            value=self.path[i],
            bias2=None,
            variance=min(variance, total),
            noise=None,
            total=total,
            train=fitted,
            median=median,
            bias2_se=None,
            variance_se=variance_se,
            total_se=total_se,
            unsettled=shaky,
            error_rate=float(wrong.mean()) if self.dataset.loss.of_labels and not is_rate else None,
            portrait=portrait,
        )
