"""From a key, a paste or a click to a change in the session. Bad input becomes a message, never an exit."""

from collections.abc import Callable
from functools import partial

from bvtui.analysis.lab import Waiting
from bvtui.charts.lines import Target
from bvtui.core.errors import BadInput
from bvtui.lessons.card import option_row
from bvtui.tui import editing
from bvtui.tui.keys import BY_KEY
from bvtui.tui.session import Session

_SCROLL = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 10, " ": 10, "pageup": -10}


def attempt(session: Session, action: Callable[[Session], object], always: bool = False) -> None:
    session.message, session.row_error, session.playing = None, "", False
    try:
        if session.guide and session.guide.locked and not always:
            raise BadInput("Not until you have answered. Esc leaves.")
        action(session)
    except editing.RowError as error:
        if session.prompt and session.prompt.question:
            session.say(str(error), "warn")
        else:
            session.row_error = str(error)
    except BadInput as error:
        session.say(str(error), "warn")
    except Waiting:
        session.say("That is still being worked out.", "dim")


def press(session: Session, key: str) -> None:
    """`key` is the character typed, or the name of a key that types none."""
    card = session.current_card() if not (session.prompt or session.reader) else None
    if card and card.wants_number and key in "0123456789.-":
        editing.enter(session)
    if key in ("pagedown", "pageup"):
        session.prompt = None  # a presenter's remote must always work
    if session.prompt:
        attempt(session, partial(_type, key), always=True)
    elif session.reader:
        if key in _SCROLL:
            session.reader.top = max(session.reader.top + _SCROLL[key], 0)
        else:
            session.reader = None
    elif key == "escape" and (session.message or session.row_error or session.playing):
        attempt(session, lambda _: None, always=True)
    elif key == "a" and session.playing:
        session.playing = False
    elif found := BY_KEY.get(key):
        attempt(session, found.run, found.always)


def _type(key: str, session: Session) -> None:
    prompt = session.prompt
    assert prompt
    if key == "enter":
        prompt.accept(prompt.text)
    if key in ("enter", "escape"):
        session.prompt = None if session.prompt is prompt else session.prompt
    elif len(key) == 1:
        prompt.insert(key)
    else:
        prompt.edit(key)


def paste(session: Session, text: str) -> None:
    if session.prompt:
        session.prompt.insert(" ".join(text.split()))


def click(session: Session, pane: str, target: Target | None) -> None:
    if session.reader:
        session.reader = None
    elif target and target.action == "key":
        session.prompt = None
        press(session, target.argument)
    else:
        session.prompt = None
        attempt(session, partial(_clicked, pane, target), always=not target or target.action == "option")


def _clicked(pane: str, target: Target | None, session: Session) -> None:
    again = target and target.argument == session.state.row
    if pane in session.state.focusable:
        session.go(session.state.focused_on(pane))
    match target:
        case Target(action="row", argument=name):
            session.show(row=name)
            if again:
                editing.enter(session)
        case Target(action="cycle", argument=name):
            session.show(row=name)
            editing.horizontal(session, 1)
        case Target(action="set", argument=(name, value)):
            editing.set_row(session, name, value)
        case Target(action="option", argument=index):
            session.show(row=option_row(index))
            editing.enter(session)
        case Target(action="cursor", argument=value):
            session.go(session.state.with_cursor_at(value))
        case Target(action="capacity", argument=value):
            session.go(session.state.with_settings(session.state.settings.change(capacity=value)))
        case Target(action="remedy", argument=index) if index == session.state.remedy:
            editing.apply_remedy(session)
        case Target(action="remedy", argument=index):
            session.show(remedy=index)
