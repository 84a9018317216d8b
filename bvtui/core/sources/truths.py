"""The truths that a simulated world can hide, by name."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bvtui.core.errors import BadInput
from bvtui.core.formula import parse
from bvtui.core.sources.clusters import CLUSTERS
from bvtui.core.sources.effects import EFFECTS
from bvtui.core.sources.truth import Curve, Truth
from bvtui.core.stacks import Array
from bvtui.core.text import listed, quoted

LARGEST = 1e9


TRUTHS: dict[str, Truth] = {
    "wave": Curve("sin(1.5*x) + 0.35*x"),
    "smooth": Curve("2.5*(1 - exp(-0.7*x))"),
    "linear": Curve("0.5*x"),
    "step": Curve("2*(x > 3)"),
    "peak": Curve("3*exp(-3*abs(x - 3))"),
    "chirp": Curve("sin(0.5*x^2)"),
    "bumps": Curve("exp(-x^2) + 1.5*exp(-(x - 2)^2)", (-5.0, 5.0)),
    "gentle": Curve("0.5*x - 0.02*(x - 3)^2"),
    "wiggly": Curve("0.9*sin(2.8*x) + 0.35*x"),
    **EFFECTS,
    **CLUSTERS,
}


def named(truth: str) -> Truth:
    name = re.sub("[ _]", "-", truth.lower())
    is_no_formula = re.fullmatch("[a-z-]+", name) and not {"x", "e", "pi", ""}.issuperset(name.split("-"))
    if name not in TRUTHS and is_no_formula and "x" not in name.split("-"):
        choices = listed([*TRUTHS, "a formula in x"], "or", most=len(TRUTHS) + 1)
        raise BadInput(f"truth must be {choices}, not {quoted(truth)}")
    return TRUTHS.get(name) or Curve(truth)


@lru_cache(maxsize=32)
def function(truth: str, low: float, high: float) -> Callable[[Array], Array]:
    """A curve as a function, once it is known to be finite from `low` to `high`."""
    curve = named(truth)
    assert isinstance(curve, Curve)
    try:
        formula = parse(curve.formula, ["x"])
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
