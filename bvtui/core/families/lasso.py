"""The lasso on ridge's basis. Its coefficients are piecewise linear in the penalty, so the whole path is exact."""

import math
from dataclasses import replace

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families import ridge
from bvtui.core.families.family import Cost, Family, Options, Situation, Size, no_rival
from bvtui.core.families.linear import LinearFits
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Stack, Values, mean_square

_PENALTIES = (1.0, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002)  # for a y that spreads about 1
_DEPENDENT = 1e-9  # a column with less than this share of its own, beyond those in the model, stays out


class LassoFits(LinearFits):
    def degrees_of_freedom(self) -> Array:
        """The count of its coefficients is unbiased for them (Zou, Hastie and Tibshirani, 2007)."""
        return np.asarray(1.0 + (self.coefficients[:, 0, :, 1:] != 0).sum(-1))


def fit(stack: Stack, path: Values, options: Options) -> LassoFits:
    """It minimises half the mean squared error plus the penalty times Σ|coefficient|, as scikit-learn's does."""
    basis = ridge.held_basis(stack.powers, options["degree"])
    design = basis(stack.x)[:, 1:]
    (sets, columns, points), responses = design.shape, stack.y.shape[1]
    centre, level = design.mean(-1, keepdims=True), stack.y.mean(-1, keepdims=True)
    design, y = design - centre, stack.y - level
    gram, pull = design @ design.swapaxes(1, 2) / points, y @ design.swapaxes(1, 2) / points
    slopes = follow_path(gram.repeat(responses, axis=0), pull.reshape(-1, columns), np.array(path))
    slopes = slopes.reshape(sets, responses, len(path), columns)
    explained = (slopes * (2 * pull[:, :, None] - slopes @ gram[:, None])).sum(-1)
    coefficients = np.concatenate([level[..., None] - slopes @ centre[:, None], slopes], axis=-1)
    return LassoFits(stack, basis, coefficients, (mean_square(y)[..., None] - explained).clip(0))


def follow_path(gram: Array, pull: Array, penalties: Array) -> Array:
    """Coefficients (S, C, p), from XᵀX / n (S, p, p) and Xᵀy / n (S, p), by lowering the penalty from infinity.

    A column in the model has a correlation with the residual of ± the penalty, and one outside has no coefficient.
    The table gives whichever of the two is free, from whichever is fixed. A column enters or leaves by swapping them.
    """
    found = np.zeros((len(gram), len(penalties), gram.shape[1]))
    table = np.concatenate([-gram, pull[..., None]], axis=-1)
    least_pivot = _DEPENDENT * gram.diagonal(0, 1, 2) + 1e-24
    which, signs, now = np.arange(len(gram)), np.zeros_like(pull), np.full(len(gram), np.inf)
    for _ in range(50 * gram.shape[1]):  # a path takes about two steps a column
        stop_if_abandoned()
        # Until the next change, each coefficient or correlation that is free is at_zero + penalty × slope.
        at_zero, slope = table[..., -1], np.einsum("sij,sj->si", table[..., :-1], signs)
        can_enter = (signs == 0) & (-table.diagonal(0, 1, 2) > least_pivot)
        # A column enters when its correlation reaches the penalty, and leaves when its coefficient reaches zero.
        entering = can_enter * (1 - np.sign(at_zero) * slope)
        leaving = (signs * at_zero < 0) * np.abs(slope)
        closing = entering + leaving  # how fast that gap closes as the penalty falls
        changes_at = np.abs(at_zero) / np.where(closing > 1e-12, closing, np.inf)
        column = changes_at.argmax(-1)
        each = np.arange(len(which))
        then = np.minimum(changes_at[each, column], now)

        passed, c = np.nonzero((penalties >= then[:, None]) & (penalties < now[:, None]))
        found[which[passed], c] = (at_zero[passed] + penalties[c, None] * slope[passed]) * (signs[passed] != 0)

        signs[each, column] = np.where(signs[each, column] == 0, np.sign(at_zero[each, column]), 0)
        now, goes_on = then, then > penalties.min()
        if not goes_on.all():
            which, table, signs, now, column, least_pivot = (
                kept[goes_on] for kept in (which, table, signs, now, column, least_pivot)
            )
        if not len(which):
            return found
        _swap(table, column)
    raise ArithmeticError("the lasso's path did not end")


def _swap(table: Array, column: Array) -> None:
    """One step of Gauss-Jordan elimination in each table."""
    each = np.arange(len(table))
    down, pivot = table[each, :, column], table[each, column, column]
    across = table[each, column] / pivot[:, None]
    table -= np.einsum("si,sj->sij", down, across)
    table[each, :, column] = down / pivot[:, None]
    table[each, column] = -across
    table[each, column, column] = 1 / pivot


def cost(size: Size, options: Options) -> Cost:
    columns = ridge.columns_in(size, options)
    cells = columns * (size.points + size.places * (size.features > 1) + len(size.path) + 2 * columns)
    return Cost(cells * 3e-9 + min(columns, size.points) * (columns + 12) ** 2 * 3e-9, 3 * cells)


def suited_to(family: Family, situation: Situation) -> Family:
    """The penalty is in y's units, so its path moves with y's spread."""
    unit = 10.0 ** min(max(round(math.log10(situation.spread or 1)), -12), 12)
    path = tuple(float(f"{penalty * unit:.1g}") for penalty in _PENALTIES)
    return replace(
        ridge.with_degree_for(family, situation), capacity=replace(family.capacity, path=path, default=path[5])
    )


FAMILY = Family(
    "lasso",
    "Like ridge, but its penalty sets the least useful coefficients to exactly zero.",
    Axis(
        "L1 penalty",
        Number(1e-18, 1e15),
        _PENALTIES,
        _PENALTIES[5],
        backwards=True,
        more="regularise less",
        less="regularise more",
    ),
    fit,
    cost,
    in_basis=True,
    shrinks=True,
    scaling="range",
    takes=(ridge.DEGREE,),
    options={"degree": 12},
    suited_to=suited_to,
    own_levers=ridge.levers,
    as_rival=no_rival,
    hugs_its_points="never",
)
