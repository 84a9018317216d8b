"""The one screen. Every key becomes a command on the session, and then the widgets are brought up to date."""

import asyncio
import time
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.reactive import Reactive
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import MountError, Widget
from textual.widgets import Static

from bvtui.pages import SIDE, Page
from bvtui.tui.commands import guided, viewing
from bvtui.tui.dialogs import Dialog
from bvtui.tui.hints import hints
from bvtui.tui.keys import KEYS, Key
from bvtui.tui.layout import SMALLEST, panes_on_view
from bvtui.tui.session import Command, Session
from bvtui.tui.widgets.footer import HintBar
from bvtui.tui.widgets.form import SettingsPane
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.page import PageView
from bvtui.tui.widgets.side import Side
from bvtui.tui.widgets.sparing import Across
from bvtui.tui.widgets.status import Status
from bvtui.tui.widgets.strip import SettingsStrip
from bvtui.tui.widgets.tabs import ViewBar

if TYPE_CHECKING:
    from bvtui.tui.app import Explorer
    from bvtui.tui.widgets.dialogs import DialogScreen

# The first press draws at once. A held key then draws about eight frames a second, which a slow link can carry.
_HELD_WITHIN, _HELD_FRAME = 0.06, 0.125
_ANIMATION_FRAME = 0.5
_TURNS = {"pagedown": 1, "pageup": -1}


class MainScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, so that no list or pane takes them for its own. Only a line being typed keeps its keys.
        *(Binding(key.names, f"press({i})", priority=key.names != "backspace") for i, key in enumerate(KEYS)),
        Binding("q", "app.quit", priority=True),
        # For when the pane that has the focus has no use for them.
        Binding("down,j", "choose(1)"),
        Binding("up,k", "choose(-1)"),
        Binding("enter", "select"),
        Binding("right,l", "sideways(1)"),
        Binding("left,h", "sideways(-1)"),
    ]

    # Textual repaints the whole screen whenever the focus moves. The two widgets concerned are enough.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, session: Session) -> None:
        super().__init__(id="_default")
        self.session = session
        self.bar, self.body, self.status, self.footer = ViewBar(), Across(id="body"), Status(), HintBar()
        self.strip = SettingsStrip(classes="line")
        session.read_screen = self._text_on_view
        self._sides: dict[str, Side] = {}
        self._pages: dict[Page, PageView] = {}
        self._dialog: DialogScreen | None = None
        self._drawing = asyncio.Lock()
        self._due: Timer | None = None
        self._last_key: Key | None = None
        self._last_press = self._last_frame = 0.0

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.status.headline, self.body, self.status.sum, self.strip, self.footer)
        yield self.status.message
        yield Static("bvtui needs {}×{}; 80×24 is better. q quits.".format(*SMALLEST), id="too-small")

    @property
    def side(self) -> Side:
        """Like a page, it is made when it is first shown, and then kept."""
        name = "card" if self.session.guide else "settings"
        if name not in self._sides:
            self._sides[name] = _card_pane() if self.session.guide else SettingsPane()
        return self._sides[name]

    @property
    def page(self) -> PageView:
        page = self.session.state.page
        if page not in self._pages:
            self._pages[page] = PageView(page)
        return self._pages[page]

    def _text_on_view(self) -> str:
        on_view = (widget for widget in self.query(Widget) if widget.region)
        return "\n".join(line.text for each in on_view for line in each.render_lines(each.region.reset_offset))

    # From keys to commands

    async def act(self, command: Command, always: bool = False) -> None:
        self.session.attempt(command, always)
        await self.draw()

    def request(self, command: Command) -> None:
        """From outside the screen, to be run in its turn."""
        self.post_message(Act(command, always=True))

    async def on_act(self, message: Act) -> None:
        await self.act(message.command, message.always)

    async def action_press(self, index: int) -> None:
        session, key = self.session, KEYS[index]
        is_at_the_menu = session.guide and session.guide.alone and self.side.choices
        if _only_dismisses(key, session) or (key.names in _TURNS and self._scrolls(_TURNS[key.names])):
            await self.act(Session.dismiss, always=True)
        elif key.names == "pagedown" and is_at_the_menu:  # a presenter's remote has no Enter
            self.side.select()
        else:
            session.attempt(key.run, key.always)
            await self._draw_unless_held(key)

    async def action_choose(self, by: int) -> None:
        await self.act(partial(viewing.focus_on, pane=SIDE), always=True)
        self.side.choose(by)

    def action_sideways(self, by: int) -> None:
        self.side.step(by)

    async def action_select(self) -> None:
        if not self.side.select() and not self._scrolls(1):
            await self.act(guided.go_on, always=True)

    def _scrolls(self, by: int) -> bool:
        """A card's text is read to its end before the lesson moves."""
        return self.side.display and self.side.scrolled(by)

    async def _draw_unless_held(self, key: Key) -> None:
        now = time.monotonic()
        is_held = key.repeats and key is self._last_key and now - self._last_press < _HELD_WITHIN
        self._last_key, self._last_press = key, now
        if not is_held or (wait := self._last_frame + _HELD_FRAME - now) <= 0:
            await self.draw()
        elif not self._due:
            self._due = self.set_timer(wait, self.draw)

    # From the session to the widgets

    async def on_mount(self) -> None:
        await self.draw()

    async def on_resize(self, event: events.Resize) -> None:
        await self.draw()

    async def on_news(self) -> None:
        if self.session.errand or self.session.playing or not self._due:
            await self.draw()

    async def _play_on(self) -> None:
        if self.session.playing and not self.session.runner.busy:
            viewing.play_on(self.session)
        await self.draw()

    async def draw(self) -> None:
        try:
            await self._draw()
        except MountError:
            if self.is_attached:  # otherwise the user has quit, in the middle of a frame
                raise

    async def _draw(self) -> None:
        async with self._drawing:
            session = self.session
            if self._due:
                self._due.stop()
            session.finish_errand()
            session.take_up_the_best_model()
            cast("Explorer", self.app).take_on(session.look)
            with self.app.batch_update():
                await self._draw_panes()
                await self._draw_dialog()
                self.footer.show(hints(session, self.app.size.width))
            self._last_frame = time.monotonic()
            self._due = self.set_timer(_ANIMATION_FRAME, self._play_on) if session.playing else None

    async def _draw_panes(self) -> None:
        state = self.session.state
        on_view = panes_on_view(state, self.session.guide, self.app.size)
        if self.has_class("too-small") != (not on_view):
            self.toggle_class("too-small")
        self._fill(on_view)
        await self._bring_forward()
        keys_go_to = self.side.focus_target if state.focus == SIDE else self.page.panes[state.focus]
        focused = keys_go_to if state.focus in on_view else None  # compact settings get theirs through the screen
        if on_view and self.focused is not focused:
            self.set_focus(focused, scroll_visible=False)

    def _fill(self, on_view: tuple[str, ...]) -> None:
        """Everything that asks for results does so here, within one frame of the runner's."""
        session = self.session
        session.card_overflows = self.side.overflows
        with session.runner.frame():
            session.take_stock()
            self.status.show(session, on_view, self.app.size)
            self.page.show(session, on_view)
            self.side.show(session, on_view)
            session.look_for_the_best_model()
        is_compact = on_view and SIDE not in on_view and not session.guide
        self.strip.show_settings(session, self.side.chosen if is_compact else None, self.app.size.width)
        self.status.show_message(session)
        self.bar.show(session.state.page.view, self.app.size.width)
        self.bar.corner.show([session.corner])

    async def _bring_forward(self) -> None:
        """Hide every other side and page, and mount whatever is new."""
        side, page = self.side, self.page
        for other in (*self._sides.values(), *self._pages.values()):
            if other not in (side, page):
                other.display = False
        if not side.is_attached:
            await self.body.mount(side, before=0 if self.body.children else None)
        if not page.is_attached:
            await self.body.mount(page)
        await page.mount_new_parts()

    async def _draw_dialog(self) -> None:
        wanted: Dialog | None = self.session.dialog
        if self._dialog and self._dialog.dialog is not wanted:
            self._dialog = None
            await self.app.pop_screen()
        if wanted and not self._dialog and self.app.screen is self:
            from bvtui.tui.widgets.dialogs import screen_for

            self._dialog = screen_for(wanted, self)
            await self.app.push_screen(self._dialog)
        if self._dialog:
            self._dialog.complain(self.session.complaint)


def _only_dismisses(key: Key, session: Session) -> bool:
    """Esc first clears a message or stops the animation, and so does the key that started it."""
    if key.names == "escape":
        return bool(session.playing or session.message) and not session.errand
    return key.run is viewing.play and session.playing


def _card_pane() -> Side:
    from bvtui.tui.widgets.card import CardPane

    return CardPane()
