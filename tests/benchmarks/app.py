"""The app in a real pseudo-terminal at 120×36: from a key to the last byte of its frame."""

import compileall
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import psutil

import bvtui
from bvtui.core.families import FAMILIES
from tests.benchmarks import loops
from tests.benchmarks.timing import PUBLIC_TABLES, seconds, shown
from tests.terminal import BVTUI, Terminal

# While a result is awaited the old chart stays, unsent. So any braille that is sent is the new one.
BRAILLE = [bytes([0xE2, second]) for second in range(0xA0, 0xA4)]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("ready")
Empty().run()
"""


def until(terminal, *marks, since=0):
    """When one of the marks is first written."""
    while not any(mark in terminal.output[since:] for mark in marks):
        assert terminal.read(60), "nothing more was written"
    return time.perf_counter()


def start(marks, *command):
    with Terminal(*command) as terminal:
        return until(terminal, *marks) - terminal.started


def frames(terminal, keys):
    """The median time to a finished frame, and the most bytes that any key cost."""
    found = []
    for key in keys:
        began = time.perf_counter()
        terminal.send(key)
        last, count = terminal.until_quiet(0.3)
        found.append((last - began, count))
    return median(took for took, _ in found), max(count for _, count in found)


def first_chart(*flags, key="r"):
    """The median time to it, and the most memory."""
    with Terminal(*BVTUI, *flags) as terminal:
        terminal.wait_for("variance").until_quiet(1)
        firsts, memory = [], 0
        for _ in range(5):
            since, began = len(terminal.output), time.perf_counter()
            terminal.send(key)
            firsts.append(until(terminal, *BRAILLE, since=since) - began)
            terminal.until_quiet(0.6)
            memory = max(memory, psutil.Process(terminal.process.pid).memory_info().rss)
    return f"{shown(median(firsts))}; {memory / 1e6:.0f} MB"


def first_charts():
    for family in (name for name, each in FAMILIES.items() if not each.needs_labels):
        yield f"`r` to first chart, {family}", first_chart("--family", family)
    for family in ("logistic", "knn", "tree", "bagging", "forest", "boosting"):
        usual, large = (first_chart("--truth", "mixture", "--family", family, "--points", n) for n in (100, 1_000))
        yield f"the same on `mixture`, {family}, at 100 and at 1,000 points", f"{usual}, and {large}"
    for truth in ("sparse", "thresholds"):
        yield f"the same on `{truth}`", first_chart("--truth", truth)
    yield "`-` on the decision map", first_chart("--truth", "mixture", "--page", "fits", key="-")


def run():
    compileall.compile_dir(Path(bvtui.__file__).parent, quiet=1)  # as pip does, and has done for Textual
    pairs = [(start([b"best"], *BVTUI), start([b"ready"], sys.executable, "-c", EMPTY_APP)) for _ in range(9)]
    ours, empty = map(median, zip(*pairs, strict=True))
    yield "start to first chart", f"{shown(ours)}; {ours / empty:.1f}× an empty Textual app"
    loop = seconds(partial(loops.sweep, loops.polynomial, range(13), 400, 30))
    with Terminal(*BVTUI) as terminal:
        terminal.wait_for("best").until_quiet(0.5)
        for what, before, keys in (
            ("`+` and `-`", "", "++++++------"),
            ("`r`", "", "r" * 9),
            ("moving a probe", "", "....,,,,"),
            ("switching view", "", "234561" * 2),
            ("`+` and `-` in Diagnose", "4", "+++---"),
            ("`r` in Diagnose, with its remedies", "", "r" * 7),
            ("`+` and `-` in Select", "5", "+++---"),
            ("`r` in Select", "", "r" * 7),
            ("`r` in the tournament", "pp", "r" * 3),
            ("a lesson's next step", "L\r", ["\x1b[6~"] * 9),
        ):
            terminal.send(before)
            terminal.until_quiet(0.5)
            took, count = frames(terminal, keys)
            yield what, f"{shown(took)}; {took / loop:.2f} of the `polyfit` loop; at most {count / 1e3:.1f} KB"
    yield from first_charts()
    with Terminal(*BVTUI, "--family", "boosting", "--capacity", 5000, "--depth", 50, "--points", 2000) as terminal:
        terminal.wait_for("computing")
        time.sleep(2)
        terminal.send("\x1b")
        terminal.wait_for("Cancelled")
        began = time.perf_counter()
        terminal.send("k\rpolynomial\r")
        terminal.wait_for("Error by degree")
        yield "from cancelling 5,000 deep boosting rounds to the next chart", shown(time.perf_counter() - began)
    if (housing := PUBLIC_TABLES / "housing.csv").exists():
        times = (start([b"Error by"], *BVTUI, housing, "--target", "median_house_value") for _ in range(3))
        yield "start to first chart on housing.csv", shown(median(times))
