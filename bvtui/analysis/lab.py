"""Remembers finished jobs, so that one question can build on another without repeating it."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from bvtui.core.jobs import Job, finish
from bvtui.core.settings import Settings

T = TypeVar("T")
Question: TypeAlias = Callable[["Lab", Settings], Job[T]]

# Sweeps hold their fits for drawing, which takes megabytes. Other answers are small.
_KEPT = {"sweep": 2}
_KEPT_OTHERWISE = 48


class Waiting(Exception):
    """The answer is still being worked out."""


class Ask(Protocol):
    """How a view or a lesson gets results. It may raise Waiting, or BadInput if the job failed."""

    def __call__(self, question: Question[T], settings: Settings, preview: bool = False) -> T: ...


class Need(NamedTuple):
    """A question about one experiment."""

    question: Question[Any]
    settings: Settings


class Lab:
    def __init__(self) -> None:
        self._answers: dict[Question[Any], dict[Settings, Any]] = {}

    def ask(self, question: Question[T], settings: Settings) -> Job[T]:
        answers: dict[Settings, T] = self._answers.setdefault(question, {})
        answer = answers.pop(settings) if settings in answers else (yield from question(self, settings))
        answers[settings] = answer
        if len(answers) > _KEPT.get(question.__name__, _KEPT_OTHERWISE):
            del answers[next(iter(answers))]
        return answer

    def recall(self, need: Need) -> Any:
        """The answer if it is already known, else None. Safe to call from another thread."""
        return self._answers.get(need.question, {}).get(need.settings)

    def answer(self, question: Question[T], settings: Settings, preview: bool = False) -> T:
        """An `Ask` that waits for as long as it takes."""
        return finish(self.ask(question, settings))
