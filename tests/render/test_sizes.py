"""Every kind of drawing fits whatever room it is given, in every look, whatever it holds."""

import math
from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pytest
from rich.cells import cell_len

from bvtui.analyses.derivation import DRAWS, PIECES, Miss
from bvtui.core.measures.hand import Hand
from bvtui.figures.comparison import side_by_side
from bvtui.figures.curves import capacity_curves
from bvtui.figures.derivation import six_pieces, three_legs
from bvtui.figures.diagnosis import error_bars, verdict_by_floor
from bvtui.figures.fits import cloud_of_fits, terms_along_x
from bvtui.figures.flowchart import flowchart
from bvtui.figures.hand import distances
from bvtui.figures.learning import learning_lines
from bvtui.figures.levers import lever_bars
from bvtui.figures.marks import (
    Band,
    Bar,
    Cursor,
    Curve,
    Disc,
    Figure,
    Flag,
    Lane,
    Line,
    Panels,
    Points,
    Ribbon,
    Rule,
    Token,
)
from bvtui.figures.remedies import remedy_bars
from bvtui.figures.scales import Scale, Stops
from bvtui.figures.selection import each_criterion, errors_and_picks, fold_lanes
from bvtui.figures.three_fits import three_fits
from bvtui.figures.tournament import standings
from bvtui.render.cells import render
from bvtui.state import PROBES
from tests.figures.examples import (
    TABLE,
    dartboard,
    diagnosed,
    experiment,
    learned,
    played,
    pulled,
    selected,
    swept,
    terms,
    walked,
)
from tests.render.reading import ASCII, LOOKS, text

NO_ERROR = {"truth": "linear", "noise": 0, "values": (1,), "capacity": 1}
REAL = {
    "stack": lambda: capacity_curves(swept(), cursor=12, pinned=0.3),
    "lines": lambda: capacity_curves(swept(), cursor=0, style="log"),
    "stack of a table": lambda: capacity_curves(swept(**TABLE), cursor=1),
    "one value": lambda: capacity_curves(swept(values=(3,), capacity=3), cursor=3, style="log"),
    "one value and no error": lambda: capacity_curves(swept(**NO_ERROR), cursor=1),
    "spread": lambda: cloud_of_fits(terms(capacity=12).portrait, probes=PROBES),
    "a few fits": lambda: cloud_of_fits(terms(capacity=12).portrait, shown=3, probes=PROBES),
    "along": lambda: terms_along_x(terms(capacity=12), 1, probes=PROBES),
    "board": lambda: dartboard(terms(capacity=12).portrait, PROBES, shown=20),
    "board with no error": lambda: dartboard(terms(**NO_ERROR).portrait, PROBES),
    "two boards": lambda: side_by_side("", *[(experiment(), dartboard(terms().portrait, PROBES))] * 2),
    "three fits": lambda: three_fits(swept()),
    "learning": lambda: learning_lines(learned(evidence="dataset")),
    "picks": lambda: errors_and_picks(selected(), 4),
    "criteria": lambda: each_criterion(selected()),
    "folds": lambda: fold_lanes(selected(), 4),
    "tournament": lambda: standings(played()),
    "levers": lambda: lever_bars(pulled()),
    "remedies": lambda: remedy_bars(diagnosed(capacity=1), chosen=0),
    "no remedies": lambda: remedy_bars(replace(diagnosed(capacity=1), remedies=())),
    "errors": lambda: error_bars(walked(0.1, 1e300, 0.1, unsettled=True)),
    "no errors": lambda: error_bars(walked(0, 0, 0)),
    "floors": lambda: verdict_by_floor(walked(0.3, 0.43, None).walk),
    "flowchart": lambda: flowchart(walked(0.1, 0.11, 0.1)),
    "flowchart with no floor": lambda: flowchart(walked(1e5, 1e300, None)),
    "legs": lambda: three_legs(Miss(0, 0, 0, 0)),
    "pieces": lambda: six_pieces([dict.fromkeys(PIECES, 0.1) for _ in DRAWS], 6, True),
    "hand": lambda: distances(Hand(), math.inf),
}
TINY = tuple(product((0, 1, 2, 3, 5, 8, 13, 21), (0, 1, 2, 3, 5, 8)))
USUAL = ((36, 10), (41, 14), (200, 2), (4, 50), (59, 33), (78, 18), (118, 30), (200, 50))
WILD_NUMBERS = (math.nan, math.inf, -math.inf, 0.0, 1e300, -1e300, 5e-324)
WILD_TEXTS = ("漢字の名前🎯" * 3, "e\u0301\u200d\u0301", "[bold]x[/] \x1b[31m\n\t\u202e", "\ud800", "long " * 60, "")


def assert_fits(drawing, sizes_and_looks):
    for (width, height), look in sizes_and_looks:
        lines = text(render(drawing, width, height, look).rows, look)
        assert len(lines) <= height, (width, height, look)
        assert max(map(cell_len, lines), default=0) <= width, (width, height, look)
        assert not any(char < " " or char == "\u202e" for char in "".join(lines)), (width, height, look)
        assert look.glyphs != "ascii" or "".join(lines).isascii(), (width, height, look)


def of_every_mark(value, name):
    """Drawings that hold this number and this text wherever a result or a user's table could put one."""
    x, y, linear = (0, 1, 2, 3), (0.5, value, value, 0.2), Scale(0, 1.0)
    both = {"x": np.array(x, dtype=float), "y": np.array(y), "label": name}
    on_axes = (
        Band(x=x, low=(0,) * 4, high=y, ink="bias", label=name, unsettled=(1,)),
        Band(x=x, low=y, high=(value,) * 4, ink="spread", label=name),
        Ribbon(x=x, y=y, ink="noise shade", label=name),
        Ribbon(x=x, y=(value,) * 4, ink="noise shade", label=name),
        Line(x=x, y=y, ink="total", label=name, unsettled=(2,)),
        Line(x=x, y=(value,) * 4, ink="train", label=name, dashed=True),
        Curve(**both, ink="variance"),
        Points(**both, ink="good"),
        Flag(x=1, y=value, glyph="★", ink="score", label=name),
        Cursor(x=1),
        Lane(items=(Token(x=(2,), glyph="↑", ink="score", label=name),)),
    )
    on_a_board = (
        Disc(x=value, y=0, radius=abs(value), ink="wide spread", label=name),
        Points(**both, ink="dart", glyph=""),
        Points(**both, ink="warn", glyph="×"),
    )
    items = (Bar(end=value, ink="bias", label=name, unsettled=True), Token(x=(value,), glyph="●", ink="strong"))
    in_lanes = (Rule(x=value, label=name), Lane(label=name, detail=name, note=name, items=items))
    words = {"title": name, "caption": name, "x_label": name}
    chart = Figure(x=Stops(x), y=linear, marks=on_axes, **words)
    lanes = Figure(x=linear, y=None, marks=in_lanes, **words)
    return {
        "axes": chart,
        "log axes with a key": replace(chart, x=Scale(0, 3), y=Scale(0.01, 1, log=True), keyed=True),
        "board": Figure(x=Scale(-1, 1), y=Scale(-1, 1), marks=on_a_board, shape="board", keyed=True),
        "lanes": lanes,
        "panels": Panels(figures=(chart, chart)),
        "panels of lanes": Panels(figures=(lanes, lanes)),
    }


KINDS, A_FEW_SIZES = list(of_every_mark(0, "")), ((3, 2), (21, 8), (78, 18))


@pytest.mark.parametrize("name", REAL)
@pytest.mark.slow
def test_a_real_drawing_neither_raises_nor_overflows(name):
    # The looks take turns over the sizes, and all get the commonest.
    assert_fits(REAL[name](), [*zip(TINY + USUAL, cycle(LOOKS)), *product([(78, 18)], LOOKS)])


@pytest.mark.parametrize("name", REAL)
def test_all_that_the_product_draws_has_a_spelling_in_ascii(name):
    rows = render(REAL[name](), 118, 30, ASCII).rows
    assert "".join(text(rows, ASCII)).count("?") == "".join(text(rows)).count("?")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("value", WILD_NUMBERS)
def test_no_number_is_too_wild_to_draw(kind, value):
    assert_fits(of_every_mark(value, "name")[kind], product(A_FEW_SIZES, LOOKS[::3]))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", WILD_TEXTS, ids=["wide", "combining", "controls", "surrogate", "long", "empty"])
def test_no_text_is_too_wild_to_draw(kind, name):
    assert_fits(of_every_mark(0.7, name)[kind], product(A_FEW_SIZES, (LOOKS[0], ASCII)))
