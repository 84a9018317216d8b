"""How often the verdict, the floor and the unsettled mark are right, in worlds where the truth is known."""

from itertools import product

import joblib
import numpy as np

import bvtui
from bvtui.analyses.floors import estimated_floor
from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Lab
from bvtui.core.measures.losses import likeliest
from bvtui.core.settings.catalogue import Settings
from bvtui.core.sources.clusters import CLUSTERS
from bvtui.core.sources.world import Streams
from bvtui.experiment import Experiment
from tests.repeats import TRUTHS as REPEATING
from tests.repeats import measured_and_true

TRUTHS = ("wave", "linear", "step", "peak", "chirp", "bumps")
MODELS = {"polynomial": (1, 4, 9), "knn": (1, 5, 15), "tree": (1, 3, 8), "ridge": (30, 1, 0.01)}


def verdicts():
    """Each case is a truth, a size, a noise level and a model, on a seed of its own world."""
    tallies = {name: [] for name in ("averaged errors", "one dataset")}
    worlds = product(TRUTHS, (20, 50, 100, 500), (0.15, 0.35, 0.8))
    for seed, (truth, points, noise) in enumerate(worlds, 1000):
        lab = Lab()
        for family, capacity in ((family, each) for family, path in MODELS.items() for each in path):
            case = {"truth": truth, "points": points, "noise": noise, "seed": seed, "family": family}
            for name, evidence in zip(tallies, ("averaged", "dataset"), strict=True):
                found = lab.answer(findings, Experiment.of(Settings(capacity=capacity, evidence=evidence, **case)))
                terms = found.truth
                swapped = {found.verdict, terms.true_state} == {"bias", "variance"}
                clearly = max(terms.bias2, terms.variance) > 2 * min(terms.bias2, terms.variance)
                tallies[name].append((found.verdict == terms.true_state, swapped and clearly, found.close))
    for name, rows in tallies.items():
        right, swapped, close = np.array(rows).T
        yield (
            f"verdict from {name}, {len(rows)} cases",
            (
                f"{right.mean():.1%} right, {swapped.mean():.1%} clearly swapped; "
                f"{right[~close].mean():.1%} right of the {(~close).mean():.0%} not called too close"
            ),
        )


def floors():
    for points in (20, 100, 500):
        misses, covered = [], []
        for seed, (truth, noise, _) in enumerate(product(TRUTHS, (0.15, 0.35, 0.8), range(15)), 2000):
            world = Experiment.of(Settings(truth=truth, noise=noise, points=points, seed=seed))
            found = Lab().answer(estimated_floor, world)
            misses.append(abs(found.value / noise**2 - 1))
            covered.append(found.low <= noise**2 <= found.high)
        yield (
            f"floor at {points} points",
            f"median error {np.median(misses):.1%}; range holds σ² in {np.mean(covered):.0%}",
        )


def marks():
    """An unmarked variance should be within a factor of two of what 10,000 other sets give."""
    for family in ("polynomial", "spline", "ridge", "lasso", "knn", "tree", "bagging", "boosting", "random-features"):
        # The features are drawn from the seed, so each seed needs a long run of its own.
        own = family == "random-features"
        values = (15, 20, 25, 27, 28, 29, 30, 31, 32, 33, 35, 40, 100) if own else None
        long = None
        wrong = unmarked = total = 0
        for seed in range(1, 21):
            if own or not long:
                long = bvtui.sweep(family=family, values=values, sets=10_000, seed=seed if own else 999)
            for row in bvtui.sweep(family=family, values=values, seed=seed).rows:
                total += 1
                if "variance" not in row.unsettled:
                    unmarked += 1
                    wrong += not 0.5 < row.variance / long.at(row.value).variance < 2
        yield (
            f"unsettled mark, {family}",
            f"{wrong} of {unmarked} unmarked variances off twofold ({total - unmarked} marked)",
        )


def marks_on_several_features():
    """A term of the error rate is off if it is so by both a factor of two and 0.005. The long run has 2,000 sets."""
    cases = {
        "forest on `thresholds`": [{"truth": "thresholds", "trees": 10, "points": 30}],
        "lasso on `sparse`": [{"truth": "sparse"}],
        **{
            f"{family} on the seven truths of labels": [{"truth": truth, "family": family} for truth in CLUSTERS]
            for family in ("logistic", "knn", "tree", "forest")
        },
    }
    for name, worlds in cases.items():
        found = []
        for world in worlds:
            long = bvtui.sweep(sets=2_000, seed=999, **world)
            for row in (row for seed in range(1, 6) for row in bvtui.sweep(seed=seed, **world).rows):
                for term in row.parts[:2]:
                    own, true = row.of(term), long.at(row.value).of(term)
                    is_off = abs(own - true) > max(0.005, min(abs(own), abs(true)))
                    found.append((term not in row.unsettled, is_off and term not in row.unsettled))
        unmarked, wrong = np.sum(found, axis=0)
        yield f"unsettled mark, {name}", f"{wrong} of {unmarked} unmarked terms off ({len(found) - unmarked} marked)"


def rates_on_a_file():
    """The error rate's variance as estimated on six files of 500 rows, less the world's own at that training size."""
    misses = []
    models = {"knn": (1, 5, 35), "tree": (1, 3, 10), "logistic": (1, 4)}
    for (truth, (family, values)), balance in product(product(CLUSTERS, models.items()), (None, 0.2)):
        true = bvtui.sweep(truth=truth, balance=balance, family=family, values=values, points=200)
        files = true.experiment.replacing(points=500).source.world.draw(6, Streams.separate(7))
        for table in zip(files.x, likeliest(files.y), strict=True):
            found = bvtui.sweep(data=table, labels=True, metric="error", family=family, values=values, sets=40)
            unmarked = (row for row in found.rows if "variance" not in row.unsettled)
            misses += [abs(row.variance - true.at(row.value).variance) for row in unmarked]
    middle, high = np.quantile(misses, [0.5, 0.95])
    yield (
        f"the error rate's variance on a file, {len(misses)} unmarked",
        f"off by {middle:.3f}; {high:.3f} at the 95th percentile",
    )


def subsets():
    """Variance reported for a file, over the true variance at the stated training size."""
    from mlxtend.evaluate import bias_variance_decomp
    from sklearn.neighbors import KNeighborsRegressor

    def drawn(seed):
        rng = np.random.default_rng(seed)
        x = rng.uniform(0, 6, (300, 1))
        return x, np.sin(1.5 * x[:, 0]) + 0.35 * x[:, 0] + rng.normal(0, 0.35, 300)

    for family, capacity in (("knn", 1), ("knn", 10), ("polynomial", 1), ("polynomial", 4), ("tree", 3), ("ridge", 1)):
        model = {"family": family, "values": [capacity]}
        found = [bvtui.sweep(data=drawn(seed), **model) for seed in range(24)]
        true = bvtui.sweep(points=found[0].training_size, sets=4000, **model).rows[0].variance
        yield (
            f"variance on a file, {family} {capacity}",
            f"{np.median([f.rows[0].variance for f in found]) / true:.2f} of the truth",
        )
    theirs = [
        bias_variance_decomp(KNeighborsRegressor(1), x[:240], y[:240], x[240:], y[240:], "mse", 100, 0)[2]
        for x, y in map(drawn, range(24))
    ]
    true = bvtui.sweep(family="knn", values=[1], points=240, sets=4000).rows[0].variance
    yield "the same by mlxtend, knn 1", f"{np.median(theirs) / true:.2f} of the truth"


def repeats():
    """Cross-validated error over the same fits' error on fresh rows, with none, a fifth and all of the rows copied."""
    with joblib.parallel_config(backend="sequential"):
        for name in REPEATING:
            found = (np.mean([measured_and_true(name, seed, share) for seed in range(20)], 0) for share in (0, 0.2, 1))
            yield f"repeated rows, {name.replace('_', ' ')}", ", ".join(f"{ours / true:.2f}" for ours, true in found)


def run():
    for part in (verdicts, floors, marks, marks_on_several_features, subsets, rates_on_a_file, repeats):
        yield from part()
