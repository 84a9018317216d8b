"""The functions that a simulated world can hide."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bvtui.core.errors import BadInput
from bvtui.core.formula import parse
from bvtui.core.stacks import Array
from bvtui.core.text import listed, quoted

LARGEST = 1e9


class Truth(NamedTuple):
    formula: str
    domain: tuple[float, float] = (0.0, 6.0)


TRUTHS = {
    "wave": Truth("sin(1.5*x) + 0.35*x"),
    "smooth": Truth("2.5*(1 - exp(-0.7*x))"),
    "linear": Truth("0.5*x"),
    "step": Truth("2*(x > 3)"),
    "peak": Truth("3*exp(-3*abs(x - 3))"),
    "chirp": Truth("sin(0.5*x^2)"),
    "bumps": Truth("exp(-x^2) + 1.5*exp(-(x - 2)^2)", (-5.0, 5.0)),
}


def named(truth: str) -> Truth:
    if truth.lower() not in TRUTHS and truth.isalpha() and truth.lower() not in ("x", "e", "pi"):
        raise BadInput(f"truth must be {listed([*TRUTHS, 'a formula in x'], 'or')}, not {quoted(truth)}")
    return TRUTHS.get(truth.lower(), Truth(truth))


@lru_cache(maxsize=32)
def function(truth: str, low: float, high: float) -> Callable[[Array], Array]:
    """The truth as a function, once it is known to be finite from `low` to `high`."""
    text = named(truth).formula
    try:
        formula = parse(text, ["x"])
    except BadInput as error:
        raise BadInput(f"truth: {error}") from None

    def evaluate(x: Array) -> Array:
        y = np.broadcast_to(formula(lambda _: x), x.shape)
        if not (tame := np.abs(y) <= LARGEST).all():
            raise BadInput(
                f"truth {quoted(truth)} is not finite, or is beyond ±{LARGEST:.0e}, near x = "
                f"{x[~tame][0]:.4g}; change it or the domain ({low:g} to {high:g})"
            )
        return y

    # A pole can fall between grid points, so close in on the sharpest bend.
    x = np.linspace(low, high, 2001)
    for _ in range(6):
        sharpest = int(np.argmax(np.abs(np.diff(evaluate(x), 2)))) + 1
        x = np.linspace(x[max(sharpest - 2, 0)], x[min(sharpest + 2, len(x) - 1)], 1001)
    return evaluate
