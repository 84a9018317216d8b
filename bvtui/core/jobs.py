"""Long computations are generators: they report between chunks and are cancelled by being dropped."""

from collections.abc import Callable, Generator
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
            yield Progress((index + next(job).done) / count)
    except StopIteration as stop:
        return cast(T, stop.value)


def finish(job: Job[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Drain a job and return its result."""
    try:
        while True:
            report(next(job))
    except StopIteration as stop:
        return cast(T, stop.value)
