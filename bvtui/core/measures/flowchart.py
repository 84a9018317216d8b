"""The training/validation flowchart. The gap is validation error less training error."""

from dataclasses import dataclass
from typing import NamedTuple

from bvtui.core.text import marked, rounded

NEAR = 1.25  # validation error within this factor of the floor counts as at the floor

QUESTIONS = ("Training error high?", "Big gap?", "Near the floor?")
_VERDICT_ON_YES = ("bias", "variance", "floor")
_BELOW_FLOOR = (
    "Validation error is clearly below the floor. Likely causes: a feature that leaks the target, "
    "copies of a row on both sides of the split, tuning on the validation set, or a floor set too high."
)
_BELOW_TRAINING = (
    "Validation error is clearly below training error. Likely causes: an easier or very small validation set, "
    "a leak, or a training loss that includes dropout, augmentation or a penalty."
)


class Answer(NamedTuple):
    question: str
    yes: bool
    numbers: str  # the quantity that the question names, against its limit
    limit: str = ""  # where that limit comes from


@dataclass(frozen=True)
class Walk:
    train: float
    validation: float
    floor: float | None
    verdict: str
    route: tuple[Answer, ...]
    oddity: str | None = None

    @property
    def both_large(self) -> bool:
        if self.floor is None or self.verdict not in ("bias", "variance"):
            return False
        return 0.1 < (self.train - self.floor) / (self.validation - self.floor) < 0.6


def cut_points(train: float, validation: float) -> tuple[float, float]:
    """With the floor under the first, the verdict is bias; then variance up to the second; then done."""
    done = validation / NEAR
    return max(min((3 * train - validation) / 2, done), 0), done


def walk(
    train: float,
    validation: float,
    floor: float | None,
    *,
    margins: tuple[float, float] | None = None,
    unsettled: bool = False,
) -> Walk:
    """`margins` say how far validation may fall below training and the floor by chance: by default, by a quarter."""
    level = floor or 0.0
    below_training, below_floor = margins or (train / 4, level / 4)
    if validation < level - below_floor:
        route = _odd_route(validation, level, "the floor", unsettled)
        return Walk(train, validation, floor, "recheck", route, _BELOW_FLOOR)
    if validation < train - below_training:
        route = _odd_route(validation, train, "training error", unsettled)
        return Walk(train, validation, floor, "recheck", route, _BELOW_TRAINING)
    if floor is None:
        return Walk(train, validation, None, "depends", ())
    route = _route(train, validation, floor, unsettled)
    return Walk(train, validation, floor, _VERDICT_ON_YES[len(route) - 1], route)


def _route(train: float, validation: float, floor: float, unsettled: bool) -> tuple[Answer, ...]:
    """The questions, up to the first that is answered yes."""
    gap, near = validation - train, NEAR * floor
    is_above_the_floor, high = validation > near, (floor + gap / 2, "floor + half the gap")

    def answer(question: int, name: str, value: float, is_over: bool, limit: tuple[float, str]) -> Answer:
        is_shaky = unsettled and name != "training"
        shown, shown_limit = rounded(value), rounded(limit[0], unsettled and limit is high)
        sign = "≤" if not is_over else "≥" if shown == rounded(limit[0]) else ">"
        # The last question asks whether something is low, and the others whether it is high.
        yes = is_over != (name == "validation")
        return Answer(QUESTIONS[question], yes, f"{name} {marked(shown, is_shaky)} {sign} {shown_limit}", limit[1])

    if train <= floor + (validation - floor) / 3:  # the same as the floor plus half the gap
        first = answer(0, "training", train, False, high)
    elif is_above_the_floor:
        return (answer(0, "training", train, True, high),)
    elif train <= near:
        first = answer(0, "training", train, False, (near, f"{NEAR} × floor"))
    else:
        first = Answer(QUESTIONS[0], False, "validation is not high")
    room_left = near - train, f"{NEAR} × floor − training"
    if is_above_the_floor:
        return first, answer(1, "gap", gap, True, max(room_left, (2 * (train - floor), "2 × (training − floor)")))
    second = answer(1, "gap", gap, False, room_left)
    return first, second, answer(2, "validation", validation, False, (near, f"{NEAR} × floor"))


def _odd_route(validation: float, level: float, name: str, unsettled: bool) -> tuple[Answer, ...]:
    skipped = (Answer(question, False, "validation is too low") for question in QUESTIONS[:2])
    too_low = f"validation {rounded(validation, unsettled)} ≪ {rounded(level)}"
    return *skipped, Answer(QUESTIONS[2], False, too_low, name)


def verdict_by_variance(validation: float, floor: float, variance: float, can_be_done: bool = True) -> str:
    """Where variance has been measured, the gap need not stand in for it. Bias² is the rest of the excess."""
    if can_be_done and validation <= NEAR * floor:
        return "floor"
    return "variance" if variance >= (validation - floor) / 2 else "bias"


def chance_margin(error: float, rows: int, rate: bool = False) -> float:
    """Three standard errors of a mean over `rows` whose true value is `error`."""
    return float(3 * (error * (1 - error) / rows) ** 0.5 if rate else 3 * error * (2 / rows) ** 0.5)
