import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.core.dataset import Dataset
from bvtui.core.families import FAMILIES
from bvtui.core.jobs import finish
from bvtui.core.measures.criteria import assess
from bvtui.core.measures.folds import make_folds
from bvtui.core.stacks import ANY_POWER


def assessed(x, y, path):
    rows = Dataset(np.asarray(x, float)[None, :, None], np.asarray(y, float)[None, None], (ANY_POWER,))
    return finish(assess(rows, FAMILIES["polynomial"], path, make_folds(rows, 10, 1), 1))


def test_auto_matches_r(public_tables):
    table = np.genfromtxt(public_tables / "Auto.csv", delimiter=",", skip_header=1, usecols=(3, 0))
    found = assessed(*table[~np.isnan(table[:, 0])].T, tuple(range(1, 11)))
    loo = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321, 18.97864, 18.83305, 18.96115, 19.06863, 19.49093]
    assert found.columns["loo"][0] == pytest.approx(loo, abs=1e-5)
    assert found.columns["aic"][0, [1, 6]] == pytest.approx([2274.353522, 2265.172290], abs=1e-6)
    assert found.columns["bic"][0, [1, 6]] == pytest.approx([2290.238570, 2300.913647], abs=1e-6)
    picks = found.picks(np.arange(10))
    assert [picks[name][0] + 1 for name in ("aic", "loo", "bic")] == [7, 7, 2]


@pytest.mark.parametrize(
    ("name", "degree", "certified"),
    [("Filip", 10, 0.00334801051324544), ("Pontius", 2, 0.000205177424076185), ("Wampler3", 5, 2360.14502379268)],
)
def test_nist_residual_standard_deviation(public_tables, name, degree, certified):
    y, x = np.loadtxt(public_tables / f"{name}.dat", skiprows=60).T
    rss = assessed(x, y, (degree,)).columns["train"][0, 0] * len(x)
    assert (rss / (len(x) - degree - 1)) ** 0.5 == pytest.approx(certified, rel=1e-11)


@pytest.mark.parametrize(
    ("family", "value", "model"),
    [("ridge", 0.1, Ridge(0.1)), ("knn", 4, KNeighborsRegressor(4)), ("tree", 2, DecisionTreeRegressor(max_depth=2))],
)
def test_cross_validation_is_scikit_learns_on_the_same_folds(family, value, model):
    found = bvtui.select(family=family, values=[value], points=33)
    x, y = found.experiment.dataset.x[0], found.experiment.dataset.y[0, 0]
    x = np.polynomial.legendre.legvander(x[:, 0] / 3 - 1, 12)[:, 1:] if family == "ridge" else x
    by_fold, loo = (
        -cross_val_score(model, x, y, cv=cv, scoring="neg_mean_squared_error") for cv in (found.splits, LeaveOneOut())
    )
    row = found.rows[0]
    assert row["cv"] == pytest.approx(np.average(by_fold, weights=[len(split.test) for split in found.splits]))
    assert row["cv_se"] == pytest.approx(by_fold.std(ddof=1) / 10**0.5)
    assert row["loo"] == pytest.approx(loo.mean())


def test_ridge_counts_the_trace_of_its_hat_matrix():
    found = bvtui.select(family="ridge", values=[1])
    design = np.polynomial.legendre.legvander(found.experiment.dataset.x[0, :, 0] / 3 - 1, 12)[:, 1:]
    assert found.rows[0]["dof"] == pytest.approx(np.trace(Ridge(1).fit(design, np.eye(30)).predict(design)))


def test_the_criteria_follow_their_formulas():
    found = bvtui.select()
    row, d = found.at(4), 6
    deviance = 30 * (np.log(2 * np.pi * row["train"]) + 1)
    expected = [deviance + 2 * d, deviance + 2 * d + 2 * d * (d + 1) / (30 - d - 1), deviance + d * np.log(30)]
    assert [row["aic"], row["aicc"], row["bic"]] == pytest.approx(expected)
    best = found.at(found.picks["cv"])
    assert found.picks["cv_1se"] == min(r["value"] for r in found.rows if r["cv"] <= best["cv"] + best["cv_se"])


def test_trees_have_no_information_criteria_and_say_so():
    found = bvtui.select(family="tree")
    assert found.to_dict()["picks"]["aic"] is None and found.picks["loo"]
    assert "no defensible count" in str(found)


@pytest.mark.parametrize(("points", "share"), [(15, 0.24), (30, 0.60), (100, 0.83), (2000, 0.98)])
def test_aic_comes_to_agree_with_leave_one_out(points, share):
    datasets = 600 if points < 2000 else 150
    found = bvtui.tournament(values=range(1, 11), points=points, sets=2 * datasets).at(points)
    assert found["aic"].agreement == pytest.approx(share, abs=4 * (share * (1 - share) / datasets) ** 0.5)
    assert points < 2000 or found["bic"].agreement == pytest.approx(0.43, abs=0.14)


def test_how_often_each_criterion_ends_in_disaster():
    found = bvtui.tournament(values=range(1, 11), points=20, sets=1200).at(20)
    disasters = [found[name].disasters for name in ("aic", "bic", "loo", "aicc")]
    assert disasters == pytest.approx([0.33, 0.19, 0.12, 0.07], abs=0.06)


def test_a_score_that_rests_on_a_wild_fold_is_marked():
    found = bvtui.select()
    assert (found.at(4)["unsettled"], found.at(10)["unsettled"]) == ([], ["cv"])
    assert f"{found.at(10)['cv']:.0f}?" in str(found)
