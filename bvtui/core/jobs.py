"""Long computations are generators: they report between chunks and are cancelled by being dropped.

One chunk can itself be long, so whoever runs it can also call it off from another thread.
"""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

T = TypeVar("T")


class Progress(NamedTuple):
    done: float
    # Built on demand, so that a caller who shows no preview pays for none.
    preview: Callable[[], Any] | None = None


Job: TypeAlias = Generator[Progress, None, T]


def stage(job: Job[T], index: int, count: int) -> Job[T]:
    """Run a job as stage `index` of `count` in a larger one."""
    try:
        while True:
            with _reporting_as_stage(index, count):
                done = next(job).done
            yield Progress((index + done) / count)
    except StopIteration as stop:
        return cast(T, stop.value)


@contextmanager
def _reporting_as_stage(index: int, count: int) -> Iterator[None]:
    leash = _leash.get() or Leash()
    report = leash.report
    leash.report = report and (lambda done: report((index + done) / count))
    try:
        yield
    finally:
        leash.report = report


def finish(job: Job[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Drain a job and return its result. Within another job, it is abandoned when that one is."""
    leash = _leash.get() or Leash(report=lambda done: report(Progress(done)))
    try:
        while True:
            report(leash.advance(job))
            stop_if_abandoned()
    except StopIteration as stop:
        return cast(T, stop.value)


class Abandoned(BaseException):
    """Nobody wants this work any more. It is no Exception, so that nothing takes it for a failed fit."""


class OverBudget(Abandoned):
    """The work has used all the processor time that it was allowed."""


@dataclass(eq=False)
class Leash:
    """A hold on one job, for the thread that is not running it."""

    report: Callable[[float], object] | None = None  # hears how far a long chunk has got
    abandoned: bool = False
    stop_outside_work: Callable[[], object] | None = None  # set while the job waits on other processes
    expires: float | None = None  # on the process's own clock

    def stop_if_expired(self) -> None:
        if self.expires is not None and time.process_time() > self.expires:
            raise OverBudget

    def advance(self, job: Job[Any]) -> Progress:
        self.stop_if_expired()
        token = _leash.set(self)
        try:
            return next(job)
        finally:
            _leash.reset(token)


_leash: ContextVar[Leash | None] = ContextVar("leash", default=None)


def stop_if_abandoned() -> None:
    """To be called in any loop that can run for long."""
    if leash := _leash.get():
        if leash.abandoned:
            raise Abandoned
        leash.stop_if_expired()


def reached(done: float) -> None:
    """The same, for work that is one long chunk and knows how far it has got."""
    stop_if_abandoned()
    if (leash := _leash.get()) and leash.report:
        leash.report(done)


def as_job(work: Callable[[], T]) -> Job[T]:
    """One call, which may report through `reached`."""
    yield from ()
    return work()


@contextmanager
def when_abandoned(stop: Callable[[], object]) -> Iterator[None]:
    """Around work that cannot look up from what it is doing: `stop` ends it from outside."""
    stop_if_abandoned()
    leash = _leash.get() or Leash()
    leash.stop_outside_work = stop
    try:
        yield
    finally:
        leash.stop_outside_work = None
