"""The flowchart as boxes, with the route taken lit up."""

from dataclasses import dataclass
from typing import NamedTuple

from bvtui.analyses.findings import Findings
from bvtui.core.measures.flowchart import QUESTIONS, Answer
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
RECHECK = Outcome("recheck", "RE-CHECK", ("the target, split and metric", "target, split, metric"))


@dataclass(frozen=True)
class Flowchart:
    errors: tuple[tuple[str, str], ...]  # what fitting the model gave: text and ink
    route: tuple[Answer, ...]  # the questions that have been reached
    ending: str | None  # the verdict, once the route has got there
    title: str = "Flowchart"
    caption: str = "gap = validation − training"


def flowchart(found: Findings, *, asked: int = len(QUESTIONS), with_floor: bool = True) -> Flowchart:
    walk = found.walk
    errors = (
        (f"training {rounded(walk.train)}", "train"),
        (f"validation {rounded(walk.validation, found.unsettled)}", "total"),
        *only_if(with_floor and walk.floor is not None, (f"floor {rounded(walk.floor)}", "noise")),
    )
    return Flowchart(errors, walk.route[:asked], walk.verdict if asked >= len(walk.route) else None)
