"""Lengths of time written as text."""

import re

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array

_CLOCK = re.compile(r"(-)?(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)")
_UNIT = r"(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s|ms)"
_SPELLED = re.compile(rf"-?(\d+(\.\d+)? ?{_UNIT},? ?)+(\+?\d+:\d\d:\d\d(\.\d+)?)?|P(?=T?\d)[\d.WDTHMS]+")


def are_durations(words: list[str]) -> Array:
    """Which words are durations. Those that share one unit, such as 5m, may be metres, and are not."""
    found = np.array([bool(_CLOCK.fullmatch(word) or _SPELLED.fullmatch(word)) for word in words], dtype=bool)
    shapes = {re.sub(r"[\d.\s-]", "", word) for word in np.array(words, dtype=object)[found]}
    return np.zeros_like(found) if shapes in ({"m"}, {"s"}, {"d"}, {"h"}) else found


def seconds(words: list[str]) -> Array:
    """NaN where a word cannot be read. Two parts, as in 12:30, are minutes and seconds."""
    found = np.full(len(words), np.nan)
    clocks = [_CLOCK.fullmatch(word) for word in words]
    for i, clock in enumerate(clocks):
        if clock:
            sign, hours, minutes, rest = clock.groups()
            found[i] = (-1 if sign else 1) * (3_600 * int(hours or 0) + 60 * int(minutes) + float(rest))
    spelled = [i for i, clock in enumerate(clocks) if not clock]
    # pandas knows hr and min, but not their plurals, and spells days with a capital.
    texts = [re.sub(r"(?<=[\d ])d\b|(?<=\d)d(?=\d)", "D", re.sub(r"(hr|min|sec)s\b", r"\1", words[i])) for i in spelled]
    found[spelled] = pd.to_timedelta(texts, errors="coerce").total_seconds()
    return found
