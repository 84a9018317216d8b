"""--figure, --chart and --format html."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bvtui.experiment import Experiment
from tests.exports.reading import SIGNATURES, Page

COMMANDS = {name: (name, "--sets", 20) for name in ("sweep", "diagnose", "select", "levers", "tournament")}
COMMANDS["decompose"] = ("decompose", 3, 5, "--truth", 6)
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "kind"), list(zip(COMMANDS, 2 * list(SIGNATURES), strict=True)))
def test_a_figure_replaces_the_file_named_and_the_result_still_prints(command, name, kind):
    (path := Path(f"out.{kind.upper()}")).write_text("old")
    assert command(*COMMANDS[name], "--figure", path)[:2] == (0, command(*COMMANDS[name])[1])
    assert path.read_bytes().startswith(SIGNATURES[kind]) and list(Path().iterdir()) == [path]


@pytest.mark.parametrize("arguments", [*COMMANDS.values(), ("learn", "--list"), ("learn", "--results")], ids=str)
def test_html_says_all_that_the_table_does(command, arguments):
    code, out, _ = command(*arguments, "--format", "html")
    page = Page(out)
    assert code == 0 and out.startswith("<!DOCTYPE html>") and out.isascii()
    assert "".join(command(*arguments)[1].split()) in "".join(page.text.split())
    assert ("img" in page.tags) == (arguments[0] != "learn")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("sweep --figure out.gif", ".png, .svg or .pdf"),
        ("select --figure out", ".png, .svg or .pdf"),
        ("sweep --figure nowhere/out.png", "no folder 'nowhere'"),
        ("levers --figure folder.png", "it is a folder"),
        ("sweep --figure out.png --chart pie", "chart must be"),
        ("sweep --chart log", "nothing is drawn"),
        ("--figure nowhere/out.png", "no folder 'nowhere'"),
        ("--page darts --pane curves --figure out.png", "pane must be board, cloud or along"),
        ("--pane curves", "pane goes with figure"),
    ],
)
def test_what_would_fail_is_refused_before_the_work(command, monkeypatch, arguments, complaint):
    Path("folder.png").mkdir()
    monkeypatch.setattr(Experiment, "sets", property(lambda _: pytest.fail("the work began")))
    code, out, err = command(*arguments.split())
    assert (code, out) == (2, "") and complaint in err and os.listdir() == ["folder.png"]


def test_without_the_extra_a_figure_is_refused_and_a_web_page_goes_without(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    message = 'bvtui: a figure needs the figures extra: in a clone of bvtui, run pip install ".[figures]"\n'
    assert command("sweep", "--figure", "out.png") == command("--figure", "out.png") == (2, "", message)
    code, out, err = command(*COMMANDS["sweep"], "--format", "html")
    assert code == 0 and len(Page(out).rows) > 13 and ".[figures]" in err


def test_a_page_needs_no_terminal_and_follows_its_file_and_flags(command):
    def drawn(*arguments):
        assert command(*arguments, "--sets", 20, "--figure", "out.svg")[:2] == (0, "")
        return Path("out.svg").read_text()

    Path("saved.toml").write_text('format = 1\npage = "darts"\n[settings]\ncapacity = 2')
    assert "Each dart" in drawn("saved.toml") and "Dartboard at degree 2" in drawn("saved.toml")
    assert "Dartboard" in drawn() and "Dartboard" not in drawn("--pane", "curves")
    assert "(log)" in drawn("--chart", "log") and "(log)" not in drawn()
    assert "(log)" in drawn("--page", "along", "--chart", "log")
    assert "Pinned: tree" in drawn("--preset", "bagging", "--pane", "curves", "--capacity", 2, "--values", "1,2")


def test_chart_applies_to_a_sweeps_plot_and_figure(command):
    assert "(log)" in command("sweep", "--sets", 20, "--plot", "--chart", "log", "--figure", "out.svg")[1]
    assert "(log)" in Path("out.svg").read_text()


def modules_after(code):
    script = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    return done.stdout.splitlines()[-1].split()


def test_only_drawing_loads_matplotlib_and_nothing_loads_pyplot():
    plain = "from bvtui.cli import run\nassert run(['sweep', '--sets', '8', '--plot']) == 0"
    app = "from tests.desk import Desk\nwith Desk(sets=8) as desk: desk.press('e').type('a.csv')"
    assert "matplotlib" not in modules_after(f"{plain}\n{app}") and Path("a.csv").exists()
    loaded = modules_after("import bvtui\nbvtui.sweep(sets=8).plot().savefig('a.pdf')")
    assert "matplotlib" in loaded and "matplotlib.pyplot" not in loaded and "textual" not in loaded
