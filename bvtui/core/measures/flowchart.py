"""The training/validation flowchart. T is training error, V validation error and F the floor."""

from dataclasses import dataclass
from typing import NamedTuple

from bvtui.core.text import rounded

NEAR = 1.25  # V within this factor of F counts as at the floor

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
    numbers: str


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
    """`margins` say how far V may fall below T and below F by chance; failing that, a quarter of each."""
    level = floor or 0.0
    below_training, below_floor = margins or (train / 4, level / 4)
    if validation < level - below_floor:
        route = _odd_route(validation, f"F {rounded(level)}", unsettled)
        return Walk(train, validation, floor, "recheck", route, _BELOW_FLOOR)
    if validation < train - below_training:
        route = _odd_route(validation, f"T {rounded(train)}", unsettled)
        return Walk(train, validation, floor, "recheck", route, _BELOW_TRAINING)
    if floor is None:
        return Walk(train, validation, None, "depends", ())
    route = _route(train, validation, floor, unsettled)
    return Walk(train, validation, floor, _VERDICT_ON_YES[len(route) - 1], route)


def _route(train: float, validation: float, floor: float, unsettled: bool) -> tuple[Answer, ...]:
    """The questions, up to the first that is answered yes."""
    shown_t, shown_v, shown_f = f"T {rounded(train)}", f"V {rounded(validation, unsettled)}", f"F {rounded(floor)}"
    a_third_of_the_way, near = floor + (validation - floor) / 3, NEAR * floor
    is_above_the_floor = validation > near
    if train <= a_third_of_the_way:
        first = Answer(QUESTIONS[0], False, f"{shown_t} ≤ {rounded(a_third_of_the_way, unsettled)}")
    elif is_above_the_floor:
        return (Answer(QUESTIONS[0], True, f"{shown_t} > {rounded(a_third_of_the_way, unsettled)}"),)
    else:
        first = Answer(QUESTIONS[0], False, f"{shown_t} ≈ {shown_f}")
    if is_above_the_floor:
        return first, Answer(QUESTIONS[1], True, f"{shown_v} > {rounded(near)}")
    second = Answer(QUESTIONS[1], False, f"{shown_v} ≤ {rounded(near)}")
    return first, second, Answer(QUESTIONS[2], True, f"{shown_v} ≈ {shown_f}")


def _odd_route(validation: float, far_above_it: str, unsettled: bool) -> tuple[Answer, ...]:
    skipped = (Answer(question, False, "skip: V is too low") for question in QUESTIONS[:2])
    return *skipped, Answer(QUESTIONS[2], False, f"V {rounded(validation, unsettled)} ≪ {far_above_it}")


def chance_margin(error: float, rows: int, rate: bool = False) -> float:
    """Three standard errors of a mean over `rows` whose true value is `error`."""
    return float(3 * (error * (1 - error) / rows) ** 0.5 if rate else 3 * error * (2 / rows) ** 0.5)
