"""The training/validation flowchart. T is training error, V validation error and F the floor."""

from dataclasses import dataclass
from typing import NamedTuple

from bvtui.core.text import rounded

NEAR = 1.25  # V within this factor of F counts as at the floor

QUESTIONS = ("Training error high?", "Big gap?", "Near the floor?")
HEADLINES = {
    "bias": "BIAS dominates",
    "variance": "VARIANCE dominates",
    "floor": "AT THE FLOOR",
    "recheck": "RE-CHECK",
    "depends": "IT DEPENDS on the floor",
}
ADVICE = {
    "bias": "add capacity or informative features, or regularise less",
    "variance": "get more data, regularise, bag, stop early or drop irrelevant features",
    "floor": "stop tuning; only new information moves the floor",
    "recheck": "check the target, the split and the metric",
    "depends": "give the best score you believe possible as the floor",
}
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
    t, v, f = train, validation, floor or 0.0
    below_t, below_f = margins or (t / 4, f / 4)
    oddity = _BELOW_FLOOR if v < f - below_f else _BELOW_TRAINING if v < t - below_t else None
    shown_t, shown_v = f"T {rounded(t)}", f"V {rounded(v, unsettled)}"
    if oddity:
        under = f"F {rounded(f)}" if oddity is _BELOW_FLOOR else shown_t
        numbers = ("skip: V is too low", "skip: V is too low", f"{shown_v} ≪ {under}")
        return Walk(t, v, floor, "recheck", tuple(map(Answer, QUESTIONS, [False] * 3, numbers)), oddity)
    if floor is None:
        return Walk(t, v, None, "depends", ())
    above, bar = v > NEAR * f, f + (v - f) / 3
    high = above and t > bar
    first = f"{shown_t} {'>' if t > bar else '≤'} {rounded(bar, unsettled)}"
    route = [Answer(QUESTIONS[0], high, first if above or t <= bar else f"{shown_t} ≈ F {rounded(f)}")]
    if not high:
        route.append(Answer(QUESTIONS[1], above, f"{shown_v} {'>' if above else '≤'} {rounded(NEAR * f)}"))
    if not above:
        route.append(Answer(QUESTIONS[2], True, f"{shown_v} ≈ F {rounded(f)}"))
    return Walk(t, v, floor, "bias" if high else "variance" if above else "floor", tuple(route))


def chance_margin(error: float, rows: int, rate: bool = False) -> float:
    """Three standard errors of a mean over `rows` whose true value is `error`."""
    return float(3 * (error * (1 - error) / rows) ** 0.5 if rate else 3 * error * (2 / rows) ** 0.5)
