"""A real `bvtui class` on loopback, and students who join it with OpenSSH's client or with asyncssh's."""

import asyncio
import os
import queue
import re
import select
import shutil
import threading
import time
from contextlib import ExitStack, suppress
from functools import cache

import asyncssh
import psutil
import pyte
import pytest

from tests.terminal import BVTUI, Terminal

HOST, CODE = "127.0.0.1", "2468 1357"
NEXT, BACK, DOWN, UP, ESCAPE = "\x1b[6~", "\x1b[5~", "\x1b[B", "\x1b[A", "\x1b"
needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="there is no OpenSSH client")


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def run(work):
    """On the one loop that all asyncssh's clients share."""

    async def awaited():
        return await work()

    return asyncio.run_coroutine_threadsafe(awaited(), _loop()).result(120)


def until(is_so, what=lambda: "", timeout=30):
    deadline = time.monotonic() + timeout
    while not is_so():
        assert time.monotonic() < deadline, what()
        time.sleep(0.01)


class Teacher(Terminal):
    def __init__(self, folder, *arguments, code=CODE, size=(80, 24)):
        self.folder, self.marks, self._others = folder, folder / "marks", ExitStack()
        flags = ["--port", "0", "--marks", self.marks, *(["--code", code] if code else [])]
        super().__init__(
            *BVTUI, "class", *flags, *arguments, size=size, cwd=folder, env={"XDG_STATE_HOME": str(folder)}
        )
        self._bursts = queue.Queue()
        threading.Thread(target=self._drain, args=[self.master], daemon=True).start()
        self.port = int(re.search(r"ssh -p (\d+)", self.wait_for("q quit").text)[1])

    def __exit__(self, *_):
        self._others.close()
        super().__exit__()

    def _drain(self, terminal):
        """As a real terminal does, even while the test is looking elsewhere."""
        with suppress(OSError, ValueError):
            while self.master == terminal:
                if select.select([terminal], [], [], 0.02)[0] and self.master == terminal:
                    self._bursts.put(os.read(terminal, 1 << 16))

    def read(self, timeout):
        try:
            burst = self._bursts.get(timeout=timeout)
        except queue.Empty:
            return b""
        self._unread += burst
        self.output += burst
        return burst

    def press(self, keys, then):
        self.send(keys)
        return self.wait_for(then)

    @property
    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    async def connecting(self, name, code=CODE, **options):
        quiet = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None, "gss_host": None}
        return await asyncssh.connect(HOST, self.port, username=name, password=code, **quiet | options)

    def connect(self, name, code=CODE):
        connection = run(lambda: self.connecting(name, code))
        self._others.callback(_loop().call_soon_threadsafe, connection.abort)
        return connection

    def guest(self, name, size=(80, 24), pin=None, **options):
        guest = Guest(size)
        connection = self.connect(name)
        run(lambda: guest.opening(connection, **options))
        return guest.wait_for("PIN:").send(f"{pin}\r") if pin else guest

    def openssh(self, name, *remote, flags=(), size=(80, 24), code=CODE):
        options = [f"UserKnownHostsFile={self.folder}/known", "StrictHostKeyChecking=accept-new", "IdentityAgent=none"]
        command = ["ssh", "-F", "none", *(f"-o{each}" for each in options), *flags, "-p", self.port, "-l", name, HOST]
        student = self._others.enter_context(Terminal(*command, *remote, size=size))
        if code:
            student.wait_for("password:").send(f"{code}\r")
        return student


class Guest(asyncssh.SSHClientSession):
    def __init__(self, size=(80, 24)):
        self.size, self.screen, self.bursts, self.has_left = size, pyte.Screen(*size), [], False
        self._stream, self._parsed = pyte.ByteStream(self.screen), 0

    async def opening(self, connection, term_type="xterm-256color", **options):
        self.connection = connection
        self.channel, _ = await connection.create_session(
            lambda: self, term_type=term_type, term_size=self.size, encoding=None, **options
        )

    def data_received(self, data, datatype):
        self.bursts.append((time.perf_counter(), data))

    def connection_lost(self, exc):
        self.has_left = True

    @property
    def output(self):
        return b"".join(data for _, data in self.bursts)

    @property
    def text(self):
        unread = self.bursts[self._parsed :]
        self._parsed += len(unread)
        self._stream.feed(b"".join(data for _, data in unread))
        return "\n".join(self.screen.display)

    @property
    def pin(self):
        until(lambda: b"Your PIN is " in self.output)
        return re.search(rb"Your PIN is (\d+)", self.output)[1].decode()

    @property
    def restored(self):
        last = self.output.rfind
        return all(last(b"\x1b[?%sl" % mode) > last(b"\x1b[?%sh" % mode) >= 0 for mode in (b"1049", b"1000", b"2004"))

    def do(self, deed, *arguments):
        def quietly():
            with suppress(OSError):
                deed(*arguments)

        _loop().call_soon_threadsafe(quietly)
        return self

    def send(self, keys):
        return self.do(self.channel.write, keys.encode())

    def wait_for(self, text):
        until(lambda: text in self.text, lambda: f"{text!r} never appeared:\n{self.text}")
        return self

    def press(self, keys, then):
        return self.send(keys).wait_for(then)

    def is_sent_away(self, reason):
        until(lambda: self.has_left, lambda: self.text)
        return reason.encode() in self.output
