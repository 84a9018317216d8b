import numpy as np
import pytest

from bvtui.core.text import rounded
from bvtui.figures.marks import Cursor, Figure, Line
from bvtui.figures.scales import Scale, Stops
from bvtui.render.cells import render
from bvtui.render.plot import Plot
from bvtui.render.raster import trace
from tests.render.reading import text


def test_points_that_would_abort_plotext_never_reach_it():
    values = (0.0, 1.0, np.nan, np.inf, 1e300, -1e300, 0.5, 1e-320)
    x = tuple(range(len(values)))
    for scale in (Scale(0, 1), Scale(0.01, 10, log=True)):
        marks = (Line(label="wild", ink="bias", x=x, y=values), Cursor(x=3))
        drawn = "".join(text(render(Figure(x=Stops(x), y=scale, marks=marks), 40, 12).rows))
        assert "wild" in drawn and "▼" in drawn


def test_a_line_that_leaves_the_frame_ends_in_an_arrow_where_it_leaves():
    plot = Plot(21, 5)
    plot.line(np.array([0.0, 1.0]), np.array([0.0, 2.0]), "bias")
    top = text(plot.grid.rows())[0]
    assert top.index("▲") == 10 and not top[11:].strip()


def test_the_rasteriser_puts_a_curve_where_plotext_does():
    x = np.linspace(0, 1, 200)
    y = 0.5 + 0.45 * np.sin(5 * x)
    theirs, ours = Plot(40, 12), Plot(40, 12)
    theirs.line(x, y, "bias")
    trace(ours, ours.grid, y[None], "bias")
    a, b = (plot.grid.chars != 32 for plot in (theirs, ours))
    assert (a & b).sum() > 0.85 * (a | b).sum()


@pytest.mark.parametrize(("quarter", "dots"), list(enumerate("⠉⠒⠤⣀")))
def test_the_rasteriser_uses_each_quarter_of_a_cell(quarter, dots):
    # Three rows: the middle one runs from three quarters of the height down to one quarter.
    plot = Plot(4, 3)
    trace(plot, plot.grid, np.full((1, 2), 0.75 - (quarter + 0.5) / 8), "bias")
    assert text(plot.grid.rows()) == ["    ", dots * 4, "    "]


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
