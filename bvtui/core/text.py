"""Numbers and users' words, made fit to show."""

import math
import re
from collections.abc import Iterable
from typing import TypeVar

from bvtui.core.verbatim import Verbatim

T = TypeVar("T")

UNSETTLED_MARK = "?"

# Control codes, line separators, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Routine(str):
    """A note that needs no attention, which a short report can leave for its details."""


def plain(text: str) -> str:
    """The text with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(value: object) -> str:
    """A user's value as it appears in a message, cut short if long."""
    text = str(value)
    return f"'{text if len(text) <= 40 else text[:37] + '...'}'"


def exact(value: float) -> str:
    """A setting's value, spelled so that it reads back the same."""
    if isinstance(value, Verbatim):
        return value.text
    if math.isinf(value):
        return "unlimited"
    return repr(float(value)).removesuffix(".0")


def rounded(value: float | None, unsettled: bool = False, digits: int = 3) -> str:
    """A measurement with `digits` decimals near 1, and an exponent where those would say nothing."""
    if value is None or not math.isfinite(value):
        return "-"
    value *= 1 + 1e-14  # 0.35² is a hair under 0.1225, and should round as it does on paper
    size = abs(value)
    if size == 0:
        text = "0"
    elif size < 10.0 ** (1 - digits) / 10 or size >= 1e6:
        mantissa, exponent = f"{value:.{max(digits - 2, 1)}e}".split("e")
        text = f"{mantissa}e{int(exponent)}"
    else:
        whole_digits = max(math.floor(math.log10(size)), 0)
        text = f"{value:.{max(digits - whole_digits, 0) + (size < 10.0 ** (1 - digits))}f}"
    return marked(text, unsettled)


def with_commas(value: float, unsettled: bool = False) -> str:
    """As `rounded`, but a sum such as a price is written out."""
    return marked(f"{value:,.0f}", unsettled) if 1e3 <= abs(value) < 1e7 else rounded(value, unsettled)


def marked(text: str, unsettled: bool) -> str:
    return text + UNSETTLED_MARK if unsettled else text


def signed(value: float | None, unsettled: bool = False) -> str:
    """A change, with its sign."""
    return ("+" if value is not None and value > 0 else "") + rounded(value, unsettled)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def counted(count: int, noun: str) -> str:
    """'1 row' or '2,000 rows'."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def only_if(condition: object, *items: T) -> list[T]:
    """The items or nothing, for a list in which some entries are optional."""
    return list(items) if condition else []


def listed(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """'a, b and c'."""
    items = list(words)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
