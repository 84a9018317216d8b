"""Standard output and standard error, either of which may be closed, full or no longer read."""

import io
import os
import sys
from typing import TextIO


def prepare() -> bool:
    """Give closed streams somewhere to go. Returns whether results can be written."""
    can_write = sys.stdout is not None
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            # Left closed, its descriptor would go to the next file opened, and be written to by mistake.
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", closefd=False))
            setattr(sys, f"__{name}__", getattr(sys, name))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    return can_write


def discard(stream: TextIO) -> None:
    """Send what is still to be written nowhere, or Python would fail on it again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str, end: str = "\n") -> None:
    """A message. That nobody can read it is no reason to lose the result."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def write(text: str) -> None:
    """A result."""
    try:
        print(text, flush=True)
    except OSError as error:
        discard(sys.stdout)
        raise CannotWrite(error) from None


class CannotWrite(Exception):
    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror)
        self.reader_left = isinstance(cause, BrokenPipeError)  # as head does, once it has all it wants
