"""The app as a guest has it, in a confined process."""

import asyncio
import json
import os
import socket
import termios
import time
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.binding import Binding, BindingType

from bvtui.analyses.lab import Lab
from bvtui.classroom import limits
from bvtui.classroom.cue import Cue, Welcome, line
from bvtui.classroom.following import BeforeTheLesson, Following, about_the_pin
from bvtui.core.errors import BadInput
from bvtui.lessons.card import KeyHint, Turn
from bvtui.lessons.lesson import Lesson
from bvtui.lessons.menu import LessonList
from bvtui.lessons.progress import Event, Progress
from bvtui.pages import FIRST_PAGE, PAGES
from bvtui.render.look import Look
from bvtui.render.text import Row
from bvtui.state import State
from bvtui.tui.app import Explorer
from bvtui.tui.launch import attentive
from bvtui.tui.session import Session

_FOLLOWING = "Not now: your screen is following the teacher's."
_TO_LOOK_UP = 0.7  # seconds, for a student who is called back
_PLAIN_TERMINALS = ("linux", "vt100", "vt220")


class _Relayed(Progress):
    """The teacher's process keeps the file."""

    def __init__(self, earlier: list[Event], link: socket.socket) -> None:
        self.events, self.unsaved, self._link = earlier, [], link

    def _keep(self, unsaved: list[Event]) -> None:
        self._link.sendall(b"".join(map(line, unsaved)))


@dataclass(kw_only=True)
class GuestSession(Session):
    welcome: Welcome
    lesson: Lesson | None
    link: socket.socket
    cue: Cue = field(default_factory=Cue)
    _left: tuple[Cue, Turn] | None = None  # where the guest was when they were freed

    @cached_property
    def progress(self) -> Progress:
        return _Relayed(self.welcome.events, self.link)

    @property
    def menu(self) -> LessonList:
        raise BadInput("In a class, the teacher chooses the lesson.")

    @property
    def corner(self) -> Row:
        return [("exploring ", "good") if self.cue.is_exploring else ("following ", "dim")]

    @property
    def own_keys(self) -> list[KeyHint]:
        return [KeyHint("n", "n", "PIN")]

    @property
    def is_new(self) -> bool:
        return False

    def take(self, cue: Cue) -> None:
        """Whatever the guest was in the middle of gives way."""
        if cue.is_exploring and self.guide:
            self._left = self.cue, (self.guide, self.state)
        self.cue = cue
        self.open_dialog(None)
        if cue.is_exploring:
            state = replace(self.state, probes_shown=True, sum_shown=True, starred=True)
            super().follow((None, state if state.page.name in PAGES else state.on_page(FIRST_PAGE)))
            self.say("The teacher has let you explore. ↑ opens the settings, and ? lists the keys.")
        elif self._left and self._left[0] == cue:  # called back, perhaps to a task that is half done
            super().follow(self._left[1])
        elif self.lesson is None or cue.index is None:
            super().follow((BeforeTheLesson(self.welcome), self.state))
        else:
            super().follow(Following.on(cue, self.lesson, self.welcome.seat, self.progress))
        if not cue.is_exploring:
            self._left = None

    def remind_of_pin(self) -> None:
        self.say(about_the_pin(self.welcome), "accent")

    def follow(self, move: Turn) -> None:
        if move[0] is None:
            raise BadInput(f"{_FOLLOWING} q leaves the class.")
        super().follow(move)

    def start_over(self, state: State) -> None:
        if self.guide:
            raise BadInput(_FOLLOWING)
        super().start_over(state)

    def go(self, state: State) -> None:
        if isinstance(self.guide, Following) and not self.guide.allows(self.state, state):
            raise BadInput(_FOLLOWING)
        super().go(state)

    def undo(self) -> None:
        if not self.guide or (isinstance(self.guide, Following) and self.guide.reply is None):
            super().undo()


class GuestApp(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "pin")]
    HEEDS_SIGNALS = False  # a hang-up ends it at once, whatever it is doing
    session: GuestSession

    def __init__(self, welcome: Welcome, cue: Cue, lesson: Lesson | None, link: socket.socket, lab: Lab) -> None:
        look = Look(glyphs="ascii", colours=16) if welcome.terminal in _PLAIN_TERMINALS else Look()
        os.environ["TERM"] = "linux" if look.colours == 16 else "xterm-256color"
        super().__init__(State(), look, kind=partial(GuestSession, welcome=welcome, lesson=lesson, link=link))
        self.error_console = Console(quiet=True)  # a traceback would show this machine's folders
        self.session.runner.lab, self.session.runner.most_seconds = lab, limits.SECONDS
        self._heeds_enter_from = 0.0
        self.session.take(cue)
        if welcome.is_new and not isinstance(self.session.guide, BeforeTheLesson):
            self.session.remind_of_pin()

    @classmethod
    def rehearse(cls, lesson: Lesson | None, lab: Lab) -> None:
        """Once, unseen, so that each guest's copy finds Textual's parts loaded and its styles parsed."""

        async def run(link: socket.socket) -> None:
            app = cls(Welcome("", 0, "", False, "", []), Cue(), lesson, link, lab)
            async with app.run_test() as pilot:
                for index in range(len(lesson.steps)) if lesson else [None]:
                    await app.main.act(partial(app._take, Cue(index)), always=True)
                    await pilot.pause(0)
            app.session.runner.wait_until_closed()

        near, far = socket.socketpair()
        near.setblocking(False)
        with near, far:
            asyncio.run(run(near))

    def on_mount(self) -> None:
        if not self.is_headless:
            self.run_worker(self._listen())

    async def _listen(self) -> None:
        """A guest who has fallen behind goes straight to the latest cue."""
        loop, unread = asyncio.get_running_loop(), b""
        while received := await loop.sock_recv(self.session.link, 1 << 20):
            *cues, unread = (unread + received).split(b"\n")
            if cues:
                self.main.request(partial(self._take, Cue.read(json.loads(cues[-1]))))
        self.exit()

    def _take(self, cue: Cue, _: Session) -> None:
        if self.screen is not self.main and not self.session.dialog:  # the palette
            self.pop_screen()
        if self.session.cue.is_exploring and not cue.is_exploring:
            self._heeds_enter_from = time.monotonic() + _TO_LOOK_UP
        self.session.take(cue)

    async def on_event(self, event: events.Event) -> None:
        """An Enter that was meant for the settings must not cast a vote."""
        if getattr(event, "key", "") != "enter" or time.monotonic() > self._heeds_enter_from:
            await super().on_event(event)

    def action_pin(self) -> None:
        self.main.request(lambda _: self.session.remind_of_pin())


def attend(link: socket.socket, lesson: Lesson | None, lab: Lab) -> None:
    with link.makefile("rb", buffering=0) as messages:  # unbuffered, so that later cues stay unread
        welcome, cue = Welcome(**json.loads(messages.readline())), Cue.read(json.loads(messages.readline()))
    link.setblocking(False)
    app = GuestApp(welcome, cue, lesson, link, lab)
    termios.tcflush(0, termios.TCIFLUSH)  # keys pressed while waiting were not meant for a question
    with attentive():
        app.run()
