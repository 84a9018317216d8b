"""What marks a missing value."""

import re
from contextlib import suppress

import numpy as np

from bvtui.core.settings.kinds import NONE
from bvtui.core.stacks import Array

AMONG_WORDS = frozenset(("?", "na", "n/a", "nan", "null", "#n/a", "<na>"))
AMONG_NUMBERS = AMONG_WORDS | {
    "none",
    "missing",
    "-",
    "--",
    "–",
    "—",
    ".",
    "..",
    "n.a.",
    "#div/0!",
    "#value!",
    "#num!",
    "#ref!",
}

# Runs of nines as surveys and instruments use them, other runs of one digit, and the ends of number formats.
_CODE = re.compile(r"-[19]|-?9+[7-9](\.\d+)?|-?999+0|-?(\d)\2\2+|-?3276[78]|65535|-?\d(\.\d+)?e\+[2-9]\d|-\d00+")


def is_usual_gap(cell: str) -> bool:
    return not cell or cell.lower() in AMONG_NUMBERS


def marks(missing: tuple[str, ...] | None, usual: frozenset[str]) -> frozenset[str]:
    """The marks in force, in lower case, given the `missing` setting."""
    if missing is None:
        return usual
    return frozenset(() if missing == (NONE,) else (mark.lower() for mark in missing))


def is_numeric_mark(cell: object, missing: tuple[str, ...] | None) -> bool:
    """Whether a cell is one of the marks in another spelling, as -999.0 is -999."""
    return missing is not None and any(mark in numeric_marks(missing) for mark in numeric_marks((str(cell),)))


def numeric_marks(missing: tuple[str, ...] | None) -> list[float]:
    found = []
    for mark in missing or ():
        with suppress(ValueError):
            found.append(float(mark.replace("−", "-").replace(",", ".")))
    return found


def suspected_marks(values: Array) -> list[str]:
    """Figures such as -999 that lie apart from all the others, as codes for "unknown" do."""
    known = values[~np.isnan(values)]
    if not len(known) or not any(_CODE.fullmatch(f"{end:.12g}") for end in (known.min(), known.max())):
        return []
    distinct, counts = np.unique(known, return_counts=True)
    ends = np.unique([*distinct[:3], *distinct[-3:]])
    codes = [end for end in ends.tolist() if _CODE.fullmatch(f"{end:.12g}")]
    if len(rest := distinct[~np.isin(distinct, codes)]) < 2:
        return []
    low, high = rest.min(), rest.max()

    def lies_apart(code: float) -> bool:
        if code == -1:
            return bool(low >= 0 and high > 5 and counts[distinct == -1].sum() > 1)
        return bool(code < 0 <= low or max(low - code, code - high) > 1.5 * (high - low))

    return [f"{code:.12g}" for code in codes if lies_apart(code)]
