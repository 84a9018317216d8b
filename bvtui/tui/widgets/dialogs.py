"""Modal screens for the dialogs: a line to type, a list to pick from, and a page to read."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.suggester import Suggester
from textual.widgets import Input, OptionList, Static

from bvtui.core.confinement import CONFINED
from bvtui.core.text import listed, plain
from bvtui.render.text import Row, prose
from bvtui.tui.commands import guided
from bvtui.tui.dialogs import Dialog, Picker, Prompt, Reader, Section
from bvtui.tui.session import Command, Session
from bvtui.tui.theme import content
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.prose import Prose

_LONGEST_LINE = 2_000


class DialogScreen(ModalScreen[None]):
    """It tells the main screen what was answered. That screen closes it, once the session no longer holds it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, dialog: Dialog, main: Screen[None]) -> None:
        super().__init__()
        self.dialog, self._main = dialog, main
        self._complaint = Prose(classes="complaint")

    def complain(self, text: str) -> None:
        self._complaint.show(prose(text, "warn") if text else [])

    def tell(self, command: Command) -> None:
        self._main.post_message(Act(command, always=True))

    def reply(self, accept: Callable[[], object]) -> None:
        self.tell(lambda session: session.reply(accept))

    def action_close(self) -> None:
        self.tell(lambda session: session.open_dialog(None))

    def framed(self, box: VerticalGroup | VerticalScroll, title: str, caption: str) -> VerticalGroup | VerticalScroll:
        box.border_title, box.border_subtitle = content([[(title, "text")]]), caption
        return box.add_class("dialog")


class PromptScreen(DialogScreen):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", priority=True),
        # A presenter's remote must always work.
        Binding("pagedown", "turn(1)", priority=True),
        Binding("pageup", "turn(-1)", priority=True),
    ]
    dialog: Prompt

    def compose(self) -> ComposeResult:
        prompt = self.dialog
        suggester = _PathSuggester(use_cache=False, case_sensitive=True) if prompt.is_path else None
        self._line = Input(plain(prompt.text), suggester=suggester, compact=True, max_length=_LONGEST_LINE)
        self._line.cursor_blink = False
        self._help = Prose(classes="hint")
        self._help.show(prose(prompt.help, "dim") if prompt.help else [])
        keys = "Tab completes  Enter accepts  Esc cancels" if prompt.is_path else "Enter accepts  Esc cancels"
        yield self.framed(VerticalGroup(self._line, self._complaint, self._help), prompt.question, keys)

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.dialog.is_path:
            names = [os.path.basename(path.rstrip(os.sep)) for path in _paths_starting(event.value)]
            self._help.show(prose(listed(names, "or", most=8) or " ", "dim"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dialog.text = event.value
        self.reply(partial(self.dialog.accept, event.value))

    def action_complete(self) -> None:
        """As far as all the names agree, as a shell does. From there, the name that is suggested."""
        if self.dialog.is_path and (paths := _paths_starting(self._line.value)):
            agreed = os.path.commonprefix(paths)  # noqa: RUF071 (part of a name is what is wanted)
            self._line.value = paths[0] if agreed == self._line.value else agreed
            self._line.action_end()

    def action_turn(self, by: int) -> None:
        def close_and_turn(session: Session) -> None:
            session.open_dialog(None)
            guided.turn(session, by)

        self.tell(close_and_turn)


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(_paths_starting(value)), None)


def _paths_starting(typed: str) -> list[str]:
    if CONFINED.is_set():
        return []
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            names = [entry.name + os.sep if entry.is_dir() else entry.name for entry in entries]
    except (OSError, ValueError):
        return []
    shown = (name for name in names if name.startswith(start) and name.isprintable() and (start or name[0] != "."))
    return [os.path.join(folder, name) for name in sorted(shown)]


class PickerScreen(DialogScreen):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]
    dialog: Picker

    def compose(self) -> ComposeResult:
        self._list = OptionList(*(content([[(name, "text")]]) for name in self.dialog.options), compact=True)
        self._caption = Prose(classes="help")
        box = VerticalGroup(self._list, self._complaint, self._caption)
        yield self.framed(box, self.dialog.question, "Enter picks  Esc cancels")

    def on_mount(self) -> None:
        self._list.highlighted = self.dialog.chosen
        self.call_after_refresh(self._list.scroll_to_highlight)

    def action_move(self, by: int) -> None:
        self._list.action_cursor_down() if by > 0 else self._list.action_cursor_up()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._caption.show(prose(list(self.dialog.options.values())[event.option_index], "dim"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.reply(partial(self.dialog.accept, list(self.dialog.options)[event.option_index]))


class _Text(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down"),
        Binding("k", "scroll_up"),
        Binding("space", "page_down"),
    ]


class ReaderScreen(DialogScreen):
    AUTO_FOCUS = "_Text"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit"), Binding("enter,question_mark,f1,w,i,d", "close")]
    dialog: Reader

    def compose(self) -> ComposeResult:
        sections = (VerticalGroup(*_parts(section), classes="section") for section in self.dialog.sections)
        yield self.framed(_Text(*sections), self.dialog.title, "↑↓ scroll  Esc closes")


def _parts(section: Section) -> Iterator[Static]:
    rows: list[Row] = [[(section.heading, "strong")]] if section.heading else []
    yield Static(content([*rows, *(row for paragraph in section.paragraphs for row in prose(paragraph))]))
    if section.entries:
        table = Table.grid(padding=(0, 2))
        for name, meaning in section.entries:
            table.add_row(Text(plain(name), "bold"), Text(plain(meaning)))
        yield Static(table)


def screen_for(dialog: Dialog, main: Screen[None]) -> DialogScreen:
    screens: dict[type, type[DialogScreen]] = {Prompt: PromptScreen, Picker: PickerScreen, Reader: ReaderScreen}
    return screens[type(dialog)](dialog, main)
