"""Questions about an experiment, and the lab that remembers their answers so that one can build on another."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from bvtui.core.jobs import Job, finish
from bvtui.experiment import Experiment

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Question(Generic[T]):
    work: Callable[["Lab", Experiment], Job[T]]
    # The experiment less whatever cannot change the answer. Moving a cursor then finds it already known.
    essence: Callable[[Experiment], Experiment]
    kept: int  # how many of its answers a lab remembers


def question(
    essence: Callable[[Experiment], Experiment], kept: int = 48
) -> Callable[[Callable[["Lab", Experiment], Job[T]]], Question[T]]:
    return lambda work: Question(work, essence, kept)


def along_capacity(experiment: Experiment) -> Experiment:
    """The essence for a question that does not care which axis is swept."""
    return experiment.along_capacity


class Waiting(Exception):
    """The answer is still being worked out."""


class Ask(Protocol):
    """How a page or a lesson gets results. It may raise Waiting, or BadInput if the work failed."""

    def __call__(self, question: Question[T], experiment: Experiment, preview: bool = False) -> T: ...


class Lab:
    def __init__(self) -> None:
        self._answers: dict[Question[Any], dict[Experiment, Any]] = {}
        self._for_good: dict[tuple[Question[Any], Experiment], Any] = {}
        self._lock = threading.Lock()

    def ask(self, question: Question[T], experiment: Experiment) -> Job[T]:
        answers: dict[Experiment, T] = self._answers.setdefault(question, {})
        essence = experiment.reduced(question.essence)
        if (answer := self.recall(question, experiment)) is None:
            answer = yield from question.work(self, essence)
        with self._lock:
            answers.pop(essence, None)  # so that it counts as the newest
            answers[essence] = answer
            if len(answers) > question.kept:
                del answers[next(iter(answers))]
        return answer

    def recall(self, question: Question[T], experiment: Experiment) -> T | None:
        """The answer if it is already known. Safe to call from another thread."""
        essence = experiment.reduced(question.essence)
        with self._lock:
            answer: T | None = self._answers.get(question, {}).get(essence)
        return self._for_good.get((question, essence)) if answer is None else answer

    def answer(self, question: Question[T], experiment: Experiment, preview: bool = False) -> T:
        """An `Ask` that waits for as long as it takes."""
        return finish(self.ask(question, experiment))

    def answer_for_good(self, question: Question[T], experiment: Experiment, preview: bool = False) -> T:
        """The same, and the answer is never forgotten."""
        answer = self._for_good[question, experiment.reduced(question.essence)] = self.answer(question, experiment)
        return answer
