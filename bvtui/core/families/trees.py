"""Many grown trees as flat arrays of nodes, and what they predict. T is the number of trees, and K of outputs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.stacks import Array

_ROUTES_AT_ONCE = 30_000  # few enough to stay in the processor's cache
ROUTES_HELD = 1_000_000  # in memory, when many trees are added up


@dataclass(frozen=True, eq=False)
class Trees:
    sets: Array  # (T,): the training set of each tree. The rest have an entry for each node.
    tree: Array
    depth: Array
    left: Array  # its left child, which the right one follows. A leaf has itself, and an infinite threshold.
    feature: Array
    threshold: Array
    value: Array  # (K, nodes)

    @classmethod
    def joined(cls, parts: Sequence["Trees"]) -> "Trees":
        if len(parts) == 1:
            return parts[0]
        whole = {each.name: np.concatenate([vars(part)[each.name] for part in parts], axis=-1) for each in fields(cls)}
        nodes, trees = np.array([(len(part.tree), len(part.sets)) for part in parts]).T
        whole["left"] += (nodes.cumsum() - nodes).repeat(nodes)
        whole["tree"] += (trees.cumsum() - trees).repeat(nodes)
        return cls(**whole)

    @cached_property
    def _splits_by_level(self) -> list[Array]:
        found, nodes = [], np.flatnonzero(self.depth == 0)
        while len(nodes := nodes[np.isfinite(self.threshold[nodes])]):
            found.append(nodes)
            nodes = np.concatenate([self.left[nodes], self.left[nodes] + 1])
        return found

    def values_when_cut_at(self, depth: float) -> Array:
        """Each node's value, (K, nodes), if those below that depth take their ancestor's."""
        value = self.value.copy()
        for nodes in self._splits_by_level[int(min(depth, len(self.depth))) :]:
            value[:, self.left[nodes]] = value[:, self.left[nodes] + 1] = value[:, nodes]
        return value

    def leaves(self, at: Array) -> Array:
        """The leaf of each tree at each of the places (S or 1, m, d), (T, m)."""
        if grid := Grid.under(at):
            numbers = np.arange(len(self.tree), dtype=float)
            return self._painted(grid, numbers[None], self.tree, len(self.sets)).astype(np.intp).squeeze(0)
        step, roots = max(_ROUTES_AT_ONCE // at.shape[1], 1), np.flatnonzero(self.depth == 0)
        return np.concatenate([self._descended(roots[i : i + step], at) for i in range(0, len(roots), step)])

    def sums(self, at: Array, groups: Array, count: int) -> Array:
        """The predictions of each group's trees added up, (K, count, m). `groups` has an entry for each tree."""
        if grid := Grid.under(at):
            return self._painted(grid, self.value, groups[self.tree], count)
        step = max(ROUTES_HELD // len(self.sets), 1)
        return np.dstack([self._added_up(at[:, i : i + step], groups, count) for i in range(0, at.shape[1], step)])

    def _added_up(self, at: Array, groups: Array, count: int) -> Array:
        leaves, slots = self.leaves(at).ravel(), (groups[:, None] * at.shape[1] + np.arange(at.shape[1])).ravel()
        sums = [np.bincount(slots, value.take(leaves), count * at.shape[1]) for value in self.value]
        return np.reshape(sums, (len(sums), count, -1))

    def _descended(self, roots: Array, at: Array) -> Array:
        _, places, features = at.shape
        sets = self.sets[self.tree[roots]] % len(at)
        rows, flat = ((sets[:, None] * places + np.arange(places)) * features).ravel(), at.ravel()
        found = nodes = roots.repeat(places)
        which = np.arange(len(nodes))
        while len(nodes):
            stop_if_abandoned()
            for _ in range(3):  # finding the routes that have ended costs about as much as a step
                before = nodes
                nodes = self.left.take(nodes) + (
                    flat.take(self.feature.take(nodes) + rows) > self.threshold.take(nodes)
                )
            found[which] = nodes
            goes_on = np.flatnonzero(nodes != before)
            nodes, rows, which = nodes.take(goes_on), rows.take(goes_on), which.take(goes_on)
        return found.reshape(len(roots), places)

    def _painted(self, grid: "Grid", values: Array, groups: Array, count: int) -> Array:
        """On a grid a leaf is a rectangle. Its value is put at the four corners, and two running sums fill it in."""
        width, height = len(grid.across), len(grid.up)
        # Each node's edges, as columns and rows of the grid: left, bottom, right and top.
        edges = np.tile(np.array([0, 0, width, height], np.int32), (len(self.tree), 1))
        for nodes in self._splits_by_level:
            left, feature, threshold = self.left[nodes], self.feature[nodes], self.threshold[nodes]
            edges[left] = edges[left + 1] = edges.take(nodes, axis=0)
            for axis, (places, is_own) in enumerate(((grid.across, feature == 0), (grid.up, feature == 1))):
                cut, own = places.searchsorted(threshold[is_own], "right"), left[is_own]
                edges[own, 2 + axis] = edges[own + 1, axis] = cut
        is_seen = np.isinf(self.threshold) & (edges[:, 0] < edges[:, 2]) & (edges[:, 1] < edges[:, 3])
        leaves = np.flatnonzero(is_seen & values.any(0))
        x0, y0, x1, y1 = edges.take(leaves, axis=0).T.astype(np.intp)
        corners = (np.array([y0, y1, y0, y1]) * (width + 1) + [x0, x1, x1, x0]) * count + groups[leaves]
        signed, size = values[:, None, leaves] * [[1], [1], [-1], [-1]], (height + 1) * (width + 1) * count
        sums = np.stack([np.bincount(corners.ravel(), each.ravel(), size) for each in signed])
        sums = sums.reshape(-1, height + 1, width + 1, count)
        for row in range(1, height):
            sums[:, row] += sums[:, row - 1]
        for column in range(1, width):
            sums[:, :, column] += sums[:, :, column - 1]
        return np.moveaxis(sums[:, :-1, :-1], -1, 1).reshape(len(values), count, -1)


@dataclass(frozen=True, eq=False)
class Grid:
    across: Array
    up: Array

    @classmethod
    def under(cls, at: Array) -> "Grid | None":
        """If the places are shared by all sets, and run through a grid on two features, row by row."""
        if len(at) > 1 or at.shape[2] != 2:
            return None
        across, up = np.unique(at[0, :, 0]), np.unique(at[0, :, 1])
        if len(across) * len(up) != at.shape[1]:
            return None
        return cls(across, up) if (at[0] == np.stack(np.meshgrid(across, up), -1).reshape(-1, 2)).all() else None
