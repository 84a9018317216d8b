"""Keeping what an estimator prints off the screen, and catching its warnings."""

import ctypes
import multiprocessing
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout

# Streams and warning filters belong to the whole process. So among fits that share one, the first to start
# takes them over and the last to finish gives them back.
_lock = threading.Lock()
_taken_over = ExitStack()
_heard: dict[int, list[type[Warning]]] = {}  # by thread


@contextmanager
def quietly() -> Iterator[list[type[Warning]]]:
    """Gives a list that collects the kind of each warning."""
    thread = threading.get_ident()
    with _lock:
        if not _heard:
            _take_over()
        heard = _heard[thread] = []
    try:
        yield heard
    finally:
        with _lock:
            del _heard[thread]
            if not _heard:
                _taken_over.close()


def _take_over() -> None:
    nowhere = _taken_over.enter_context(open(os.devnull, "w"))  # noqa: SIM115 - closed with the stack
    _taken_over.enter_context(_descriptor_sent_to(nowhere.fileno(), 1))
    _taken_over.enter_context(redirect_stdout(nowhere))
    if multiprocessing.parent_process():  # a worker's stderr is the screen that the app is drawing on
        _taken_over.enter_context(_descriptor_sent_to(nowhere.fileno(), 2))
        _taken_over.enter_context(redirect_stderr(nowhere))
    _taken_over.enter_context(warnings.catch_warnings(action="always"))
    warnings.showwarning = _hear


@contextmanager
def _descriptor_sent_to(target: int, descriptor: int) -> Iterator[None]:
    """Compiled code, such as libsvm's, writes past sys.stdout."""
    _flush()
    saved = os.dup(descriptor)
    os.dup2(target, descriptor)
    try:
        yield
    finally:
        _flush()
        os.dup2(saved, descriptor)
        os.close(saved)


def _flush() -> None:
    if sys.__stdout__:
        sys.__stdout__.flush()
    if os.name == "posix":
        ctypes.CDLL(None).fflush(None)


def _hear(message: object, category: type[Warning], *_: object, **__: object) -> None:
    # A warning from a thread that a fit started cannot be traced, so it counts against every fit in hand.
    own = _heard.get(threading.get_ident())
    for heard in list(_heard.values()) if own is None else [own]:
        heard.append(category)
