"""The decomposition of many fits against a known truth, tallied chunk by chunk."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.measures.portrait import Portrait
from bvtui.core.measures.terms import OF_NOISE, OF_TOTAL, Terms, is_unsettled
from bvtui.core.stacks import Array, Values
from bvtui.core.text import only_if

# Past this many draws, standard errors are taken over batches of them, which bounds memory.
BATCHES = 256


class _Figures(NamedTuple):
    bias2: float
    variance: float
    train: float
    median: float
    bias2_se: float
    variance_se: float
    total_se: float


class Tally:
    """Errors arrive as vectors whose squared length is a fit's mean squared distance from the truth.

    They may be values at the test points or coordinates in an orthonormal basis; the sums are the same.
    """

    def __init__(self, draws: int, noise: float, truth: Array, most_batches: int = BATCHES) -> None:
        self.noise, self.batches, self.count = noise, min(draws, most_batches), 0
        self.scale = max(noise, 0.01 * float(truth.var()))
        self.round_off = 1e-24 * float(truth @ truth) / len(truth)
        self.sums = np.zeros(0)  # (batches, C, p)
        self.squares: list[Array] = []  # each (B, R, C)
        self.train: list[Array] = []
        self.beyond = 0.0

    def add(self, errors: Array, train: Array, beyond: float = 0) -> None:
        """errors (B, R, C, p) with B ≤ the batches; `beyond` is the part of the truth outside their basis."""
        if not self.count:
            self.sums = np.zeros((self.batches, *errors.shape[2:]))
        start = self.count % self.batches
        head = min(len(errors), self.batches - start)
        for half in errors.swapaxes(0, 1):
            self.sums[start : start + head] += half[:head]
            self.sums[: len(half) - head] += half[head:]
        self.squares.append(np.einsum("brcp,brcp->brc", errors, errors))
        self.train.append(train)
        self.beyond = beyond
        self.count += len(errors)

    def terms(self, path: Values, portraits: Sequence[Portrait | None]) -> list[Terms]:
        squares = np.concatenate(self.squares)
        draws, halves, _ = squares.shape
        batches = min(draws, self.batches)
        member = np.arange(draws) % batches
        sizes = np.bincount(member)[:, None]
        offset = self.sums.sum(0) / (draws * halves)  # the average fit's error
        offset2 = np.einsum("cp,cp->c", offset, offset)
        by_draw = squares.mean(1)
        error = by_draw.mean(0)
        variance = error - offset2
        variance[variance < 1e-13 * error + self.round_off] = 0
        bias2 = offset2 + self.beyond
        bias2[bias2 < self.round_off] = 0

        # To first order each batch moves bias² by twice its pull along the offset, and variance by the rest.
        pull = 2 * np.einsum("gcp,cp->gc", self.sums[:batches], offset) / (sizes * halves)
        by_batch = by_draw
        if draws > batches:
            by_batch = np.stack([np.bincount(member, column) for column in by_draw.T], axis=1) / sizes
        errors = np.stack([pull, by_batch - pull, by_batch]).std(1) / max(batches - 1, 1) ** 0.5
        ranked = np.sort(squares.reshape(draws * halves, -1), axis=0)
        median = (ranked[len(ranked) // 2] + ranked[(len(ranked) - 1) // 2]) / 2 + self.beyond + self.noise
        train = np.concatenate(self.train).mean((0, 1))
        train[train < 100 * self.round_off + 1e-20 * self.noise] = 0

        figures = np.stack([bias2, variance, train, median, *errors], axis=1).tolist()
        return [
            self._terms_at(value, portrait, _Figures(*row), draws)
            for value, portrait, row in zip(path, portraits, figures, strict=True)
        ]

    def _terms_at(self, value: float, portrait: Portrait | None, found: _Figures, draws: int) -> Terms:
        total = found.bias2 + found.variance + self.noise
        shaky = [
            *only_if(is_unsettled(found.bias2, found.bias2_se, OF_NOISE * self.scale, draws), "bias2"),
            *only_if(is_unsettled(found.variance, found.variance_se, OF_TOTAL * total, draws), "variance"),
        ]
        if "variance" in shaky or (shaky and found.bias2_se > OF_TOTAL * total):
            shaky.append("total")
        return Terms(
            value=value, noise=self.noise, total=total, unsettled=tuple(shaky), portrait=portrait, **found._asdict()
        )
