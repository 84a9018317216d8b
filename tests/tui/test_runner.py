import threading
import time

import pytest
from sklearn.linear_model import Ridge

from bvtui.analyses import sweeps
from bvtui.analyses.lab import Waiting, along_capacity, question
from bvtui.core.jobs import Progress
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.tui.runner import Runner
from tests.desk import Desk


def experiment_with(**settings):
    return Experiment.of(Settings(**settings))


def test_a_held_key_leaves_only_its_last_request():
    started, finished, release, done = [], [], threading.Event(), threading.Event()

    @question(along_capacity)
    def slow(lab, experiment):
        started.append(experiment.settings.seed)
        release.wait(30)
        yield Progress(0.5)
        finished.append(experiment.settings.seed)
        return experiment.settings.seed

    runner = Runner(done.set, patience=0.001)
    for seed in range(1, 31):
        with runner.frame(), pytest.raises(Waiting):
            runner(slow, experiment_with(seed=seed))
    release.set()
    while runner.busy:
        assert done.wait(30)
    runner.close()
    assert finished == [30] and len(started) <= 2


def test_heavy_work_shows_a_preview_and_can_be_cancelled():
    with Desk(patience=0.01, family="boosting", sets=100_000) as desk:
        while "preview" not in desk.draw().text or not desk.session.runner.slow:
            threading.Event().wait(0.01)
        assert "variance" in desk.pane("curves") and "%" in desk.pane("curves")
        assert "Cancelled" in desk.press("escape").text and not desk.session.runner.busy
        assert "preview" not in desk.set("sets", "20").settle().text and "best" in desk.text


def test_a_failed_computation_keeps_the_last_good_chart(monkeypatch):
    with Desk() as desk:
        ticks = desk.pane("curves").split("\n")[-2].split()
        monkeypatch.setattr(sweeps, "measure", lambda *_, **__: (1 / 0 for _ in [0]))
        assert "ZeroDivisionError" in desk.press("r").words("curves") and "the last good chart" in desk.text
        assert desk.pane("curves").split("\n")[-2].split() == ticks and "bias²" in desk.pane("curves")
        assert "ZeroDivisionError" not in desk.press("u").text


class Endless(Ridge):
    def fit(self, x, y):
        time.sleep(3_600)


@pytest.mark.parametrize(
    "settings",
    [
        {"family": "boosting", "capacity": 5000, "depth": 50, "points": 20_000, "sets": 4},
        {"family": "boosting", "capacity": 5000, "depth": 50, "points": 1_200, "sets": 4, "irrelevant": 2},
        {"estimator": Endless()},
    ],
    ids=["one feature", "several", "an estimator"],
)
def test_abandoned_work_stops_in_the_middle_of_a_chunk(settings):
    """Each first chunk would outlast the test by far."""
    ended = threading.Event()

    @question(along_capacity)
    def watched(lab, experiment):
        try:
            yield from sweeps.measure(experiment)
        finally:
            ended.set()

    runner = Runner(lambda: None, patience=0.5)
    with runner.frame(), pytest.raises(Waiting):
        runner(watched, experiment_with(**settings))
    runner.cancel()
    assert ended.wait(20)
    runner.patience = 60
    with runner.frame():
        assert runner(sweeps.sweep, experiment_with(estimator=Ridge(), values=(1,), sets=4)).rows
    runner.close()


def test_work_that_cannot_be_stopped_is_left_behind():
    release = threading.Event()

    @question(along_capacity)
    def stuck(lab, experiment):
        release.wait(60)
        yield Progress(1)

    runner = Runner(lambda: None, patience=0.05)
    with runner.frame(), pytest.raises(Waiting):
        runner(stuck, experiment_with())
    with runner.frame():
        runner.patience = 30
    with runner.frame():
        assert runner(sweeps.sweep, experiment_with()).best == 4
    release.set()
    runner.close()
