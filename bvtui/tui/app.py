"""The Textual app: wiring only."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from rich.color import Color
from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.message import Message
from textual.theme import Theme
from textual.timer import Timer

from bvtui.charts.look import THEMES, Look
from bvtui.state import State
from bvtui.tui import controller, palette
from bvtui.tui.bands import Band, Bands
from bvtui.tui.endings import leave_when_told
from bvtui.tui.frame import Frame, Framer
from bvtui.tui.keys import play_on
from bvtui.tui.runner import Runner
from bvtui.tui.session import Session

# The first press draws at once. A held key then draws about eight frames a second, which a slow link can carry.
_HELD_WITHIN, _HELD_FRAME = 0.06, 0.125
_ANIMATION_FRAME = 0.5


class Explorer(App[None]):
    TITLE = "bvtui"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True, show=False)]

    class News(Message):
        """The runner has something new."""

    def __init__(
        self, state: State | None = None, look: Look | None = None, begin: Callable[[Session], object] | None = None
    ) -> None:
        super().__init__()
        runner = Runner(lambda: self.post_message(self.News()))
        self.session = Session(state or State(), runner, look or Look(), copy=self.copy_to_clipboard)
        if begin:
            begin(self.session)
        self.framer, self.bands, self.frame = Framer(self.session), Bands(), Frame({}, 0, 0)
        self._last_key, self._last_frame = ("", 0.0), 0.0
        self._due: Timer | None = None
        for name in THEMES:
            self.register_theme(_theme(Look(name)))
        self.theme = f"bvtui-{self.session.look.theme}"

    def compose(self) -> ComposeResult:
        yield self.bands

    def on_mount(self) -> None:
        if not self.is_headless:
            leave_when_told(lambda code: self.exit(return_code=code))
        self.draw()

    def on_unmount(self) -> None:
        self.session.runner.close()

    def draw(self, size: tuple[int, int] | None = None) -> None:
        session = self.session
        if self._due:
            self._due.stop()
        self._due, self.theme = None, f"bvtui-{session.look.theme}"
        self.frame = self.framer.frame(*(size or self.size))
        self.bands.show(self.frame.rows(), self.frame.width, session.look)
        self._last_frame = time.monotonic()
        if session.playing:
            self._due = self.set_timer(_ANIMATION_FRAME, self._play_on)

    def _play_on(self) -> None:
        if self.session.playing and not self.session.runner.busy:
            play_on(self.session)
        self.draw()

    def _draw_after(self, key: str, when: float) -> None:
        last, last_when = self._last_key
        self._last_key = key, when
        wait = self._last_frame + _HELD_FRAME - time.monotonic()
        if wait <= 0 or not ((key == last and when - last_when < _HELD_WITHIN) or when < self._last_frame):
            self.draw()
        elif not self._due:
            self._due = self.set_timer(wait if key == last else 0.001, self.draw)

    async def on_event(self, event: events.Event) -> None:
        # Input is taken here, in the order it came, except while Textual's palette is open.
        ours = len(self.screen_stack) == 1
        if ours and isinstance(event, events.Key) and event.key not in ("ctrl+c", "ctrl+q", "ctrl+p"):
            self._press(event.character if event.is_printable and event.character else event.key, event.time)
        elif ours and isinstance(event, events.Paste):
            controller.paste(self.session, event.text)
            self.draw()
        else:
            await super().on_event(event)
            if isinstance(event, events.Resize) and self.bands.is_attached:
                self.draw(event.size)

    def _press(self, key: str, when: float) -> None:
        if key == "q" and not self.session.prompt:
            self.exit()
        else:
            controller.press(self.session, key)
            self._draw_after(key, when)

    def on_explorer_news(self) -> None:
        if not self._due or self.session.playing:
            self.draw()

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Band):
            pane, target = self.frame.under(event.screen_x, event.screen_y)
            if target and (target.action, target.argument) == ("key", "q"):
                self.exit()
            controller.click(self.session, pane, target)
            self.draw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if isinstance(event.widget, Band):
            self._press("down", event.time)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if isinstance(event.widget, Band):
            self._press("up", event.time)

    def action_command_palette(self) -> None:
        def run(command: palette.Command) -> None:
            self.session.prompt = self.session.reader = None
            controller.attempt(self.session, command.run, command.always)
            self.draw()

        if len(self.screen_stack) == 1:
            commands = [(each.title, partial(run, each), each.about) for each in palette.commands()]
            self.search_commands([*commands, ("Quit", self.exit, "Key: q")], "Search for a command")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_ASCII_ONLY] * (self.session.look.glyphs == "ascii")]


class _AsciiOnly(LineFilter):
    """For the palette, whose borders and scroll bar Textual draws itself."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [each._replace(text=Look(glyphs="ascii").spell(each.text)) for each in segments]


_ASCII_ONLY = _AsciiOnly()


def _theme(look: Look) -> Theme:
    """The same colours for the parts that Textual draws itself."""
    accent, text, back = (Color.from_ansi(look.colour(ink)).get_truecolor().hex for ink in ("accent", "text", "back"))
    return Theme(
        f"bvtui-{look.theme}", accent, foreground=text, background=back, surface=back, dark=look.theme != "light"
    )
