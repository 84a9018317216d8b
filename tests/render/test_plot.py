import math
from unittest.mock import patch

import numpy as np
import plotext
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bvtui.core.text import rounded
from bvtui.figures.marks import Cursor, Figure, Line
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import render
from bvtui.render.grid import Grid
from bvtui.render.plot import Plot
from bvtui.render.raster import trace
from tests.figures.examples import SEEDED
from tests.render.reading import COLOUR, text

SHARES = st.floats(0, 1) | st.floats(-2, 3) | st.sampled_from([math.nan, math.inf, -math.inf, 1e300, -1e300, 5e-324])


@SEEDED
@given(st.lists(st.tuples(SHARES, SHARES), max_size=8), st.integers(0, 200), st.integers(0, 50))
def test_plotext_is_handed_only_points_on_its_canvas(points, columns, rows):
    signal = plotext.figure.signal

    def checked(x, y, **style):
        """Before plotext sees them, since a bad point would abort the tests."""
        assert len(x) == len(y) > 0
        assert all(-0.5 < a < plot.columns - 0.5 and -0.5 < b < plot.rows - 0.5 for a, b in zip(x, y, strict=True))
        return signal(x, y, **style)

    plot, (x, y) = Plot(Grid(columns, rows), 0, columns, rows), np.array([(0.5, 0.5), *points]).T
    with patch.object(plotext.figure, "signal", side_effect=checked) as spy:
        assert plot.dots(x, y).any() and plot.line(x, y)[0].any()
    assert spy.call_count >= 2


@pytest.mark.parametrize("scale", [Scale(0, 1), Scale(0.01, 10, log=True)])
def test_a_line_through_points_that_would_abort_plotext_is_still_drawn(scale):
    values = (0.0, 1.0, np.nan, np.inf, 1e300, -1e300, 0.5, 1e-320)
    x = tuple(range(len(values)))
    marks = (Line(label="wild", ink="bias", x=x, y=values), Cursor(x=3))
    drawn = "".join(text(render(Figure(x=Stops(x), y=scale, marks=marks), 40, 12, COLOUR).rows))
    assert "wild" in drawn and "▼" in drawn


def test_the_rasteriser_puts_a_curve_where_plotext_does():
    x = np.linspace(0, 1, 200)
    y = 0.5 + 0.45 * np.sin(5 * x)
    theirs, _ = Plot(Grid(40, 12), 0, 40, 12).line(x, y)
    a, b = (dots.reshape(12, 4, 40, 2).any(axis=(1, 3)) for dots in (theirs, trace(x, y, 40, 12)))
    assert (a & b).sum() > 0.85 * (a | b).sum()


@pytest.mark.parametrize("quarter", range(4))
def test_the_rasteriser_uses_each_quarter_of_a_cell(quarter):
    # Three rows: the middle one runs from three quarters of the height down to one quarter.
    dots = trace(np.array([0.0, 1.0]), np.full(2, 0.75 - (quarter + 0.5) / 8), 4, 3)
    assert set(np.nonzero(dots)[0]) == {4 + quarter} and dots.sum() >= 7


def test_the_rasteriser_keeps_a_spike_narrower_than_a_dot():
    dots = trace(np.array([0, 0.51, 0.511, 0.512, 1]), np.array([0, 0, 1.0, 0, 0]), 10, 5)
    assert dots[2:18, 10].all() and dots[:16].sum() == 14


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.35**2, "0.123"),
        (0.0168, "0.017"),
        (0.0056, "0.0056"),
        (4e-9, "4.0e-9"),
        (32.557, "32.56"),
        (2510.7, "2511"),
        (0, "0"),
        (None, "-"),
    ],
)
def test_numbers_are_rounded_for_reading(value, shown):
    assert rounded(value) == shown
