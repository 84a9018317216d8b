"""A value of an estimator's parameter, kept exactly as it was given."""

import ast
import math
from contextlib import suppress
from typing import Any, Self

UNLIMITED = "unlimited"


class Verbatim(float):
    """To an estimator 1 is not 1.0, and a parameter may hold None, a word or any object.

    It is a float so that it can stand on a capacity path. Whatever is not a number stands there as infinity.
    """

    value: Any
    text: str

    def __new__(cls, value: Any) -> Self:
        if getattr(value, "shape", None) == ():  # a NumPy scalar
            value = value.item()
        made = super().__new__(cls, value if _is_number(value) else math.inf)
        made.value, made.text = value, _spelled(value)
        return made

    @classmethod
    def typed(cls, value: Any) -> "Verbatim":
        """From a Python value, or from text that spells one."""
        if isinstance(value, Verbatim):
            return value
        return cls(literal(value.strip()) if isinstance(value, str) else value)

    @property
    def is_number(self) -> bool:
        return _is_number(self.value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Verbatim):
            return self.text == other.text and (self.value is other.value or self._is_literal())
        if other is None or isinstance(other, str):
            return self.text == _spelled(other)
        return float(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = float.__hash__

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return type(self), (self.value,)

    def _is_literal(self) -> bool:
        """Whether the text says all there is to say. Two objects can print alike and still differ."""
        return isinstance(self.value, str) or not isinstance(literal(self.text), str)


def literal(text: str) -> Any:
    """A number, tuple, None or Boolean if the text spells one; otherwise the text itself."""
    for number in (int, float):
        with suppress(ValueError):
            return number(text.replace("−", "-"))
    if text.lower() == UNLIMITED:
        return UNLIMITED
    try:
        return ast.literal_eval(text.capitalize() if text.lower() in ("none", "true", "false") else text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and not math.isnan(value)


def _spelled(value: object) -> str:
    """Text that `literal` reads back as the same value, where there is any."""
    if isinstance(value, str) and value and literal(value) == value:
        return value
    return repr(value)
