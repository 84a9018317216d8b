"""What marks a missing value."""

import re
from contextlib import suppress

import numpy as np

from bvtui.core.kinds import NONE
from bvtui.core.stacks import Array

AMONG_WORDS = frozenset(("?", "na", "n/a", "nan", "null", "#n/a", "<na>"))
AMONG_NUMBERS = AMONG_WORDS | {"none", "missing", "-", "--", "–", "—", ".", "..", "n.a."}

_NINES = re.compile(r"-9+(\.9+)?|99+(\.9+)?")


def is_usual_gap(cell: str) -> bool:
    return not cell or cell.lower() in AMONG_NUMBERS


def marks(missing: tuple[str, ...] | None, usual: frozenset[str]) -> frozenset[str]:
    """The marks in force, in lower case, given the `missing` setting."""
    if missing is None:
        return usual
    return frozenset(() if missing == (NONE,) else (mark.lower() for mark in missing))


def numeric_marks(missing: tuple[str, ...] | None) -> list[float]:
    found = []
    for mark in missing or ():
        with suppress(ValueError):
            found.append(float(mark.replace("−", "-").replace(",", ".")))
    return found


def suspected_mark(values: Array) -> float | None:
    """A figure such as -999 that lies apart from all the others, as a code for "unknown" does."""
    known = values[~np.isnan(values)]
    for end in (known.min(), known.max()) if len(known) else ():
        if not (end == -1 or _NINES.fullmatch(f"{end:.12g}")) or not len(rest := known[known != end]):
            continue
        low, high = rest.min(), rest.max()
        far = max(low - end, end - high) > 1.5 * (high - low) > 0
        only_negative = end < 0 <= low and (end < -1 or (len(known) - len(rest) > 1 and high > 5))
        if only_negative or (far and end != -1):
            return float(end)
    return None
