"""How right a diagnosis is on tables of several features, whose truths are known."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

import joblib
import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge

from bvtui.analyses.floors import estimated_floor
from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Lab
from bvtui.analyses.remedies import more_data
from bvtui.core.dataset import Dataset
from bvtui.core.errors import BadInput
from bvtui.core.jobs import finish
from bvtui.core.measures.holdout import trial
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from tests.truths import TRUTHS

SEED = 2  # the method's few constants were chosen on other draws
SIZES = (100, 300, 1_000, 2_000)
FAMILIES = (("polynomial", 1), ("polynomial", 3), ("knn", 3), ("knn", 20), ("tree", 2), ("tree", 8))
FRESH_SETS, FRESH_ROWS = 10, 1_000


def models(truth, rows):
    """As settings. Forests are slow, so the largest tables go without."""
    yield from ({"family": family, "capacity": value, "values": [value]} for family, value in FAMILIES)
    linear, over = (Ridge(), "alpha") if truth.sigma else (LogisticRegression(), "C")
    yield {"estimator": linear, "over": over, "values": [1.0]}
    forest = RandomForestRegressor if truth.sigma else RandomForestClassifier
    for leaf in (1, 8) if rows <= 1_000 else ():
        estimator = forest(20, min_samples_leaf=leaf, max_features="sqrt")
        yield {"estimator": estimator, "over": "min_samples_leaf", "values": [leaf]}


def true_terms(truth, experiment, rows, rng):
    """Bias² and variance, from fresh training sets of so many rows."""
    x, y = truth.draw(rng, FRESH_SETS * rows + FRESH_ROWS)
    sets, at = np.arange(FRESH_SETS * rows).reshape(FRESH_SETS, rows), np.arange(FRESH_SETS * rows, len(x))
    expected = truth.expected(x[at]).T
    if experiment.estimator:
        fits = (clone(experiment.estimator.estimator).fit(x[each], y[each]) for each in sets)
        found = np.array(
            [fit.predict(x[at])[None] if truth.sigma else chances_of(fit, x[at], len(expected)) for fit in fits]
        )
    else:
        responses = y[None] if truth.sigma else (y == np.unique(y)[:, None])[-len(expected) :] * 1.0
        own = experiment.dataset
        dataset = Dataset(x[None], responses[None], own.powers, loss=own.loss)
        found = trial(
            dataset, experiment.family, (experiment.capacity,), sets, np.tile(at, (FRESH_SETS, 1)), rng
        ).predicted[:, :, 0]
    variance = found.var(axis=0, ddof=1).sum(axis=0).mean()
    return max(((found.mean(axis=0) - expected) ** 2).sum(axis=0).mean() - variance / FRESH_SETS, 0), variance


def chances_of(fit, x, responses):
    chances = np.zeros((max(responses, 2), len(x)))
    chances[["abc".index(label) for label in fit.classes_]] = fit.predict_proba(x).T
    return chances[-responses:]


class Case(NamedTuple):
    is_right: bool
    is_hedged: bool
    is_clearly_wrong: bool
    forecast: float | None  # of the gain from twice the rows, over the true gain, where that is over 5%


def marked(truth, data, model, lab, rng):
    experiment, floor = Experiment.of(Settings.of({"data": data, **model})), truth.floor
    found, rows = lab.answer(findings, experiment), experiment.points
    bias2, variance = true_terms(truth, experiment, rows, rng)
    excess = bias2 + variance
    state = "floor" if excess <= floor / 4 else "bias" if bias2 > variance else "variance"
    if "floor" in (state, found.verdict):
        is_clear = not floor / 8 <= excess <= floor / 2
    else:
        is_clear = max(bias2, variance) > 2 * min(bias2, variance)
    gain = excess - sum(true_terms(truth, experiment, 2 * rows, rng)) if rows <= 1_000 else 0
    remedy = finish(more_data(lab, experiment)) if gain > 0.05 * (excess + floor) else None
    is_right = found.verdict == state
    return Case(is_right, found.close, is_clear and not is_right, -remedy.change / gain if remedy else None)


def run():
    cases, floors = [], []
    with joblib.parallel_config(backend="sequential"):
        for (number, truth), rows in product(enumerate(TRUTHS.values()), SIZES):
            rng, lab = np.random.default_rng([SEED, number, rows]), Lab()
            data = truth.draw(rng, rows)
            for model in models(truth, rows):
                with suppress(BadInput):  # a cubic in 50 features has more coefficients than 100 rows can fix
                    cases.append(marked(truth, data, model, lab, rng))
            for each in (data, truth.draw(rng, rows)):
                floor = lab.answer(estimated_floor, Experiment.of(Settings.of({"data": each})))
                floors.append((abs(floor.value / truth.floor - 1), floor.low <= truth.floor <= floor.high))
    right, hedged, clearly_wrong = np.array([case[:3] for case in cases]).T
    yield (
        f"verdict, {len(cases)} cases",
        f"{right.mean():.1%} right; {hedged.mean():.1%} hedged; "
        f"{(clearly_wrong & ~hedged).mean():.1%} sure and clearly wrong",
    )
    misses, held = np.array(floors).T
    yield (
        f"floor, {len(floors)} tables",
        f"median error {np.median(misses):.1%}, 90th percentile {np.quantile(misses, 0.9):.0%}; "
        f"range holds σ² in {held.mean():.0%}",
    )
    shares = np.array([case.forecast for case in cases if case.forecast is not None])
    yield (
        f"forecast for twice the rows, {len(shares)} gains over 5%",
        f"median {np.median(shares):.2f} of the true gain; {((shares > 0.5) & (shares < 2)).mean():.0%} within twofold",
    )
