"""The `bvtui` command: exit codes, and the process around a run."""

import gc
import io
import os
import signal
import sys
import threading
from typing import NoReturn


def main() -> NoReturn:
    # The matrices are small, so threads only get in the way: more so with thirty copies on a lab's host.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    # Imports make many objects and no garbage, so searching them for cycles only delays the start.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    signal.signal(signal.SIGINT, _interrupted)
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:  # the reader, such as head, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    if "joblib" in sys.modules:
        from bvtui.data.remote import stop_workers

        stop_workers()
    sys.exit(code)


def _interrupted(*_: object) -> NoReturn:
    # A worker pool that is stopped mid-fit complains from its own threads, which tells the user nothing.
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt


def run(arguments: list[str]) -> int:
    from bvtui.cli.flags import parse
    from bvtui.core.errors import BadInput

    try:
        name, given = parse(arguments)
        from bvtui.cli.commands import COMMANDS

        return COMMANDS[name](given)
    except BadInput as error:
        print(f"bvtui: {error}", file=sys.stderr)
        return 2
