import threading

import pytest

from bvtui.analysis import sweeps
from bvtui.analysis.lab import Waiting
from bvtui.core.jobs import Progress
from bvtui.core.settings import Settings
from bvtui.tui.runner import Runner
from tests.desk import Desk


def test_a_held_key_leaves_only_its_last_request():
    started, finished, release, done = [], [], threading.Event(), threading.Event()

    def slow(lab, settings):
        started.append(settings.seed)
        release.wait(30)
        yield Progress(0.5)
        finished.append(settings.seed)
        return settings.seed

    runner = Runner(done.set, patience=0.001)
    for seed in range(1, 31):
        with runner.frame(), pytest.raises(Waiting):
            runner(slow, Settings(seed=seed))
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
        axis = desk.pane("curves").split("\n")[-3]
        monkeypatch.setattr(sweeps, "_sweep", lambda *_, **__: (1 / 0 for _ in [0]))
        assert "ZeroDivisionError" in desk.press("r").words("curves") and "the last good chart" in desk.text
        assert desk.pane("curves").split("\n")[-3] == axis
        assert "ZeroDivisionError" not in desk.press("u").text
