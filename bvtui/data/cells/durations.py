"""Lengths of time written as text."""

import re

import numpy as np

from bvtui.core.stacks import Array

_SECONDS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1, "ms": 0.001}
_CLOCK = r"(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)"
_PART = r"(\d+(?:\.\d+)?) ?(weeks?|days?|d|hours?|hrs?|h|minutes?|mins?|ms|m|seconds?|secs?|s)(?![a-z])"
_WRITTEN = re.compile(rf"-?(({_PART},? ?)+(\+?{_CLOCK})?|{_CLOCK})")
_ISO = re.compile(r"P(?=T?\d)(\d+D)?(T(\d+(\.\d+)?[HMS])+)?(?<=[DHMS])")
_FEW = 10


def are_durations(words: list[str]) -> Array:
    """Which of a column's distinct words are durations. None are, if they could as well be something else."""
    found = np.array([bool(_WRITTEN.fullmatch(word) or _ISO.fullmatch(word)) for word in words], dtype=bool)
    timed = [word for word, is_one in zip(words, found, strict=True) if is_one]
    units = {unit for word in timed for _, unit in re.findall(_PART, word)}
    metres_or_months = "m" in units and not {unit[0] for unit in units} & {"h", "s"}
    decades_or_codes = len(units) == 1 and len(min(units)) == 1
    ratios = len(words) <= _FEW and all(re.fullmatch(r"\d+:\d+", word) for word in timed)
    doubtful = metres_or_months or decades_or_codes or ratios or (len(words) <= _FEW and not found.all())
    return np.zeros_like(found) if doubtful else found


def seconds(word: str) -> float:
    """Two parts, as in 12:30, are minutes and seconds."""
    text = word.lower().replace("t", " ") if _ISO.fullmatch(word) else word
    parts = sum(float(count) * _SECONDS.get(unit, _SECONDS[unit[0]]) for count, unit in re.findall(_PART, text))
    clock = sum(3_600 * int(h or 0) + 60 * int(m) + float(s) for h, m, s in re.findall(_CLOCK, text))
    if not word.startswith("-"):
        return float(parts + clock)
    return float(clock - parts if "+" in word else -parts - clock)  # pandas writes -1 days +23:00:00
