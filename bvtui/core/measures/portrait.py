"""The fits behind a decomposition, kept along one line so that they can be drawn."""

from dataclasses import dataclass
from functools import cached_property

from bvtui.core.stacks import Array

KEPT_SETS, KEPT_POINTS = 50, 300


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

    @cached_property
    def summary(self) -> tuple[Array, Array, Array]:
        """Up to 100 fits (one from each pair, so that they are independent), the average and the variance."""
        curves = self.kept.reshape(-1, self.kept.shape[-1]).astype(float)
        if self.basis is not None:
            curves = curves @ self.basis
        return curves[:: self.kept.shape[1]][:100].copy(), curves.mean(0), curves.var(0)

    @property
    def fits(self) -> Array:
        return self.summary[0]

    @property
    def average(self) -> Array:
        return self.summary[1]

    @property
    def variance(self) -> Array:
        return self.summary[2]

    @property
    def bias2(self) -> Array | None:
        return None if self.truth is None else (self.average - self.truth) ** 2
