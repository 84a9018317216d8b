"""What the command palette offers."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bvtui.core.settings.presets import PRESETS
from bvtui.data import BUNDLED
from bvtui.lessons.lesson import Lesson, course
from bvtui.pages import PAGES
from bvtui.state import State
from bvtui.tui.commands import documents, viewing
from bvtui.tui.keys import KEYS
from bvtui.tui.session import Command, Session


class Entry(NamedTuple):
    title: str
    about: str
    run: Command
    always: bool = False


def _preset(session: Session, name: str) -> None:
    session.start_over(State.of_preset(name))


def _lesson(session: Session, lesson: Lesson) -> None:
    session.follow(session.menu.resumed(lesson))


def entries() -> Iterator[Entry]:
    for name, preset in PRESETS.items():
        yield Entry(f"Preset: {name}", preset.about, partial(_preset, name=name))
    for page in PAGES.values():
        yield Entry(f"View: {page.view.title}, {page.title}", "", partial(viewing.show_page, page=page))
    for name, target in BUNDLED.items():
        yield Entry(f"Table: {name}", f"Real data: predict {target}", partial(documents.explore_table, name=name))
    for number, lesson in enumerate(course().values(), 1):
        yield Entry(f"Lesson {number:02}: {lesson.title}", lesson.summary, partial(_lesson, lesson=lesson), always=True)
    for key in KEYS:
        if key.label and key.in_palette:
            yield Entry(key.does[0].upper() + key.does[1:], f"Key: {key.label}", key.run, key.always)
    yield Entry("Reset", "Back to the textbook world", lambda session: session.start_over(State()))
