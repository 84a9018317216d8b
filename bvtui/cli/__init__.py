"""The `bvtui` command: exit codes, and the process around a run."""

import gc
import os
import signal
import sys
import threading
from types import ModuleType
from typing import NoReturn

from bvtui.cli import streams


def main() -> NoReturn:
    # The matrices are small, so threads only get in the way: more so with thirty copies on a lab's host.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    # Imports make many objects and no garbage, so searching them for cycles only delays the start.
    gc.set_threshold(100_000)
    _spare_plotext_its_manual()
    if not streams.prepare():
        streams.say("bvtui: cannot write the result: standard output is closed")
        sys.exit(2)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, _signalled)
    try:
        code = run(sys.argv[1:])
    except KeyboardInterrupt as stop:
        code = 128 + (stop.args[0] if stop.args else signal.SIGINT)
    finally:
        if "joblib" in sys.modules:
            from bvtui.core.workers import stop_workers

            stop_workers()
    sys.exit(code)


def _spare_plotext_its_manual() -> None:
    """It typesets its own help on import, which takes an eighth of our start, and nobody can ask for it here."""
    unused = ModuleType("plotext._doc.doc")
    vars(unused)["docs"] = None
    sys.modules.setdefault(unused.__name__, unused)


def _signalled(number: int, _: object) -> NoReturn:
    # A worker pool that is stopped mid-fit complains from its own threads, which tells the user nothing.
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt(number)


def run(arguments: list[str]) -> int:
    from bvtui.cli.flags import parse
    from bvtui.core.errors import BadInput

    try:
        name, given = parse(arguments)
        from bvtui.cli.commands import COMMANDS

        return COMMANDS[name](given)
    except BadInput as error:
        streams.say(f"bvtui: {error}")
    except streams.CannotWrite as error:
        if error.reader_left:
            return 0
        streams.say(f"bvtui: cannot write the result: {error}")
    return 2
