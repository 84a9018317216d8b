"""How right a diagnosis is on tables of several features, whose truths are known."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

import joblib
import numpy as np
from sklearn.base import clone
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LogisticRegression, Ridge

from bvtui.analyses.diagnosing import diagnosis
from bvtui.analyses.floors import estimated_floor
from bvtui.analyses.lab import Lab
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
    """As settings. The ensembles are small, or this would take hours."""
    yield {}
    yield from ({"family": family, "capacity": value} for family, value in FAMILIES)
    yield {"estimator": Ridge() if truth.sigma else LogisticRegression()}
    forest = RandomForestRegressor if truth.sigma else RandomForestClassifier
    yield from ({"estimator": forest(20, min_samples_leaf=leaf, max_features="sqrt")} for leaf in (1, 8))
    if rows <= 300:
        boosting = GradientBoostingRegressor if truth.sigma else GradientBoostingClassifier
        yield {"estimator": boosting(n_estimators=20, learning_rate=0.3), "values": [3]}


def true_terms(truth, experiment, rows, fresh, rng):
    """Bias² and variance at the `fresh` rows, from new training sets of so many rows."""
    x, y = map(np.concatenate, zip(truth.draw(rng, FRESH_SETS * rows), fresh, strict=True))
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
    is_in_range: bool | None  # that true gain
    is_a_forest: bool


def marked(truth, data, model, lab, rng):
    result, floor = finish(diagnosis(lab, Experiment.of(Settings.of({"data": data, **model})))), truth.floor
    experiment, found, fresh = result.experiment, result.findings, truth.draw(rng, FRESH_ROWS)
    rows = experiment.points
    bias2, variance = true_terms(truth, experiment, rows, fresh, rng)
    excess = bias2 + variance
    state = "floor" if excess <= floor / 4 else "bias" if bias2 > variance else "variance"
    if "floor" in (state, found.verdict):
        is_clear = not floor / 8 <= excess <= floor / 2
    else:
        is_clear = max(bias2, variance) > 2 * min(bias2, variance)
    gain = excess - sum(true_terms(truth, experiment, 2 * rows, fresh, rng)) if rows <= 1_000 else 0
    forecast = is_in_range = None
    if gain > 0.05 * (excess + floor):
        least, likely, most = result.forecast.gains(2) if result.forecast.parts else (0, 0, 0)
        forecast, is_in_range = likely / gain, least <= gain <= most
    is_right, is_a_forest = found.verdict == state, "forest" in experiment.family.name.lower()
    return Case(is_right, found.close, is_clear and not is_right, forecast, is_in_range, is_a_forest)


def on_one_truth(number, truth, rows):
    rng, lab, cases, floors = np.random.default_rng([SEED, number, rows]), Lab(), [], []
    data = truth.draw(rng, rows)
    with joblib.parallel_config(backend="sequential"):
        for model in models(truth, rows):
            with suppress(BadInput):  # a cubic in 50 features has more coefficients than 100 rows can fix
                cases.append(marked(truth, data, model, lab, rng))
        for each in (data, truth.draw(rng, rows)):
            floor = lab.answer(estimated_floor, Experiment.of(Settings.of({"data": each})))
            floors.append((abs(floor.value / truth.floor - 1), floor.low <= truth.floor <= floor.high))
    return cases, floors


def verdicts(cases):
    right, hedged, clearly_wrong = np.array([case[:3] for case in cases]).T
    sure_and_wrong = (clearly_wrong & ~hedged).mean()
    return f"{right.mean():.1%} right; {hedged.mean():.1%} hedged; {sure_and_wrong:.1%} sure and clearly wrong"


def run():
    tasks = product(reversed(SIZES), enumerate(TRUTHS.values()))
    found = joblib.Parallel(n_jobs=-1)(joblib.delayed(on_one_truth)(*truth, rows) for rows, truth in tasks)
    cases, floors = ([each for part in parts for each in part] for parts in zip(*found, strict=True))
    forests = [case for case in cases if case.is_a_forest]
    yield f"verdict, {len(cases)} cases", verdicts(cases)
    yield f"verdict, the {len(forests)} of those that are forests", verdicts(forests)
    misses, held = np.array(floors).T
    yield (
        f"floor, {len(floors)} tables",
        f"median error {np.median(misses):.1%}, 90th percentile {np.quantile(misses, 0.9):.0%}; "
        f"range holds σ² in {held.mean():.0%}",
    )
    shares, held = np.array([(case.forecast, case.is_in_range) for case in cases if case.forecast is not None]).T
    yield (
        f"forecast for twice the rows, {len(shares)} gains over 5%",
        f"median {np.median(shares):.2f} of the true gain; "
        f"{((shares > 0.5) & (shares < 2)).mean():.0%} within twofold; range holds it in {held.mean():.0%}",
    )
