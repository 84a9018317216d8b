"""The decomposition at one point, small enough to check on paper."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from bvtui.core.settings.kinds import Number, Numbers
from bvtui.core.settings.record import Record, setting

_ANY = Number(-1e12, 1e12)


@dataclass(frozen=True)
class Hand(Record):
    predictions: tuple[float, ...] = setting(
        (3.0, 5.0, 4.0, 8.0),
        Numbers(1, 10_000, _ANY),
        "By hand",
        "What the model predicts at one x, once for each training set.",
        label="predicted",
    )
    truth: float = setting(6.0, _ANY, "By hand", "The true value at that x.")
    noise_variance: float = setting(
        1.0,
        Number(0, 1e24, stops=(0, 0.25, 0.5, 1, 2, 4, 9, 16)),
        "By hand",
        "The variance of the noise around the truth.",
        label="noise σ²",
    )

    def _mean(self, values: Iterable[float]) -> float:
        return math.fsum(values) / len(self.predictions)

    @property
    def mean(self) -> float:
        return self._mean(self.predictions)

    @property
    def bias2(self) -> float:
        return (self.mean - self.truth) ** 2

    @property
    def variance(self) -> float:
        return self._mean((each - self.mean) ** 2 for each in self.predictions)

    @property
    def total(self) -> float:
        return self.bias2 + self.variance + self.noise_variance

    @property
    def miss2(self) -> float:
        return self._mean((each - self.truth) ** 2 for each in self.predictions)

    @property
    def direct(self) -> float:
        """The same total by the other route: mean squared distance to the truth, plus noise."""
        return self.miss2 + self.noise_variance
