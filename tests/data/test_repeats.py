"""Copies stay together and chance matches do not, each held against a known truth."""

import numpy as np
import pandas as pd
import pytest

import bvtui
from tests.repeats import DISCRETE, measured_and_true


@pytest.mark.parametrize("name", DISCRETE)
@pytest.mark.parametrize("times", [1, 2])
def test_cross_validation_on_discrete_features_is_the_error_on_fresh_rows(name, times):
    measured, true = np.mean([measured_and_true(name, seed, copied=times - 1) for seed in range(4)], axis=0)
    assert measured == pytest.approx(true, rel=0.1)


@pytest.mark.parametrize("name", DISCRETE)
def test_chance_matches_are_separate_rows_and_leave_every_criterion_its_pick(name):
    found = bvtui.select(data=DISCRETE[name](np.random.default_rng(0), 400), values=[0, 1], folds=2)
    assert "counted as separate" in " ".join(found.read) and found.picks["loo"] is not None


def test_a_few_kinds_of_case_that_always_turn_out_alike_are_not_copies():
    kinds = np.random.default_rng(0).integers(0, 5, (30, 6))
    x = kinds[np.random.default_rng(1).integers(0, 30, 400)]
    assert bvtui.select(data=(x, x[:, 0] > 2), family="knn", values=[1]).rows[0]["cv"] == 0


@pytest.mark.parametrize("copies", [1, 20, 100])
def test_copies_among_measurements_are_all_found(copies):
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 3)).round(2), columns=["a", "b", "y"])
    found = bvtui.select(data=pd.concat([rows, rows[:copies]]), target="y", values=[1])
    assert f"Duplicate rows: {copies}," in " ".join(found.read)
    assert all(not {row % 100 for row in train} & {row % 100 for row in test} for train, test in found.cv)
    assert (found.picks["loo"] is None) == (copies > 1)


@pytest.mark.parametrize("setting", ["group", "time"])
def test_a_criterion_that_ignores_groups_or_time_makes_no_pick(setting):
    x = np.random.default_rng(0).uniform(size=60)
    found = bvtui.select(
        data=pd.DataFrame({"x": x, "y": np.sin(9 * x), "site": np.arange(60) // 5}), target="y", **{setting: "site"}
    )
    assert [name for name, pick in found.to_dict()["picks"].items() if pick is not None] == ["cv", "cv_1se"]
    assert str(found).count("*") == 2 and "No pick by AIC, AICc, BIC or leave-one-out" in str(found)
