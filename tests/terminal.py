"""A program in a real pseudo-terminal, with its screen emulated."""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

BVTUI = (sys.executable, "-m", "bvtui")


class Terminal:
    def __init__(self, *command, size=(120, 36), env=None, cwd=None):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream, self._unread, self.output = pyte.ByteStream(self.screen), b"", b""
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLORTERM", "COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | (env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for end in (self.master, self.slave):
            with contextlib.suppress(OSError):
                os.close(end)
        self.master = self.slave = -1

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """One burst of output. It is parsed only when the text is wanted, so that timing it is fair."""
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        burst = os.read(self.master, 1 << 16)
        self._unread += burst
        self.output += burst
        return burst

    @property
    def text(self):
        self._stream.feed(self._unread)
        self._unread = b""
        return "\n".join(self.screen.display)

    def wait_for(self, text, timeout=30):
        deadline = time.monotonic() + timeout
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never appeared:\n{self.text}"
            self.read(0.05)
        return self

    def until_quiet(self, quiet=0.15):
        """Read until nothing more comes: (when the last byte came, how many there were)."""
        last, count = None, 0
        while burst := self.read(quiet):
            last, count = time.perf_counter(), count + len(burst)
        return last, count

    def exit_code(self, timeout=30):
        deadline = time.monotonic() + timeout
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it did not exit"
            self.read(0.02)
        self.until_quiet(0.05)
        return self.process.returncode

    @property
    def restored(self):
        """Whether the tty's modes, the main screen, the cursor and the mouse are as they were."""
        last = self.output.rfind
        undone = last(b"\x1b[?1049l") > last(b"\x1b[?1049h") and last(b"\x1b[?25h") > last(b"\x1b[?25l")
        return undone and last(b"\x1b[?1000l") > last(b"\x1b[?1000h") and termios.tcgetattr(self.slave) == self.modes
