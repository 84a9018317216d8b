"""A remedy that has been tried, and which ones are worth advising."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bvtui.core.measures.folds import rests_on_wild_folds
from bvtui.experiment import Experiment

# A smaller share of the error than this is not worth anyone's afternoon, however surely it is measured.
WORTHWHILE = 0.02


class Scored(NamedTuple):
    """In the user's metric."""

    before: float
    after: float
    gain: float  # as a share of the shortfall from a perfect score
    se: float  # of that share


@dataclass(frozen=True, kw_only=True)
class Remedy:
    name: str
    detail: str
    applied: Experiment | None  # None if only the user can do it
    before: float
    after: float
    se: float  # of the change
    unsettled: bool = False
    extrapolated: bool = False
    advised: bool = False

    # On a table
    scored: Scored | None = None
    folds: int | None = None  # that it was measured on
    is_final: bool = True  # or else it was dropped after the heat
    can_be_seen: bool = True  # the change in the score
    train_share: float = 1.0  # its training error, over its validation error

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def gain(self) -> float:
        """As a share of the error."""
        return self.scored.gain if self.scored else -self.change / (self.before or 1)

    @property
    def is_sure(self) -> bool:
        if self.unsettled and rests_on_wild_folds(self.after, self.se):
            return False
        if self.scored:
            return self.gain > self.scored.se * (1 if self.is_final else 2)
        return -self.change > self.se


def ranked(found: Iterable[Remedy]) -> tuple[Remedy, ...]:
    """To be advised, a remedy must surely gain, and gain enough to matter beside the error and the best remedy.

    The advised ones come first, and each kind in order of gain.
    """
    found = list(found)
    enough = max(WORTHWHILE, max((each.gain for each in found if each.is_sure), default=0) / 10)
    judged = [replace(each, advised=each.is_sure and each.can_be_seen and each.gain > enough) for each in found]
    return tuple(sorted(judged, key=lambda each: (not each.advised, -each.gain)))
