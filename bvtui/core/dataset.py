"""Rows as they were observed, and their preparation for a family."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family, Scaling, Size
from bvtui.core.measures.losses import SQUARED_ERROR, Loss
from bvtui.core.stacks import Array, Stack

_CHUNK_SECONDS, _CHUNK_CELLS = 0.02, 1_500_000
FEWEST_ROWS = 10
PADDING = -1
MOST_CELLS, MOST_SECONDS = 60_000_000, 3_600


@dataclass(frozen=True, eq=False)
class Dataset:
    """B datasets of one size and layout. A table is one; a simulator can deal many."""

    x: Array  # (B, n, d), NaN where a cell is missing
    y: Array  # (B, R, n)
    powers: tuple[int, ...]
    span: tuple[float, float] | None = None  # the range of every feature, when it is known in advance
    loss: Loss = SQUARED_ERROR
    groups: Array | None = None  # (n,) rows that must not be separated share a number
    times: Array | None = None  # (n,) in order, when later rows must validate earlier ones
    rows: Array | None = None  # (n,) each row's place in its table

    @property
    def points(self) -> int:
        return int(self.x.shape[1])

    @cached_property
    def round_off(self) -> float:
        """A squared error this small is no error. y's distance from zero counts only for the digits that it takes."""
        return float(1e-22 * self.y.var() + 1e-28 * self.y.mean() ** 2)

    def size(self, points: int, places: int, path: tuple[float, ...]) -> Size:
        return Size(points, self.x.shape[2], places, path)

    def keep(self, rows: Array) -> "Dataset":
        groups, times, places = (None if a is None else a[rows] for a in (self.groups, self.times, self.rows))
        return replace(self, x=self.x[:, rows], y=self.y[..., rows], groups=groups, times=times, rows=places)

    def take(self, rows: Array, scaling: Scaling) -> tuple[Array, Array]:
        """Rows (F, t) of every dataset, as x (B·F, t, d) and y (B·F, R, t)."""
        # A last row number serves for the -1 that pads a short list of rows.
        x = np.append(self.rows, PADDING)[None, :, None] if scaling == "rows" and self.rows is not None else self.x
        y = self.y[:, :, rows].swapaxes(1, 2)
        return x[:, rows].reshape(-1, rows.shape[1], x.shape[2]), y.reshape(-1, *y.shape[2:])

    def prepare(
        self, x: Array, y: Array, scaling: Scaling, rng: np.random.Generator
    ) -> tuple[Stack, Callable[[Array], Array]]:
        """A stack, and the function that prepares other rows to match.

        Gaps are filled and features scaled from each set's own training rows, so nothing leaks across a fold.
        """
        transform = _transform(x, scaling, self.span)
        return Stack(transform(x), y, self.powers, rng, self.loss.of_labels), transform


def _transform(x: Array, scaling: Scaling, span: tuple[float, float] | None) -> Callable[[Array], Array]:
    if scaling == "rows" or (span and scaling == "none"):
        return lambda at: at
    if span:
        middle, half = (span[0] + span[1]) / 2, (span[1] - span[0]) / 2
        return lambda at: (at - middle) / half
    columns = np.ascontiguousarray(x.swapaxes(1, 2))
    missing = np.isnan(columns)
    mean = np.where(missing, 0, columns).sum(-1) / np.maximum((~missing).sum(-1), 1)
    columns = np.where(missing, mean[..., None], columns)
    low, high = columns.min(-1), columns.max(-1)
    match scaling:
        case "range":
            centre, scale = (low + high) / 2, (high - low) / 2
        case "standard":
            # In units of the range, since the squares of very small or large values cannot be held.
            width = np.where(high > low, high - low, 1)
            centre, scale = mean, (columns / width[..., None]).std(-1) * width
        case _:
            centre, scale = np.zeros_like(mean), np.ones_like(mean)
    scale = np.where((high > low) & (scale > 0), scale, 1)
    return lambda at: (np.where(np.isnan(at), mean[:, None], at) - centre[:, None]) / scale[:, None]


def chunk_size(family: Family, size: Size, count: int, responses: int = 1, share: float = 1) -> int:
    """How many of `count` sets to fit at once: brief enough to cancel, and small in memory.

    Work past the limits is refused here, before any of it is done.
    """
    fits_each = 1 if family.one_fit_for_all_responses else responses
    seconds, cells = family.cost(size)
    seconds, cells = seconds * fits_each, cells * responses
    job = f"{family.name} on {size.points:,} points up to {family.capacity.name(max(size.path))}"
    if cells > MOST_CELLS:
        raise BadInput(
            f"{job} needs about {cells * 8 / 1e9:.1f} GB a fit, and the limit is "
            f"{MOST_CELLS * 8 / 1e9:.1f}; lower points or values"
        )
    if seconds * count > MOST_SECONDS:
        raise BadInput(
            f"{job} needs about {seconds * count / 3600:.1f} hours, and the limit is 1; lower points, sets or values"
        )
    fitting = int(min(share * _CHUNK_SECONDS / seconds, _CHUNK_CELLS / cells))
    return max(min(fitting, count), -(-family.workers // fits_each))
