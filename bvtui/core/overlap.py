"""Running several jobs at once, so that no core stands idle while one of them waits for its last fit."""

import threading
from typing import Generic, TypeVar

from bvtui.core.errors import BadInput
from bvtui.core.jobs import Abandoned, Job, Leash, reached, stage, when_abandoned
from bvtui.core.workers import has_own_backend

T = TypeVar("T")
_LOOK_UP_EVERY, _WINDING_UP = 0.05, 0.5  # seconds


class _Strand(threading.Thread, Generic[T]):
    def __init__(self, job: Job[T]) -> None:
        super().__init__(name="bvtui job", daemon=True)
        self.job, self.done, self.leash = job, 0.0, Leash(report=self._note)
        self.outcome: T | BaseException = Abandoned()

    def _note(self, done: float) -> None:
        self.done = done

    def run(self) -> None:
        try:
            while not self.leash.abandoned:
                self._note(self.leash.advance(self.job).done)
        except StopIteration as stop:
            self.outcome = stop.value
        except BaseException as error:  # it is raised again by whoever is waiting
            self.outcome = error
        self._note(1)

    def stop(self) -> None:
        self.leash.abandoned = True
        if stop := self.leash.stop_outside_work:
            stop()


def together(*jobs: Job[T]) -> Job[list[T | BadInput]]:
    """Each job's result, or its refusal. A joblib back end belongs to one thread, so under one they take turns."""
    found: list[T | BadInput] = []
    if len(jobs) < 2 or has_own_backend():
        for i, job in enumerate(jobs):
            try:
                found.append((yield from stage(job, i, len(jobs))))
            except BadInput as error:
                found.append(error)
        return found
    strands = [_Strand(job) for job in jobs]
    _see_through(strands)
    for strand in strands:
        if isinstance(strand.outcome, BaseException) and not isinstance(strand.outcome, BadInput):
            raise strand.outcome
        found.append(strand.outcome)
    return found


def _see_through(strands: list[_Strand[T]]) -> None:
    def stop_all() -> None:
        for strand in strands:
            strand.stop()

    with when_abandoned(stop_all):
        for strand in strands:
            strand.start()
        try:
            while running := [each for each in strands if each.is_alive()]:
                running[0].join(_LOOK_UP_EVERY)
                reached(sum(each.done for each in strands) / len(strands))
        except Abandoned:
            # Their fits are killed only if they outlast the caller's patience, as new workers are slow to start.
            _wind_up(strands, None)
            raise
        except BaseException:
            stop_all()
            _wind_up(strands, _WINDING_UP)
            raise


def _wind_up(strands: list[_Strand[T]], seconds: float | None) -> None:
    for strand in strands:
        strand.leash.abandoned = True
    for strand in strands:
        strand.join(seconds)
