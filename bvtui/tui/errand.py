"""Slow work that a command must wait for, such as reading a table. It runs on a thread of its own."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from bvtui.core.errors import BadInput
from bvtui.core.jobs import Abandoned, Leash, as_job

T = TypeVar("T")

_REPORT_EVERY = 0.1


class Errand(Generic[T]):
    def __init__(self, doing: str, work: Callable[[], T], changed: Callable[[], object]) -> None:
        """`changed` is called from the errand's thread, whenever there is more progress to show and at the end."""
        self.doing, self.done, self.ended = doing, 0.0, threading.Event()
        self._changed, self._leash, self._reported = changed, Leash(report=self._reached), time.monotonic()
        self._outcome: T | BadInput
        threading.Thread(target=self._run, args=[work], name="bvtui errand", daemon=True).start()

    def result(self) -> T:
        if isinstance(self._outcome, BadInput):
            raise self._outcome
        return self._outcome

    def cancel(self) -> None:
        self._leash.abandoned = True
        if stop := self._leash.stop_outside_work:
            stop()

    def _reached(self, done: float) -> None:
        self.done = done
        if time.monotonic() - self._reported > _REPORT_EVERY:
            self._reported = time.monotonic()
            self._changed()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._leash.advance(as_job(work))
        except StopIteration as stop:
            self._outcome = stop.value
        except Abandoned:
            return
        except BadInput as error:
            self._outcome = error
        except Exception as error:  # one bad file must not end a class
            self._outcome = BadInput(f"{self.doing} failed: {type(error).__name__}: {error}")
        self.ended.set()
        self._changed()
