"""Results to draw, each worked out once, and ways to read a Figure."""

from dataclasses import is_dataclass, replace
from functools import cache

import numpy as np
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from bvtui.analyses.diagnosing import diagnosis
from bvtui.analyses.findings import Findings
from bvtui.analyses.lab import Lab
from bvtui.analyses.learning import learning_curve
from bvtui.analyses.levers import levers
from bvtui.analyses.selection import selection
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.analyses.tournament import tournament
from bvtui.core.jobs import finish
from bvtui.core.measures.flowchart import walk
from bvtui.core.measures.portrait import Portrait
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.figures import dartboard as boards
from bvtui.figures.marks import Bar, Line
from bvtui.figures.scales import Scale

NOISE = 0.35**2  # of the default world
TABLE = {"data": "engel", "target": "foodexp"}

SEEDED = hypothesis_settings(derandomize=True, deadline=None, database=None, max_examples=300)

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


def pulled(**settings):
    return ask(levers, experiment(**settings))


def played(**settings):
    return ask(tournament, experiment(**settings))


@cache
def diagnosed(**settings):
    return finish(diagnosis(_LAB, experiment(**settings)))


def walked(train, validation, floor, **rest):
    route = walk(train, validation, floor, unsettled=rest.get("unsettled", False))
    return Findings(route, route.verdict, "", None, (), **rest)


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


def thickness(band):
    return dict(zip(band.x, np.subtract(band.high, band.low), strict=True))


def bars(figure):
    """The first bar of each lane that has one, by the lane's name."""
    return {lane.label: item for lane in figure.lanes for item in reversed(lane.items) if isinstance(item, Bar)}


def places(points):
    return np.stack([points.x, points.y], axis=1)


def holds(scale, values):
    return scale.low <= np.min(values) and np.max(values) <= scale.high


def everything(drawing):
    """All that it holds, in a form that `np.testing.assert_equal` can compare."""
    if is_dataclass(drawing):
        return [type(drawing).__name__, {name: everything(each) for name, each in vars(drawing).items()}]
    return [everything(each) for each in drawing] if isinstance(drawing, tuple | list) else drawing


def content(drawing):
    """The same, less the words around it."""
    return everything(replace(drawing, title="", caption=""))


@st.composite
def scales(draw):
    """Of any size, from zero, across it, or far from it."""
    size = 10 ** draw(st.floats(-12, 12))
    if draw(st.booleans()):
        return Scale.around(size, size * 10 ** draw(st.floats(0, 9)), log=True)
    low = size * draw(st.just(0) | st.floats(-3, 3) | st.floats(-1e4, 1e4))
    return draw(st.sampled_from([Scale, Scale.around]))(low, low + size)


def dartboard(portrait, probes, radius=0, **how):
    return boards.dartboard(boards.Readings.along(portrait, probes, radius), **how)
