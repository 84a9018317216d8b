"""One computation at a time, on one thread, for whatever the latest frame asked for."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from bvtui.analyses.lab import Lab, Question, Waiting
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Abandoned, Job, Leash, OverBudget, Progress
from bvtui.experiment import Experiment

T = TypeVar("T")
Need = tuple[Question[Any], Experiment]

# A frame waits this long for a new answer, since one finished frame beats a stale one and then another.
PATIENCE = 0.025
_REPORT_EVERY, _SLOW = 0.25, 0.4
# An abandoned chunk has this long to end by itself, and as long again once its worker processes are stopped.
_GRACE = 0.3


class Failed(BadInput):
    """The job ended without an answer."""


@dataclass(eq=False)
class Task:
    job: Job[Any]
    leash: Leash = field(default_factory=Leash)
    done: float = 0.0  # as a share
    finished: bool = False
    was_waited_for: bool = False
    answer: Any = None
    preview: Any = None
    failure: str | None = None
    started: float = field(default_factory=time.monotonic)
    reported: float = field(default_factory=time.monotonic)

    @property
    def slow(self) -> bool:
        return not self.finished and time.monotonic() - self.started > _SLOW

    def note(self, progress: Progress) -> bool:
        """Returns whether it is worth showing: the first preview is, and after that a few reports a second."""
        self.done = progress.done
        is_due = time.monotonic() - self.reported > _REPORT_EVERY
        is_first_preview = progress.preview is not None and self.preview is None
        is_news = progress.done < 1 and (is_due or is_first_preview)
        if is_news and progress.preview:
            self.preview = progress.preview()
        if is_news:
            self.reported = time.monotonic()
        return is_news


class Runner:
    """An `Ask` for the UI thread. A job that no frame asks for any more is abandoned."""

    def __init__(self, changed: Callable[[], object], patience: float = PATIENCE) -> None:
        """`changed` is called, from the worker thread, when there is something new to draw."""
        self.lab, self.patience, self.changed = Lab(), patience, changed
        self.most_seconds: float | None = None  # of processor time, for each job
        self._tasks: dict[Need, Task] = {}
        self._asked: list[Need] = []
        self._deadline = 0.0
        self._drawing = self._closed = False
        self._awaited: Task | None = None
        self._turn = threading.Condition()
        self.unfinished: list[Task] = []  # asked for in this frame, in order
        self._running: Task | None = None
        self._start_thread()

    def _start_thread(self) -> None:
        self._thread = threading.Thread(target=self._work, name="bvtui runner", daemon=True)
        self._thread.start()

    @contextmanager
    def frame(self) -> Iterator[None]:
        with self._turn:
            self._asked, self.unfinished, self._drawing = [], [], True
            self._deadline = time.monotonic() + self.patience
        try:
            yield
        finally:
            with self._turn:
                self._tasks = {need: self._tasks[need] for need in self._asked}
                self._drawing = False
                self._abandon_if_unwanted()
                self._turn.notify_all()

    def __call__(self, question: Question[T], experiment: Experiment, preview: bool = False) -> T:
        need = question, experiment.reduced(question.essence)
        with self._turn:
            task = self._tasks.get(need)
            if task is None:
                answer = self.lab.recall(question, experiment)
                task = self._tasks[need] = Task(self.lab.ask(question, experiment), answer=answer)
                task.finished, task.leash.report = answer is not None, partial(self._reached, task)
                task.leash.expires = self.most_seconds and time.process_time() + self.most_seconds
            self._await(task)
            self._asked.append(need)
            if not task.finished:
                self.unfinished.append(task)
            if task.failure:
                raise Failed(task.failure)
            found: T | None = task.answer if task.finished else task.preview if preview else None
        if found is None:
            raise Waiting
        return found

    def _reached(self, task: Task, done: float) -> None:
        """From within one long chunk."""
        if task.note(Progress(done)):
            self.changed()

    def _await(self, task: Task) -> None:
        """Only in the first frame that wants it: later ones already know that it is slow."""
        if self._drawing and not task.finished and not task.was_waited_for:
            self._awaited, task.was_waited_for = task, True
            self._turn.notify_all()
            self._turn.wait_for(lambda: task.finished, max(self._deadline - time.monotonic(), 0))
            self._awaited = None

    @property
    def busy(self) -> bool:
        return any(not task.finished for task in self._tasks.values())

    @property
    def slow(self) -> bool:
        return any(task.slow for task in self._tasks.values())

    def cancel(self) -> None:
        with self._turn:
            for task in self._tasks.values():
                if not task.finished:
                    task.finished, task.failure = True, "Cancelled. Change a setting, or press u to go back."
            self._abandon_if_unwanted()

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._abandon_if_unwanted()
            self._turn.notify_all()

    def wait_until_closed(self) -> None:
        self._thread.join()

    def _abandon_if_unwanted(self) -> None:
        task = self._running
        if task and not task.leash.abandoned and (self._closed or task.finished or task not in self._tasks.values()):
            task.leash.abandoned = True
            threading.Thread(target=self._make_way, args=[task], daemon=True).start()

    def _make_way(self, task: Task) -> None:
        """One call into a library cannot be interrupted, so in the end it is left to run out on its own thread."""
        with self._turn:
            if self._turn.wait_for(lambda: self._running is not task, _GRACE):
                return
            if stop := task.leash.stop_outside_work:
                stop()
            if not self._turn.wait_for(lambda: self._running is not task, _GRACE):
                self._running = None
                self._start_thread()

    def _next_task(self) -> Task | None:
        """While a frame is being drawn, only what it waits for may compete with it."""
        candidates = [self._awaited] if self._drawing else self._tasks.values()
        return next((task for task in candidates if task and not task.finished), None)

    def _work(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._closed or self._next_task())
                task = self._running = self._next_task()
            if self._closed or task is None:
                return
            news = self._advance(task)
            with self._turn:
                if self._thread is not threading.current_thread():
                    return
                self._running = None
                self._turn.notify_all()
                news = news and task is not self._awaited and task in self._tasks.values()
            if news:
                self.changed()

    @staticmethod
    def _advance(task: Task) -> bool:
        """Run one chunk. Returns whether the screen should hear of it."""
        try:
            return task.note(task.leash.advance(task.job))
        except StopIteration as stop:
            task.answer = stop.value
        except (OverBudget, MemoryError) as error:
            lacking = "memory" if isinstance(error, MemoryError) else "time"
            task.failure = f"This needs more {lacking} than is allowed here. Lower points or sets, or press u."
        except Abandoned:
            return False
        except BadInput as error:
            task.failure = task.failure or str(error)
        except Exception as error:  # one failed job must not take a class's session with it
            task.failure = task.failure or f"The computation failed: {type(error).__name__}: {error}"
        task.finished, task.preview = True, None
        return True
