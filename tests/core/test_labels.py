"""The worlds of labels, against closed forms, plain sampling and scikit-learn."""

import pickle
from dataclasses import replace
from functools import partial
from statistics import NormalDist

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import beta
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import bvtui
from bvtui.core.families import FAMILIES, logistic
from bvtui.core.measures.disagreement import variance_of_a_rate
from bvtui.core.measures.losses import likeliest
from bvtui.core.measures.votes import VoteTally
from bvtui.core.settings.catalogue import Settings
from bvtui.core.sources.clusters import CLUSTERS
from bvtui.core.sources.world import Streams
from tests.figures.examples import experiment

PHI = NormalDist().cdf


def sets_of(count, seed=1, **settings):
    drawn = experiment(**settings).source.world.draw(count, Streams.separate(seed))
    return drawn, likeliest(drawn.y).astype(int)


@pytest.mark.parametrize(("overlap", "balance"), [(1, 0.5), (0.5, 0.5), (3, 0.5), (1, 0.2), (1.5, 0.9)])
def test_the_bayes_error_of_two_gaussians_is_the_closed_form(overlap, balance):
    cut = overlap**2 * np.log(balance / (1 - balance)) / 2
    expected = balance * PHI((-1 - cut) / overlap) + (1 - balance) * PHI((cut - 1) / overlap)
    world = experiment(truth="two-gaussians", overlap=overlap, balance=balance).source.world
    assert world.noise == pytest.approx(expected, abs=5e-5 if (overlap, balance) == (1, 0.5) else 6e-4)


@pytest.mark.parametrize("truth", CLUSTERS)
@pytest.mark.parametrize("settings", [{}, {"overlap": 0.5, "balance": 0.2}], ids=str)
def test_the_grid_gives_the_error_that_fresh_points_do(truth, settings):
    world = experiment(truth=truth, **settings).source.world
    drawn, [labels] = sets_of(1, truth=truth, points=100_000, **settings)
    x = drawn.x[0]
    assert (labels == 0).mean() == pytest.approx(settings.get("balance", 1 / len(world.classes)), abs=0.006)
    assert world.noise == pytest.approx((world.chances_at(x).argmax(0) != labels).mean(), abs=0.004)
    model = KNeighborsClassifier(7).fit(x[:150], labels[:150])
    chances = model.predict_proba(world.test_points).T[-drawn.y.shape[1] :]
    assert world.true_error(chances[None, :, None]).item() == pytest.approx(1 - model.score(x, labels), abs=0.007)


def test_two_gaussians_has_its_published_errors():
    rows = [*bvtui.sweep(truth="two-gaussians", values=[1, 5, 25]).rows]
    rows += bvtui.sweep(truth="two-gaussians", family="logistic", values=[1]).rows
    assert_allclose([row.total for row in rows], [0.230, 0.184, 0.169, 0.164], atol=0.003)
    assert all(row.bias < 0.001 and not row.unsettled for row in rows)


def test_the_terms_by_hand():
    """At one place class 2 has chance 0.8 and gets 3 votes of 4. At the other it has 0.7, and gets only 1."""
    tally = VoteTally(np.array([[0.2, 0.3], [0.8, 0.7]]), np.array([0.5, 0.5]), 1)
    tally.add(np.array([[1, 0], [1, 0], [1, 0], [0, 1]], np.float32).reshape(4, 1, 1, 2), np.zeros((4, 1)))
    [row] = tally.terms((1,), [None])
    assert_allclose([row.noise, row.bias, row.variance_harmful, row.variance_helpful], [0.25, 0.2, 0.075, 0.05])
    assert row.total == pytest.approx((3 * (0.2 + 0.7) + (0.8 + 0.3)) / 8)


@pytest.mark.parametrize("truth", ["mixture", "three-classes"])
@pytest.mark.parametrize("metric", ["error", "brier"])
def test_the_terms_are_those_of_a_plain_loop_over_the_same_sets(truth, metric):
    swept = bvtui.sweep(truth=truth, metric=metric, values=[35], sets=60)
    [row], world, (drawn, labels) = swept.rows, swept.experiment.source.world, sets_of(60, truth=truth)
    models = [KNeighborsClassifier(35).fit(x, y) for x, y in zip(drawn.x, labels, strict=True)]
    chances, places = np.array([each.predict_proba(world.test_points).T for each in models]), np.arange(1_200)
    if metric == "brier":
        own = slice(-drawn.y.shape[1], None)
        bias = ((chances.mean(0) - world.chances)[own] ** 2).sum(0)
        assert_allclose([row.bias2, row.variance], [bias, chances[:, own].var(0).sum(0)] @ world.weights, atol=1e-6)
        return
    said = chances.argmax(1)
    usual = np.array([np.bincount(votes).argmax() for votes in said.T])
    errors = np.array([1 - world.chances[said, places].mean(0), 1 - world.chances[usual, places]]) @ world.weights
    assert_allclose([row.total, row.noise + row.bias], errors, atol=1e-4)
    assert row.total == pytest.approx(row.noise + row.bias + row.variance_harmful - row.variance_helpful)
    assert row.train == pytest.approx(
        np.mean([1 - m.score(x, y) for m, x, y in zip(models, drawn.x, labels, strict=True)])
    )


def test_variance_can_help_so_that_bagging_harms():
    poor = {"truth": "rings", "sets": 200}
    [stump] = bvtui.sweep(family="tree", values=[1], **poor).rows
    assert stump.variance_helpful > stump.variance_harmful and stump.total < stump.noise + stump.bias


@pytest.mark.parametrize("truth", ["xor", "rings"])
def test_a_close_vote_is_marked_and_the_total_is_not(truth):
    rows = [bvtui.sweep(truth=truth, family="logistic", values=[1], seed=seed).rows[0] for seed in range(1, 11)]
    assert {row.unsettled for row in rows} == {("bias", "variance")}


def test_a_higher_degree_holds_the_lower_ones_and_so_fits_its_points_better():
    rows = bvtui.sweep(truth="two-gaussians", family="logistic", overlap=0.5, metric="brier", sets=100).rows
    assert (np.diff([row.train for row in rows]) < 0).all()


PRIORS = 16 / np.repeat([2, 5, 9, 14, 20, 27], [2, 3, 4, 5, 6, 7])


def standard(u, degree):
    return logistic.columns(u, degree)[1:].T


@pytest.mark.parametrize("truth", ["rings", "three-classes"])
@pytest.mark.parametrize("by_newton", [True, False])
def test_logistic_regression_is_scikit_learns(truth, by_newton, monkeypatch):
    monkeypatch.setattr(logistic, "_MOST_UNKNOWNS", 200 * by_newton)
    drawn, labels = sets_of(3, truth=truth)
    stack, _ = drawn.prepare(drawn.x, drawn.y, "range", None)
    found = FAMILIES["logistic"].fit(stack, (1, 3, 6)).predict(stack.x[::-1])
    for b, (c, degree) in ((b, each) for b in range(3) for each in enumerate((1, 3, 6))):
        design = standard(stack.x[b], degree)
        assert design.shape[1] == (degree + 1) * (degree + 2) / 2 - 1
        oracle = make_pipeline(
            StandardScaler(),
            FunctionTransformer(partial(np.multiply, PRIORS[: design.shape[1]] ** 0.5)),
            LogisticRegression(tol=1e-9, max_iter=9_999),
        )
        expected = oracle.fit(design, labels[b]).predict_proba(standard(stack.x[2 - b], degree)).T
        assert_allclose(found[b, :, c], expected[-found.shape[1] :], atol=1e-3 if by_newton else 2e-2)


@pytest.mark.parametrize("settings", [{"overlap": 0.3}, {"points": 2}, {"balance": 0.02, "points": 20}], ids=str)
@pytest.mark.parametrize("truth", ["xor", "three-classes"])
def test_logistic_regression_is_finite_when_the_classes_separate_or_one_is_missing(truth, settings):
    rows = bvtui.sweep(truth=truth, family="logistic", metric="brier", sets=40, **settings).rows
    assert all(0 <= row.train < row.total < 1.2 for row in rows)
    assert "overlap" not in settings or rows[1].total < 0.02


@pytest.mark.parametrize("truth", ["moons", "three-classes"])
def test_a_tree_on_the_map_is_scikit_learns(truth):
    drawn, labels = sets_of(4, truth=truth, points=400)
    at = experiment(truth=truth).source.world.test_points
    found = (
        FAMILIES["tree"]
        .fit(drawn.prepare(drawn.x, drawn.y, "none", np.random.default_rng(0))[0], (1, 2))
        .predict(at[None])
    )
    for b, depth in np.ndindex(4, 2):
        expected = DecisionTreeClassifier(max_depth=depth + 1).fit(drawn.x[b], labels[b]).predict_proba(at).T
        assert_allclose(found[b, :, depth], expected[-found.shape[1] :], atol=1e-6)


@pytest.mark.parametrize("truth", ["moons", "three-classes"])
def test_cross_validation_is_scikit_learns_in_the_error_rate(truth):
    found, (drawn, [labels]) = bvtui.select(truth=truth, values=[1, 4, 9]), sets_of(1, truth=truth)
    for row in found.rows:
        for name, folds in (("cv", found.cv), ("loo", LeaveOneOut())):
            scores = cross_val_score(KNeighborsClassifier(row["value"]), drawn.x[0], labels, cv=folds)
            assert row[name] == pytest.approx(1 - scores.mean())


def test_a_classifier_of_your_own_gives_the_terms_of_the_family_that_it_matches():
    world = {"truth": "three-classes", "values": [5], "sets": 12}
    [own], [built_in] = (bvtui.sweep(**world, **model).rows for model in ({"estimator": KNeighborsClassifier()}, {}))
    assert_allclose([own.bias, own.variance, own.train], [built_in.bias, built_in.variance, built_in.train], atol=1e-4)


@pytest.mark.parametrize("family", [name for name, each in FAMILIES.items() if not each.needs_one_feature])
def test_every_command_works_with_every_family(family):
    world = {"truth": "moons", "family": family, "sets": 8, "points": 24, "folds": 3}
    values = [row.value for row in bvtui.sweep(**world).rows][-5:][:2]
    for command, more in ((bvtui.diagnose, {"evidence": "dataset"}), (bvtui.select, {}), (bvtui.tournament, {})):
        found = command(**world, values=values, **more)
        assert str(pickle.loads(pickle.dumps(found))) == str(found) and "nan" not in str(found).split()
        assert Settings.of(found.to_dict()["settings"]).truth == "moons"


def test_the_json_has_the_fixed_names():
    [row] = bvtui.sweep(truth="xor", values=[3], sets=8).to_dict()["rows"]
    assert {"value", "noise", "bias", "variance", "variance_harmful", "variance_helpful", "total", "train"} <= set(row)


@pytest.mark.parametrize(("k", "verdict"), [(1, "variance"), (75, "bias"), (15, "floor")])
def test_the_diagnosis_agrees_with_the_true_terms(k, verdict):
    found = bvtui.diagnose(truth="curved", capacity=k, sets=60)
    assert found.verdict == found.findings.truth.true_state == verdict


def test_the_levers_move_the_terms_that_they_should():
    rows = {row["lever"]: row for row in bvtui.levers(truth="moons", sets=60).to_dict()["rows"]}
    assert rows["better features"]["noise"] < 0 == rows["more data"]["noise"]
    assert rows["more data"]["variance"] < 0 and rows["bagging"]["variance"] < 0 and rows["boosting"]["bias"] < 0


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"truth": "xor", "noise": 0.2}, "'xor' is a world of labels"),
        ({"truth": "xor", "sampling": "textbook"}, "'xor' is a world of labels"),
        ({"truth": "xor", "over": "irrelevant"}, "'xor' is a world of labels"),
        ({"truth": "xor", "metric": "auc"}, "does not split into terms"),
        ({"truth": "sparse", "domain": (0, 1)}, "it is for a curve along x"),
        ({"overlap": 2}, "it is for a world of labels"),
        ({"metric": "brier"}, "it is for a table or a world of labels"),
        ({"correlation": 0.5}, "several correlated features"),
        ({"family": "logistic"}, "predicts labels"),
        ({"trees": 5}, "it is for forest only"),
        ({"truth": "two-gaussian"}, "two-gaussians, curved"),
        ({"data": "engel", "map": "a,b"}, "a target of labels"),
        ({"data": "penguins", "target": "sex", "map": "year"}, "must name two of the numeric features"),
        ({"data": "penguins", "target": "sex", "map": "year,island"}, "must name two of the numeric features"),
        ({"truth": "xor", "family": "forest", "values": [5], "sets": 4}, "the data has only 2 features"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(settings, reason):
    with pytest.raises(ValueError, match=reason):
        bvtui.sweep(**settings)


def test_changing_the_truth_drops_what_no_longer_suits():
    curve = Settings(family="spline", capacity=10, noise=0.5)
    assert curve.change(truth="xor") == Settings(truth="xor")
    assert replace(curve, family="tree", capacity=4).change(truth="xor") == Settings(
        truth="xor", family="tree", capacity=4
    )
    assert Settings(truth="xor", capacity=75, metric="brier", floor=0.1, sets=5).change(truth="wave") == Settings()


@pytest.mark.parametrize(("a", "b"), [(0.05, 0.3), (0.4, 1.4), (3, 9)])
def test_the_estimate_on_a_table_is_exact_where_its_assumption_holds(a, b):
    chance = beta(a, b)
    found = variance_of_a_rate(chance.mean(), chance.mean() - chance.moment(2))
    assert found == pytest.approx(chance.mean() - chance.sf(0.5))


@pytest.mark.parametrize(("truth", "family", "values"), [("two-gaussians", "knn", [1, 25]), ("xor", "tree", [6])])
def test_on_a_table_the_error_rates_variance_is_near_the_worlds(truth, family, values):
    true = bvtui.sweep(truth=truth, family=family, values=values, points=800, sets=200).rows
    drawn, labels = sets_of(5, truth=truth, points=2_000)
    model = {"labels": True, "metric": "error", "family": family, "values": values, "sets": 12}
    found = [bvtui.sweep(data=table, **model) for table in zip(drawn.x, labels, strict=True)]
    variance, total = np.mean([[(row.variance, row.total) for row in each.rows] for each in found], axis=0).T
    assert_allclose(variance, [row.variance for row in true], rtol=0.25, atol=0.003)
    assert_allclose(total, [row.total for row in true], atol=0.015)
    assert {"bias2_plus_noise", "bias_plus_noise"} <= set(found[0].to_dict()["rows"][0])


def test_on_a_table_the_error_rate_is_what_cross_validation_chooses_by():
    drawn, [labels] = sets_of(1, truth="moons")
    found = bvtui.select(data=(drawn.x[0], labels), labels=True, metric="error", family="knn", values=[3])
    scores = cross_val_score(make_pipeline(StandardScaler(), KNeighborsClassifier(3)), drawn.x[0], labels, cv=found.cv)
    assert found.rows[0]["cv"] == pytest.approx(1 - scores.mean()) and "by error rate" in str(found)
