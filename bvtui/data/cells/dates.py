"""Dates as numbers. Where text can be read in several ways, each is tried, and they must agree on the order."""

import re
import warnings
from typing import NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array
from bvtui.data.cells.column import CellFault, Cells

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_FULL_DATE = (
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}).*"
    r"|\d\d?[- ][^\W\d]{3,}\.?[- ]\d{2,4}|[^\W\d]{3,}\.? \d\d?,? \d{4}"
)
_MAY_BE_A_DATE = rf"(?i).*({_MONTH}.*\d|\d.*{_MONTH}|q[1-4]|[1-4]q|\d[-/.wm]\d|\d-w\d).*"
_TIME_OF_DAY = r"\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?| ?[ap]m)"
_CLOCK = re.compile(rf"(?i)(?:^|[\sT,]+)({_TIME_OF_DAY}(?: ?(?:Z|UTC|GMT)?(?:[+-]\d\d?(?::?\d\d)?)?)?)")
# Dates that would pass for numbers, and would sort wrongly as numbers. Each pattern's groups are the date's parts.
_AS_NUMBERS = (
    r"(\d\d?)\.((?:19|20)\d\d)",
    r"(0?[1-9]|1[0-2])((?:19|20)\d\d)",
    r"([0-3]?\d)([0-3]\d)((?:19|20)\d\d)",
)
_WITH_LEADING_ZEROS = (r"([0-3]\d)\.(\d\d)", r"([0-3]\d)([0-3]\d)(\d\d)")

# Formats for the parts of a date, once any marks between them are spaces.
_CLEAR = ("%Y %m %d", "%Y %b %d", "%d %b %Y", "%b %d %Y", "%b %Y", "%Y %b", "%m %Y", "%Y %m", "%G w %V %u")
_WAYS = {
    "day/month": ("%d %m %Y", "%d %m %y", "%d %b %y"),
    "month/day": ("%m %d %Y", "%m %d %y", "%b %d %y"),
    "year/month": ("%y %m %d", "%y %m", "%y %b"),
    "month/year": ("%b %y", "%m %y"),
}
_WITHOUT_YEAR = ("%b %d", "%d %b", "%m %d", "%d %m")
_YEAR = pd.Timedelta(days=365.2425)
_EPOCH = pd.Timestamp(0, tz="UTC").as_unit("us")  # in nanoseconds, only years from 1677 to 2262 can be held
_ADVICE = "write the dates as 2024-01-31"


class _Reading(NamedTuple):
    way: str
    times: Cells


def _sample(cells: Cells) -> Cells:
    return pd.Series([str(cell).strip() for cell in cells.head(500).dropna().head(50)], dtype=object)


def are_dates(cells: Cells) -> bool:
    return bool(_sample(cells).str.fullmatch(_FULL_DATE).mean() > 0.5)


def are_dotted_months(cells: Cells) -> bool:
    """Such as 03.2024."""
    sample = _sample(cells)
    return bool(sample.str.fullmatch(r"(0\d|1[0-2])\.(19|20)\d\d").all() and sample.str.startswith("0").any())


def can_be_read(cells: Cells) -> bool:
    """Whether text in any other spelling is dates, in one way or several."""
    words = _sample(cells)
    if not words.str.fullmatch(_MAY_BE_A_DATE).all():
        return False
    return any(each.times.notna().all() for each in _readings(words))


def disguised_as_numbers(cells: Cells) -> "Cells | None":
    """Cells such as 31012024 or 2015.10 with their parts set apart, or None if they are plain numbers."""
    if cells.isna().all():
        return None
    words = cells.dropna().map(str).astype(object).str.strip().str.removesuffix(".0")
    patterns = [*_AS_NUMBERS, *(_WITH_LEADING_ZEROS if words.str.match(r"0\d").any() else ())]
    if words.str.endswith(".10").any() and words.str.endswith(".1").any():
        patterns.append(r"((?:19|20)\d\d)\.(\d\d?)")
    year_first = words.str.fullmatch(r"(19|20)\d\d(0\d|1[0-2])([0-3]\d)?").all()
    for pattern in () if year_first else patterns:
        if words.head(50).str.fullmatch(pattern).all() and words.str.fullmatch(pattern).all():
            return words.str.extract(pattern).agg("/".join, axis=1).reindex(cells.index)
    return None


def in_years(times: Cells) -> Cells:
    """Such as 2024.5 for the middle of 2024."""
    years: Cells = 1970 + (times.dt.as_unit("us") - _EPOCH).dt.total_seconds() / _YEAR.total_seconds()
    return years


def read_times(cells: Cells) -> Cells:
    """Dates and times, from text or from objects that hold them. Gaps stay gaps."""
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = pd.Series(pd.PeriodIndex(cells).to_timestamp(), cells.index)
    if pd.api.types.is_datetime64_any_dtype(cells):
        return pd.to_datetime(cells, utc=True)
    codes, distinct = pd.factorize(cells)
    words = pd.Series([str(cell).strip() for cell in distinct], dtype=object)
    return _agreed(words, _readings(words)).reindex(codes).set_axis(cells.index)


def _parsed(words: Cells, layout: str) -> Cells:
    with warnings.catch_warnings(action="ignore"):
        return pd.to_datetime(words, format=layout, utc=True, errors="coerce").dt.as_unit("us")


def _readings(words: Cells) -> list[_Reading]:
    times = _parsed(words.where(words.str.match(r"\d{4}(-|\d{4}|$)")), "ISO8601")
    if times.notna().all():
        return [_Reading("", times)]
    clocks = words[times.isna()].str.extract(_CLOCK)[0].fillna("0:00")
    time_of_day = _parsed("1970-01-01 " + clocks, "mixed") - _EPOCH
    parts = words[times.isna()].map(_parts)

    def read(layouts: tuple[str, ...], known: Cells) -> Cells:
        for layout in layouts:
            if known.isna().any():
                todo = parts[known.isna()]
                year, spelled = ("2000 ", "%Y ") if layout in _WITHOUT_YEAR else ("", "")  # a leap year
                found = _parsed(year + todo, spelled + layout)
                known = known.fillna((_in_one_century(found) if "%y" in layout else found) + time_of_day)
        return known

    times = read(_CLEAR, times)
    if times.notna().all():
        return [_Reading("", times)]
    found = [_Reading(way, read(layouts, times)) for way, layouts in _WAYS.items()]
    return found + [_Reading("a day with no year", read((layout,), times)) for layout in _WITHOUT_YEAR]


def _parts(word: str) -> str:
    """The date alone, as numbers and three-letter months with spaces between."""
    text = re.sub(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b", "", _CLOCK.sub(" ", word).lower())
    text = re.sub(rf"{_MONTH}[a-z]*", r"\1", text)
    text = re.sub(r"^([1-4])q", r"q\1 ", text)
    text = re.sub(r"q([1-4])(?!\d)", lambda found: f" {('jan', 'apr', 'jul', 'oct')[int(found[1]) - 1]} ", text)
    text = re.sub(r"w(\d\d?)$", r"w\1 1", re.sub(r"(?<=\d{4})m(?=\d)", " ", text))
    return " ".join(re.findall(r"\d+|[^\W\d]+", text)) or ("1970 1 1" if _CLOCK.match(word) else "")


def _in_one_century(times: Cells) -> Cells:
    """Years of two digits wrap at 1969, which would put 1965 after 1975. The longest empty stretch is the true wrap."""
    years = np.unique(times.dt.year.dropna())
    if len(years) < 2 or np.diff(years).max() <= years[0] + 100 - years[-1]:
        return times
    last_early_year = years[np.diff(years).argmax()]
    earlier: Cells = times.mask(times.dt.year > last_early_year, times - pd.DateOffset(years=100))
    return earlier


def _agreed(words: Cells, readings: list[_Reading]) -> Cells:
    whole = [each for each in readings if each.times.notna().all()]
    if not whole:
        nearest = max(readings, key=lambda each: each.times.count())
        stray = words[nearest.times.isna()].iloc[0]
        if any(each.times[words == stray].notna().all() for each in readings):
            raise CellFault(stray, f"is not {nearest.way} like the others; {_ADVICE}")
        raise CellFault(stray, f"is not a date or a number; {_ADVICE}")
    likely = [each for each in whole if _evenly_spaced(each.times)] or _compact(whole)
    first, *others = likely
    if first.way == "a day with no year" and first.times.dt.month.nunique() > 1:
        raise CellFault(words.iloc[0], f"has no year, so the order of the dates is not known; {_ADVICE}")
    for other in others:
        if not np.array_equal(_order(first.times), _order(other.times)):
            cell = words[first.times != other.times].iloc[0]
            raise CellFault(cell, f"could be {first.way} or {other.way}; {_ADVICE}")
    return first.times


def _order(times: Cells) -> Array:
    return times.rank(method="dense").to_numpy()


def _evenly_spaced(times: Cells) -> bool:
    """A series by the day, week, month or year, with none missing. A wrong reading is never so tidy."""
    days = times.dt.normalize().drop_duplicates().sort_values()
    months = 12 * days.dt.year + days.dt.month
    monthly = months.is_unique and months.diff().nunique() == 1
    return len(days) > 2 and (monthly or days.diff().nunique() == 1)


def _compact(readings: list[_Reading]) -> list[_Reading]:
    """Taking the day for the year scatters dates over three decades, which tells against that reading."""
    spans = [(each.times.max() - each.times.min()).days / _YEAR.days for each in readings]
    if any(each.way in ("month/year", "a day with no year") for each in readings):
        return readings
    compact = [each for each, span in zip(readings, spans, strict=True) if span <= max(2 * min(spans), 5)]
    # With nothing to choose between them, a year of two digits comes last, as nearly everyone writes it.
    return [each for each in compact if each.way != "year/month"] or compact
