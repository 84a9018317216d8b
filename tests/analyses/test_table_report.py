"""A table's report: it fits one screen, and no line contradicts another."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import bvtui
from tests.truths import TRUTHS

MODELS = (
    {},
    {"family": "polynomial", "capacity": 1},
    {"family": "knn", "capacity": 2},
    {"family": "tree", "capacity": 3},
    {"family": "ridge"},
    {"estimator": "a forest"},
)


def case(number):
    rng = np.random.default_rng(number)
    truth = list(TRUTHS.values())[number % len(TRUTHS)]
    x, y = truth.draw(rng, rng.choice([40, 120, 300]))
    model = dict(MODELS[rng.integers(len(MODELS))])
    if "estimator" in model:
        forest = RandomForestRegressor if truth.sigma else RandomForestClassifier
        model["estimator"] = forest(5, min_samples_leaf=int(rng.choice([1, 8])))
    metrics = ("mse", "rmse", "mae", "r2") if truth.sigma else ("brier", "accuracy", "log-loss", "auc", "f1")
    return {"data": (x[:, :1] if number % 5 == 4 else x, y), "metric": str(rng.choice(metrics)), "folds": 3, **model}


@pytest.mark.parametrize("number", range(42))
@pytest.mark.slow
def test_no_line_contradicts_another(number, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    found = bvtui.diagnose(**case(number))
    content, lines, said = found.to_dict(), str(found).split("\n"), " ".join(found.details.split())
    validation, floor, remedies, split = (content[key] for key in ("validation", "floor", "remedies", "split"))
    assert len(lines) <= 23 and max(map(len, lines)) <= 80 and not re.search(r"\b(nan|inf)\b", said)

    advised = [each for each in remedies if each["advised"]]
    measured = [each for each in advised if each["name"] not in ("more data", "move the cut")]
    assert (f"{advised[0]['score']['gain']:.0%}" if advised else "nothing tried") in content["next"]
    assert all(each["score"]["gain"] > 0.02 for each in advised)
    assert all(floor <= each["after"] * 1.02 for each in measured) and floor <= validation
    assert not (content["best_of_family"] and measured)
    if content["verdict"] == "floor":
        assert all(each["score"]["gain"] <= 0.15 for each in measured)
        assert "At the floor" not in said or all(-each["change"] <= 0.05 * validation for each in measured)
    if "say nothing" in said:
        assert all(each["after"] > 0.85 * validation or validation > floor * 1.25 for each in measured)

    assert min(split.values()) >= 0 and sum(split.values()) == pytest.approx(validation)
    assert sum(map(int, re.findall(r"[█▒░] [a-z ]+ (\d+)%", said))) == 100
    if content["verdict"] == "variance" and not content["too_close"]:
        assert split["variance"] >= split["removable"]
    if content["verdict"] == "bias" and not content["too_close"]:
        assert split["variance"] <= validation - floor - split["variance"]
    assert ("The flowchart agrees" in said) == (found.findings.walk.verdict == content["verdict"])
    assert ("Too close to call" in said) == content["too_close"]

    assert bool(content["forecast"]) != ("say nothing" in said)
    if not content["forecast"]:
        return
    twice, tenfold = content["forecast"]
    towards_perfect = 1 if found.score.metric.rises else -1
    for scores in (
        [content["score"]["validation"], twice["least_gain"], twice["likely"], twice["most_gain"]],
        [twice["likely"], tenfold["likely"], tenfold["most_gain"]],
    ):
        assert (towards_perfect * np.diff(scores) >= -1e-12).all()


def test_it_opens_with_the_score_and_then_the_next_step():
    found = bvtui.diagnose(data="penguins", family="polynomial", capacity=0, metric="rmse")
    first, model, step = str(found).split("\n")[:3]
    assert "±" in first
    assert first.startswith("RMSE 80") and "guessing the mean" in first and "degree 0" in model
    assert step.startswith("Next: ") and f"by {found.remedies[0].gain:.0%}" in found.next_step


def test_the_score_is_given_before_any_remedy_is_tried():
    heard = []
    found = bvtui.diagnose(data="engel", family="knn", on_score=heard.append, progress=heard.append)
    (place,) = (i for i, each in enumerate(heard) if isinstance(each, str))
    assert str(found).startswith(heard[place]) and max(heard[:place]) <= 0.55 < heard[-1]


def test_the_command_prints_each_line_once_and_the_account_only_on_request(command):
    found = bvtui.diagnose(data="engel")
    assert command("diagnose", "engel")[1] == f"{found}\n" and "Read 235 rows" not in str(found)
    assert command("diagnose", "engel", "--details")[1] == f"{found.details}\n" and "Read 235 rows" in found.details


def test_what_needs_attention_is_said_unasked():
    x, y = TRUTHS["linear"].draw(np.random.default_rng(0), 100)
    table = pd.DataFrame(x, columns=list("abcde")).assign(y=np.where(np.arange(100) < 7, np.nan, y))
    assert "dropped 7 that lack y" in str(bvtui.diagnose(data=table, target="y", family="ridge", folds=3))


@pytest.mark.parametrize("rows", [800, 3_000])
@pytest.mark.slow
def test_weak_features_of_a_rare_class_are_not_said_to_say_nothing(rows):
    """Many flags and a class of one in sixteen: the best AUC is about 0.75, and the Brier score hardly moves."""
    rng = np.random.default_rng(0)
    x = (rng.random((rows, 60)) < 0.3) * 1.0
    y = rng.random(rows) < 1 / (1 + np.exp(3.2 - (x - 0.3)[:, :12].sum(axis=1) * 0.6))
    found = bvtui.diagnose(data=(x, y), folds=3)
    assert found.score.labels.auc > 0.62 and "say nothing" not in " ".join(found.details.split())
    assert "say nothing" in " ".join(bvtui.diagnose(data=(x, rng.permutation(y)), folds=3).details.split())


def test_features_that_were_passed_over_have_a_floor_of_their_own():
    x, y = TRUTHS["linear"].draw(np.random.default_rng(0), 300)
    table = pd.DataFrame(x, columns=list("abcde")).assign(y=y)
    found = bvtui.diagnose(data=table, target="y", features=["a"], family="polynomial", capacity=1)
    assert found.next_step.startswith("add features") and "At the floor of these features" in str(found)
    leaky = bvtui.diagnose(data=table.assign(z=2 * y), target="y", features=["a"], family="polynomial", capacity=1)
    assert "add features" not in leaky.details


def test_a_trend_in_time_is_found_by_trying_the_time_as_a_feature():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"day": np.arange(5, 305), "a": rng.normal(size=300), "b": rng.normal(size=300)})
    found = bvtui.diagnose(
        data=table.assign(y=table.day / 30 + rng.normal(table.a)), target="y", time="day", family="ridge"
    )
    assert "--features a,b,day" in found.next_step and "say nothing" not in found.details


def test_the_luck_of_picking_among_many_models_on_few_rows_is_said():
    def said(seed):
        rng = np.random.default_rng(seed)
        return "picked on these same rows" in str(bvtui.diagnose(data=(rng.normal(size=(14, 1)), rng.normal(size=14))))

    assert sum(map(said, range(6))) >= 3
