import numpy as np
import pytest

import bvtui
from bvtui.analyses.floors import estimated_floor
from bvtui.analyses.lab import Lab
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        (0.1, "bias"),
        (0.23, "bias"),
        (0.24, "variance"),
        (0.34, "variance"),
        (0.35, "floor"),
        (0.6, "recheck"),
        (None, "depends"),
    ],
)
def test_the_same_two_numbers_under_each_floor(given, verdict):
    assert bvtui.diagnose(train=0.30, validation=0.43, floor=given).verdict == verdict


def test_without_a_floor_the_answer_has_its_cut_points():
    found = bvtui.diagnose(train=0.30, validation=0.43)
    assert found.to_dict()["cut_points"] == pytest.approx({"bias": 0.235, "variance": 0.344})
    assert "below 0.235, bias" in str(found) and "above 0.344" in str(found)


@pytest.mark.parametrize(
    ("metric", "to"), [("rmse", np.sqrt), ("r2", lambda e: 1 - e), ("accuracy", lambda e: 1 - e), ("error", float)]
)
def test_other_metrics_are_converted(metric, to):
    for level, verdict in ((0.1, "bias"), (0.3, "variance"), (0.4, "floor")):
        found = bvtui.diagnose(train=to(0.3), validation=to(0.43), floor=to(level), metric=metric)
        assert found.verdict == verdict and found.to_dict()["cut_points"]["bias"] == pytest.approx(to(0.235))
        assert ("rough" in str(found)) == (metric in ("accuracy", "error"))


def test_a_score_below_the_floor_or_training_needs_three_standard_errors():
    def verdict(rows, **scores):
        return bvtui.diagnose(validation_size=rows, **scores).verdict

    assert [verdict(rows, train=0.9, validation=0.9, floor=1) for rows in (100, 10_000)] == ["floor", "recheck"]
    assert [verdict(rows, train=1, validation=0.7) for rows in (50, 10_000, None)] == ["depends", "recheck", "recheck"]


def test_it_can_say_both_too_close_and_best_of_family():
    assert bvtui.diagnose(train=0.3, validation=0.6, floor=0.1).to_dict()["both_large"]
    assert bvtui.diagnose(train=0.3, validation=0.43, floor=0.24, validation_size=100).to_dict()["too_close"]
    assert [bvtui.diagnose(capacity=degree).to_dict()["best_of_family"] for degree in (2, 4)] == [False, True]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("degree", [1, 2, 10])
def test_following_the_top_remedy_reaches_the_floor(degree, seed):
    found, taken = bvtui.diagnose(capacity=degree, seed=seed), []
    while found.verdict != "floor" and len(taken) < 4:
        taken.append(found.to_dict()["remedies"][0])
        found = bvtui.diagnose(**taken[-1]["settings"])
    assert found.verdict == "floor"
    assert degree == 10 or (taken[0]["name"], taken[0]["detail"]) == ("more capacity", "degree 4")


def test_more_data_does_next_to_nothing_for_a_line():
    more = next(each for each in bvtui.diagnose(capacity=1).remedies if each.name == "more data")
    assert not more.advised and -0.05 < more.change / more.before < 0


def test_from_one_dataset_advice_needs_a_standard_error():
    remedies = [r for seed in range(12) for r in bvtui.diagnose(evidence="dataset", capacity=3, seed=seed).remedies]
    assert all(-each.change > each.se for each in remedies if each.advised)
    assert any(each.change < 0 and not each.advised for each in remedies)
    assert all(each.extrapolated == (each.name == "more data") for each in remedies)


def test_a_forest_is_judged_by_measured_variance():
    found = bvtui.diagnose(family="bagging", truth="2*sin(9*x)", capacity=50, noise=0.7, points=20)
    assert (found.findings.walk.verdict, found.verdict, found.findings.truth.true_state) == ("variance", "bias", "bias")
    assert "measured variance" in " ".join(found.findings.notes)


def test_a_leak_leads_to_recheck_with_its_causes():
    found = bvtui.diagnose(family="knn", capacity=1, points=100, evidence="dataset", leak=True, floor=0.1225)
    assert found.verdict == "recheck" and "copies of a row" in " ".join(found.findings.notes)


@pytest.mark.parametrize(("points", "allowed"), [(100, 0.15), (500, 0.07)])
def test_the_floor_is_estimated_closely(points, allowed):
    worlds = (
        Experiment.of(Settings(truth=truth, points=points, seed=seed))
        for truth in ("wave", "peak", "chirp")
        for seed in range(12)
    )
    assert np.median([abs(Lab().answer(estimated_floor, world).value / 0.1225 - 1) for world in worlds]) <= allowed


def test_each_lever_moves_the_terms_as_theory_says():
    moved = {row["lever"]: row for row in bvtui.levers(capacity=2).to_dict()["rows"]}
    assert moved["more capacity"]["bias2"] < -0.2 and moved["less capacity"]["bias2"] > 0.2
    assert moved["more data"]["variance"] < -0.02 and abs(moved["more data"]["bias2"]) < 0.01
    assert moved["regularise"]["bias2"] > 0 > moved["regularise"]["variance"]
    assert moved["add a feature"]["noise"] == pytest.approx(-0.1225)
    assert moved["irrelevant features"]["variance"] > 0.05
    assert moved["bagging"]["variance"] < -0.05 and abs(moved["bagging"]["bias2"]) < 0.01
    assert moved["boosting"]["bias2"] < -0.1
