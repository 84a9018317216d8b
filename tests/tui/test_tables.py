"""A table in the app: read once, off the keys' thread, and held from then on."""

import threading
from pathlib import Path

import pytest

from bvtui.core.jobs import reached
from bvtui.tui.commands import tables
from tests.desk import Desk


def write_table(rows):
    Path("t.csv").write_text("x,y\n" + "\n".join(f"{i},{i * i % 17}" for i in range(rows)))


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(30)
    with Desk(sets=20) as opened:
        yield opened


def open_table(desk):
    return desk.press("o").type("t.csv").press("enter")


def test_opening_a_table_again_reads_it_again(desk):
    assert "Read 30 rows" in open_table(desk).text
    before = desk.press("escape").pane("curves")
    write_table(50)
    assert "Read 50 rows" in desk.press("o").type("t.csv").text and desk.press("escape").pane("curves") != before


def test_every_page_and_undo_work_after_the_file_has_gone(desk):
    first = open_table(desk).press("escape").pane("curves")
    Path("t.csv").unlink()
    for key in "r2345":
        assert "cannot" not in desk.press(key).text and "failed" not in desk.text
    desk.press("1").set("family", "tree").act(lambda session: tables.open_table(session, "engel")).settle()
    assert desk.state.settings.data == "engel"
    assert desk.press("u", "u", "u", "escape").pane("curves") == first


def test_changing_a_setting_does_not_read_the_file_again(desk):
    first = open_table(desk).press("escape").pane("curves")
    write_table(50)
    assert desk.press("r").set("seed", "1").press("escape").pane("curves") == first


def test_keys_work_while_a_table_is_read_and_escape_cancels_it(desk, monkeypatch):
    stopped = threading.Event()

    def endless(settings):
        try:
            while not stopped.wait(0.01):
                reached(0.4)
        finally:
            stopped.set()

    monkeypatch.setattr(tables, "read_contents", endless)
    desk.session.runner.patience = 1
    desk.press("o").type("t.csv")
    assert "Reading t.csv: 40%" in desk.draw().text
    assert "Dartboard" in desk.press("3").text and "Reading t.csv" in desk.text
    assert "was cancelled" in desk.press("escape").text and stopped.wait(30)
    assert desk.state.settings.data is None
