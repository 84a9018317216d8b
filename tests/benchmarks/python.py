"""The Python API beside the loops and libraries that it replaces."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import bvtui
from tests.benchmarks import loops
from tests.benchmarks.timing import PUBLIC_TABLES, against, seconds, shown


def families():
    """The scikit-learn loops are timed on 40 sets and scaled to 400, which they are linear in."""
    for family in ("polynomial", "ridge", "knn", "tree", "bagging", "boosting", "random-features"):
        for points in (30, 300):
            settings = {"family": family, "points": points} | ({"depth": 1} if family == "boosting" else {})
            path = [row.value for row in bvtui.sweep(sets=4, **settings).rows]
            ours = seconds(lambda seed, settings=settings: bvtui.sweep(seed=seed, **settings))
            sets = 400 if family == "polynomial" else 40
            theirs = seconds(partial(loops.sweep, getattr(loops, family.replace("-", "_")), path, sets, points))
            yield f"sweep, {family}, {points} points", against(ours, theirs * 400 / sets, "the loop")


def growth():
    for family in ("polynomial", "knn", "tree"):
        found = []
        for size in ({}, {"points": 300}, {"points": 3000}, {"sets": 4000}, {"sets": 40000}):
            took = seconds(lambda seed, size=size, family=family: bvtui.sweep(family=family, seed=seed, **size), 0.3)
            tracemalloc.start()
            bvtui.sweep(family=family, **size)
            found.append(f"{shown(took)}, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
            tracemalloc.stop()
        yield f"{family}: usual; 10×, 100× points; 10×, 100× sets", "; ".join(found)


def selection():
    def theirs(points, seed):
        x = np.random.default_rng(seed).uniform(0, 6, (points, 1))
        for degree in range(13):
            design = np.polynomial.legendre.legvander(x[:, 0] / 3 - 1, degree)
            for folds in (KFold(10, shuffle=True), LeaveOneOut()):
                cross_val_score(
                    LinearRegression(), design, loops.truth(x[:, 0]), cv=folds, scoring="neg_mean_squared_error"
                )

    for points in (30, 300):
        ours = seconds(lambda seed, points=points: bvtui.select(points=points, seed=seed))
        yield f"select, {points} points", against(ours, seconds(partial(theirs, points)), "scikit-learn")
    for name in ("diagnose", "levers", "tournament"):
        times = (seconds(lambda seed, n=n, name=name: getattr(bvtui, name)(points=n, seed=seed)) for n in (30, 3000))
        yield f"{name}, 30 and 3,000 points", ", ".join(map(shown, times))


def tables():
    from mlxtend.evaluate import bias_variance_decomp

    path = PUBLIC_TABLES / "Auto.csv"
    if not path.exists():
        return
    frame = pd.read_csv(path, na_values="?").dropna().drop(columns="name").sample(frac=1, random_state=0)
    y = frame.pop("mpg").to_numpy()
    for features in (["horsepower"], list(frame.columns)):
        x = frame[features].to_numpy()
        x = 2 * (x - x.min(0)) / np.ptp(x, axis=0) - 1
        # mlxtend is given the polynomial's columns ready made, which only flatters it.
        peers = {
            "polynomial": lambda d, x=x: (LinearRegression(), np.hstack([x**k for k in range(d + 1)])),
            "ridge": lambda a, x=x: (
                make_pipeline(PolynomialFeatures(12), Ridge(a)) if x.shape[1] == 1 else Ridge(a),
                x,
            ),
            "knn": lambda k, x=x: (KNeighborsRegressor(k), x),
        }
        for family, peer in peers.items():
            ask = partial(bvtui.sweep, data=path, target="mpg", features=features, family=family, sets=400)
            swept = ask()
            size = swept.training_size

            def theirs(seed, swept=swept, peer=peer, size=size):
                for model, design in (peer(row.value) for row in swept.rows):
                    bias_variance_decomp(
                        model, design[:size], y[:size], design[-size // 2 :], y[-size // 2 :], "mse", 100, seed
                    )

            ours = seconds(lambda seed, ask=ask: ask(seed=seed))
            yield f"Auto.csv, {family}, {len(features)} of its features", against(ours, 4 * seconds(theirs), "mlxtend")


def estimator():
    from mlxtend.evaluate import bias_variance_decomp
    from sklearn.ensemble import RandomForestRegressor

    rng = np.random.default_rng(0)
    x = rng.normal(size=(2500, 10))
    y = np.sin(x[:, 0]) + x[:, 1] * x[:, 2] + rng.normal(size=2500)
    forest, depths, sets = RandomForestRegressor(60), [4, 8, 16], 32

    def theirs(seed):
        for depth in depths:
            model = forest.set_params(max_depth=depth)
            bias_variance_decomp(model, x[:1000], y[:1000], x[-500:], y[-500:], "mse", sets, seed)

    ours = seconds(lambda seed: bvtui.sweep(data=(x, y), estimator=forest, over="max_depth", values=depths, sets=sets))
    yield "a random forest, 96 fits, starting the workers included", against(ours, seconds(theirs), "mlxtend")


def run():
    for part in (families, growth, selection, tables, estimator):
        yield from part()
