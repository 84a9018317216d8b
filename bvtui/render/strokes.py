"""Lines as dots, four down and two across in each cell: shown as braille, or run together into solid quarters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bvtui.core.stacks import Array
from bvtui.render.grid import NUMBER_OF, Grid

BRAILLE = 0x2800
_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], dtype=np.uint8)
_TURN, _PEEP_EVERY = 2, 3  # cells


def quarters(bits: int) -> str:
    """The block that covers a braille character's dots."""
    lit = [bits & mask for mask in (0x03, 0x18, 0x44, 0xA0)]
    return " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[sum(1 << i for i, on in enumerate(lit) if on)]


_CHARS = np.array([[BRAILLE + bits for bits in range(256)], [ord(quarters(bits)) for bits in range(256)]], np.uint32)
_IS_A_STROKE = np.zeros(BRAILLE + 257, dtype=bool)
_IS_A_STROKE[_CHARS[:, 1:]] = True


def is_stroke(chars: Array) -> Array:
    return np.asarray(_IS_A_STROKE[np.minimum(chars, BRAILLE + 256)])


class Stroke(NamedTuple):
    dots: Array  # (rows × 4, columns × 2) of booleans, from the top
    ink: str
    is_solid: bool = False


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
    """A cell has one ink in front, so lines that run together take turns. A dotted one peeps through a solid one."""
    solid, dotted = [each for each in strokes if each.is_solid], [each for each in strokes if not each.is_solid]
    taken = _take_turns(grid, solid, left, np.zeros((1, 1), dtype=bool))
    _take_turns(grid, dotted, left, taken & (np.arange(taken.shape[1]) % _PEEP_EVERY > 0))


def _take_turns(grid: Grid, strokes: Sequence[Stroke], left: int, barred: Array) -> Array:
    """The last has every other turn. Returns the cells that were drawn in."""
    if not strokes:
        return barred
    dots = np.stack([stroke.dots for stroke in reversed(strokes)]).view(np.uint8)
    bits = np.einsum("srico,io->src", dots.reshape(len(strokes), -1, 4, dots.shape[2] // 2, 2), _DOT_BITS)
    drawn = np.asarray(bits.any(axis=0) & ~barred)
    rows, columns = np.nonzero(drawn)
    here = bits[:, rows, columns]  # (strokes, cells)
    place = (here > 0).cumsum(axis=0)  # of each stroke among those in the cell, from 1
    turn, others = columns // _TURN, place[-1] - 1
    whose = np.where((turn % 2 == 0) | (others == 0), 1, 2 + turn // 2 % np.maximum(others, 1))
    winner = (place == whose).argmax(axis=0)
    inks = np.array([NUMBER_OF[stroke.ink] for stroke in reversed(strokes)])
    grid.paint(
        (rows, columns + left), _CHARS[int(strokes[0].is_solid), here[winner, np.arange(len(rows))]], inks[winner]
    )
    return drawn
