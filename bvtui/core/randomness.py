"""One seed gives a separate stream for each purpose, so that drawing more for one never shifts another."""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    """The numbers are part of what a seed means: changing one changes every result."""

    TRAINING_SETS = 0
    FRESH_SETS = 1
    CLASS_SETS = 2
    SIMULATED_FITS = 100
    RANDOM_FEATURES = 101
    FOLDS = 200
    FOLD_FITS = 201
    SUBSETS = 300
    SUBSET_FITS = 301
    PART_FITS = 302
    WHOLE_FITS = 400
    SAMPLE_OF_ROWS = 500
    SMOOTH_ROWS = 501
    DERIVATION = 600
    MYSTERY = 700


def stream(seed: int, purpose: Purpose, *part: int) -> np.random.Generator:
    return np.random.default_rng([seed, purpose.value, *part])
