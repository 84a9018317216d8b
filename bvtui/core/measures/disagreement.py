"""The error rate's variance on a table, where the usual prediction cannot be seen.

Let r be the chance that a fit is wrong on a row. The error rate is the mean of r, and the usual prediction is wrong
where r is over a half. Two fits to disjoint rows give the mean of r (1 − r) too. A beta distribution with those two
means then says how often r is over a half. Letting overlapping subsets vote would be simpler, and finds far too little.
"""

import math

import numpy as np

# With more error than this, variance is often helpful, which the estimate cannot show.
TRUSTED_UP_TO = 1 / 3
ON_A_TABLE = (
    "On a table, the error rate's variance is estimated from how often two fits disagree. With few rows that is "
    "unsteady, and with over a third of the labels wrong it can miss variance that helps."
)
_NARROWEST = 0.98  # of the most disagreement that the error allows


def variance_of_a_rate(error: float, disagreement: float) -> float:
    """`disagreement` is half of the chance that exactly one of two fits is wrong."""
    if not (0 < error < 1 and disagreement > 0):
        return 0.0
    share = min(disagreement / (error * (1 - error)), _NARROWEST)
    weight = share / (1 - share)
    return max(error - _below_a_half((1 - error) * weight, error * weight), 0.0)


def _below_a_half(a: float, b: float) -> float:
    """The beta distribution's share below ½, by its hypergeometric series."""
    steps = np.arange(400)
    series = 1 + float(np.cumprod((a + b + steps) / (a + 1 + steps) / 2).sum())
    return series * math.exp(math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b) - (a + b) * math.log(2))
