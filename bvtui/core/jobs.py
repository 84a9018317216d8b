"""Long computations are generators: they report between chunks and are cancelled by being dropped."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    done: float
    # Built on demand, so that a caller who shows no preview pays for none.
    preview: Callable[[], Any] | None = None


Job: TypeAlias = Generator[Progress, None, T]


def stage(job: Job[T], index: int, count: int) -> Job[T]:
    """Run a job as stage `index` of `count` in a larger one."""
    while True:
        try:
            progress = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield Progress((index + progress.done) / count)


def finish(job: Job[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Drain a job and return its result."""
    while True:
        try:
            progress = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        report(progress)
