"""Numbers as people write them: with thousands marks, decimal commas, currency signs and units."""

import re
from collections import Counter
from collections.abc import Iterable
from numbers import Real
from typing import Literal, NamedTuple

import numpy as np

from bvtui.core.stacks import Array
from bvtui.data.cells.column import CellFault, Remark

_MARKS = {"point": (",", "."), "comma": (".", ",")}  # thousands mark, decimal mark
_PLAIN_SIGNS = str.maketrans("−－．，", "--.,")
_MONTH_DOT_YEAR = re.compile(r"\d\d?\.(19|20)\d\d")
_TELLING_CELLS = 5
_SPACERS = r"'’\s"
_CURRENCY = re.compile(r"\s*[$€£¥₹]\s*")
_UNIT = re.compile(r"(?<=\d) ?([^\W\d_][^\W\d_]*(/[^\W\d_]+)?[²³23]?|°\w?)$")
_NUMBER_LIKE = re.compile(r"[$€£¥₹(+−-]* ?\d*[.,]?\d+([.,'’\s]\d{2,3})*([.,]\d*)?([eE][+-]?\d+)?\s?[%€)-]?")


def _pattern(thousands: str, decimal: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}((\{thousands}\d{{2,3}})*\{thousands}\d{{3}}|([{_SPACERS}]\d{{3}})+)"
    return re.compile(rf"[+-]?(?=\{decimal}?\d)({grouped}|\d*)(\{decimal}\d*)?([eE][+-]?\d+)?")


_PATTERNS = {mark: _pattern(*signs) for mark, signs in _MARKS.items()}


class Decimals(NamedTuple):
    """What is known of the decimal mark."""

    given: str | None = None
    shown: str | None = None  # by the file's other columns
    # When 1.268 might be a thousand and more: never, only beside whole numbers such as 846, or always.
    doubt: Literal["never", "beside whole numbers", "always"] = "beside whole numbers"

    @property
    def point_is_sure(self) -> bool:
        return self.given == "point" or (not self.given and (self.shown or self.doubt) in ("point", "never"))


class Reading(NamedTuple):
    mark: str
    value: float
    last_digit: float  # the place value of the last digit shown


def count_numbers(cells: Iterable[str]) -> int:
    return sum(bool(_NUMBER_LIKE.fullmatch(cell.strip())) for cell in cells)


def readings(cell: object) -> list[Reading]:
    """What one cell could mean: under either decimal mark, under one, or nothing."""
    if isinstance(cell, Real):  # a workbook's own number
        shown = len(f"{float(cell):.9f}".rstrip("0").partition(".")[2])
        return [Reading(mark, float(cell), 10.0**-shown) for mark in _MARKS]
    bare, per = _bare(str(cell).strip()), 100 if str(cell).endswith("%") else 1
    return [
        Reading(mark, _value(bare, mark) / per, 10.0 ** -len(bare.partition(decimal)[2]) / per)
        for mark, (_, decimal) in _MARKS.items()
        if _PATTERNS[mark].fullmatch(bare)
    ]


def rough_number(cell: str) -> float | None:
    return next((each.value for each in readings(cell)), None)


def mark_shown_by(columns: Iterable[Iterable[object]]) -> str | None:
    """The decimal mark, if columns of measurements agree on it. A few cells such as 1.5 may be codes or versions."""
    shown = set()
    for cells in columns:
        words = {cell for cell in cells if isinstance(cell, str) and not _MONTH_DOT_YEAR.fullmatch(cell)}
        marks = Counter(found[0].mark for word in words if len(found := readings(word)) == 1)
        shown |= {mark for mark, count in marks.items() if count >= _TELLING_CELLS}
    return shown.pop() if len(shown) == 1 else None


def are_numbers(words: list[str]) -> Array:
    """Which words are numbers under some decimal mark."""
    bare, _ = _without_unit([_bare(word) for word in words])
    return np.array([any(pattern.fullmatch(word) for pattern in _PATTERNS.values()) for word in bare], dtype=bool)


def read_numbers(words: list[str], decimals: Decimals) -> tuple[Array, list[Remark]]:
    """The values of a column's distinct words, all of which are numbers."""
    _refuse_mixed_units(words)
    bare, unit = _without_unit([_bare(word) for word in words])
    mark, remarks = _decimal_mark(words, bare, decimals)
    if unit:
        remarks.append(Remark("Read as numbers, without the unit: {}.", f"{{}} ({unit})"))
    values = np.array([_value(word, mark) for word in bare])
    return values / [100 if word.endswith("%") else 1 for word in words], remarks


def _bare(word: str) -> str:
    """Without a currency or per cent sign, and with an accountant's brackets as a minus."""
    word = _CURRENCY.sub("", word.translate(_PLAIN_SIGNS)).removeprefix("'").removesuffix("%").rstrip()
    if word.startswith("(") and word.endswith(")"):
        return f"-{word[1:-1]}"
    return f"-{word[:-1]}" if word.endswith("-") else word


def _value(bare: str, mark: str) -> float:
    thousands, decimal = _MARKS[mark]
    return float("".join(bare.split()).translate({ord(sign): None for sign in f"{thousands}'’"}).replace(decimal, "."))


def _without_unit(words: list[str]) -> tuple[list[str], str]:
    """A few words such as 1st or 3G are categories. Many, with one ending, are measurements."""
    found = _UNIT.search(words[0]) if len(words) > 10 else None
    if found and all(word.endswith(found[1]) for word in words):
        return [word.removesuffix(found[1]).rstrip() for word in words], found[1]
    return words, ""


def _refuse_mixed_units(words: list[str]) -> None:
    currencies = {found[0].strip(): word for word in reversed(words) if (found := _CURRENCY.search(word))}
    if len(currencies) > 1:
        raise CellFault(max(currencies.values(), key=words.index), "is in another currency than the cells above")
    if any(word.endswith("%") for word in words):
        for word in words:
            if not word.endswith("%") and abs(rough_number(word) or 0) > 1:
                raise CellFault(word, "lacks the per cent sign that the others have")


def _decimal_mark(words: list[str], bare: list[str], decimals: Decimals) -> tuple[str, list[Remark]]:
    fits = {mark: [bool(pattern.fullmatch(word)) for word in bare] for mark, pattern in _PATTERNS.items()}
    if decimals.given or not all(fits["point"]) or not all(fits["comma"]):
        mark = decimals.given or max(fits, key=lambda each: sum(fits[each]))
        if not all(fits[mark]):
            raise CellFault(words[fits[mark].index(False)], f"is not a number with a decimal {mark}")
        return mark, []
    marked = [word for word, plain in zip(words, bare, strict=True) if "." in plain or "," in plain]
    if not marked:
        return "point", []
    sign = "comma" if "," in marked[0] else "point"
    if sign == "point" and decimals.point_is_sure:
        return "point", []
    beside_whole_numbers = len(marked) < len(words) and decimals.doubt == "beside whole numbers"
    if not decimals.shown and (sign == "comma" or beside_whole_numbers or decimals.doubt == "always"):
        problem = f"could have a decimal or a thousands {sign}; set --decimal to comma or point"
        raise CellFault(marked[0], problem, "decimal")
    mark = "point" if sign == "point" and decimals.doubt == "never" else decimals.shown or "point"
    return mark, [Remark(f"Read with a decimal {mark}: {{}}; --decimal changes that.", f"{marked[0]} in {{}}")]
