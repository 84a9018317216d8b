"""Opening the app in this terminal, and leaving nothing behind."""

import gc
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bvtui.analysis.plan import plan
from bvtui.charts.look import Look, look_here
from bvtui.core.errors import BadInput
from bvtui.core.presets import settings_from
from bvtui.core.record import checked
from bvtui.data import STANDARD_INPUT, sheet_for
from bvtui.lessons.lesson import Lesson
from bvtui.lessons.menu import Menu
from bvtui.lessons.mystery import Case
from bvtui.lessons.playing import Playing
from bvtui.sharing import PAGE, load_experiment
from bvtui.state import State
from bvtui.tui.picker import ColumnPicker, lacks_target
from bvtui.tui.session import Session

Begin = Callable[[Session], object]


def explore(given: Mapping[str, Any], experiment: Path | None = None) -> int:
    """`given` holds settings, and perhaps a preset, a page, a theme and glyphs."""
    own = {name: value for name, value in given.items() if value is not None}
    look, page = look_here(own.pop("theme", None), own.pop("glyphs", None)), own.pop("page", None)
    state = (
        load_experiment(experiment)
        if experiment
        else State().with_preset(own["preset"])
        if "preset" in own
        else State()
    )
    settings = settings_from(own, state.settings if experiment else None)
    state = state.on_page(checked("page", PAGE, page)) if page else state
    if settings.data == STANDARD_INPUT:
        sheet_for(settings)
        _take_keys_from_terminal()
    if lacks_target(settings):
        return run(state, look, lambda session: session.follow(ColumnPicker(settings).opened(state)))
    notes = " ".join(plan(settings).notes)
    return run(state.with_settings(settings), look, lambda session: session.say(notes, "dim"))


def learn(lesson: Lesson | None, mystery: bool, seed: int | None, given: Mapping[str, Any]) -> int:
    def begin(session: Session) -> None:
        menu = Menu(session.progress)
        if lesson:
            session.follow(Playing.begin(lesson, 0, menu) if given.get("restart") else menu.resumed(lesson))
        elif mystery:
            session.follow(menu.next_case() if seed is None else Case.begin(seed, menu))
        else:
            session.follow((menu, session.state))

    return run(State(), look_here(given.get("theme"), given.get("glyphs")), begin)


def _take_keys_from_terminal() -> None:
    """Standard input brought the table, so the keys must come from the terminal itself."""
    with suppress(OSError), open("/dev/tty", "rb") as terminal:
        os.dup2(terminal.fileno(), 0)


def run(state: State, look: Look, begin: Begin) -> int:
    if not (os.isatty(0) and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise BadInput("the explorer needs a terminal: over SSH use ssh -t, or print the numbers with bvtui sweep")
    from bvtui.tui.app import Explorer

    app = Explorer(state, look, begin)
    # A short interval hands the GIL back to the keys promptly while a computation runs.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.001)
    gc.freeze()
    try:
        app.run()
    finally:
        sys.setswitchinterval(interval)
        gc.unfreeze()
    return app.return_code or 0
