import json
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bvtui
from bvtui.core.extras import require_data_extra
from bvtui.core.measures.folds import group_numbers
from bvtui.core.sources import subsets

TARGETS = {
    "Auto.csv": "mpg", "Advertising.csv": "Sales", "Hitters.csv": "Salary", "Heart.csv": "AHD", "Wage.csv": "wage",
    "winequality-red.csv": "quality", "prostate.data": "lpsa", "housing.csv": "median_house_value",
}  # fmt: skip


def wave(seed, rows=300):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, rows)
    return pd.DataFrame({"x": x, "y": np.sin(1.5 * x) + 0.35 * x + rng.normal(0, 0.35, rows)})


@pytest.mark.parametrize("name", TARGETS)
def test_every_public_table_opens_with_only_a_target(public_tables, command, name):
    code, out, _ = command("sweep", public_tables / name, "--target", TARGETS[name], "--sets", 8, "--format", "json")
    found = json.loads(out)
    assert code == 0 and found["training_size"] > 30
    for row in found["rows"]:
        assert row["bias2"] is None and row["noise"] is None
        assert row["bias2_plus_noise"] + row["variance"] == pytest.approx(row["total"])
    assert ("gives" in " ".join(found["notes"])) == (name == "Wage.csv")


def test_published_answers_through_the_command_line(public_tables, command):
    def selected(name, *flags):
        return json.loads(command("select", "--data", public_tables / name, *flags, "--format", "json")[1])

    auto = selected("Auto.csv", "--target", "MPG", "--features", "horsepower", "--values", "1,2,3,4,5,6,7,8,9,10")
    assert (auto["points"], auto["picks"]["aic"], auto["picks"]["loo"], auto["picks"]["bic"]) == (392, 7, 7, 2)
    assert (auto["rows"][1]["loo"], auto["rows"][1]["aic"]) == pytest.approx((19.24821, 2274.353522), abs=1e-5)
    linear = selected("Advertising.csv", "--target", "Sales", "--values", "1")["rows"][0]
    assert (linear["aic"], linear["bic"]) == pytest.approx((782.362236, 798.853823), abs=1e-6)


def test_duplicates_do_not_flatter_extra_trees_on_wine(public_tables):
    model = {"estimator": "sklearn.ensemble.ExtraTreesRegressor", "params": {"n_estimators": 40}, "values": ["none"]}
    found = bvtui.select(data=public_tables / "winequality-red.csv", target="quality", **model)
    assert found.rows[0]["cv"] == pytest.approx(0.42, abs=0.03) and "Duplicate rows: 240" in str(found)


@pytest.mark.parametrize(("family", "capacity"), [("knn", 1), ("polynomial", 4), ("tree", 3), ("ridge", 1)])
def test_variance_on_a_file_is_the_true_variance_at_the_stated_size(family, capacity):
    model = {"family": family, "values": [capacity]}
    found = [bvtui.sweep(data=wave(seed), target="y", sets=60, **model) for seed in range(12)]
    true = bvtui.sweep(points=found[0].training_size, sets=2000, **model).rows[0]
    assert np.median([each.rows[0].variance for each in found]) == pytest.approx(true.variance, rel=0.2)
    assert np.median([each.rows[0].bias2_plus_noise for each in found]) == pytest.approx(true.bias2_plus_noise, rel=0.2)


def test_gaps_are_filled_and_features_scaled_inside_each_fold():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(80, 3)) * [1, 100, 0.01]
    y = x[:, 0] + rng.normal(size=80)
    x[rng.random(80) < 0.2, 1] = np.nan
    found = bvtui.select(data=(x, y), family="knn", values=[5])
    theirs = cross_val_predict(
        make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsRegressor(5)), x, y, cv=found.splits
    )
    assert found.rows[0]["cv"] == pytest.approx(np.mean((theirs - y) ** 2))


@pytest.mark.parametrize("classes", [2, 3])
def test_labels_are_scored_by_brier_with_the_error_rate_beside(classes):
    frame = wave(0).assign(y=lambda f: pd.qcut(f.y, classes, labels=list("abc"[:classes])).astype(str))
    found = bvtui.diagnose(data=frame, target="y", family="knn", capacity=7)
    splits = bvtui.select(data=frame, target="y", family="knn", values=[7]).splits
    chances = cross_val_predict(KNeighborsClassifier(7), frame[["x"]], frame.y, cv=splits, method="predict_proba")
    truth = pd.get_dummies(frame.y).to_numpy()
    brier = brier_score_loss(truth[:, 1], chances[:, 1]) if classes == 2 else ((chances - truth) ** 2).sum(1).mean()
    assert found.to_dict()["validation"] == pytest.approx(brier)
    assert found.to_dict()["error_rate"] == pytest.approx(np.mean(chances.argmax(1) != truth.argmax(1)))


def every_split(found):
    rows = found.experiment.dataset
    cuts = [subsets._cut(rows, group_numbers(rows), np.random.default_rng(seed)) for seed in range(5)]
    return [*found.splits, *((a, b) for a, b, _ in cuts), *((np.append(a, b), held) for a, b, held in cuts)]


def test_duplicates_and_groups_never_straddle_a_split():
    frame = pd.concat([wave(0, 60)] * 2, ignore_index=True).assign(id=range(500, 620), site=list(range(12)) * 10)
    for column, settings in (("x", {}), ("site", {"group": "site"})):
        for train, test in every_split(bvtui.select(data=frame, target="y", values=[1], **settings)):
            assert not set(frame[column][train]) & set(frame[column][test])


def test_time_only_ever_predicts_forwards():
    found = bvtui.select(data=wave(0, 90).assign(day=np.arange(90)[::-1] // 4), target="y", time="day", values=[1])
    times = found.experiment.dataset.times
    assert all(times[train].max() < times[test].min() for train, test in [*found.splits, *every_split(found)[-5:]])


def test_the_account_names_what_was_left_out_and_why():
    frame = wave(0, 50).assign(name=[f"n{i}" for i in range(50)], planet="Earth", kind=["a", "b"] * 25)
    account = " ".join(bvtui.select(data=frame, target="y", points=40, values=[1]).read)
    for part in ("name (an identifier)", "planet (constant)", "categories: kind", "a random 40 of the 50 rows"):
        assert part in account


def test_a_giveaway_turns_the_verdict_to_recheck():
    found = bvtui.diagnose(data=wave(0).assign(leak=lambda f: np.exp(f.y)), target="y", family="knn")
    assert found.verdict == "recheck" and "leave out leak" in found.next_step


def test_the_report_compares_families_and_ends_in_one_step():
    found = bvtui.diagnose(data="engel")
    lines = str(found).splitlines()
    assert len(found.to_dict()["families"]) == 5 and len(lines) <= 30
    assert [line.startswith("Next: ") for line in lines].count(True) == 1


def test_names_stay_text(command, tmp_path):
    wave(0, 40).rename(columns={"x": "=cmd()[/b]\x1b[2J"}).assign(z=range(5, 45)).to_csv(
        path := tmp_path / "t.csv", index=False
    )
    for style in ("table", "json", "csv"):
        code, out, err = command("sweep", path, "--target", "y", "--format", style)
        assert code == 0 and "\x1b" not in out + err and "[/b]" in out + err


def test_without_the_extra_one_line_says_what_to_install(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    require_data_extra.cache_clear()
    assert command("sweep", "--data", "engel") == (
        2,
        "",
        'bvtui: reading a table needs the data extra: in a clone of bvtui, run pip install ".[data]"\n',
    )


def test_a_pattern_that_no_model_finds_is_not_called_the_floor_with_confidence():
    x = np.random.default_rng(0).uniform(-1, 1, (200, 6))
    found = bvtui.diagnose(data=(x, np.sin(4 * x.sum(1))), family="ridge", folds=3)
    assert found.findings.close and found.findings.floor.low == 0 and "No model tried beats the mean" in str(found)


def test_an_exact_line_is_picked_by_every_criterion():
    x = np.arange(30.0)
    assert set(bvtui.select(data=(x, 2 * x + 1)).picks.values()) == {1}


def test_a_tables_learning_curve_compares_like_with_like():
    for seed in range(4):
        totals = [row.total for row in bvtui.sweep(data=wave(0, 200), target="y", over="points", seed=seed).rows]
        assert totals == sorted(totals, reverse=True)
    assert bvtui.levers(data=wave(0, 200), target="y").to_dict()["rows"][-1]["total"] < 0


def test_a_feature_that_counts_upwards_is_kept_when_given_as_x_and_flagged_in_a_file():
    frame = wave(0, 20).assign(y=lambda f: f.y + 2 * f.index)
    frame.insert(0, "dose", range(20))
    assert "Left out" not in " ".join(bvtui.select(data=(frame[["dose", "x"]], frame.y)).read)
    assert "dose (it counts the rows; name it" in " ".join(bvtui.select(data=frame, target="y").read)


def test_class_codes_can_be_taken_as_labels():
    frame = wave(0).assign(y=lambda f: pd.qcut(f.y, 3, labels=False) + 1)
    assert "set labels" in " ".join(bvtui.select(data=frame, target="y", values=[1]).read)
    assert bvtui.sweep(data=frame, target="y", labels=True, family="knn", values=[5]).rows[0].error_rate < 0.4
