"""Frozen records whose fields are settings.

A setting is declared once. Its flag, form row, TOML key, validation and line in the manual come from that.
"""

import difflib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Self

from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import Held, Kind, OutOfRange
from bvtui.core.text import quoted
from bvtui.core.verbatim import UNLIMITED, Verbatim


@dataclass(frozen=True)
class Setting:
    default: Any
    kind: Kind
    help: str
    group: str
    label: str
    unset: str
    rare: bool


def setting(
    default: Any, kind: Kind, group: str, help: str, *, label: str = "", unset: str = "", rare: bool = False
) -> Any:
    """Declare a field. `unset` says what a default of None stands for; `rare` rows start folded away."""
    return field(default=default, metadata={"setting": Setting(default, kind, help, group, label, unset, rare)})


def spelled(name: str) -> str:
    """A setting's name as it is typed after `--`."""
    return name.replace("_", "-")


def plain_value(value: object) -> Any:
    """A setting's value in a form that JSON and TOML can hold, and that reads back the same."""
    if isinstance(value, tuple):
        return [plain_value(each) for each in value]
    if isinstance(value, Verbatim):
        return value.value if math.isfinite(value) else value.text
    if isinstance(value, Held):
        return str(value)
    return UNLIMITED if value == math.inf else value


def checked(name: str, kind: Kind, value: object) -> Any:
    try:
        return kind.read(value)
    except BadInput:
        raise
    except OutOfRange as error:
        allowed, item = error.args
        raise BadInput(f"each number in {spelled(name)} must be {allowed}, not {quoted(item)}") from None
    except (ValueError, TypeError, OverflowError):
        raise BadInput(f"{spelled(name)} must be {kind.allowed}, not {quoted(value)}") from None


@dataclass(frozen=True)
class Record:
    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            value = getattr(self, name)
            if value is None:
                object.__setattr__(self, name, declared.default)
            elif value is not declared.default:
                object.__setattr__(self, name, checked(name, declared.kind, value))

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    @classmethod
    def known(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """The given values under their field names, refusing any name that is not a setting."""
        values = {name.replace("-", "_"): value for name, value in given.items()}
        for name in values.keys() - cls.declared().keys():
            near = difflib.get_close_matches(name, cls.declared(), n=1)
            hint = f"; did you mean {spelled(near[0])}?" if near else ""
            raise BadInput(f"{quoted(name)} is not a setting here{hint}")
        return values

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Build from a user's input, in which even a default value must be of use."""
        values = cls.known(given)
        record = cls(**values)
        record.refuse_unused({name: value for name, value in values.items() if value is not None})
        return record

    def why_unused(self, name: str) -> str | None:
        """The reason that this setting has no effect, given the others."""
        return None

    def refuse_unused(self, names: Mapping[str, Any]) -> None:
        for name in names:
            if reason := self.why_unused(name):
                shown = self.declared()[name].kind.show(getattr(self, name))
                raise BadInput(f"{spelled(name)} {quoted(shown)} cannot be used: {reason}")

    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        values = ((name, getattr(self, name), each.default) for name, each in self.declared().items())
        return {name: value for name, value, default in values if value != default}

    def change(self, **changes: object) -> Self:
        return type(self)(**(self.changed() | self.known(changes)))
