"""Logistic regression on powers of each feature."""

from dataclasses import replace
from functools import partial

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Situation, Size
from bvtui.core.families.growing import GrownFits
from bvtui.core.families.linear import legendre
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import ANY_POWER, Array, Values

# The prior variance of the log odds, shared among the columns. It keeps the fit finite when the classes separate.
SPREAD = 16.0


def grow(options: Options, x: Array, y: Array, at: Array, path: Values, seed: int) -> Array:
    from sklearn.linear_model import LogisticRegression

    labels = (y[0] > 0.5).astype(int) if len(y) == 1 else y.argmax(axis=0)
    chances = np.zeros((max(len(y), 2), len(path), len(at)))
    if len(present := np.unique(labels)) == 1:
        chances[present] = 1
        return chances[-len(y) :]
    for i, degree in enumerate(path):
        design, wanted = (_columns(rows, int(degree)) for rows in (x, at))
        centre, spread = design.mean(axis=0), np.where(np.ptp(design, axis=0) > 1e-9, design.std(axis=0), 1)
        model = LogisticRegression(C=SPREAD / design.shape[1], max_iter=5_000).fit((design - centre) / spread, labels)
        chances[present, i] = model.predict_proba((wanted - centre) / spread).T
    return chances[-len(y) :]


def _columns(u: Array, degree: int) -> Array:
    """High powers would explode outside the range of the training rows, so there they are held level."""
    return legendre(u.clip(-1, 1) if degree > 1 else u, (ANY_POWER,) * u.shape[1], degree)[1:].T


def cost(size: Size, options: Options) -> Cost:
    cells = (size.points + size.places) * size.features * max(size.path)
    return Cost(len(size.path) * (3e-3 + cells * 5e-8), 4 * cells)


def suited_to(family: Family, situation: Situation) -> Family:
    highest = min(situation.highest_power, 3 if situation.features > 1 else 6)
    return replace(family.with_path(family.capacity.path[:highest]), workers=2)


FAMILY = Family(
    "logistic",
    "Logistic regression on powers of each feature, for labels.",
    Axis("degree", Number(1, 12, whole=True), (1, 2, 3, 4, 5, 6), 1),
    partial(GrownFits, grow, cost),
    cost,
    scaling="range",
    suited_to=suited_to,
    needs_labels=True,
    hugs_its_points="never",
)
