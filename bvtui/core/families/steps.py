"""Step functions of one feature, which is what trees and nearest neighbours make of it."""

import numpy as np

from bvtui.core.stacks import Array, Fits


def sort_by_x(x: Array, y: Array) -> tuple[Array, Array]:
    """x (B, n, 1) and y (B, R, n) → x (B, n) and y, both in order of x."""
    order = np.argsort(x[..., 0], axis=-1, kind="stable")
    return np.take_along_axis(x[..., 0], order, -1), np.take_along_axis(y, order[:, None], -1)


def midpoints(x: Array) -> Array:
    return np.asarray((x[..., 1:] + x[..., :-1]) / 2)


class Places:
    """Points to predict at, (B or 1, m, 1), put in order so that a step covers a run of them."""

    def __init__(self, at: Array) -> None:
        self.sorted = at[..., 0]
        self.count = at.shape[1]
        self.rank: Array | None = None
        if (np.diff(self.sorted) < 0).any():
            self.rank = np.argsort(np.argsort(self.sorted))
            self.sorted = np.sort(self.sorted)

    def up_to(self, edges: Array) -> Array:
        """How many places lie at or before each of the edges, (B, ...)."""
        if len(self.sorted) == 1:
            return np.asarray(self.sorted[0].searchsorted(edges, side="right"))
        if self.count <= 8:
            places = self.sorted.T.reshape(self.count, -1, *[1] * (edges.ndim - 1))
            return np.asarray(sum(place <= edges for place in places))
        return np.array([row.searchsorted(own, "right") for row, own in zip(self.sorted, edges, strict=True)])

    def restore(self, values: Array) -> Array:
        """Put (B, R, C, m) back in the caller's order."""
        return values if self.rank is None else np.take_along_axis(values, self.rank[:, None, None], -1)


class StepFits(Fits):
    def __init__(self, edges: Array, heights: Array) -> None:
        """edges (B, C or 1, s - 1) in order; heights (B, R, C, s). A point on an edge takes the left step."""
        super().__init__()
        self.edges, self.heights = edges, heights

    def predict(self, at: Array) -> Array:
        places = Places(at)
        widths = np.diff(places.up_to(self.edges), prepend=0, append=places.count)
        runs = np.repeat(self.heights, np.broadcast_to(widths[:, None], self.heights.shape).ravel())
        return places.restore(runs.reshape(*self.heights.shape[:-1], places.count))
