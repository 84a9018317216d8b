"""The kinds of value a setting can hold: how each is read, shown and stepped.

`read` takes typed text or a Python value, and raises ValueError or TypeError if it is not allowed.
"""

import csv
import io
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bvtui.core.text import exact, listed
from bvtui.core.verbatim import Verbatim

NONE = "none"  # as a setting's value: no header, or no marks for gaps


class OutOfRange(ValueError):
    """One number in a list is at fault. The arguments are what is allowed, and the number."""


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
        if self.high < 1e100:
            noun += f" from {low} to {high}"
        elif self.low > -1e100:
            noun += f", {low} or more"
        return f"{noun}, or 'unlimited'" if self.endless else noun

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
class AnyValue(Number):
    """A capacity, before it is known whose. A family then checks it; an estimator gets it as it was given."""

    endless: bool = True

    def read(self, value: Any) -> Verbatim:
        return Verbatim.typed(value)


@dataclass(frozen=True)
class HeaderLine(Number):
    low: float = 1
    whole: bool = True

    @property
    def allowed(self) -> str:
        return "a line number, counted from 1, or none"

    def read(self, value: Any) -> Any:
        return NONE if str(value).strip().lower() == NONE else super().read(value)

    def show(self, value: Any) -> str:
        return str(value)

    def step(self, value: Any, by: int) -> Any:
        line = (0 if value in (None, NONE) else value) + by
        return line if line >= 1 else NONE


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return listed(self.options, "or")

    def read(self, value: Any) -> str:
        # An option may be the name of a setting, which is spelled with either mark.
        spellings = [option.replace("_", "-") for option in self.options]
        return self.options[spellings.index(str(value).strip().lower().replace("_", "-"))]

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
            value = re.findall(r"\([^()]*\)|[^\s,;]+", value)
        items = value if isinstance(value, Iterable) else [value]
        items = list(islice(items, self.most + 1))
        if not self.fewest <= len(items) <= self.most:
            raise ValueError
        return tuple(self._one(item) for item in items)

    def _one(self, item: Any) -> float:
        try:
            return self.each.read(item)
        except ValueError:
            raise OutOfRange(self.each.allowed, exact(float(item))) from None

    def show(self, value: tuple[float, ...]) -> str:
        return ",".join(map(exact, value))


@dataclass(frozen=True)
class Names(Kind):
    """Typed as a line of CSV, so a name that holds a comma can go in double quotes."""

    meaning: str = "column names"
    empty: tuple[str, ...] | None = None  # what an empty list stands for, if it is allowed

    @property
    def allowed(self) -> str:
        return f"{self.meaning}, with commas between"

    def read(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True), [])
        names = (str(name).strip() for name in (value if isinstance(value, Iterable) else [value]))
        if (kept := tuple(filter(None, names)) or self.empty) is None:
            raise ValueError
        return kept

    def show(self, value: tuple[str, ...]) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()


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
    """An estimator's parameters, kept as (name, value) pairs so that they are hashable."""

    allowed = "NAME=VALUE pairs"

    def read(self, value: Any) -> tuple[tuple[str, Verbatim], ...]:
        if isinstance(value, Mapping):
            return tuple((str(name), Verbatim(item)) for name, item in value.items())
        items = re.split(r"[\s,]+(?=\w+=)", value.strip()) if isinstance(value, str) else value
        halves = (item.split("=", 1) if isinstance(item, str) else item for item in items)
        return tuple((str(name).strip(), Verbatim.typed(item)) for name, item in halves)

    def show(self, value: tuple[tuple[str, Verbatim], ...]) -> str:
        return " ".join(f"{name}={item.text}" for name, item in value)
