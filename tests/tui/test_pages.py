"""Each page, as plain text and as what it exports. `BVTUI_REDRAW=1` rewrites the frames, for review in the diff."""

import csv
import os
from pathlib import Path

import pytest

import bvtui
from bvtui.core.text import rounded
from bvtui.pages import PAGES
from tests.desk import SUITED, Desk

FRAMES = Path(__file__).parent / "frames"


OF_LABELS = ("explore", "fits", "along", "three", "darts")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("name", [*PAGES, *(f"labels-{page}" for page in OF_LABELS)])
def test_the_page_is_drawn_as_it_was_reviewed(name, size):
    page = name.removeprefix("labels-")
    settings = SUITED.get(page, {}) if name == page else {"truth": "moons", "family": "tree", "sets": 100}
    with Desk(size, **settings) as desk:
        drawn = "".join(f"{line.rstrip()}\n" for line in desk.show(page).text.split("\n"))
    frame = FRAMES / "{}-{}x{}.txt".format(name, *size)
    if os.environ.get("BVTUI_REDRAW"):
        frame.write_text(drawn, "utf-8")
    assert drawn == frame.read_text("utf-8")


@pytest.fixture
def exported(tmp_path):
    """On a screen that is tall enough for the tables of numbers too."""

    def rows_and_screen(page, *keys):
        with Desk((120, 44)) as desk:
            screen = desk.show(page).press(*keys).text
            path = tmp_path / f"{page}.csv"
            assert "Wrote" in desk.press("e").type(str(path)).text
        with path.open(encoding="utf-8") as file:
            return list(csv.DictReader(file)), screen

    return rows_and_screen


def column(rows, name):
    return [float(row[name]) for row in rows]


def test_explore_exports_the_sweep(exported):
    rows, _ = exported("explore")
    assert column(rows, "variance") == [row.variance for row in bvtui.sweep().rows]


@pytest.mark.parametrize("page", ["fits", "along"])
@pytest.mark.slow
def test_the_fits_export_the_terms_along_x_at_the_cursor(exported, page):
    rows, _ = exported(page, "-", "-", "-")
    gaps = [(a - t) ** 2 for a, t in zip(column(rows, "average"), column(rows, "truth"), strict=True)]
    assert column(rows, "bias2") == pytest.approx(gaps, abs=0.002)
    assert sum(gaps) / len(gaps) == pytest.approx(bvtui.sweep().at(1).bias2, rel=0.03)


def test_the_board_exports_the_darts_that_have_been_thrown(exported):
    rows, screen = exported("darts", " ", " ", " ")
    assert len(rows) == 3 and "3 darts" in screen


def test_the_four_boards_export_their_experiments(exported):
    rows, screen = exported("boards")
    assert len(rows) == 4 and all(f"degree {row['degree']}" in screen for row in rows)


def test_the_learning_curve_exports_errors_by_size_and_not_the_sweep(exported):
    rows, _ = exported("learning")
    at_30 = rows[column(rows, "size").index(30)]
    assert float(at_30["validation"]) == pytest.approx(bvtui.sweep().at(4).total) and len(set(column(rows, "size"))) > 5


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("diagnose", ("train", "validation", "floor")),
        ("numbers", ("train", "validation")),
        ("folds", ("error",)),
        ("select", ("cv",)),
    ],
)
@pytest.mark.slow
def test_the_exported_figures_are_the_ones_on_the_screen(exported, page, names):
    rows, screen = exported(page)
    assert all(rounded(float(row[name])) in screen for row in rows[3:6] or rows for name in names)


@pytest.mark.slow
def test_levers_and_the_tournament_export_what_python_gives(exported):
    for page, result in (("levers", bvtui.levers()), ("tournament", bvtui.tournament())):
        assert exported(page)[0] == list(csv.DictReader(result.to_csv().split("\n")))


def test_the_pages_by_hand_export_their_sums(exported):
    assert column(exported("hand")[0], "total") == [5.5]
    rows, screen = exported("derivation")
    assert column(rows, "noise")[-1] == pytest.approx(0.35**2, rel=0.05) and f"{int(rows[-1]['draws']):,}" in screen


def test_export_works_out_what_no_pane_on_view_has_asked_for(tmp_path):
    with Desk(patience=0.001) as desk:
        desk.show("learning").press("tab", "tab", "r").settle().press("e").settle().type(str(tmp_path / "curve.csv"))
    assert (tmp_path / "curve.csv").read_text().startswith("size,train,validation")
