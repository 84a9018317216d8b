"""What each column is for: the target, the splits, a feature, or nothing."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import listed, quoted
from bvtui.data.columns import Columns
from bvtui.data.limits import MOST_CATEGORIES, MOST_COLUMNS

_IDENTIFIER = re.compile(r"(?i:\(?unnamed.*|(.*[\s_.-])?(id|uuid|key)|index|row|no\.?|nr\.?|#|rownames)|.*[a-z]I[Dd]")


class Choices(NamedTuple):
    """The settings that give columns their roles, as typed."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    exclude: tuple[str, ...] | None = None
    group: str | None = None
    time: str | None = None
    labels: bool = False


@dataclass(frozen=True, eq=False)
class Roles:
    columns: Columns
    target: str
    asked: list[str]  # named as features
    excluded: list[str]
    group: str | None
    time: str | None

    @classmethod
    def of(cls, columns: Columns, choices: Choices) -> "Roles":
        sheet = columns.sheet
        if choices.target is None:
            raise BadInput(f"target is missing; choose from {listed(sheet.names, 'or', 30)}")
        target = sheet.find(choices.target, "target")
        excluded = sheet.find_all(choices.exclude, "excluded column")
        asked = sheet.find_all(choices.features, "feature")
        group = choices.group and sheet.find(choices.group, "group")
        time = choices.time and sheet.find(choices.time, "time")
        if target in (*asked, *excluded, group, time):
            raise BadInput(f"{quoted(target)} is the target, so it cannot be a feature, excluded, a group or the time")
        if asked and not (asked := [name for name in asked if name not in excluded]):
            raise BadInput("every one of the features is also excluded")
        return cls(columns, target, asked, excluded, group, time)

    @property
    def splitters(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.group, self.time))))

    @cached_property
    def others(self) -> list[str]:
        """Every column but the target and those excluded."""
        sheet = self.columns.sheet
        return [name for name in sheet.names if name not in (self.target, *self.excluded, *sheet.from_index)]

    @cached_property
    def candidates(self) -> list[str]:
        return self.asked or [name for name in self.others if name not in self.splitters]

    @cached_property
    def identifiers(self) -> list[str]:
        """Columns that name a row and measure nothing. One that is asked for, or is all there is, is a feature."""
        wanted = {*self.columns.categories, *(self.candidates if self.asked or len(self.candidates) == 1 else ())}
        return [name for name in self.others if name not in wanted and self._is_identifier(name)]

    def usable(self) -> tuple[list[str], dict[str, str]]:
        """The columns that can be encoded as features, and the reason for each that cannot."""
        reasons = {name: reason for name in self.candidates if (reason := self.set_aside(name) or self._unfit(name))}
        features = [name for name in self.candidates if name not in reasons]
        if not features and not self.asked:  # a series, where time itself is what there is to predict from
            features = [self.time] if self.time else [n for n in reasons if self._kind(n) == "dates"][:1]
            reasons = {name: reason for name, reason in reasons.items() if name not in features}
        if not features or (self.asked and reasons):
            left_out = listed(f"{name} ({reason})" for name, reason in reasons.items())
            raise BadInput(f"no feature can be made of {left_out or 'a table with only the target'}")
        return features, reasons

    def spare(self, features: list[str]) -> dict[str, str]:
        """Columns that were left out unasked and might help, each with the setting that would bring it in."""
        found = {self.time: "features"} if self.time and self.time not in features else {}
        for name in (name for name in self.candidates if name not in (*features, *self.identifiers)):
            if self._kind(name) == "dates":
                found[name] = "features"
            elif (
                self._kind(name) == "categories"
                and not self.set_aside(name)
                and 1 < self._distinct(name) < MOST_COLUMNS
            ):
                found[name] = "categories"
        return {} if self.asked else found

    @property
    def row_names(self) -> tuple[str, Array]:
        """Such as 'line', with each row's number; or the group's column, with its cells."""
        sheet = self.columns.sheet
        if self.group:
            return self.group, sheet.cells[self.group].to_numpy()
        if sheet.index is not None:
            return "row", sheet.index.to_numpy()
        return sheet.origin.unit, sheet.cells.index.to_numpy()

    def set_aside(self, name: str) -> str | None:
        """The reason that a column is no feature for a model that would use whatever it is given."""
        if self.asked or name in self.columns.categories:
            return None
        if name in self.identifiers or self._names_a_thing(name):
            counter = not _IDENTIFIER.fullmatch(name) and self._kind(name) == "numbers"
            return "it counts the rows; name it among the features to use it" if counter else "an identifier"
        if name.startswith("(unnamed"):
            return "no name"
        return "dates, which can serve as --time or be named as a feature" if self._kind(name) == "dates" else None

    def _unfit(self, name: str) -> str | None:
        column = self.columns[name]
        if column.kind == "objects":
            return "its cells hold lists or other objects"
        if (distinct := column.values.nunique()) < 2:
            return "constant" if distinct else "empty"
        insisted = self.asked or name in self.columns.categories
        most = MOST_COLUMNS if insisted else min(MOST_CATEGORIES, len(column.values) // 2)
        if column.kind == "categories" and distinct > most:
            return f"text with {distinct:,} different values"
        return None

    def _kind(self, name: str) -> str | None:
        return column.kind if (column := self.columns.readable(name)) else None

    def _distinct(self, name: str) -> int:
        return int(self.columns.labels(name).values.nunique())

    def _is_identifier(self, name: str) -> bool:
        sheet = self.columns.sheet
        if self._is_named_as_one(name) or self._kind(name) == "categories":
            return self._distinct(name) >= 0.9 * len(sheet.cells)
        if name != sheet.names[0] or len(sheet.names) <= 2 or sheet.pair or self._kind(name) != "numbers":
            return False
        numbers = self.columns[name].values
        return numbers.iloc[0] in (0, 1) and bool((np.diff(numbers) == 1).all())

    def _names_a_thing(self, name: str) -> bool:
        """A column such as patient_id, which repeats but measures nothing."""
        return len(self.candidates) > 1 and self._is_named_as_one(name) and self._distinct(name) > MOST_CATEGORIES

    def _is_named_as_one(self, name: str) -> bool:
        """Fractions are measurements, even under a name such as NO or index."""
        if not _IDENTIFIER.fullmatch(name):
            return False
        return self._kind(name) != "numbers" or not (self.columns[name].values % 1 > 0).any()
