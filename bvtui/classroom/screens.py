"""The teacher's hold on the guests' processes. Each runs the app in a pseudo-terminal of its own."""

import asyncio
import os
import socket
import subprocess
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bvtui.lessons.lesson import Lesson
from bvtui.lessons.progress import Event, parsed

Size = tuple[int, int]  # columns and rows

_PASSED_ON = ("PYTHON", "LD_", "DYLD_", "HOME", "OPENBLAS_", "MKL_", "OMP_", "VECLIB_")
_CHUNK = 1 << 16


class Screens:
    """The template process for one lesson, from which each guest's is forked."""

    def __init__(self, lesson: Lesson | None) -> None:
        self._source = [lesson.source] if lesson else []
        self._start()

    def _start(self) -> None:
        self._orders, theirs = socket.socketpair()
        self._orders.setblocking(False)
        environment = {name: value for name, value in os.environ.items() if name.startswith(_PASSED_ON)}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-X", "utf8", "-m", "bvtui.classroom.template", *self._source],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                cwd=Path(__file__).parents[2],  # so that it runs this very copy of bvtui
                start_new_session=True,
            )

    def order(self, terminal: int, link: socket.socket) -> None:
        """The order waits its turn until the template has worked the lesson out."""
        if self._process.poll() is not None:
            self._orders.close()
            self._start()
        socket.send_fds(self._orders, [b"!"], [terminal, link.fileno()])

    def close(self) -> None:
        """The guests' processes end with their terminals."""
        self._orders.close()
        self._process.kill()
        self._process.wait()


class Screen:
    """One guest's process: keys and messages go in, and frames and events come out."""

    def __init__(
        self, screens: Screens, size: Size, show: Callable[[bytes], object], record: Callable[[Event], object]
    ) -> None:
        """`show` gets no bytes when the process has ended."""
        self._loop, self._show, self._record = asyncio.get_running_loop(), show, record
        self._terminal, their_terminal = os.openpty()
        self._link, their_link = socket.socketpair()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._heard = b""
        try:
            _turn_off_signal_keys(their_terminal)
            self.resize(size)
            screens.order(their_terminal, their_link)
        finally:
            os.close(their_terminal)
            their_link.close()
        os.set_blocking(self._terminal, False)
        self._link.setblocking(False)
        self._sending = self._loop.create_task(self._send_all())
        self._loop.add_reader(self._link, self._hear)
        self.resume()

    def close(self) -> None:
        """The process gets a hang-up, which ends it."""
        self._hear()
        self._sending.cancel()
        self._loop.remove_reader(self._link)
        self._loop.remove_writer(self._link)
        self._link.close()
        self.pause()
        os.close(self._terminal)

    def pause(self) -> None:
        """Its writes then block, which holds up nobody else."""
        self._loop.remove_reader(self._terminal)

    def resume(self) -> None:
        self._loop.add_reader(self._terminal, self._read_frames)

    def resize(self, size: Size) -> None:
        termios.tcsetwinsize(self._terminal, size[::-1])

    def type(self, keys: bytes) -> None:
        with suppress(OSError):  # it has thousands of keys unread, or has just ended
            os.write(self._terminal, keys)

    def send(self, message: bytes) -> None:
        self._outbox.put_nowait(message)

    async def _send_all(self) -> None:
        with suppress(OSError):
            while True:
                await self._loop.sock_sendall(self._link, await self._outbox.get())

    def _read_frames(self) -> None:
        try:
            output = os.read(self._terminal, _CHUNK)
        except BlockingIOError:
            return
        except OSError:
            output = b""
        self._show(output)

    def _hear(self) -> None:
        try:
            received = self._link.recv(_CHUNK)
        except BlockingIOError:
            return
        except OSError:
            received = b""
        if not received:
            self._loop.remove_reader(self._link)
        *lines, self._heard = (self._heard + received).split(b"\n")
        for event in filter(None, map(parsed, lines)):
            self._record(event)


def _turn_off_signal_keys(terminal: int) -> None:
    """Keys that come before the app has started must not stop it."""
    modes = termios.tcgetattr(terminal)
    modes[tty.LFLAG] &= ~(termios.ISIG | termios.ECHO | termios.ICANON | termios.IEXTEN)
    modes[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
