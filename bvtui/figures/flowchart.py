"""The flowchart as boxes, with the route taken lit up."""

from dataclasses import dataclass
from typing import NamedTuple

from bvtui.analyses.findings import Findings
from bvtui.core.measures.flowchart import QUESTIONS, Answer, Walk, cut_points
from bvtui.core.text import only_if, rounded

VERDICT_INKS = {"bias": "bias", "variance": "variance", "floor": "good", "recheck": "warn", "depends": "total"}


class Outcome(NamedTuple):
    verdict: str
    title: str
    advice: tuple[str, ...]  # at several lengths, the longest first

    @property
    def ink(self) -> str:
        return VERDICT_INKS[self.verdict]


# What a yes to each question leads to, and then what is left.
OUTCOMES = (
    Outcome("bias", "BIAS", ("add capacity or features", "add capacity", "bend more")),
    Outcome("variance", "VARIANCE", ("get data, or regularise", "get more data", "more data")),
    Outcome("floor", "AT FLOOR", ("stop tuning", "stop")),
)
RECHECK = Outcome("recheck", "RE-CHECK", ("for a leak or a wrong floor", "for a leak"))


@dataclass(frozen=True)
class Flowchart:
    errors: tuple[tuple[str, str], ...]  # what fitting the model gave: text and ink
    route: tuple[Answer, ...]  # the questions that have been reached
    ending: str | None  # the verdict, once the route has got there
    unasked: tuple[str, ...]  # what each question's box says if it has no answer
    title: str = "Flowchart"
    caption: str = "gap = validation − training"


def flowchart(found: Findings, *, asked: int = len(QUESTIONS), with_floor: bool = True) -> Flowchart:
    walk = found.walk
    errors = (
        (f"training {rounded(walk.train)}", "train"),
        (f"validation {rounded(walk.validation, found.unsettled)}", "total"),
        *only_if(with_floor and walk.floor is not None, (f"floor {rounded(walk.floor)}", "noise")),
    )
    ending = walk.verdict if asked >= max(len(walk.route), 1) else None
    unasked = _conditions(walk) if ending == "depends" else ("not reached" if ending else "",) * len(QUESTIONS)
    return Flowchart(errors, walk.route[:asked], ending, unasked)


def _conditions(walk: Walk) -> tuple[str, ...]:
    """With no floor, each answer depends on it."""
    low, high = cut_points(walk.train, walk.validation)
    return (
        f"yes if floor < {rounded(low)}" if low else "no, whatever the floor",
        f"yes if floor < {rounded(high)}" if high > low else "no",
        f"yes if floor ≥ {rounded(high)}",
    )
