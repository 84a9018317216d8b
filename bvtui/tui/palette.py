"""What the command palette offers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bvtui.core.presets import PRESETS
from bvtui.data import BUNDLED
from bvtui.lessons.lesson import Lesson, course
from bvtui.lessons.menu import Menu
from bvtui.state import State
from bvtui.tui import editing
from bvtui.tui.keys import KEYS, show_page
from bvtui.tui.session import Session
from bvtui.views import PAGES, VIEWS


class Command(NamedTuple):
    title: str
    about: str
    run: Callable[[Session], None]
    always: bool = False


def _start(state: State, session: Session) -> None:
    session.guide = None
    session.go(state)


def _table(name: str, session: Session) -> None:
    _start(session.state.on_page("explore"), session)
    editing.set_row(session, "data", name)


def _lesson(lesson: Lesson, session: Session) -> None:
    session.follow(Menu(session.progress).resumed(lesson))


def commands() -> Iterator[Command]:
    for name, preset in PRESETS.items():
        yield Command(f"Preset: {name}", preset.about, partial(_start, State().with_preset(name)))
    for name, page in PAGES.items():
        if page.view:
            yield Command(f"View: {VIEWS[page.view]}, {page.title}", "", partial(show_page, name))
    for name, target in BUNDLED.items():
        yield Command(f"Table: {name}", f"Real data: predict {target}", partial(_table, name))
    for number, lesson in enumerate(course().values(), 1):
        yield Command(f"Lesson {number:02}: {lesson.title}", lesson.summary, partial(_lesson, lesson), always=True)
    for key in KEYS:
        if key.palette:
            yield Command(key.does[0].upper() + key.does[1:], f"Key: {key.label}", key.run, key.always)
    yield Command("Reset", "Back to the textbook world", partial(_start, State()))
