"""Growing least-squares trees on several features: every node of a level, in every tree, is split at once.

On class indicators, least squares is the Gini index. S is the number of training sets, T of trees and K of outputs.
Sums are of whole numbers, which is several times faster, and exact: a tree cannot depend on those grown beside it.
"""

from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from bvtui.core.families.trees import Trees
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.stacks import Array

_CANDIDATES_AT_ONCE = 200_000
_COPY_BITS = 4  # a resample holds no row as many as 16 times
_AS_GOOD = np.float32(1 - 1e-6)  # gains this close are equal
_MIXER, _SIDES = np.uint64(0x9E3779B97F4A7C15), np.array([1, 0xD1B54A32D192ED03], dtype=np.uint64)


class Nodes(NamedTuple):
    """The nodes of one level. Each holds a run of the entries, and an entry is a row with its number of copies."""

    entries: Array
    lengths: Array
    points: Array  # counting every copy
    sums: Array  # of y, (nodes, K)
    tree: Array
    luck: Array  # a node's own random number

    def only(self, is_kept: Array) -> "Nodes":
        if is_kept.all():
            return self
        kept = np.flatnonzero(is_kept)
        return Nodes(self.entries[is_kept.repeat(self.lengths)], *(each.take(kept, axis=0) for each in self[1:]))

    def halved(self, lengths: Array, points: Array, sums: Array) -> "Nodes":
        """The children, given the left ones."""

        def both(whole: Array, left: Array) -> Array:
            return np.stack([left, whole - left], axis=1).reshape(-1, *whole.shape[1:])

        counts = both(self.lengths, lengths), both(self.points, points), both(self.sums, sums)
        return Nodes(self.entries, *counts, self.tree.repeat(2), _mixed((self.luck[:, None] + _SIDES).ravel()))


class Splitter:
    """Each set is sorted by each feature once. A *place* is a position in all those sorted columns, end to end."""

    def __init__(self, x: Array) -> None:
        """x (S, n, d). Rows are numbered on from one set to the next."""
        sets, self.points, self.features = x.shape
        order = x.swapaxes(1, 2).argsort(kind="stable")
        columns = np.take_along_axis(x.swapaxes(1, 2), order, -1)
        self.x_at, self.has_ties = columns.ravel(), not np.diff(columns).all()
        self.row_at = (order + self.points * np.arange(sets)[:, None, None]).ravel()
        places = order.argsort() + np.arange(0, x.size, self.points).reshape(sets, -1, 1)
        self.place_of = places.swapaxes(1, 2).ravel().astype(np.int32) << _COPY_BITS  # by row × d + feature
        self.count_bits = self.points.bit_length()
        self.unit = 2 ** (60 - 2 * self.count_bits)  # what a y of 1 counts as

    def packed(self, sums: Array, counts: Array | int) -> Array:
        """A sum of y in the high bits and the count of its points in the low, so that one addition serves both."""
        return np.asarray((sums << self.count_bits) + counts)

    def sum_in(self, packed: Array) -> Array:
        return np.asarray(packed >> self.count_bits)

    def count_in(self, packed: Array) -> Array:
        return np.asarray(packed & (2**self.count_bits - 1))

    def grown(self, y: Array, sets: Array, copies: Array, seeds: Array, depth: float, tried: int) -> Trees:
        """A tree for each of `sets` (T,), in rising order, on so many `copies` (T, n) of its rows.

        y is (K, S × n), and within about ±1. Each split is the best in `tried` features, drawn at random.
        """
        whole = np.rint(y * self.unit).astype(np.int64)
        growth = _Growth(self, whole, depth, tried)
        step = max(_CANDIDATES_AT_ONCE // (self.points * tried), 1)
        batches = (slice(i, i + step) for i in range(0, len(sets), step))
        return Trees.joined([growth.of(sets[each], copies[each], seeds[each]) for each in batches])


class _Growth:
    def __init__(self, splitter: Splitter, y: Array, depth: float, tried: int) -> None:
        self.splitter, self.y, self.depth = splitter, y, depth
        self.orders = _feature_orders(splitter.features)[:tried]
        self.y_at = splitter.packed(y, 1).take(splitter.row_at, axis=1)
        self.is_bounded = y.min() >= 0 and y.max() <= splitter.unit

    def of(self, sets: Array, copies: Array, seeds: Array) -> Trees:
        nodes = self._roots(sets, copies, seeds)
        levels, chosen, first = [(nodes.points, nodes.sums, nodes.tree)], [], 0
        for level in count():
            stop_if_abandoned()
            if level == self.depth or not (is_open := self._may_be_mixed(nodes)).any():
                break
            nodes, is_split, feature, threshold = self._split(nodes.only(is_open), sets)
            chosen.append((first + np.flatnonzero(is_open)[is_split], feature, threshold))
            levels.append((nodes.points, nodes.sums, nodes.tree))
            first += len(is_open)

        points, sums, tree = map(np.concatenate, zip(*levels, strict=True))
        left, feature, threshold = np.arange(len(tree)), np.zeros(len(tree), np.intp), np.full(len(tree), np.inf)
        if chosen:
            parents, features, thresholds = map(np.concatenate, zip(*chosen, strict=True))
            left[parents], feature[parents], threshold[parents] = (
                np.arange(len(sets), len(tree), 2),
                features,
                thresholds,
            )
        depths = np.arange(len(levels)).repeat([len(trees) for *_, trees in levels])
        return Trees(sets, tree, depths, left, feature, threshold, sums.T / (points * float(self.splitter.unit)))

    def _roots(self, sets: Array, copies: Array, seeds: Array) -> Nodes:
        points, is_drawn = self.splitter.points, copies > 0
        entries = ((sets[:, None] * points + np.arange(points)) << _COPY_BITS | copies)[is_drawn]
        sums = np.einsum("ktn,tn->tk", self.y.reshape(len(self.y), -1, points)[:, sets], copies)
        return Nodes(entries, is_drawn.sum(1), copies.sum(1), sums, np.arange(len(sets)), _mixed(seeds))

    def _may_be_mixed(self, nodes: Nodes) -> Array:
        """A node of one class is seen at once. Any other pure node is seen when no split gains anything."""
        if not self.is_bounded:
            return np.asarray(nodes.lengths > 1)
        is_between = (nodes.sums > 0) & (nodes.sums < nodes.points[:, None] * self.splitter.unit)
        return np.asarray((nodes.lengths > 1) & is_between.any(1))

    def _split(self, nodes: Nodes, sets: Array) -> tuple[Nodes, Array, Array, Array]:
        """The children; which nodes have any; and those nodes' features and thresholds."""
        splitter, lengths, total = self.splitter, nodes.lengths, len(nodes.entries)
        ends = lengths.cumsum() - 1
        starts, means = ends + 1 - lengths, nodes.sums // nodes.points[:, None]
        features = self.orders.take((nodes.luck >> 40).astype(np.intp) % self.orders.shape[1], axis=1)
        places, copies = self._sorted(nodes, features, sets)  # (tried, total)

        running = self._running_sums(nodes, means, places, copies, starts)
        gain = self._gains(running, nodes, ends)
        if splitter.has_ties:
            gain[:, :-1] *= np.diff(splitter.x_at.take(places)) != 0
        attempt, cut, is_split = _first_best(gain, starts, lengths)

        chosen = (attempt * total).repeat(lengths) + np.arange(total)
        order = places.take(chosen)
        nodes = nodes._replace(entries=splitter.row_at.take(order) << _COPY_BITS | copies.take(chosen)).only(is_split)
        attempt, cut, which = attempt[is_split], cut[is_split], np.flatnonzero(is_split)
        at_cut = running[:, attempt, cut].T
        points = splitter.count_in(at_cut[:, 0])
        sums = splitter.sum_in(at_cut) + means[which] * points[:, None]
        threshold = (splitter.x_at.take(order.take(cut)) + splitter.x_at.take(order.take(cut + 1))) / 2
        return nodes.halved(cut + 1 - starts[which], points, sums), is_split, features[attempt, which], threshold

    def _running_sums(self, nodes: Nodes, means: Array, places: Array, copies: Array, starts: Array) -> Array:
        """Of the residuals from each node's mean, packed with their counts, (K, tried, total)."""
        packed = self.splitter.packed
        running: Array = self.y_at.take(places, axis=1)
        running -= packed(means.T, 0).repeat(nodes.lengths, axis=1)[:, None]
        running *= copies
        whole = packed((nodes.sums - means * nodes.points[:, None]).T, nodes.points)
        running[..., starts[1:]] -= whole[:, None, :-1]  # so that each node's sums start from nothing
        running.cumsum(-1, out=running)
        return running

    def _sorted(self, nodes: Nodes, features: Array, sets: Array) -> tuple[Array, Array]:
        """The places of each node's entries in each of its features, in order; and their copies.

        A key is the node's number, then the place, then the copies. So one plain sort orders all the nodes.
        """
        splitter, lengths = self.splitter, nodes.lengths
        first, beyond = (int(each) * splitter.points * splitter.features for each in (sets[0], sets[-1] + 1))
        place_bits = (beyond - first).bit_length()
        is_short = len(lengths) << place_bits << _COPY_BITS < 2**31
        kind: type[np.signedinteger[Any]] = np.int32 if is_short else np.int64
        cells = features.repeat(lengths, axis=1)
        cells += (nodes.entries >> _COPY_BITS) * splitter.features
        rest = (((np.arange(len(lengths)) << place_bits) - first) << _COPY_BITS).repeat(lengths)
        keys = splitter.place_of.take(cells) + (rest + (nodes.entries & 2**_COPY_BITS - 1)).astype(kind)
        keys.sort()
        copies = keys & 2**_COPY_BITS - 1
        keys >>= _COPY_BITS
        keys &= 2**place_bits - 1
        return np.add(keys, first, out=cells), copies

    def _gains(self, running: Array, nodes: Nodes, ends: Array) -> Array:
        """Of cutting after each entry: (the residuals' running sum)² / (points left × points right)."""
        pairs = self.splitter.count_in(running[0].astype(np.int32)).astype(np.float32)
        pairs *= nodes.points.astype(np.float32).repeat(nodes.lengths) - pairs
        pairs[:, ends] = np.inf
        squares = self.splitter.sum_in(running).astype(np.float32)
        squares *= squares
        return np.asarray(np.divide(squares[0] if len(squares) == 1 else squares.sum(0), pairs, out=pairs))


def _first_best(gain: Array, starts: Array, lengths: Array) -> tuple[Array, Array, Array]:
    """For each node: which of its features has the best cut, that cut, and whether it gains. The first wins a tie."""
    best_here, total = gain.max(0), gain.shape[1]
    best = np.maximum.reduceat(best_here, starts)
    enough = (best * _AS_GOOD).repeat(lengths)
    cuts = np.flatnonzero(best_here >= enough)
    attempts = (gain.take(cuts, axis=1) >= enough.take(cuts)).argmax(0)
    attempt, cut = np.divmod(np.minimum.reduceat(attempts * total + cuts, cuts.searchsorted(starts)), total)
    return attempt, cut, best > 0


def _mixed(numbers: Array) -> Array:
    scrambled = numbers.astype(np.uint64) * _MIXER
    return np.asarray((scrambled ^ (scrambled >> 29)) * _MIXER)


@lru_cache(maxsize=8)
def _feature_orders(features: int) -> Array:
    """Thousands of random orders, (d, orders), in which each feature comes at each turn equally often."""
    some = np.random.default_rng(0).random((features, 4_096 // features + 1)).argsort(0)
    return np.asarray((some[..., None] + np.arange(features)) % features).reshape(features, -1)
