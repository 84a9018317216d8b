"""The error rate's decomposition (James, 2003), tallied chunk by chunk. K is the number of classes.

At one place, let err(c) be the chance that the label is not c, and the *usual* prediction the one that most fits make.

    noise = the least err(c)        bias = err(usual) − noise        variance = the fits' mean err − err(usual)

Variance is harmful where it is positive. Where the usual prediction is wrong, it can be negative, and so helpful.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bvtui.core.measures.decision_map import DecisionMap
from bvtui.core.measures.losses import likeliest
from bvtui.core.measures.terms import FEWEST_DRAWS, OF_ERROR_RATE, RateTerms
from bvtui.core.stacks import Array, Values

_BATCHES, _RESAMPLES = 16, 20


class VoteTally:
    def __init__(self, chances: Array, weights: Array, capacities: int) -> None:
        """`chances` (K, m) are the true ones, and `weights` (m,) the share of the points at each place."""
        self.regret, self.weights, self.count = chances.max(0) - chances, weights, 0  # regret is err(c) − noise
        self.noise = float((1 - chances.max(0)) @ weights)
        self._cost_over_first = ((self.regret[1:] - self.regret[0]) * weights).astype(np.float32)
        # For each class but the first, which has the rest.
        self._votes = np.zeros((_BATCHES, len(chances) - 1, capacities, len(weights)), np.uint16)
        self._sum = self._squares = np.zeros(1)
        self._errors: list[Array] = []  # each (B, C)
        self._train: list[Array] = []

    def add(self, predicted: Array, train: Array) -> None:
        """Predicted chances (B, R, C, m), and training errors (B, C)."""
        said, errors = likeliest(predicted), np.full(train.shape, self.noise + self.regret[0] @ self.weights)
        for label, cost in enumerate(self._cost_over_first, 1):
            is_said = said == label
            errors += is_said.astype(np.float32) @ cost
            for number, own in enumerate(is_said, self.count):
                self._votes[number % _BATCHES, label - 1] += own
        self._sum = self._sum + predicted.sum(0)
        self._squares = self._squares + np.einsum("brcm,brcm->cm", predicted, predicted)
        self._errors.append(errors)
        self._train.append(train)
        self.count += len(predicted)

    @property
    def votes(self) -> Array:
        """(K, C, m), as shares."""
        others = self._votes.sum(0, dtype=int)
        return np.asarray(np.concatenate([self.count - others.sum(0, keepdims=True), others]) / self.count)

    @property
    def average(self) -> Array:
        """Of the predicted chances, (R, C, m)."""
        return np.asarray(self._sum / self.count)

    @property
    def chance_variance(self) -> Array:
        """(C, m)."""
        return np.asarray((self._squares / self.count - (self.average**2).sum(0)).clip(0))

    def bias_and_variance(self) -> tuple[Array, Array]:
        """At each place, (C, m)."""
        bias = self._bias(votes := self.votes)
        return bias, np.einsum("kcm,km->cm", votes, self.regret) - bias

    def _bias(self, votes: Array) -> Array:
        """The regret of the class with most votes, (K, ..., m) → (..., m)."""
        most, regret = votes[0], np.broadcast_to(self.regret[0], votes.shape[1:])
        for own, own_regret in zip(votes[1:], self.regret[1:], strict=True):
            regret, most = np.where(own > most, own_regret, regret), np.maximum(own, most)
        return regret

    def _standard_errors(self, errors: Array) -> tuple[Array, Array]:
        """Of bias and variance. A close vote can go either way, so batches of the sets are resampled."""
        batches = min(self.count, _BATCHES)
        is_in_batch = np.eye(batches, dtype=np.float32)[np.arange(self.count) % batches]  # (sets, batches)
        draws = np.random.default_rng(0).multinomial(batches, [1 / batches] * batches, _RESAMPLES).astype(np.float32)
        copies = draws @ is_in_batch.T  # of each set in each resample
        sets = copies.sum(1, keepdims=True)
        others = np.tensordot(draws, self._votes[:batches].astype(np.float32), 1).swapaxes(0, 1)
        votes = np.concatenate([sets[..., None] - others.sum(0, keepdims=True), others])  # (K, resamples, C, m)
        bias, total = self._bias(votes) @ self.weights, copies @ errors / sets
        return bias.std(0), (total - bias).std(0)

    def terms(self, path: Values, maps: Sequence[DecisionMap | None]) -> list[RateTerms]:
        errors, (bias, variance) = np.concatenate(self._errors), self.bias_and_variance()
        figures = {
            "bias": bias @ self.weights,
            "variance_harmful": variance.clip(0) @ self.weights,
            "variance_helpful": (-variance).clip(0) @ self.weights,
            "chance_variance": self.chance_variance @ self.weights,
            "train": np.concatenate(self._train).mean(0),
            "median": np.median(errors, axis=0),
            "total_se": errors.std(0) / max(self.count - 1, 1) ** 0.5,
        }
        figures["bias_se"], figures["variance_se"] = self._standard_errors(errors)
        return [
            self._terms_at(value, drawn, {name: float(each[i]) for name, each in figures.items()})
            for i, (value, drawn) in enumerate(zip(path, maps, strict=True))
        ]

    def _terms_at(self, value: float, drawn: DecisionMap | None, found: dict[str, Any]) -> RateTerms:
        found["variance"] = found["variance_harmful"] - found["variance_helpful"]
        found["total"] = self.noise + found["bias"] + found["variance"]
        # What a turned vote takes from one term it gives to the other, so they are unsettled together.
        is_close = found["bias_se"] > OF_ERROR_RATE * found["total"]
        shaky = ("bias", "variance", "total") if self.count < FEWEST_DRAWS else ("bias", "variance") if is_close else ()
        return RateTerms(value=value, noise=self.noise, unsettled=shaky, map=drawn, **found)
