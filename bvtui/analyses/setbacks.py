"""What to say when fits are left out, fail, do not converge or make no difference."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby

from bvtui.core.axis import AS_GIVEN, Axis
from bvtui.core.text import exact, listed, sentence


def omissions(label: str, left_out: dict[float, str]) -> list[str]:
    """A sentence for each reason that values were left out."""
    by_reason = groupby(sorted(left_out, key=lambda value: (left_out[value], value)), key=left_out.__getitem__)
    if label == AS_GIVEN:
        return [sentence(reason.rstrip(".")) for reason, _ in by_reason]
    return [
        f"Left out {label} {listed(map(exact, values), most=5)}: {reason.rstrip('.')}." for reason, values in by_reason
    ]


def untried(what: str, reason: object) -> str:
    return f"Not measured: {what}, because {str(reason).rstrip('.')}."


def unconverged(axis: Axis, advice: dict[float, str]) -> list[str]:
    """One sentence, however many fits it is about."""
    if not advice:
        return []
    values = axis.ordered(tuple(advice))
    where = "" if axis.is_fixed else f" at {axis.label} {listed(map(exact, values), most=5)}"
    return [f"Fits did not converge{where}, so their errors may be too high: {advice[values[0]]}."]


def all_alike(axis: Axis, figures: Mapping[float, Sequence[float]]) -> bool:
    """Whether values that really differ gave figures that differ by no more than round-off."""
    if len({value if (size := axis.size(value)) is None else size for value in figures}) < 2:
        return False
    first, *others = figures.values()
    return all(math.isclose(a, b) for row in others for a, b in zip(first, row, strict=True))


def changes_nothing(axis: Axis) -> str:
    return f"{axis.label} changes nothing: every value tried gives the same fits, so none is best."
