"""Fits made through joblib, so that they use every core, or whatever back end is configured."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from bvtui.core.stacks import Array, Fits, Path, Stack

WORKERS = os.cpu_count() or 1

# Called as (x, y, at, path, seed) for one set, with y (K, n), to give predictions (K, C, m).
OneFit = Callable[[Array, Array, Array, Path, int], Array]


def stop_workers() -> None:
    """Otherwise Python would wait, on its way out, for fits that nobody wants any more."""
    logging.disable()  # the pool would log each fit that it could not finish
    for child in multiprocessing.active_children():
        child.terminate()
    # Whoever was waiting for those fits must see them fail before the pool is torn down.
    for thread in threading.enumerate():
        if thread.name.startswith("bvtui"):
            thread.join(1)


class RemoteFits(Fits):
    """The fitted models stay with the workers, so fitting waits until the places to predict at are known."""

    def __init__(self, stack: Stack, parts: list[Path], fit_one: OneFit, run: Callable[[Iterable[Any]], Any]) -> None:
        """Each of `parts` is a stretch of the capacity path that one fit covers."""
        super().__init__()
        self.stack, self.parts, self.fit_one, self.run = stack, parts, fit_one, run
        self.seeds = stack.seeds()

    def predict(self, at: Array) -> Array:
        from joblib import delayed

        x, y = self.stack.x, self.stack.y
        at = np.broadcast_to(at, (len(x), *at.shape[1:]))
        # Class indicators are one fit; the halves of a mirrored pair are two.
        targets = y[:, None] if self.stack.labels else y[:, :, None]
        found = self.run(
            delayed(self.fit_one)(x[b], target, at[b], part, self.seeds[b])
            for b in range(len(x))
            for target in targets[b]
            for part in self.parts
        )
        whole = [np.concatenate(found[i : i + len(self.parts)], axis=1) for i in range(0, len(found), len(self.parts))]
        return np.array(whole, dtype=float).reshape(*y.shape[:2], -1, at.shape[1])

    def predict_each(self, *places: Array) -> list[Array]:
        joined = np.concatenate([np.broadcast_to(at, (len(self.stack.x), *at.shape[1:])) for at in places], axis=1)
        return np.split(self.predict(joined), np.cumsum([at.shape[1] for at in places[:-1]]), axis=-1)
