"""Leaving in good order when a signal comes, or when the terminal goes away without one."""

import asyncio
import os
import select
import signal
import threading
from collections.abc import Callable
from contextlib import suppress


def leave_when_told(leave: Callable[[int], object]) -> None:
    """`leave` is called on the event loop, with the exit code."""
    if os.name != "posix":
        return
    loop = asyncio.get_running_loop()
    with suppress(RuntimeError):  # off the main thread there are no signals
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                loop.add_signal_handler(number, leave, 128 + number)

    def watch_terminal() -> None:
        terminal = select.poll()
        terminal.register(0, 0)  # a hang-up is reported without being asked for
        if any(events & select.POLLHUP for _, events in terminal.poll()):
            with suppress(RuntimeError):  # the app may have ended long ago
                loop.call_soon_threadsafe(leave, 128 + signal.SIGHUP)

    threading.Thread(target=watch_terminal, daemon=True).start()
