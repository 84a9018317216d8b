"""Every real figure fits whatever room it is given."""

from itertools import product

import pytest

from bvtui.core.measures.hand import Hand
from bvtui.figures.curves import capacity_curves
from bvtui.figures.dartboard import dartboard
from bvtui.figures.fits import cloud_of_fits, terms_along_x
from bvtui.figures.hand import number_line
from bvtui.figures.learning import learning_lines
from bvtui.figures.selection import errors_and_picks, fold_lanes, likelihood_and_penalties
from bvtui.render.cells import render
from bvtui.render.text import width_of
from bvtui.state import PROBES
from tests.figures.examples import TABLE, learned, selected, swept, terms

FIGURES = {
    "curves": lambda: capacity_curves(swept(), cursor=12, pinned=0.3),
    "curves of a table": lambda: capacity_curves(swept(**TABLE), cursor=1, log=False),
    "one value and no error": lambda: capacity_curves(
        swept(truth="linear", noise=0, values=(1,), capacity=1), cursor=1
    ),
    "cloud": lambda: cloud_of_fits(terms(capacity=12).portrait, shown=5, probes=PROBES),
    "along": lambda: terms_along_x(terms(), 1, probes=PROBES),
    "board": lambda: dartboard(terms(capacity=12).portrait, PROBES, shown=20),
    "learning": lambda: learning_lines(learned(evidence="dataset")),
    "picks": lambda: errors_and_picks(selected(), 4),
    "penalties": lambda: likelihood_and_penalties(selected(), 4),
    "folds": lambda: fold_lanes(selected(), 4),
    "hand": lambda: number_line(Hand()),
}
WIDTHS, HEIGHTS = (*range(11), 14, 19, 26, 41), (*range(8), 10, 13)


@pytest.mark.parametrize("name", FIGURES)
def test_it_neither_raises_nor_overflows_at_any_small_size(name):
    figure = FIGURES[name]()
    for width, height in product(WIDTHS, HEIGHTS):
        rows = render(figure, width, height).rows
        assert len(rows) <= height, (width, height)
        assert max(map(width_of, rows), default=0) <= width, (width, height)
