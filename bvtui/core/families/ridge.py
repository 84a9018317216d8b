"""Ridge regression on a Legendre basis with a free intercept: one eigendecomposition gives every penalty."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Option, Options, Situation, Size
from bvtui.core.families.linear import HatFits, LinearFits, legendre
from bvtui.core.families.polynomial import HIGHEST_DEGREE
from bvtui.core.levers import Lever
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Stack, Values, mean_square

DEGREE = Option(
    "degree",
    Number(1, HIGHEST_DEGREE, whole=True),
    "The degree of the polynomial that ridge or the lasso holds back.",
    unset="12; 1 on several features",
    usual_values=(1, 2, 4, 6, 8, 12, 16, 20),
)


def held_basis(powers: tuple[int, ...], degree: int) -> Callable[[Array], Array]:
    """A penalty means nothing outside the range that was scaled, where high powers explode. So there they are level."""
    return lambda u: legendre(u.clip(-1, 1) if degree > 1 else u, powers, degree)


def fit(stack: Stack, path: Values, options: Options) -> LinearFits:
    basis = held_basis(stack.powers, options["degree"])
    design = basis(stack.x)[:, 1:]
    points = design.shape[-1]
    centre, level = design.mean(-1, keepdims=True), stack.y.mean(-1, keepdims=True)
    design, y = design - centre, stack.y - level
    strength, directions = np.linalg.eigh(design @ design.swapaxes(1, 2))
    strength = strength.clip(0)[:, None]
    shrink = 1 / (strength + np.array(path)[:, None])  # (B, C, p)
    pull = (y @ design.swapaxes(1, 2) @ directions)[:, :, None]  # (B, R, 1, p)
    turned = pull * shrink[:, None]
    slopes = turned @ directions.swapaxes(1, 2)[:, None]
    intercept = level[..., None] - slopes @ centre[:, None]
    explained = (turned * (2 * pull - turned * strength[:, None])).sum(-1) / points

    def leverage() -> Array:
        return np.asarray(1 / points + shrink @ (directions.swapaxes(1, 2) @ design) ** 2)

    train = (mean_square(y)[..., None] - explained).clip(0)
    return HatFits(LinearFits(stack, basis, np.concatenate([intercept, slopes], axis=-1), train), leverage)


def columns_in(size: Size, options: Options) -> int:
    return int(1 + size.features * options["degree"])


def cost(size: Size, options: Options) -> Cost:
    columns = columns_in(size, options)
    cells = columns * (size.points + size.places * (size.features > 1) + len(size.path) + columns)
    return Cost(1e-5 + cells * (5 + columns / 20) * 1e-9 + columns**3 * 1e-9, 3 * cells)


def with_degree_for(family: Family, situation: Situation) -> Family:
    if situation.is_wide and "degree" not in situation.chosen:
        family = family.with_options(degree=1)
    if situation.is_wide_table and family.options["degree"] == 1:
        family = replace(family, scaling="standard")  # as plain ridge on several features is expected to
    return family


def suited_to(family: Family, situation: Situation) -> Family:
    family = with_degree_for(family, situation)
    if situation.is_table and situation.points > 1_000:
        family = family.with_path((100_000.0, 30_000.0, 10_000.0, 3_000.0, *family.capacity.path[:-2]))
    return family


def levers(family: Family, penalty: float, situation: Situation) -> Iterator[Lever]:
    if (higher := family.options["degree"] + 2) <= 6:
        yield Lever("more capacity", f"degree {higher}, {{}}", {"degree": higher}, among=None)


FAMILY = Family(
    "ridge",
    "A flexible polynomial held back by a penalty on its coefficients.",
    Axis(
        "penalty",
        Number(1e-6, 1e9),
        (1000.0, 300.0, 100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001),
        1.0,
        backwards=True,
        more="regularise less",
        less="regularise more",
    ),
    fit,
    cost,
    in_basis=True,
    shrinks=True,
    loo_shortcut=True,
    scaling="range",
    takes=(DEGREE,),
    options={"degree": 12},
    suited_to=suited_to,
    own_levers=levers,
    hugs_its_points="never",
)
