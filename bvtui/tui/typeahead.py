"""Delivering input in order.

Textual sends each key to whichever widget has the focus when the key arrives, and does not wait for the key before
it to be dealt with. Typed ahead of the screen, "o" and a file name would open the dialog and then miss it.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from bvtui.tui.session import Session

# Keys typed within this long of starting an errand are meant for after it. Later ones are for the screen as it is.
_TYPED_AHEAD = 0.25
_INTERRUPTING = ("escape", "q")
_USE_A_SEARCH = ("enter", "down", "up")
_LOOK_AGAIN = 0.02


class Typeahead:
    def __init__(self, app: App[Any], session: Session, deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._session, self._deliver = app, session, deliver
        self._waiting: deque[events.Event] = deque()
        self._held: list[events.Event] = []  # until the errand ends
        self._stirred, self.idle = asyncio.Event(), asyncio.Event()

    def add(self, event: events.Event) -> None:
        self._waiting.append(event)
        self.stir()

    def stir(self) -> None:
        self.idle.clear()
        self._stirred.set()

    async def run(self) -> None:
        while True:
            await self.settled()
            if self._held and not self._session.errand:
                self._waiting.extendleft(reversed(self._held))
                self._held = []
            if self._waiting:
                await self._deliver_next()
                continue
            self._stirred.clear()
            self.idle.set()
            await self._stirred.wait()

    async def _deliver_next(self) -> None:
        event, errand = self._waiting.popleft(), self._session.errand
        key = event.key if isinstance(event, events.Key) else None
        if errand and key == "escape":
            self._held = []
        if key in _USE_A_SEARCH:
            await self._wait_for_searches()
        await self._deliver(event)
        await self.settled()
        await self._wait_for_errands(unless=errand)

    async def _wait_for_searches(self) -> None:
        """Until then, the command palette still lists the matches for what was typed before."""
        app = self._app
        while any(worker.node is app.screen and not worker.is_finished for worker in app.workers):
            await asyncio.sleep(_LOOK_AGAIN)
        await self.settled()

    async def _wait_for_errands(self, unless: object) -> None:
        while (errand := self._session.errand) and errand is not unless:
            if not await asyncio.to_thread(errand.ended.wait, _TYPED_AHEAD):
                first = self._waiting[0] if self._waiting else None
                if not (isinstance(first, events.Key) and first.key in _INTERRUPTING):
                    self._held, self._waiting = [*self._held, *self._waiting], deque()
                return
            await self.settled()

    async def settled(self) -> None:
        """Until every message on its way from the focus up to the app has been handled, and has caused no more."""
        before = None
        while before != (path := self._path()) or any(node.message_queue_size for node in path):
            before = path
            for node in path:
                await _drained(node)

    def _path(self) -> list[MessagePump]:
        app = self._app
        focused = [app.focused, *app.focused.ancestors[:-2]] if app.focused else []
        return [node for node in (*focused, *reversed(app.screen_stack), app) if node.is_running]


async def _drained(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        while not reached.is_set() and node.is_running:  # one that closes first never gets there
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN):
                    await reached.wait()
