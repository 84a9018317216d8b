"""The Matplotlib renderer, against the marks that it is given."""

import io
import logging
import math
import threading

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread
from matplotlib.patches import Circle

from bvtui.figures.marks import UNSETTLED_NOTE, Band, Bar, Curve, Figure, Lane, Line, Points
from bvtui.figures.scales import Scale, Stops
from bvtui.render.colours import INKS
from bvtui.render.paper.inks import fill, stroke
from tests.exports.reading import SIGNATURES, alone, flaws, named, texts, words

X = (1, 2, 5, 10)
AWKWARD = [
    "$a$",
    "_x",
    "a_b^c",
    "<script>",
    r"$\frac$",
    "long " * 80,
    "x" * 900,
    "\x1b[31m\x00red\n",
    "三月の売上",
    "😀\U0010fffd",
]


def chart(*marks, log=False, **more):
    return Figure(x=Stops(X), y=Scale(0.1, 10, log=True) if log else Scale(0, 10), marks=marks, **more)


def markers(axes, shape):
    return [line for line in axes.lines if line.get_marker() == shape and len(line.get_xdata())]


def test_every_ink_has_a_colour():
    assert all(matplotlib.colors.is_color_like(colour(ink)) for ink in INKS for colour in (stroke, fill))


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("wild", [30, 1e30, 1e308, math.inf])
def test_a_line_that_leaves_the_chart_has_an_arrow_and_moves_no_axis(wild, log):
    line = Line(x=X, y=(math.nan, 2, 3, wild), ink="bias", label="it")
    figure = alone(chart(Band(x=X, low=(0, 0, math.nan, 0), high=line.y, ink="noise"), line, log=log))
    (axes,) = figure.axes
    (arrow,) = markers(axes, "^")
    assert axes.get_ylim()[1] == 10 and axes.get_yscale() == ("log" if log else "linear")
    assert 2 / 3 <= arrow.get_xdata()[0] < 1 and arrow.get_ydata()[0] == 1
    assert list(named(axes.lines, "it").get_ydata()[1:3]) == [2, 3] and flaws(figure) == []


def test_a_line_that_is_never_on_the_chart_is_still_named():
    assert "far ▲" in words(alone(chart(Line(x=X, y=(50,) * 4, ink="bias", label="far"))))


def test_a_band_is_named_inside_and_lines_by_their_own():
    lines = [Line(x=X, y=(y,) * 4, ink="total", label=f"at {y}") for y in (5, 7, 9)]
    figure = alone(chart(Band(x=X, low=(0,) * 4, high=(0, 0, 4, 4), ink="bias", label="band"), *lines))
    places = {each.get_text(): each.get_position() for each in figure.axes[0].texts}
    assert places["band"][0] > 0.5 and places["band"][1] < 0.4
    assert all(0.01 < abs(places[f"at {y}"][1] - y / 10) < 0.1 for y in (5, 7, 9))


def test_only_the_unsettled_stretch_is_hatched_and_one_note_says_why():
    bands = [Band(x=X, low=(y,) * 4, high=(y + 2,) * 4, ink="bias", unsettled=(10,)) for y in (0, 2)]
    figure = alone(chart(*bands, caption=UNSETTLED_NOTE))
    hatched = [each.get_paths()[0].vertices[:, 0] for each in figure.axes[0].collections if each.get_hatch()]
    assert [(x.min(), x.max()) for x in hatched] == [(2.5, 3)] * 2 and words(figure).count("unsettled") == 1
    assert "unsettled" not in words(alone(chart(Band(x=X, low=X, high=X, ink="bias"))))


def test_a_dart_that_misses_is_on_the_rim_in_its_own_direction():
    darts = Points(x=np.array([0.5, 3e30]), y=np.array([-1, 4e30]), ink="dart", label="darts")
    (axes,) = alone(Figure(x=Scale(-2, 2), y=Scale(-2, 2), marks=(darts,), shape="board")).axes
    assert named(axes.lines, "darts").get_xydata() == pytest.approx(np.array([[0.5, -1], [1.2, 1.6]]))
    assert max(each.radius for each in axes.patches if isinstance(each, Circle)) == 2


def test_bars_have_their_lengths_and_one_too_long_ends_in_an_arrow():
    lanes = (Lane(label=str(end), items=(Bar(end=end, ink="bias", label="n"),)) for end in (-0.5, 0.25, 1e30, math.nan))
    figure = alone(Figure(x=Scale(-1, 1), y=None, marks=tuple(lanes)))
    assert [bar.get_width() for bar in figure.axes[0].patches] == [-0.5, 0.25, 1]
    assert len(markers(figure.axes[0], ">")) == 1 and flaws(figure) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD, ids=lambda name: ascii(name[:10]))
def test_users_words_stay_words(name, caplog):
    x = np.arange(2.0)
    curve, line = Curve(x=x, y=x, ink="bias", label=name), Line(x=X, y=X, ink="bias", label=name)
    figures = [
        alone(chart(line, title=name, caption=name, x_label=name, y_label=name)),
        alone(Figure(x=Scale(0, 1), y=Scale(0, 1), marks=(curve,), keyed=True)),
        alone(Figure(x=Scale(0, 1), y=None, marks=(Lane(label=name, detail=name, items=()),))),
    ]
    with caplog.at_level(logging.WARNING):
        for figure in figures:
            assert flaws(figure) == [] and not any(each.get_parse_math() for each in texts(figure))
            assert name in words(figure) or not (name.isascii() and name.isprintable() and len(name) < 20)
            assert not {"\x1b", "\x00"} & set(words(figure))
        assert b"<script" not in figures[0].as_file("svg") and figures[0].as_file("pdf")
    assert caplog.messages == []


def test_files_are_the_same_each_time_and_carry_their_own_letters():
    drawing = chart(Line(x=X, y=X, ink="bias", label="bias²"), title="Title")
    files = {kind: alone(drawing).as_file(kind) for kind in SIGNATURES}
    assert all(
        file.startswith(SIGNATURES[kind]) and file == alone(drawing).as_file(kind) for kind, file in files.items()
    )
    assert b"/FontFile2" in files["pdf"] and b"/Type3" not in files["pdf"] and b"CreationDate" not in files["pdf"]
    assert b"<text" not in files["svg"] and b"dc:date" not in files["svg"]
    picture = imread(io.BytesIO(files["png"]))
    assert picture.shape[:2] == (1350, 2400) and picture[0, 0].tolist() == [1, 1, 1, 1]


def test_a_users_own_style_is_neither_followed_nor_changed_from_any_thread():
    drawing, made = chart(Line(x=X, y=X, ink="bias", label="bias²"), x_label="x"), []
    usual = alone(drawing).as_file("png")
    own = {"figure.facecolor": "k", "axes.facecolor": "k", "axes.grid": True, "text.color": "w", "font.family": "serif"}
    with matplotlib.rc_context(own | {"savefig.bbox": "tight", "figure.autolayout": True, "text.usetex": True}):
        before = matplotlib.rcParams.copy()
        threads = [threading.Thread(target=lambda: made.append(alone(drawing).as_file("png"))) for _ in range(2)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert dict.items(matplotlib.rcParams) == dict.items(before)
    assert made == [usual, usual]
