"""The settings in one line, for a screen that has better uses for the form's room."""

from functools import partial

from bvtui.pages import SIDE
from bvtui.render.text import Row, padded, width_of
from bvtui.tui.commands import viewing
from bvtui.tui.fields import Field, field_names
from bvtui.tui.session import Session
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.prose import Prose

_MOST_TELLING = ("capacity", "data", "estimator", "family", "target", "points", "truth", "noise")


class SettingsStrip(Prose):
    def show_settings(self, session: Session, chosen: str | None, width: int) -> None:
        """`chosen` is the setting that ← and → would step. With none, the strip is not shown."""
        state = session.state
        if chosen is None or state.zoomed or state.page.has_own_settings:
            self.show([])
            return
        names, changed = field_names(state, session.unfolded), state.record.changed()
        has_keys = state.focus == SIDE
        entries: dict[str, Row] = {
            field.name: [
                (f"{field.label} ", "dim"),
                (field.text, "chosen" if field.name == chosen and has_keys else "strong"),
                ("  ", "text"),
            ]
            for field in (Field(state, name) for name in names if name in (chosen, *changed, *_MOST_TELLING))
        }
        invitation: Row = [("↑↓" if has_keys else "Tab", "accent"), (" settings", "dim")]
        room = width - 2 - width_of(invitation)
        by_need = list(
            dict.fromkeys(name for name in (chosen, "capacity", *changed, *_MOST_TELLING) if name in entries)
        )
        while len(by_need) > 1 and sum(map(width_of, entries.values())) > room:
            del entries[by_need.pop()]
        self.show([[*padded([span for entry in entries.values() for span in entry], room), *invitation]])

    def on_click(self) -> None:
        self.post_message(Act(partial(viewing.focus_on, pane=SIDE), always=True))
