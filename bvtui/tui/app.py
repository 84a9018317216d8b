"""The Textual app: wiring only."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from bvtui.core.text import plain
from bvtui.render.look import Look
from bvtui.state import State
from bvtui.tui.endings import leave_when_told
from bvtui.tui.runner import PATIENCE, Runner
from bvtui.tui.screen import MainScreen
from bvtui.tui.session import Command, Session
from bvtui.tui.theme import filters_for, theme_for
from bvtui.tui.typeahead import Typeahead
from bvtui.tui.widgets.messages import Act, News

_QUITTING = ("ctrl+c", "ctrl+q")


class Explorer(App[None]):
    TITLE = "bvtui"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(",".join(_QUITTING), "quit", priority=True, show=False)]
    HEEDS_SIGNALS = True

    def __init__(
        self,
        state: State,
        look: Look,
        begin: Command | None = None,
        patience: float = PATIENCE,
        kind: Callable[..., Session] = Session,
    ) -> None:
        """`begin` is run before the first frame. `kind` makes the session."""
        super().__init__()
        self.animation_level = "none"
        self.session = kind(state, Runner(self._heard_news, patience), look, copy=self.copy_to_clipboard)
        self.main = MainScreen(self.session)
        self.typeahead = Typeahead(self, self.session, super().on_event)
        self.take_on(look)
        if begin:
            begin(self.session)

    def take_on(self, look: Look) -> None:
        if self.theme != (theme := theme_for(look)).name:
            self.register_theme(theme)
            self.theme = theme.name

    def get_default_screen(self) -> MainScreen:
        return self.main

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(self.session.look)

    def on_mount(self) -> None:
        if self.HEEDS_SIGNALS and not self.is_headless:
            leave_when_told(lambda code: self.exit(return_code=code))
        self.run_worker(self.typeahead.run())

    def on_unmount(self) -> None:
        self.session.cancel_errand()
        self.session.runner.close()

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        can_wait = not isinstance(event, events.MouseMove) and getattr(event, "key", "") not in _QUITTING
        if is_input and isinstance(event, events.Paste):  # an Input would send its control codes to the terminal
            event.text = "\n".join(map(plain, event.text.splitlines()))
        if is_input and can_wait:
            self.typeahead.add(event)
        else:
            await super().on_event(event)

    def _heard_news(self) -> None:
        """Called from other threads."""
        self.main.post_message(News())

    def on_news(self) -> None:
        self.typeahead.stir()

    def action_command_palette(self) -> None:
        from bvtui.tui import command_palette

        def run(entry: command_palette.Entry) -> None:
            self.main.post_message(Act(entry.run, entry.always))

        if self.screen is self.main:
            commands = [(entry.title, partial(run, entry), entry.about) for entry in command_palette.entries()]
            self.search_commands([*commands, ("Quit", self.exit, "Key: q")], "Search for a command")
