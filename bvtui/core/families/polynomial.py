"""Least-squares polynomials: one QR gives every degree."""

from functools import partial

import numpy as np

from bvtui.core.families.family import Axis, Cost, Family, Options, Size
from bvtui.core.families.linear import LinearFits, NestedLeastSquares, legendre, terms
from bvtui.core.kinds import Number
from bvtui.core.stacks import Path, Stack

HIGHEST_DEGREE = 30


def fit(stack: Stack, path: Path, options: Options) -> LinearFits:
    points = stack.x.shape[1]
    power, _ = terms(stack.powers, int(max(*path, 1)))
    needed = np.searchsorted(power, path, side="right")
    counts = np.where(needed <= points, needed, 1)
    basis = partial(legendre, powers=stack.powers, degree=int(power[counts.max() - 1]))
    solved = NestedLeastSquares(basis(stack.x), stack.y)
    fits = LinearFits(
        stack, basis, solved.coefficients(counts), solved.training_error(counts), partial(solved.leverage, counts)
    )
    # Among several features a redundant column is simply dropped. With one, the degree itself is at fault.
    shaky = solved.dependent.any(0).cumsum() > 0
    for degree, count in zip(path, needed.tolist(), strict=True):
        if count > points:
            fits.left_out[degree] = f"it has more coefficients than the {points} training points can fix"
        elif len(stack.powers) == 1 and (shaky[count - 1] or degree > stack.powers[0]):
            fits.left_out[degree] = "the points have too few well-separated x values to fix it"
    return fits


def cost(size: Size, options: Options) -> Cost:
    columns = min(1 + size.features * max(size.path), size.points)
    cells = columns * (size.points + size.places * (size.features > 1) + len(size.path))
    return Cost(4e-6 + cells * (4 + columns / 8) * 1e-9, 3 * cells)


POLYNOMIAL = Family(
    "polynomial",
    "Least squares on powers of x.",
    Axis("degree", Number(0, HIGHEST_DEGREE, whole=True), tuple(range(13)), 4),
    fit,
    cost,
    in_basis=True,
    loo_shortcut=True,
    scaling="range",
    scale_free=True,
)
