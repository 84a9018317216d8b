"""The fits behind a decomposition, kept along one line so that they can be drawn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bvtui.core.stacks import Array

KEPT_SETS, KEPT_POINTS = 50, 300
UNDRAWABLE = "The fits cannot be drawn: this model gives no prediction along one numeric feature."


@dataclass(frozen=True, eq=False)
class Portrait:
    x: Array  # (m,)
    truth: Array | None  # (m,); unknown on a table
    kept: Array  # (draws, R, m), or coefficients (draws, R, p) on `basis`
    basis: Array | None  # (p, m)
    points_x: Array  # (sets, n): the first training sets
    points_y: Array
    along: str = "x"
    sliced: bool = False  # other features exist, and are held at their middle
    points_fit: Array | None = None  # each set's fit at its own points, if that can be finer than `x` shows

    def every_fit(self) -> Array:
        """(sets, m)."""
        curves = self.kept.reshape(-1, self.kept.shape[-1]).astype(float)
        return curves if self.basis is None else curves @ self.basis

    @cached_property
    def summary(self) -> tuple[Array, Array, Array]:
        """Up to 100 fits (one from each pair, so that they are independent), the average and the variance."""
        curves = self.every_fit()
        return curves[:: self.kept.shape[1]][:100].copy(), curves.mean(0), curves.var(0)

    @property
    def fits(self) -> Array:
        return self.summary[0]

    def fit_through_points(self, index: int) -> tuple[Array, Array]:
        """The x and y of one fit, with its values at its own points put in their places."""
        if self.points_fit is None or self.sliced:
            return self.x, self.fits[index]
        x = np.concatenate([self.x, self.points_x[index]])
        y = np.concatenate([self.fits[index], self.points_fit[index]])
        inside = np.flatnonzero((x >= self.x[0]) & (x <= self.x[-1]))
        order = inside[x[inside].argsort()]
        return x[order], y[order]

    @property
    def average(self) -> Array:
        return self.summary[1]

    @property
    def variance(self) -> Array:
        return self.summary[2]

    @property
    def bias2(self) -> Array | None:
        return None if self.truth is None else (self.average - self.truth) ** 2
