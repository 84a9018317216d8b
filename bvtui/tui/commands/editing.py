"""Changing settings."""

from typing import Any

from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.record import Record
from bvtui.tui.commands import tables
from bvtui.tui.dialogs import Prompt
from bvtui.tui.fields import Field
from bvtui.tui.session import Session


def apply(session: Session, record: Record) -> None:
    if isinstance(record, Settings) and not session.state.experiment.is_quick_to_reach(record):
        tables.load_then_apply(session, record, session.state.experiment.contents_for(record))
    else:
        session.go(session.state.with_record(record))


def reseed(session: Session) -> None:
    session.go(session.state.reseeded())
    session.mention_if_out_of_sight(f"seed {session.state.settings.seed}")


def step(session: Session, name: str, by: int) -> None:
    apply(session, Field(session.state, name).stepped(by))


def set_value(session: Session, name: str, value: Any) -> None:
    if name == "data" and value is not None:
        tables.open_table(session, value)
    else:
        apply(session, Field(session.state, name).set_to(value))


def type_value(session: Session, name: str) -> None:
    field, experiment = Field(session.state, name), session.state.experiment
    field.require_editable()
    if name == "target" and experiment.contents:
        tables.pick_target(session, experiment.settings, experiment.contents)
        return

    def accept(text: str) -> None:
        set_value(session, name, text.strip() or None)

    hint = f"{field.help} Leave it empty for the default."
    session.open_dialog(Prompt(field.label, accept, field.typed, hint, is_path=name == "data"))
