"""Each page as a figure, and the key that writes it."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bvtui.core.errors import BadInput
from bvtui.figures.dartboard import Readings
from bvtui.lessons.menu import Menu
from bvtui.pages import PAGES
from bvtui.tui import posters
from bvtui.tui.panes import pane_class
from tests.desk import SUITED, Desk
from tests.exports.reading import SIGNATURES, Page, flaws, named, page_figure, scene_of, words

KEYS = re.compile(r"\b(Enter|Tab|Esc|Space|PgDn|[Pp]ress)\b|\d tries|\(\w\)|██")
NEED_THE_TRUTH = ("tournament", "derivation")


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.slow
def test_every_page_has_its_message_and_its_panes_and_no_keys(page):
    figure, scene = page_figure(page, **SUITED.get(page, {})), scene_of(page, **SUITED.get(page, {}))
    said, panes = words(figure), [pane_class(name) for name in PAGES[page].panes if name not in PAGES[page].extras]
    assert flaws(figure) == [] and not KEYS.search(said)
    assert panes[0].message(scene)[0].replace(" ", "") in said.replace(" ", "")
    assert all(pane.contents(replace(scene, on_paper=True)).title in said for pane in panes)
    assert 1.5 < figure.get_figwidth() / figure.get_figheight() < 2.6


@pytest.mark.parametrize("page", [name for name in PAGES if name not in (*NEED_THE_TRUTH, "truths")])
def test_every_page_of_a_table(page):
    assert flaws(page_figure(page, data="engel", sets=12, family=SUITED.get(page, {}).get("family"))) == []


@pytest.mark.parametrize("page", NEED_THE_TRUTH)
def test_a_page_with_nothing_to_draw_says_why(page):
    with pytest.raises(BadInput, match="a table has none"):
        page_figure(page, data="engel")


@pytest.mark.parametrize("page", ["explore", "darts", "select", "learning"])
def test_pages_of_an_estimator(page):
    model = {"estimator": "sklearn.tree.DecisionTreeRegressor", "over": "max_depth", "values": "1,3,None"}
    figure = page_figure(page, sets=8, **model)
    assert flaws(figure) == [] and "DecisionTreeRegressor" in words(figure)


@pytest.mark.parametrize("page", [name for name, each in PAGES.items() if each.step_count and name != "numbers"])
def test_every_page_at_its_second_step(page):
    figure = page_figure(page, view={"shown": 2})
    assert flaws(figure) == [] and figure.as_file("svg") != page_figure(page).as_file("svg")


def test_the_darts_are_those_thrown():
    scene, (axes,) = scene_of("darts"), page_figure("darts", "board", {"shown": 5}).axes
    readings = Readings.along(scene.portrait(), scene.state.probes)
    darts = readings.darts()[:5]
    hits = darts[np.hypot(*darts.T) <= readings.radius]
    assert len(hits) and named(axes.lines, "one fit").get_xydata() == pytest.approx(hits)


def test_it_follows_the_chart_style_and_the_pin():
    pinned = scene_of("explore", points=100)
    (axes,) = page_figure("explore", "curves", {"chart": "log", "pinned": pinned.experiment}).axes
    assert axes.get_yscale() == "log"
    assert named(axes.lines, "pinned total").get_ydata().tolist() == [row.total for row in pinned.sweep().rows]


def test_side_by_side_is_the_one_comparison_on_shared_axes():
    view = {"beside": True, "pinned": scene_of("explore", points=100).experiment}
    figure = page_figure("explore", posters.pane_alone(scene_of("explore", view).state), view)
    left, right = figure.axes
    assert left.get_ylim() == right.get_ylim() and flaws(figure) == []
    assert "Pinned: polynomial, degree 4 · 100 points" in words(figure)


@pytest.mark.parametrize("page", ["explore", "fits", "darts", "diagnose", "learning", "select"])
def test_a_hidden_truth_stays_hidden(page):
    giveaway = re.compile(r"wave|0\.35|0\.123|most is|[Tt]ruly|is best|true error")
    assert giveaway.search(words(page_figure(page)))
    assert not giveaway.search(words(page_figure(page, view={"truth_hidden": True})))
    scene = scene_of(page, {"truth_hidden": True})
    web = Page(posters.web_page(scene, None, pane_class(PAGES[page].panes[0]).report(scene)))
    assert "img" in web.tags and not web.rows and not giveaway.search(web.text)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Desk((120, 36), sets=20) as opened:
        yield opened


def test_e_offers_a_png_of_the_page_and_writes_each_kind(desk):
    assert "the whole page" in desk.press("e").text and "Wrote explore.png" in desk.press("enter").text
    for name in ("explore.svg", "explore.pdf", "explore.html"):
        desk.press("e").type(name)
    assert all(Path(f"explore.{kind}").read_bytes().startswith(start) for kind, start in SIGNATURES.items())
    assert f"{desk.session.scene.sweep().rows[1].total:.4f}" in Path("explore.html").read_text()
    assert b"Dartboard" in Path("explore.svg").read_bytes()


def test_a_zoomed_chart_is_written_alone(desk):
    assert "this chart" in desk.press("z", "e").text and desk.session.dialog.text == "curves.png"
    desk.type("one.svg")
    assert b"by degree" in Path("one.svg").read_bytes() and b"Dartboard" not in Path("one.svg").read_bytes()


def test_nothing_is_overwritten_unasked(desk):
    Path("mine.png").write_text("mine")
    assert "Overwrite it?" in desk.press("e").type("mine.png").text
    assert "as it was" in desk.press("enter").text and Path("mine.png").read_text() == "mine"
    desk.press("e").type("mine.png").type("yes")
    assert Path("mine.png").read_bytes().startswith(SIGNATURES["png"])


@pytest.mark.parametrize(("name", "complaint"), [("a.gif", "End the name with .png"), ("no/a.png", "no folder")])
def test_a_bad_name_leaves_the_prompt_open(desk, name, complaint):
    assert complaint in desk.press("e").type(name).prose and desk.session.dialog and not list(Path().glob("*.*"))


def test_without_the_extra_e_offers_the_numbers_and_says_what_to_install(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert desk.press("e").session.dialog.text == "sweep.csv"
    assert 'pip install ".[figures]"' in desk.type("a.png").prose and not Path("a.png").exists()


def test_in_the_course_e_exports_marks(desk):
    desk.session.progress.add({"kind": "step", "lesson": "<b>one", "step": 1, "steps": 3})
    desk.act(lambda session: session.follow((Menu(session.progress), session.state)))
    assert desk.press("e").session.dialog.text == "results.csv"
    desk.type("marks.html")
    headings, row = Page(Path("marks.html").read_text()).rows
    assert headings[:2] == ["user", "name"] and row[1] == "<b>one"
