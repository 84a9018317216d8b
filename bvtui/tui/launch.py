"""Opening the app in this terminal, and leaving nothing behind."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from bvtui.analyses.lab import Lab
from bvtui.analyses.rivals import best_model
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, as_job, finish
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Choice
from bvtui.core.settings.presets import settings_from
from bvtui.core.settings.record import checked
from bvtui.data import STANDARD_INPUT
from bvtui.experiment import Experiment, read_contents
from bvtui.pages import PAGES
from bvtui.render.look import Look, look_here
from bvtui.sharing import CHART, PAGE, Saved, load_experiment
from bvtui.state import State
from bvtui.tui.commands import tables
from bvtui.tui.scene import Scene
from bvtui.tui.session import Command, Session

if TYPE_CHECKING:
    from bvtui.lessons.decks import Deck
    from bvtui.lessons.lesson import Lesson

T = TypeVar("T")
Watching = Callable[[], AbstractContextManager[Callable[[float], object]]]


def explore(given: Mapping[str, Any], file: Path | None = None, watching: Watching | None = None) -> int:
    """`given` holds settings, and perhaps a preset, a page, a chart style, a theme and glyphs.

    `watching` shows a table being read.
    """
    look = look_here(given.get("theme"), given.get("glyphs"))
    saved, settings = _asked_for(given, file)
    with watching() if watching else nullcontext(lambda done: None) as report:
        state, begin = finish(as_job(partial(_opened, saved, settings, file is None)), lambda step: report(step.done))
    if settings.data == STANDARD_INPUT:
        _take_keys_from_terminal()
    return run(state, look, begin)


def page_as_picture(
    given: Mapping[str, Any], file: Path | None, pane: str | None, kind: str, report: Callable[[float], object]
) -> tuple[bytes, tuple[str, ...]]:
    """What the app would open on, with no terminal; and the account of any table that was read."""
    from bvtui.tui import posters

    saved, settings = _asked_for(given, file)
    lab = Lab()

    def watched(job: Job[T]) -> T:
        return finish(job, lambda step: report(step.done))

    state = _state_of(saved, watched(as_job(partial(Experiment.of, settings))))
    pane = None if pane is None else checked(f"on page {state.page.name}, pane", Choice(state.page.panes), pane)
    if file is None and tables.leaves_the_model_open(state.experiment):
        state = state.with_experiment(watched(lab.ask(best_model, state.experiment)).experiment)
    scene = Scene(state, lambda question, experiment, preview=False: watched(lab.ask(question, experiment)))
    return posters.picture(scene, pane or posters.pane_alone(state), kind), state.experiment.notes


def _asked_for(given: Mapping[str, Any], file: Path | None) -> tuple[Saved, Settings]:
    own = {name: value for name, value in given.items() if value is not None and name not in ("theme", "glyphs")}
    page, chart = own.pop("page", None), own.pop("chart", None)
    saved = (
        load_experiment(file)
        if file
        else Saved(Settings(), None, State.of_preset(own["preset"]) if "preset" in own else State())
    )
    settings, view = settings_from(own, saved.settings if file else None), saved.view
    if page:
        view = view.on_page(PAGES[checked("page", PAGE, page)])
    if chart:
        view = replace(view, chart=checked("chart", CHART, chart))
    return saved._replace(view=view), settings


def _state_of(saved: Saved, experiment: Experiment) -> State:
    state = saved.opened(experiment)
    return replace(state, pinned=state.pinned or saved.view.pinned)


def _opened(saved: Saved, settings: Settings, is_new: bool) -> tuple[State, Command]:
    contents = None if settings.data is None else read_contents(settings)
    if contents and contents.lacks_target(settings):
        return saved.view, partial(tables.pick_target, settings=settings, contents=contents)
    state = _state_of(saved, Experiment.of(settings, contents))

    def begin(session: Session) -> None:
        session.say(" ".join(state.experiment.notes), "dim")
        if is_new and contents:  # a saved experiment opens as it was
            tables.open_on_the_best_model(session)

    return state, begin


def learn(lesson: "Lesson | None", deck: "Deck | None", seed: int | None, given: Mapping[str, Any]) -> int:
    from bvtui.lessons.menu import Menu
    from bvtui.lessons.mystery import Case
    from bvtui.lessons.playing import Playing

    def begin(session: Session) -> None:
        menu = Menu(session.progress)
        if lesson:
            session.follow(Playing.begin(lesson, 0, menu) if given.get("restart") else menu.resumed(lesson))
        elif deck:
            session.follow(menu.next_case(deck) if seed is None else Case.begin(seed, menu, deck))
        else:
            session.follow((menu, session.state))

    return run(State(), look_here(given.get("theme"), given.get("glyphs")), begin)


def _take_keys_from_terminal() -> None:
    """Standard input brought the table, so the keys must come from the terminal itself."""
    with suppress(OSError), open("/dev/tty", "rb") as terminal:
        os.dup2(terminal.fileno(), 0)


def require_a_terminal(complaint: str) -> None:
    if not (os.isatty(0) and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise BadInput(complaint)


@contextmanager
def attentive() -> Iterator[None]:
    """Around a running app. A short interval hands the GIL back to the keys promptly while a computation runs."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.001)
    gc.freeze()
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.unfreeze()


def run(state: State, look: Look, begin: Command) -> int:
    require_a_terminal("the explorer needs a terminal: over SSH use ssh -t, or print the numbers with bvtui sweep")
    from bvtui.tui.app import Explorer

    app = Explorer(state, look, begin)
    with attentive():
        app.run()
    return app.return_code or 0
