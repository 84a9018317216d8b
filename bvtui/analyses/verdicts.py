"""What each verdict is called, and what to do about it."""

from typing import NamedTuple


class Wording(NamedTuple):
    headline: str
    name: str  # within a sentence
    advice: str
    brief_advice: str = ""  # for a narrow screen


VERDICTS = {
    "bias": Wording(
        "Of the error that can be removed, most is bias",
        "bias",
        "add capacity or informative features, or regularise less",
        "add capacity",
    ),
    "variance": Wording(
        "Of the error that can be removed, most is variance",
        "variance",
        "get more data, regularise, bag, stop early or drop irrelevant features",
        "get more data",
    ),
    "floor": Wording(
        "At the floor: little of the error can be removed",
        "at the floor",
        "stop tuning; only new information moves the floor",
        "stop tuning",
    ),
    "recheck": Wording(
        "Re-check: these errors cannot be trusted", "re-check", "check the target, the split and the metric"
    ),
    "depends": Wording(
        "It depends on the floor", "an honest run", "give the best score you believe possible as the floor"
    ),
}
BEST_OF_FAMILY = "This is already the best of its family."
