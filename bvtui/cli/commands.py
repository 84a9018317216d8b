"""What each command does. Results go to stdout; progress goes to stderr."""

import difflib
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from bvtui import api
from bvtui.analyses.report import Report
from bvtui.cli.flags import ABOUT
from bvtui.cli.output import FigureFile, Output
from bvtui.cli.streams import say, write
from bvtui.core.errors import BadInput
from bvtui.core.extras import require_class_extra
from bvtui.core.settings.kinds import Choice, Number
from bvtui.core.settings.presets import settings_from
from bvtui.core.settings.record import checked
from bvtui.core.text import plain, quoted

Given = dict[str, Any]
_QUIET_FOR = 0.5


@contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    """A percentage on stderr once the work proves slow: rewritten on a terminal, and seldom in a log."""
    live, due, shown = sys.stderr.isatty(), time.monotonic() + _QUIET_FOR, False

    def report(done: float) -> None:
        nonlocal due, shown
        if time.monotonic() > due:
            due, shown = time.monotonic() + (0.1 if live else 5), True
            say(f"working: {done:.0%}", end="\x1b[K\r" if live else "\n")

    try:
        yield report
    finally:
        if shown and live:
            say("\x1b[K", end="")


def _take_file(given: Given) -> Path | None:
    """An experiment is returned; a table becomes the data setting."""
    if (name := given.pop("file", None)) is None:
        return None
    if name.lower().endswith(".toml"):
        return Path(name)
    if "data" in given:
        raise BadInput(f"give the table once: both {quoted(name)} and --data {quoted(given['data'])} name one")
    if not os.path.exists(name) and (near := difflib.get_close_matches(name, ABOUT, n=1, cutoff=0.7)):
        raise BadInput(f"{quoted(name)} is neither a file nor a command; did you mean bvtui {near[0]}?")
    given["data"] = name
    return None


def _report(question: Callable[..., Report], given: Given) -> int:
    output = Output.taken_from(given)
    if experiment := _take_file(given):
        from bvtui.sharing import load_experiment

        given = settings_from(given, load_experiment(experiment).settings).changed()
    if question is api.diagnose:
        given["on_score"] = output.begin
    with _progress() as progress:
        report = question(progress=progress, **given)
    output.show(report)
    return 0


def _decompose(given: Given) -> int:
    output = Output.taken_from(given)
    if "truth" not in given:
        raise BadInput("truth is missing: give the true value, as in --truth 6")
    output.show(api.decompose(" ".join(given.pop("predictions")), **given))
    return 0


def _explore(given: Given) -> int:
    from bvtui.tui.launch import explore, page_as_picture

    experiment, figure, pane = _take_file(given), FigureFile.taken_from(given), given.pop("pane", None)
    if figure is None:
        if pane is not None:
            raise BadInput("pane goes with figure, as in --pane curves --figure curves.png")
        return explore(given, experiment, _progress)
    with _progress() as progress:
        picture, notes = page_as_picture(given, experiment, pane, figure.kind, progress)
    if notes:
        say(plain(" ".join(notes)))
    figure.write(picture)
    return 0


def _marks(logs: list[str], by: str | None) -> Report:
    from bvtui.lessons import logs as handed_in
    from bvtui.lessons import marks, progress, sheets

    view = checked("by", Choice(("student", "question")), by or "student")
    if not logs and view == "student":
        return marks.Results.of(progress.Progress())
    students = handed_in.students(logs) if logs else [handed_in.Student(progress.user_name(), progress.Progress())]
    return (sheets.ByStudent if view == "student" else sheets.ByQuestion)(tuple(students))


def _learn(given: Given) -> int:
    from bvtui.lessons import checker, decks, lesson

    output, names = Output.taken_from(dict(given)), given["names"]
    if "by" in given and not given.get("results"):
        raise BadInput("by goes with results, as in bvtui learn --results LOG... --by question")
    if given.get("results") and not given.get("list"):
        output.show(_marks(names, given.get("by")))
        return 0
    if len(names) > 1:
        raise BadInput(f"name one lesson, and not {len(names)}; several logs go with --results")
    name = names[0] if names else None
    deck = decks.DECKS.get(name.lower()) if name else None
    if "seed" in given and not deck:
        raise BadInput("seed deals a mystery case: use bvtui learn mystery --seed N")
    if given.get("list"):
        output.show(lesson.Contents())
        return 0
    if given.get("check"):
        return checker.check_all(name, lambda line: write(plain(line)))
    from bvtui.tui.launch import learn

    seed = checked("seed", Number(0, 10**9, whole=True), given["seed"]) if "seed" in given else None
    return learn(None if deck or not name else lesson.find(name), deck, seed, given)


def _class(given: Given) -> int:
    require_class_extra()
    from bvtui.classroom.hosting import host
    from bvtui.lessons import decks, lesson

    if (name := given.get("lesson")) and name.lower() in decks.DECKS:
        raise BadInput(f"a class follows a lesson; each student takes mystery cases alone, with bvtui learn {name}")
    return host(lesson.find(name) if name else None, given, say)


COMMANDS: dict[str, Callable[[Given], int]] = {
    "": _explore,
    "learn": _learn,
    "class": _class,
    "decompose": _decompose,
    **{name: partial(_report, getattr(api, name)) for name in ("sweep", "diagnose", "select", "levers", "tournament")},
}
