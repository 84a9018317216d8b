"""A result holds what it was made from: it pickles, and nothing that becomes of its file can change it."""

import pickle
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.analyses.lab import Lab
from bvtui.analyses.learning import learning_curve
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.core.families import FAMILIES
from bvtui.core.measures.scores import CONVERSIONS
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment

QUICK = {"sets": 4, "folds": 2}


@pytest.fixture(autouse=True)
def in_this_process():
    with joblib.parallel_config(backend="sequential"):
        yield


def learning(**settings):
    return Lab().answer(learning_curve, Experiment.of(Settings.of(settings)))


each_question = pytest.mark.parametrize(
    "ask", [bvtui.sweep, bvtui.diagnose, bvtui.select, bvtui.levers, learning], ids=lambda ask: ask.__name__
)


def houses(seed=0, rows=60):
    rng = np.random.default_rng(seed)
    area, town = rng.uniform(40, 200, rows), rng.choice(["north", "south"], rows)
    price = 2 * area + 30 * (town == "north") + rng.normal(0, 40, rows)
    return pd.DataFrame({"area": area.round(2), "town": town, "price": price.round(2)})


def outputs(result):
    return str(result), result.to_json(), result.to_csv(), result.read


def assert_round_trips(result):
    unread = pickle.dumps(result)
    expected = outputs(result)
    # Printing fills caches, so it is pickled both before and after.
    for pickled in (unread, pickle.dumps(result)):
        copy = pickle.loads(pickled)
        assert type(copy) is type(result) and outputs(copy) == expected


HOUSES = houses()
PAIR = HOUSES[["area"]].to_numpy() / 100, HOUSES.price.to_numpy() / 100
ENCODER = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["town"]), remainder="passthrough")
SUBJECTS = {
    "world": {},
    "formula": {"truth": "sin(pi*x) + x^2", "noise_shape": "growing"},
    "one dataset": {"evidence": "dataset", "family": "knn"},
    "bundled table": {"data": "engel", "points": 60},
    "frame": {"data": HOUSES, "target": "price"},
    "labels": {"data": HOUSES, "target": "town", "family": "tree"},
    "pair": {"data": PAIR},
    "estimator in a world": {"estimator": DecisionTreeRegressor(), "over": "max_depth", "values": [1, None]},
    "estimator by name": {"data": PAIR, "estimator": "sklearn.linear_model.Ridge", "params": {"alpha": 2}},
    "estimator with words for values": {"data": PAIR, "estimator": SVR(), "over": "gamma", "values": [1, "auto"]},
    "pipeline": {"data": HOUSES, "target": "price", "estimator": make_pipeline(ENCODER, Ridge())},
    "classifier": {"data": (PAIR[0], HOUSES.town), "estimator": LogisticRegression(), "over": "C", "values": [0.1, 1]},
}


@each_question
@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.slow
def test_a_result_pickles(ask, subject):
    assert_round_trips(ask(**QUICK, **SUBJECTS[subject]))


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("subject", ["world", "frame"])
def test_a_sweep_of_every_family_pickles(family, subject):
    subject = "labels" if FAMILIES[family].needs_labels else subject
    subject = "formula" if FAMILIES[family].needs_one_feature and subject == "frame" else subject
    assert_round_trips(bvtui.sweep(**QUICK, **SUBJECTS[subject] | {"family": family}))


@pytest.mark.parametrize("subject", ["world", "formula", "frame", "pipeline"])
def test_a_sweep_that_keeps_its_fits_pickles(subject):
    assert_round_trips(Lab().answer(sweep_with_fits, Experiment.of(Settings.of(QUICK | SUBJECTS[subject]))))


@pytest.mark.parametrize("subject", ["world", "formula"])
def test_a_tournament_pickles(subject):
    assert_round_trips(bvtui.tournament(values=[1, 2, 3], **QUICK, **SUBJECTS[subject]))


def test_a_sum_by_hand_pickles():
    assert_round_trips(bvtui.decompose([3, 5, 10], truth=4, noise_variance=0.5))


@pytest.mark.parametrize("metric", CONVERSIONS)
@pytest.mark.parametrize("floor", [None, 0.3])
def test_a_diagnosis_of_two_numbers_pickles(metric, floor):
    assert_round_trips(bvtui.diagnose(train=0.3, validation=0.43, floor=floor, metric=metric))


@pytest.fixture
def file(tmp_path):
    HOUSES.to_csv(path := tmp_path / "houses.csv", index=False)
    return path


def rewrite(file):
    houses(seed=1, rows=50).to_csv(file, index=False)


@each_question
@pytest.mark.parametrize("model", [{}, {"estimator": Ridge()}], ids=["family", "estimator"])
@pytest.mark.slow
def test_a_result_outlives_its_file(ask, model, file):
    settings = {"data": file, "target": "price", "features": ["area"], **QUICK, **model}
    expected = outputs(ask(**settings))
    # Neither is printed until its file has changed, so neither has anything cached from printing.
    changed, deleted = ask(**settings), ask(**settings)
    rewrite(file)
    assert outputs(changed) == expected
    file.unlink()
    assert outputs(deleted) == outputs(pickle.loads(pickle.dumps(deleted))) == expected


@each_question
def test_asking_again_reads_the_file_again(ask, file):
    settings = {"target": "price", "features": ["area"], **QUICK}
    before = ask(data=file, **settings)
    rewrite(file)
    never_read = file.with_name("other.csv")
    never_read.write_bytes(file.read_bytes())
    after = ask(data=file, **settings)
    assert (before.experiment.points, after.experiment.points) == (60, 50)
    assert before.to_csv() != after.to_csv() == ask(data=never_read, **settings).to_csv()
    file.unlink()
    with pytest.raises(bvtui.BadInput, match="no such file"):
        ask(data=file, **settings)


def test_a_lab_does_not_answer_for_a_changed_file_from_memory(file):
    lab, settings = Lab(), Settings(data=file, target="price", features=["area"], folds=2)
    before = lab.answer(learning_curve, Experiment.of(settings))
    rewrite(file)
    assert lab.answer(learning_curve, Experiment.of(settings)).rows != before.rows


@each_question
def test_a_result_outlives_changes_to_its_frame_and_its_estimator(ask):
    frame, model = houses(), Ridge()
    settings = {"data": frame, "target": "price", "features": ["area"], "estimator": model, **QUICK}
    expected, result = outputs(ask(**settings)), ask(**settings)
    frame.loc[:, "price"] = 0.0
    model.set_params(alpha=1e6)
    assert outputs(result) == expected


def test_another_process_can_read_a_result_and_go_on_from_it_without_the_file(file):
    settings = {"data": file, "target": "price", "family": "knn", "capacity": 5, **QUICK}
    found = bvtui.diagnose(**settings)
    expected = [found.to_json(), learning(features=["area"], **settings).to_json()]
    file.unlink()
    script = """
import pickle, sys
from bvtui.analyses.lab import Lab
from bvtui.analyses.learning import learning_curve

found = pickle.load(sys.stdin.buffer)
print(found.to_json())
print(Lab().answer(learning_curve, found.experiment.change(features=["area"])).to_json())
"""
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(found), capture_output=True)
    assert done.stdout.decode().splitlines() == "\n".join(expected).splitlines(), done.stderr.decode()
