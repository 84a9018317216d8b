"""Telling rows that are copies from rows that match by chance.

A copy on the far side of a split flatters a model, so copies must stay together. But where features are discrete,
different cases often give the same row, and holding out all of those together wrongs the model just as badly.
The two differ in whom they strike: chance repeats only common rows, and copying repeats rare ones too.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.stacks import Array

# A row is rare if chance would give it fewer twins than this. Each level is searched for more repeats than that allows.
_RARITIES = (1.0, 0.1, 0.01)
_TELLING_PATTERNS = 12  # that so many counts share a factor is no accident


class Repeats(NamedTuple):
    groups: Array  # a number for each row, shared by copies
    copies: int  # rows that repeat an earlier one, and are taken for copies
    by_chance: int


def find_repeats(columns: list[Array]) -> Repeats:
    """Each column holds a code for every row's value, counted from 0."""
    rows = len(columns[0])
    rng = np.random.default_rng(0)
    # A row's key is a sum of random numbers, so that taking one away gives the key of the rest of the row.
    tokens = [rng.integers(2**64, size=codes.max() + 1, dtype=np.uint64) for codes in columns]
    keys = np.zeros(rows, dtype=np.uint64)
    for codes, token in zip(columns, tokens, strict=True):
        keys += token[codes]
    pattern = pd.factorize(keys)[0]
    counts = np.bincount(pattern)
    if len(counts) == rows:
        return Repeats(pattern, 0, 0)

    values = [len(token) for token in tokens]
    crowded = math.prod(values) <= rows  # more rows than there are ways to fill one
    balanced_design = crowded and counts.min() == counts.max()
    if len(counts) >= _TELLING_PATTERNS and (times := int(np.gcd.reduce(counts))) > 1 and not balanced_design:
        return _in_table_copied_whole(columns, pattern, times)
    few_kinds_of_case = rows >= 4 * len(counts) and max(values) <= max(_TELLING_PATTERNS, len(counts) / 2)
    if crowded or few_kinds_of_case:
        return Repeats(np.arange(rows), 0, rows - len(counts))

    first = np.unique(pattern, return_index=True)[1]
    rests = (keys[first] - token[codes[first]] for codes, token in zip(columns, tokens, strict=True))
    near_misses = np.array([_others_alike(rest, counts) for rest in rests])
    # How common each of a pattern's values is in the other rows, (columns, patterns).
    shares = np.array([np.bincount(codes)[codes[first]] - counts for codes in columns]) / np.maximum(rows - counts, 1)
    twins = np.maximum(rows * shares.prod(0), _twins_by_near_misses(near_misses, shares, counts))
    copied = twins < next((level for level in _RARITIES if _more_than_chance(counts, twins, level)), 0)
    groups = np.where(copied[pattern], pattern, len(counts) + np.arange(rows))
    return Repeats(groups, int((counts[copied] - 1).sum()), int((counts[~copied] - 1).sum()))


def _in_table_copied_whole(columns: list[Array], pattern: Array, times: int) -> Repeats:
    """Every row is there a multiple of `times` times. Rows that are alike can be paired off in any way."""
    alike_together = np.argsort(pattern, kind="stable")
    original = find_repeats([codes[alike_together[::times]] for codes in columns])
    groups = np.empty_like(pattern)
    groups[alike_together] = original.groups.repeat(times)
    return Repeats(groups, len(pattern) - len(original.groups) + original.copies, original.by_chance)


def _others_alike(keys: Array, counts: Array) -> Array:
    """For each pattern, how many rows of other patterns share its key."""
    codes = pd.factorize(keys)[0]
    return np.asarray(np.bincount(codes, counts)[codes] - counts)


def _twins_by_near_misses(near_misses: Array, shares: Array, counts: Array) -> Array:
    """How many twins chance would give each pattern, where multiplying its shares fails because columns go together.

    Chance that makes twins also makes rows that differ in just one cell: for a value with odds q, one for each q twins.
    """
    odds = shares.clip(1e-9, 0.99) / (1 - shares.clip(0, 0.99))
    twins_by_column = (near_misses * odds) @ counts
    if not near_misses.any():
        return np.zeros(len(counts))
    # A column that the others fix makes fewer near misses than its odds would have it.
    freedom = twins_by_column / twins_by_column.max()
    misses = near_misses.sum(0)
    # A row with no near miss may only have been unlucky, the more likely so as others have them.
    return np.asarray((misses + np.mean(misses > 0)) / (freedom @ (1 / odds)))


def _more_than_chance(counts: Array, twins: Array, rarity: float) -> bool:
    rare = twins < rarity
    expected = twins[rare].sum() / 2  # patterns, each of which stands for two rows
    # The expectation is rough, so it gets a wide berth as well as three standard deviations.
    return bool((counts[rare] > 1).sum() > 2.5 * expected + 3 * expected**0.5)


def with_groups(copies: Array, members: Array) -> Array:
    """One number for rows that are copies or in one group. Groups that share a copy become one."""
    joined, before = pd.Series(members), None
    while before is None or not joined.equals(before):
        before, joined = joined, joined.groupby(copies).transform("min").groupby(members).transform("min")
    return joined.to_numpy()
