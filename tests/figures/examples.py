"""Results to draw, each worked out once, and ways to read a Figure."""

from dataclasses import replace
from functools import cache

import numpy as np

from bvtui.analyses.lab import Lab
from bvtui.analyses.learning import learning_curve
from bvtui.analyses.selection import selection
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.core.measures.portrait import Portrait
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.figures.marks import Line

NOISE = 0.35**2  # of the default world
TABLE = {"data": "engel", "target": "foodexp"}

_LAB = Lab()


def wave(x):
    """The default world's truth."""
    return np.sin(1.5 * x) + 0.35 * x


@cache
def experiment(**settings):
    return Experiment.of(Settings(**settings))


@cache
def ask(question, asked, preview=False):
    return _LAB.answer(question, asked)


def swept(**settings):
    return ask(sweep_with_fits, experiment(**settings))


def terms(**settings):
    return swept(**settings).at(experiment(**settings).cursor)


def learned(**settings):
    return ask(learning_curve, experiment(**settings))


def selected(**settings):
    return ask(selection, experiment(**settings))


def flat_fits(*levels, truth=0.0):
    """A portrait small enough to check on paper: at x = 0, 1, 2, fit i predicts `levels[i]`."""
    kept = np.array(levels, dtype=float)[:, None, :]
    xs, ys = np.tile([0.0, 2.0], (len(levels), 1)), np.tile([-1.0, 1.0], (len(levels), 1))
    return Portrait(np.arange(3.0), None if truth is None else np.full(3, truth), kept, None, xs, ys * 4 / 1.7)


def with_row(sweep, value, **changes):
    return replace(sweep, rows=tuple(replace(row, **changes) if row.value == value else row for row in sweep.rows))


def marks(figure, kind):
    return [mark for mark in figure.marks if isinstance(mark, kind)]


def inks(figure, kind=Line):
    return {mark.label: mark.ink for mark in marks(figure, kind)}


def heights(line):
    return dict(zip(line.x, line.y, strict=True))


def places(points):
    return np.stack([points.x, points.y], axis=1)


def holds(scale, values):
    return scale.low <= np.min(values) and np.max(values) <= scale.high


def content(figure):
    """All that is drawn but the words around it, in a form that `np.testing.assert_equal` can compare."""
    return [figure.x, figure.y, figure.shape, *((type(mark), vars(mark)) for mark in figure.marks)]
