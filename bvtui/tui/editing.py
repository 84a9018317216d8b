"""What the arrow keys and Enter do, which depends on the pane that has the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bvtui.analysis.plan import plan
from bvtui.charts.form import card_rows, label
from bvtui.charts.remedies import chosen_remedy, conclusion, diagnosed
from bvtui.core.errors import BadInput, NeedsSetting
from bvtui.core.record import checked
from bvtui.core.text import sentence
from bvtui.lessons.card import option_row
from bvtui.state import State, Visit
from bvtui.tui.picker import ColumnPicker, lacks_target
from bvtui.tui.prompt import Prompt
from bvtui.tui.session import Session
from bvtui.views import FORM

_SHAPING_THE_TABLE = ("data", "features", "exclude", "categories", "group", "time", "header", "missing")


class RowError(BadInput):
    """To be shown beside the chosen row."""


def _on_remedies(state: State) -> bool:
    return state.page_name == "diagnose" and state.focus != FORM


def _rows(session: Session) -> list[str]:
    card = session.current_card()
    return card_rows(card) if card else session.state.rows()


def vertical(session: Session, by: int) -> None:
    state, asked = session.state, session.card and session.card.options
    if state.focus == "board" and not asked:
        session.go(state.with_probe_moved(1, -by))
    elif _on_remedies(state) and not asked:
        session.show(remedy=min(max((state.remedy or 0) + by, 0), max(len(diagnosed(session.scene).remedies) - 1, 0)))
    elif rows := _rows(session):
        place = rows.index(state.row) + by if state.row in rows else 0
        session.show(row=rows[place % len(rows)], focus=FORM)


def horizontal(session: Session, by: int) -> None:
    state = session.state
    if state.focus == "board":
        session.go(state.with_probe_moved(0, by))
    elif state.focus != FORM and state.record is state.settings:
        session.go(state.with_cursor_moved(by) if state.focus == "curves" else state.with_capacity_moved(by))
    elif state.row in _rows(session) and state.row in state.record.declared():
        try:
            _refuse_if_unused(state)
            session.go(state.stepped(state.row, by))
        except BadInput as error:
            raise RowError(str(error)) from None


def _refuse_if_unused(state: State) -> None:
    if state.row == "estimator":
        raise RowError("Only the command line and Python can name an estimator.")
    if reason := state.record.why_unused(state.row):
        raise RowError(f"Not in use: {reason}.")


def enter(session: Session) -> None:
    state, card = session.state, session.current_card()
    if card and session.guide and card.wants_number:
        session.prompt = Prompt(partial(answer, session))
        session.show(focus=FORM)
    elif card and card.options:
        answer(session, next((i for i in range(len(card.options)) if option_row(i) == state.row), 0))
    elif _on_remedies(state):
        apply_remedy(session)
    elif state.row not in _rows(session):
        turn(session, 1)
    elif state.row == "target" and not session.guide:
        session.follow(ColumnPicker(state.settings).opened(state))
    else:
        _refuse_if_unused(state)
        value = None if state.hidden else state.value(state.row)
        shown = "" if value is None else state.record.declared()[state.row].kind.show(value)
        session.prompt = Prompt(lambda text: set_row(session, state.row, text.strip() or None), shown)
        session.show(focus=FORM)


def set_row(session: Session, name: str, value: Any, **answers: str) -> None:
    """None puts the row back to its default. `answers` are settings that a table turned out to need."""
    state = replace(session.state, row=name, focus=FORM)
    try:
        if name == "capacity" and value is not None:
            checked(label(state, name), state.kind(name), value)
        if name == "data" and lacks_target(settings := state.settings.change(data=value, **answers)):
            session.follow(ColumnPicker(settings).opened(state))
        else:
            session.go(state.edited(**{name: value} | answers))
    except NeedsSetting as need:
        _ask_for(session, need, lambda **more: set_row(session, name, value, **answers | more))
        return
    except BadInput as error:
        session.state = state
        raise RowError(str(error)) from None
    if name in _SHAPING_THE_TABLE and not session.guide and (notes := plan(session.state.settings).notes):
        session.say(" ".join(notes), "dim")


def _ask_for(session: Session, need: NeedsSetting, try_again: Callable[..., None]) -> None:
    """The form has no row for it until the table is open, so it is asked for there and then."""
    session.prompt = Prompt(lambda text: try_again(**{need.setting: text.strip() or None}), question=need.setting)
    session.say(sentence(str(need)), "warn")


def answer(session: Session, reply: int | str, **answers: str) -> None:
    if not (guide := session.guide):
        return
    picking = isinstance(guide, ColumnPicker)
    try:
        if isinstance(guide, ColumnPicker):
            guide = ColumnPicker(guide.settings.change(**answers))
        session.follow(guide.answered(reply, session.state, session.runner))
    except BadInput as error:
        if not (picking and isinstance(error, NeedsSetting)):
            raise RowError(str(error)) from None
        _ask_for(session, error, lambda **more: answer(session, reply, **answers | more))
        return
    if picking:
        session.say(" ".join(plan(session.state.settings).notes), "dim")


def turn(session: Session, by: int) -> None:
    """A lesson's next or previous step; outside one, the next of whatever the page reveals."""
    if session.guide:
        session.follow(session.guide.turned(by, session.state, session.runner))
    elif session.state.page.steps:
        session.go(session.state.revealing(by))
    else:
        session.go(session.state.with_capacity_moved(by))


def apply_remedy(session: Session) -> None:
    state, scene = session.state, session.scene
    if state.hidden:
        raise BadInput("The remedies are hidden with the truth; x shows them.")
    if ending := conclusion(scene):
        raise BadInput(f"{ending} To try one anyway, choose it with ↑↓.")
    remedy = chosen_remedy(scene)
    if remedy.settings is None:
        raise BadInput("Only you can collect more rows: the table has no more.")
    visit = Visit(
        scene.reading().verdict, f"{remedy.name}: {remedy.detail}", remedy.before, remedy.after, remedy.unsettled
    )
    applied = state.with_settings(replace(remedy.settings, floor=state.settings.floor))
    session.go(replace(applied, trail=(*state.trail, visit), shown=None))
