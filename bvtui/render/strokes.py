"""Lines as braille dots: four down and two across in each cell."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.grid import NUMBER_OF, Grid

BRAILLE = 0x2800
_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], dtype=np.uint8)
_TURN = 2  # cells


class Stroke(NamedTuple):
    dots: Array  # (rows × 4, columns × 2) of booleans, from the top
    ink: str


def dots_of(chars: Array) -> Array:
    """From braille characters, (rows, columns)."""
    bits = np.where(chars >= BRAILLE, chars - BRAILLE, 0).astype(np.uint8)
    return np.asarray(bits[:, None, :, None] & _DOT_BITS[:, None] > 0).reshape(4 * len(chars), -1)


def dashed(dots: Array) -> Array:
    """Two cells on and one off, along whichever way it runs."""
    across, down = np.arange(dots.shape[1]) // 2 % 3 < 2, np.arange(dots.shape[0])[:, None] % 4 < 2
    is_steep = dots.sum(axis=0) > 4
    return np.asarray(dots & np.where(is_steep, down, across))


def thickened(dots: Array) -> Array:
    """Two dots deep, and two wide where it is steep."""
    thick = dots.copy()
    thick[:-1] |= dots[1:]
    thick[:, 1:] |= (dots & (dots.sum(axis=0) > 2))[:, :-1]
    return thick


def blobs(dots: Array) -> Array:
    """Each dot as four."""
    wide = dots.copy()
    wide[:, 1:] |= dots[:, :-1]
    wide[:-1] |= wide[1:].copy()
    return wide


def weave(grid: Grid, strokes: Sequence[Stroke], left: int) -> None:
    """A cell has one ink in front, so lines that run together take turns. The last has every other turn."""
    if not strokes:
        return
    dots = np.stack([stroke.dots for stroke in strokes]).view(np.uint8)
    bits = np.einsum("srico,io->src", dots.reshape(len(strokes), -1, 4, dots.shape[2] // 2, 2), _DOT_BITS)
    bits = bits[::-1, : grid.height, : max(grid.width - left, 0)]
    rows, columns = np.nonzero(bits.any(axis=0))
    here = bits[:, rows, columns]  # (strokes, cells), the last stroke first
    place = (here > 0).cumsum(axis=0)  # of each stroke among those in the cell, from 1
    turn, others = columns // _TURN, place[-1] - 1
    whose = np.where((turn % 2 == 0) | (others == 0), 1, 2 + turn // 2 % np.maximum(others, 1))
    winner = (place == whose).argmax(axis=0)
    inks = np.array([NUMBER_OF[stroke.ink] for stroke in reversed(strokes)])
    grid.paint((rows, columns + left), BRAILLE + here[winner, np.arange(len(rows))].astype(np.uint32), inks[winner])
