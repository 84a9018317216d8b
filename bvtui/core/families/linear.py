"""What the families that are linear in a fixed basis have in common."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from bvtui.core.stacks import Array, Fits, Stack

# A column with less than this share of its own, beyond the earlier columns, is round-off.
_DEPENDENT = 1e-11
_BLOCK = 32


class LinearFits(Fits):
    """Fits held as coefficients, so that a simulation can take their moments without predicting."""

    def __init__(
        self,
        stack: Stack,
        basis: Callable[[Array], Array],  # (..., m, d) → (..., p, m)
        coefficients: Array,  # (B, R, C, p)
        train: Array,  # mean squared training error, (B, R, C)
    ) -> None:
        super().__init__()
        self.stack, self.basis, self.coefficients, self.train = stack, basis, coefficients, train

    def predict(self, at: Array) -> Array:
        result: Array = self.coefficients @ self.basis(at)[:, None]
        return result


class HatFits(LinearFits):
    """Those that are linear in y too, and so have a hat matrix."""

    def __init__(self, fits: LinearFits, leverage: Callable[[], Array]) -> None:
        """`leverage` gives that matrix's diagonal, (B, C, n)."""
        super().__init__(fits.stack, fits.basis, fits.coefficients, fits.train)
        self.leverage = cache(leverage)

    def degrees_of_freedom(self) -> Array:
        return np.asarray(self.leverage().sum(-1).round(9))

    def leave_one_out(self) -> Array | None:
        slack = 1 - self.leverage()[:, None]
        # A point that a fit is free to pass through leaves 0/0 here, and has to be refitted.
        residual = self.stack.y[:, :, None] - self.predict(self.stack.x)
        return np.asarray(residual / np.where(slack > 1e-9, slack, np.nan))


@cache
def terms(powers: tuple[int, ...], degree: int) -> tuple[Array, Array]:
    """The power and the feature of each column of an additive polynomial, lowest powers first."""
    pairs = [(k, j) for k in range(1, degree + 1) for j, highest in enumerate(powers) if k <= highest]
    power, feature = np.array([(0, 0), *pairs]).T
    return power, feature


def column_names(features: Sequence[str], powers: tuple[int, ...], degree: int) -> list[str]:
    """Of all but the intercept."""
    pairs = list(zip(*terms(powers, degree), strict=True))[1:]
    return [features[j] if k == 1 else f"{features[j]}^{k}" for k, j in pairs]


def legendre(u: Array, powers: tuple[int, ...], degree: int) -> Array:
    """The additive Legendre basis, (..., m, d) → (..., p, m): well conditioned where raw powers are not."""
    power, feature = terms(powers, degree)
    inputs = np.ascontiguousarray(np.moveaxis(u, -1, 0))
    columns = np.empty((len(power), *u.shape[:-1]))
    columns[0] = 1
    last_two: dict[int, tuple[int, int]] = {}
    for column, (k, j) in enumerate(zip(power[1:].tolist(), feature[1:].tolist(), strict=True), 1):
        older, old = last_two.get(j, (0, 0))
        np.multiply(inputs[j], columns[old], out=columns[column])
        if k > 1:
            columns[column] *= (2 * k - 1) / k
            columns[column] -= (k - 1) / k * columns[older]
        last_two[j] = old, column
    return np.moveaxis(columns, 0, -2)


class NestedLeastSquares:
    """Least squares on the first k columns of a design, for every k, from one QR of [design, y].

    A column that earlier columns already span gets a coefficient of zero, as in R.
    """

    def __init__(self, design: Array, y: Array) -> None:
        """design (B, p, n); y (B, R, n)."""
        self.design = design
        _, p, self.points = design.shape
        both = np.concatenate([design, y], axis=1)
        tiny = _DEPENDENT * self.points**0.5
        factor = _triangle(both)
        self.dependent = np.abs(factor.diagonal(0, 1, 2)[:, :p]) < tiny
        if (troubled := self.dependent.any(1)).any():
            # A faint ridge keeps one dependent column from disturbing the test of the next. Then a
            # strong one on the dependent columns alone pins them to zero without changing the fit.
            both = both[troubled]
            ridge = np.broadcast_to(np.eye(both.shape[1], p), (len(both), both.shape[1], p))
            faint = _triangle(np.concatenate([both, ridge * tiny * 1e-4], axis=2))
            self.dependent[troubled] = np.abs(faint.diagonal(0, 1, 2)[:, :p]) < tiny
            factor[troubled] = _triangle(np.concatenate([both, ridge * self.dependent[troubled, None]], axis=2))
        self.upper = factor[:, :p, :p]
        self.rotated = factor[:, :, p:].swapaxes(1, 2)  # Qᵀy, (B, R, p + R)

    def coefficients(self, counts: Array) -> Array:
        """(B, R, C, p), for fits on the first `counts` columns."""
        sets, responses, _ = self.rotated.shape
        p = self.upper.shape[1]
        kept = (np.arange(p) < counts[:, None]).astype(float)
        if p > 4 * sets:
            wanted = (self.rotated[:, :, None, :p] * kept).reshape(sets, -1, p)
            return _back_substituted(self.upper, wanted).reshape(sets, responses, len(counts), p)
        # Each column adds its own multiple of a column of R⁻¹ to the fit before it.
        steps = self.rotated[:, :, :p, None] * self._inverse().transpose(2, 1, 0)[:, None]
        return np.asarray(kept @ steps).reshape(sets, responses, len(counts), p)

    def training_error(self, counts: Array) -> Array:
        unexplained = np.arange(self.rotated.shape[-1])[:, None] >= counts
        return np.asarray(self.rotated**2 @ (unexplained / self.points))

    def leverage(self, counts: Array) -> Array:
        q, _ = np.linalg.qr(self._pinned_design().swapaxes(1, 2))
        return np.asarray((q[:, : self.points] ** 2).cumsum(-1)[..., counts - 1].swapaxes(1, 2))

    def _pinned_design(self) -> Array:
        if not self.dependent.any():
            return self.design
        free = self.design * ~self.dependent[..., None]
        return np.concatenate([free, np.eye(free.shape[1]) * self.dependent[:, None]], axis=2)

    def _inverse(self) -> Array:
        """R⁻¹, with the sets last: (p, p, B)."""
        p = self.upper.shape[1]
        # Back-substitution across all sets at once beats one LAPACK call for each small matrix.
        upper = np.ascontiguousarray(self.upper.transpose(1, 2, 0))
        inverse = np.zeros_like(upper)
        for i in reversed(range(p)):
            inverse[i, i] = 1
            inverse[i, i + 1 :] = -np.einsum("kb,kjb->jb", upper[i, i + 1 :], inverse[i + 1 :, i + 1 :])
            inverse[i, i:] /= upper[i, i]
        return inverse


def _back_substituted(upper: Array, wanted: Array) -> Array:
    """Solves upper (B, p, p) for each row of wanted (B, k, p). NumPy has no triangular solver, so it goes by blocks."""
    found = wanted.swapaxes(1, 2).copy()
    for start in reversed(range(0, upper.shape[1], _BLOCK)):
        block = slice(start, start + _BLOCK)
        found[:, block] = np.linalg.solve(upper[:, block, block], found[:, block])
        found[:, :start] -= upper[:, :start, block] @ found[:, block]
    return found.swapaxes(1, 2)


def _triangle(columns: Array) -> Array:
    """The square R of a QR, from columns (B, q, n)."""
    factor = np.asarray(np.linalg.qr(columns.swapaxes(1, 2), mode="r"))
    missing = columns.shape[1] - factor.shape[1]
    return np.pad(factor, ((0, 0), (0, missing), (0, 0))) if missing else factor
