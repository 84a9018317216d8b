"""How alike the members of an average are. With M of them, each of variance v and every two correlated by ρ:

the average's variance = ρ v + (1 − ρ) v / M

So more members remove only the second part.
"""

from typing import NamedTuple


class Likeness(NamedTuple):
    lone: float  # the variance of one member's predictions
    averaged: float  # of their average's
    members: int

    @property
    def correlation(self) -> float:
        share = self.averaged / self.lone if self.lone else 1
        return min(max((self.members * share - 1) / (self.members - 1), 0), 1)

    @property
    def shared(self) -> float:
        """The variance that no number of members would remove."""
        return self.correlation * self.lone
