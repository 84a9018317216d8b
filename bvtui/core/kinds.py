"""The kinds of value a setting can hold: how each is read, shown and stepped.

`read` takes typed text or a Python value, and raises ValueError or TypeError if it is not allowed.
"""

import ast
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bvtui.core.text import exact, listed


class Kind:
    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return str(value)

    def step(self, value: Any, by: int) -> Any:
        return value


def _cycle(options: Sequence[Any], value: Any, by: int) -> Any:
    return options[(options.index(value) + by) % len(options)] if value in options else options[0]


@dataclass(frozen=True)
class Number(Kind):
    low: float = -1e100
    high: float = 1e100
    whole: bool = False
    stops: tuple[float, ...] = ()
    endless: bool = False

    @property
    def allowed(self) -> str:
        noun = "a whole number" if self.whole else "a number"
        low, high = (f"{end:,.0f}" if abs(end) >= 1 else f"{end:g}" for end in (self.low, self.high))
        span = f" from {low} to {high}" if self.high < 1e100 else f", {low} or more" * (self.low > -1e100)
        return noun + span + ", or 'unlimited'" * self.endless

    def read(self, value: Any) -> float:
        if self.endless and str(value).strip().lower() in ("unlimited", "none", "inf"):
            return math.inf
        number = float(value.replace("−", "-") if isinstance(value, str) else value)
        if isinstance(value, bool) or not self.low <= number <= self.high or (self.whole and number % 1):
            raise ValueError
        return int(number) if self.whole else number + 0.0

    def show(self, value: float) -> str:
        return exact(value)

    def step(self, value: float | None, by: int) -> float | None:
        if value is None:
            return self.stops[0] if self.stops else None
        if not self.stops:
            size = 1 if self.whole else 10 ** (math.floor(math.log10(abs(value) or 1)) - 1)
            return min(max(float(f"{value + by * size:.12g}"), self.low), self.high)
        beyond = [stop for stop in self.stops if (stop > value if by > 0 else stop < value)]
        return (min(beyond) if by > 0 else max(beyond)) if beyond else value


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return listed(self.options, "or")

    def read(self, value: Any) -> str:
        return self.options[self.options.index(str(value).strip().lower().replace("_", "-"))]

    def step(self, value: str, by: int) -> Any:
        return _cycle(self.options, value, by)


class Switch(Kind):
    allowed = "yes or no"

    def read(self, value: Any) -> bool:
        return ("no", "false", "yes", "true").index(str(value).strip().lower()) > 1

    def show(self, value: bool) -> str:
        return "yes" if value else "no"

    def step(self, value: bool, by: int) -> bool:
        return not value


@dataclass(frozen=True)
class Words(Kind):
    meaning: str
    suggestions: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        return self.meaning

    def read(self, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float) or not str(value).strip():
            raise ValueError
        return str(value).strip()

    def step(self, value: str, by: int) -> Any:
        return _cycle(self.suggestions, value, by) if self.suggestions else value


@dataclass(frozen=True)
class Numbers(Kind):
    fewest: int
    most: int
    each: Number

    @property
    def allowed(self) -> str:
        count = self.most if self.fewest == self.most else f"{self.fewest} to {self.most:,}"
        return f"{count} numbers, with commas or spaces between"

    def read(self, value: Any) -> tuple[float, ...]:
        if isinstance(value, str):
            value = re.findall(r"[^\s,;]+", value)
        items = value if isinstance(value, Iterable) else [value]
        numbers = tuple(self.each.read(item) for item, _ in zip(items, range(self.most + 1), strict=False))
        if not self.fewest <= len(numbers) <= self.most:
            raise ValueError
        return numbers

    def show(self, value: tuple[float, ...]) -> str:
        return ",".join(map(exact, value))


class Names(Kind):
    allowed = "column names, with commas between"

    def read(self, value: Any) -> tuple[str, ...]:
        names = (str(name).strip() for name in (value.split(",") if isinstance(value, str) else value))
        if not (kept := tuple(dict.fromkeys(filter(None, names)))):
            raise ValueError
        return kept

    def show(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True, eq=False)
class Held:
    """An object from Python, compared by identity so that settings stay hashable."""

    thing: Any

    def __str__(self) -> str:
        return f"<{type(self.thing).__name__}>"


@dataclass(frozen=True)
class NameOrObject(Words):
    def read(self, value: Any) -> Any:
        if isinstance(value, str | os.PathLike):
            return super().read(os.fspath(value))
        return value if isinstance(value, Held) else Held(value)


class Parameters(Kind):
    """An estimator's parameters, kept as ('name', 'literal') pairs so that they are hashable."""

    allowed = "NAME=VALUE pairs"

    def read(self, value: Any) -> tuple[tuple[str, str], ...]:
        if isinstance(value, Mapping):
            pairs = tuple((str(name), repr(item)) for name, item in value.items())
            if any(self.literal(text) == text for _, text in pairs):
                raise ValueError
            return pairs
        items = re.split(r"[\s,]+(?=\w+=)", value.strip()) if isinstance(value, str) else value
        halves = (item.split("=", 1) if isinstance(item, str) else item for item in items)
        return tuple((name.strip(), text.strip()) for name, text in halves)

    def show(self, value: tuple[tuple[str, str], ...]) -> str:
        return " ".join(f"{name}={text}" for name, text in value)

    @staticmethod
    def literal(text: str) -> Any:
        """A number, tuple, None or Boolean if the text spells one; otherwise the text itself."""
        spelled = text.capitalize() if text.lower() in ("none", "true", "false") else text
        try:
            return ast.literal_eval(spelled)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return text
