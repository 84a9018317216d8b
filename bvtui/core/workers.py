"""Running fits through joblib, so that they use every core, or whatever back end is configured."""

import logging
import multiprocessing
import operator
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from functools import cache, partial
from typing import Any

from bvtui.core.errors import BadInput
from bvtui.core.jobs import stop_if_abandoned, when_abandoned

_second_try, _counting = threading.Lock(), threading.Lock()
_saved_warnings, _fitting = ExitStack(), list[None]()


def in_threads(tasks: Iterable[Any]) -> Any:
    """For quick fits that release the GIL: threads start at once, where processes take a second."""
    from joblib import Parallel

    with _warnings_kept():
        return Parallel(n_jobs=-1, prefer="threads")(tasks)


@contextmanager
def _warnings_kept() -> Iterator[None]:
    """scikit-learn swaps the process's warning filters as it fits. In threads it loses them, and then complains.

    So the first to start saves them and silences that, and the last to finish puts them back.
    """
    with _counting:
        if not _fitting:
            _saved_warnings.enter_context(warnings.catch_warnings())
            warnings.showwarning = partial(_unless_of_threads, warnings.showwarning)
        _fitting.append(None)
    try:
        yield
    finally:
        with _counting:
            _fitting.pop()
            if not _fitting:
                _saved_warnings.close()


def _unless_of_threads(show: Callable[..., None], message: object, *rest: Any, **named: Any) -> None:
    if "sklearn.utils.parallel" not in str(message):
        show(message, *rest, **named)


def in_processes(tasks: Iterable[Any]) -> Any:
    """A process can be stopped in the middle of a fit, so even a machine with one core gets them."""
    from joblib import Parallel, delayed, wrap_non_picklable_objects

    _start_pool()
    # Wrapped, arrays are sent as copies: shared ones are read-only, and an estimator may write to its input. joblib's
    # own switch for that would restart the workers whenever they passed between scikit-learn's calls and these.
    calls = [wrap_non_picklable_objects(partial(work, *args, **named), False) for work, args, named in tasks]

    def run() -> Any:
        with when_abandoned(_kill_workers):
            return Parallel(n_jobs=-1 if process_count() > 2 else 2)(delayed(operator.call)(each) for each in calls)

    with suppress(BrokenExecutor):
        return run()
    # One worker's death fails every fit in hand, so each batch gets a second try, one batch at a time.
    with _second_try, suppress(BrokenExecutor):
        return run()
    stop_if_abandoned()
    raise BadInput("the process that was fitting the model died, perhaps for lack of memory")


def has_own_backend() -> bool:
    """Whether the caller has told joblib where fits are to run."""
    from joblib.parallel import LokyBackend, get_active_backend

    return type(get_active_backend()[0]) is not LokyBackend


def process_count() -> int:
    from joblib import effective_n_jobs

    return max(int(effective_n_jobs(-1)), 2)


@cache
def _start_pool() -> None:
    """Its helper processes inherit stderr, which a full-screen app replaces with something that has no descriptor."""
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    with redirect_stderr(sys.__stderr__):
        loky_tracker.ensure_running()
        if sys.platform != "win32":
            resource_tracker.ensure_running()


def _kill_workers() -> None:
    for child in multiprocessing.active_children():
        if child.name.startswith("LokyProcess"):
            child.terminate()


def stop_workers() -> None:
    """Otherwise Python would wait, on its way out, for fits that nobody wants any more."""
    logging.disable()  # the pool would log each fit that it could not finish
    _kill_workers()
    # Whoever was waiting for those fits must see them fail before the pool is torn down.
    for thread in threading.enumerate():
        if thread.name.startswith("bvtui"):
            thread.join(1)
