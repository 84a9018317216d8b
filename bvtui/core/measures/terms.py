"""One measured decomposition, and the rule that says which of its figures can be trusted."""

import math
from dataclasses import dataclass, field

from bvtui.core.measures.decision_map import DecisionMap
from bvtui.core.measures.losses import Loss
from bvtui.core.measures.portrait import Portrait

LABELS = {"bias2": "bias²", "bias2_plus_noise": "bias²+noise", "bias_plus_noise": "bias+noise"}
LABELS |= {"variance_harmful": "harmful", "variance_helpful": "helpful"}

UNSETTLED_MEANS = (
    "A figure marked ? is unsettled: it rests on a few wild fits or rows, so another seed could change it a great "
    "deal. Do not rely on its size. The median fit's error is steadier."
)

# With fewer independent draws than this, the standard errors are themselves guesses.
FEWEST_DRAWS = 8
# A standard error over these shares matters: of the figure itself, of the total, and of the noise.
OF_ITSELF, OF_TOTAL, OF_NOISE = 0.15, 0.08, 0.01
OF_ERROR_RATE = 0.02
UNSETTLED_RULE = (
    f"A variance is marked when its standard error is over {OF_ITSELF:.0%} of it and {OF_TOTAL:.0%} of the total; a "
    f"bias², when its standard error is over {OF_ITSELF:.0%} of it and {OF_NOISE:.0%} of the noise. Both are, with "
    f"fewer than {FEWEST_DRAWS} independent draws. The error rate's bias and variance are marked when the bias's "
    f"standard error is over {OF_ERROR_RATE:.0%} of the total."
)


def unsettled_means(loss: Loss) -> str:
    if loss.is_rate:
        return "A figure marked ? is unsettled: it rests on a close vote or a rough estimate. Do not rely on its size."
    return UNSETTLED_MEANS


@dataclass(frozen=True, kw_only=True)
class Terms:
    value: float
    bias2: float | None  # None on a table, where bias² and noise come only as a sum
    variance: float
    noise: float | None
    total: float
    train: float
    median: float
    bias2_se: float | None
    variance_se: float
    total_se: float
    unsettled: tuple[str, ...]
    error_rate: float | None = None
    portrait: Portrait | None = field(default=None, repr=False, compare=False)
    map: DecisionMap | None = field(default=None, repr=False, compare=False)

    @property
    def bias2_plus_noise(self) -> float:
        return max(self.total - self.variance, 0.0)

    @property
    def parts(self) -> tuple[str, ...]:
        """The names of the terms that add up to the total. The one that holds the bias comes first."""
        return ("bias2_plus_noise", "variance") if self.bias2 is None else ("bias2", "variance", "noise")

    @property
    def variance_of_predictions(self) -> float:
        return self.variance

    def of(self, term: str) -> float:
        value: float = getattr(self, term)
        return value

    @property
    def true_state(self) -> str | None:
        """What a perfect diagnosis would say."""
        if self.noise is None:
            return None
        bias = self.of(self.parts[0])
        if bias + self.variance <= self.noise / 4:
            return "floor"
        return "bias" if bias > self.variance else "variance"


@dataclass(frozen=True, kw_only=True)
class RateTerms(Terms):
    """Of the error rate. Its bias is no square, and its variance is the harmful part less the helpful."""

    chance_variance: float  # of the predicted chances
    bias2: None = None
    bias2_se: None = None
    # In a world
    bias: float | None = None
    bias_se: float | None = None
    variance_harmful: float | None = None
    variance_helpful: float | None = None

    @property
    def bias_plus_noise(self) -> float:
        return self.bias2_plus_noise

    @property
    def parts(self) -> tuple[str, ...]:
        return ("bias_plus_noise", "variance") if self.bias is None else ("bias", "variance", "noise")

    @property
    def variance_of_predictions(self) -> float:
        return self.chance_variance


def change_in(term: str, before: Terms, after: Terms) -> float:
    """Exactly 0 where the two differ only by round-off."""
    old, new = getattr(before, term), getattr(after, term)
    return 0.0 if math.isclose(old, new) else float(new - old)


def is_unsettled(value: float, standard_error: float, material: float, draws: int) -> bool:
    """Whether the uncertainty is large both for the figure itself and for the purpose."""
    return value > 0 and (draws < FEWEST_DRAWS or standard_error > max(OF_ITSELF * value, material))
