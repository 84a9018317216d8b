"""Least-squares polynomials: one QR gives every degree."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Situation, Size
from bvtui.core.families.linear import HatFits, LinearFits, NestedLeastSquares, legendre, terms
from bvtui.core.levers import Lever
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Stack, Values

HIGHEST_DEGREE = 30
_RIVAL_COLUMNS = 200


def fit(stack: Stack, path: Values, options: Options) -> LinearFits:
    points = stack.x.shape[1]
    power, _ = terms(stack.powers, int(max(*path, 1)))
    needed = np.searchsorted(power, path, side="right")
    counts = np.where(needed <= points, needed, 1)
    basis = partial(legendre, powers=stack.powers, degree=int(power[counts.max() - 1]))
    solved = NestedLeastSquares(basis(stack.x), stack.y)
    least_squares = LinearFits(stack, basis, solved.coefficients(counts), solved.training_error(counts))
    fits = HatFits(least_squares, partial(solved.leverage, counts))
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


def suited_to(family: Family, situation: Situation) -> Family:
    if not situation.is_table and not situation.is_wide:
        return family
    highest = min(situation.highest_power, 6 if situation.features > 1 else 12)
    return replace(family, capacity=replace(family.capacity, path=family.capacity.path[: highest + 1], default=1))


def as_rival(family: Family, situation: Situation) -> Options:
    affordable = tuple(each for each in family.capacity.path if each < 2 or each * situation.features <= _RIVAL_COLUMNS)
    return {} if affordable == family.capacity.path else {"values": affordable}


def levers(family: Family, degree: float, situation: Situation) -> Iterator[Lever]:
    if degree >= 1:
        yield Lever("regularise", "ridge, {}", {"family": "ridge", "degree": int(degree)}, among=None)


FAMILY = Family(
    "polynomial",
    "Least squares on powers of x.",
    Axis("degree", Number(0, HIGHEST_DEGREE, whole=True), tuple(range(13)), 4),
    fit,
    cost,
    suited_to=suited_to,
    own_levers=levers,
    as_rival=as_rival,
    hugs_its_points="never",
    in_basis=True,
    loo_shortcut=True,
    scaling="range",
    scale_free=True,
)
