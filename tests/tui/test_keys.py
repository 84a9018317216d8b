"""The app, driven by its keys."""

import csv
import json
import math
import shlex
from pathlib import Path

import pandas as pd
import pytest

import bvtui
from bvtui.core.families import FAMILIES
from bvtui.core.settings.catalogue import Settings
from bvtui.core.text import rounded
from bvtui.pages import PAGES
from bvtui.render.look import Look
from bvtui.tui import command_palette
from bvtui.tui.dialogs import Picker
from bvtui.tui.widgets.prose import Prose
from tests.desk import Desk


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Desk() as opened:
        yield opened


def test_the_first_screen_shows_the_numbers_that_python_gives(desk):
    row = bvtui.sweep().at(4)
    assert (
        f"bias² {rounded(row.bias2)} + variance {rounded(row.variance)} + noise 0.123 = {rounded(row.total)}"
        in desk.text
    )
    assert all(word in desk.pane("curves") for word in ("bias²", "variance", "noise", "total", "best"))
    assert "The best is degree 4." in desk.headline and "training" in desk.press("g").pane("curves")


def test_capacity_and_probes_are_cursors_that_never_refit(desk):
    swept = desk.session.scene.sweep()
    assert desk.press("+", "=", "-", ".", ">", "3").session.scene.sweep() is swept
    assert "Dartboard at degree 5" in desk.text and desk.state.probes == pytest.approx((0.08, 0.96))
    assert desk.pane("board") != desk.press(",", "<").pane("board") and desk.session.scene.sweep() is swept


def test_plus_moves_right_when_capacity_runs_backwards(desk):
    assert desk.set("family", "knn").press("+").state.settings.capacity == 4
    assert desk.set("family", "ridge").press("+").state.settings.capacity == 0.3
    ticks = desk.pane("curves").split("\n")[-2].split()
    assert ticks.index("1000") < ticks.index("0.3")


def test_stepping_typing_and_undo(desk):
    assert desk.choose("points").press("right", "l", "h").state.settings.points == 40
    assert desk.set("truth", "sin(q*x)").session.dialog and "'q'" in desk.text
    assert desk.press("ctrl+u").type("x^2").state.settings.truth == "x^2"
    assert desk.press("r").state.settings.seed == 2
    assert desk.press("u", "u").state.settings == Settings(points=40)
    assert desk.choose("points").press("enter", "enter").state.settings.points == 40
    assert desk.press("enter", "backspace", "enter").state.settings == Settings()


def test_an_error_stands_under_what_was_typed_and_changes_nothing(desk):
    rows = desk.set("points", "lots").text.split("\n")
    assert "points must be" in rows[1 + next(i for i, row in enumerate(rows) if "lots" in row)]
    assert desk.press("escape").state.settings == Settings() and "must be" not in desk.text


def test_a_row_that_the_family_cannot_use_says_why(desk):
    assert "rate" not in desk.press("down").pane("side")
    assert "it is for boosting only" in desk.press("m").choose("rate").words("side")
    assert desk.press("right").state.settings == Settings()


def test_an_unsupported_degree_is_explained_and_the_rest_still_shows(desk):
    desk.set("points", "6").set("capacity", "9")
    assert "Left out degree" in desk.words("curves") and "variance" in desk.pane("curves")
    assert "6 training points" in desk.press("2").words("cloud")


@pytest.mark.slow
def test_unsettled_figures_are_marked_everywhere_and_explained(desk):
    variance = rounded(bvtui.sweep().at(10).variance)
    desk.set("capacity", "10")
    for name in desk.tour():
        assert desk.text.count(variance) == desk.text.count(variance + "?"), name
    assert "few wild fits" in desk.press("1", "w").prose and variance in desk.text


def on_the_board(pane, mark):
    """Where it is drawn above the key. A cell is half as wide as it is tall."""
    rows = pane[: pane.index("■ truth")].split("\n")[1:-1]
    return [(x / 2, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == mark]


def test_the_three_boards_read_differently(desk):
    line, best, wild = (desk.press("3").set("capacity", degree).pane("board") for degree in ("1", "4", "10"))
    assert "tight, off centre" in line and "tight, centred" in best and "scattered" in wild
    assert math.dist(*on_the_board(line, "◆"), *on_the_board(best, "◆")) >= 2
    assert len(on_the_board(line, "×") + on_the_board(best, "×")) <= 1 and len(on_the_board(wild, "×")) >= 5


def test_space_adds_a_set_with_its_points_fit_and_dart(desk):
    desk.press("2", " ", " ")
    assert all(name in desk.pane("cloud") for name in ("Sets 1 to 2", "fit 1", "fit 2", "data 2"))
    assert desk.pane("cloud").count("●") > 20 and "2 darts" in desk.pane("board")
    assert "100 fits" in desk.press("escape").text


def test_the_flowchart_steps_one_question_at_a_time(desk):
    frames = [desk.press(key).text for key in "4   "]
    assert ["training 0.115 ≤" in frame for frame in frames] == [True, False, True, True]
    assert ["gap 0.082 >" in frame for frame in frames] == [True, False, False, True]
    assert ["most is variance" in frame for frame in frames] == [True, False, False, True]


def test_enter_walks_the_loop_to_the_floor_and_undo_walks_back(desk):
    desk.set("capacity", "1").press("4", "enter", "enter", "enter", "enter", "enter")
    assert desk.headline.startswith("At the floor") and len(desk.state.trail) <= 4
    assert "1 bias → more capacity: degree 4" in desk.press("escape", "tab").words("remedies")
    desk.press(*"u" * len(desk.state.trail))
    assert (desk.state.settings.capacity, desk.state.trail) == (1, ())


def test_by_hand_and_two_numbers(desk):
    assert "(1 + 1) / 2 = 1" in desk.press("6").set("predictions", "1 3").text and "Both routes agree" in desk.text
    assert "yes if floor < 0.235" in desk.press("4", "p").text
    assert "most is bias" in desk.set("floor", "0.1").headline


def test_a_pin_is_drawn_and_tabled_against_the_next_result(desk):
    change = bvtui.sweep(points=100).at(4).total - bvtui.sweep().at(4).total
    text = desk.press("b").set("points", "100").pane("curves")
    assert "pinned total" in text and rounded(change) in text
    assert "pinned" in desk.set("family", "tree").pane("curves") and "pinned" not in desk.press("b", "b").pane("curves")


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 50)])
@pytest.mark.slow
def test_nothing_is_cut_off_at_the_usual_sizes(size):
    with Desk(size) as desk:
        rows = {f"{name}: {row}" for name in desk.tour() for row in desk.text.split("\n")}
    cut_off = sorted(row for row in rows if "…" in row or "failed" in row)
    assert not cut_off, "\n".join(cut_off)


@pytest.mark.parametrize(
    "settings",
    [
        *({"family": name} for name, family in FAMILIES.items() if not family.needs_labels),
        {"data": "penguins", "target": "sex", "features": ["body_mass_g"], "family": "logistic", "folds": 2},
        {"truth": "three-classes", "family": "logistic", "points": 40},
        {"truth": "rings", "family": "forest", "trees": 5, "points": 40, "metric": "brier"},
        {"truth": "sparse", "folds": 3},
        {"over": "noise"},
        {"irrelevant": 2},
        {"data": "engel"},
        {"data": "penguins", "target": "sex", "family": "knn", "folds": 2},
    ],
    ids=str,
)
@pytest.mark.slow
def test_every_model_works_in_every_view(settings):
    with Desk((120, 36), sets=20, **settings) as desk:
        for name in (name for name, page in PAGES.items() if page.suits(desk.state.experiment)):
            desk.show(name)
            rows = [row for pane in desk.panes.values() for part in pane.query(Prose) for row in part.rows]
            warnings = {text for row in rows for text, ink in row if ink == "warn" and len(text.split()) > 3}
            assert "failed" not in desk.text
            is_a_doubt = all(each.startswith(("Too close to call.", "The measured split")) for each in warnings)
            assert is_a_doubt or "Left out" in desk.text, f"{name}\n{desk.text}"


@pytest.mark.parametrize("look", [Look(glyphs="ascii"), Look(colours=0)], ids=["ascii", "no colour"])
@pytest.mark.slow
def test_each_series_has_its_own_mark_without_braille_or_colour(look):
    with Desk(look=look) as desk:
        fills, bands = set(desk.sum_line.split()[-1]), "".join(desk.pane("curves").split("\n")[1:-1])
        assert len(fills) == 3 and all(fill * 5 in bands for fill in fills)
        plot = desk.press("g").pane("curves").replace("total", "").replace("noise", "").replace("flexible", "")
        assert all(plot.count(mark) > 5 for mark in "xo~")
        assert look.glyphs != "ascii" or all(desk.text.isascii() for _ in desk.tour())


def test_small_screens(desk):
    assert list(desk.resize(50, 16).panes) == ["curves"] and "degree 4" in desk.settings_line
    assert [list(desk.press("tab").panes) for _ in range(5)] == [["curves"], ["cloud"], ["board"], ["route"], ["side"]]
    assert "40×12" in desk.resize(30, 8).text


def test_zoom_theme_help_and_escape(desk):
    assert desk.press("z").panes["curves"].region.width == 80 and "board" in desk.press("escape").panes
    assert [desk.press("t").session.look.theme for _ in range(3)] == ["light", "contrast", "dark"]
    assert "command palette" in desk.press("?", *["pagedown"] * 4).text and "palette" not in desk.press("escape").text


def test_the_mouse(desk):
    assert desk.click_on("3 Darts").state.page.name == "darts"
    assert desk.click_on("↑↓ settings").click_on("polynomial").click_on("spline").state.settings.family == "ridge"
    assert desk.click(13, desk.where("│ points")[1]).state.settings.points == 5
    assert desk.click_on("1 Explore").click(35, 10).state.settings.capacity == 1000


def test_save_never_overwrites_unasked_and_reopens_whole(desk):
    desk.set("truth", "x^2").press("b").set("family", "tree").set("capacity", "unlimited").press("6").set(
        "truth", "9"
    ).press("3", ".", "g", "v")
    saved = desk.press("s").type("class").state
    first = Path("class.toml").read_text()
    assert "Overwrite" in desk.press("r", "s").type("class.toml").text
    assert desk.press("enter") and Path("class.toml").read_text() == first
    with Desk() as other:
        opened = other.press("o").type("class.toml").state
        for name in ("settings", "pinned", "hand", "page", "chart", "beside"):
            assert getattr(opened, name) == getattr(saved, name)
        assert (opened.chart, opened.beside) == ("log", True) and "Pinned: " in other.text
        assert opened.probes == pytest.approx(saved.probes)
    desk.press("s").type("class").type("yes")
    assert "seed = 2" in Path("class.toml").read_text() and [each.name for each in Path().glob("*.t*")] == [
        "class.toml"
    ]
    assert "cannot write" in desk.press("s").type("no/such/folder.toml").text


def test_export_and_copy_reproduce_the_screen(desk, command):
    desk.set("truth", "-x^2").set("noise", "1").press("+", "e").type("terms.csv").press("5", "e").type("picks.json")
    expected = bvtui.sweep(truth="-x^2", noise=1)
    assert [float(row["total"]) for row in csv.DictReader(Path("terms.csv").read_text().split("\n"))] == [
        r.total for r in expected.rows
    ]
    assert json.loads(Path("picks.json").read_text())["picks"] == bvtui.select(truth="-x^2", noise=1).picks
    words = shlex.split(desk.press("c").copied[0])
    assert words[-2:] == ["--page", "select"] and command("sweep", *words[1:-2])[1] == f"{expected}\n"
    assert "5.5" in command(*shlex.split(desk.press("6", "c").copied[1])[1:])[1]


def test_a_table_without_a_target_offers_its_columns_as_text(desk):
    rows = "\n".join(f"{i % 7},{i * i % 11},{i * 1.5}" for i in range(30))
    Path("t.csv").write_text(f"[/b]one,\x1b[31mtwo,三\n{rows}")
    desk.press("o").type("t.csv")
    assert isinstance(desk.session.dialog, Picker) and "[/b]one" in desk.text and "\x1b" not in desk.text
    assert desk.press("enter").state.settings.target == "三" and "Read 30 rows" in desk.text
    assert "bias²+noise" in desk.press("escape").text and "\x1b" not in desk.press("2").text


@pytest.mark.slow
def test_every_palette_command_does_something(desk):
    for command in command_palette.entries():
        with Desk(sets=20) as fresh:
            before = fresh.press("r", "2", "p").text, fresh.session.look
            fresh.act(command.run, command.always)
            assert (fresh.settle().text, fresh.session.look) != before or command.title.endswith("along x"), (
                command.title
            )


def test_opening_a_table_asks_there_and_then_for_what_it_needs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("\n".join(f"Nîmes;{i * 7 % 23};{1 + i % 3}.{100 + 37 * i}" for i in range(20)), "cp1252")
    with pd.ExcelWriter("t.xlsx") as book:
        for rows in (15, 20):
            pd.DataFrame({"x": range(rows), "y": range(rows, 0, -1)}).to_excel(
                book, sheet_name=f"{rows} rows", index=False
            )
    with Desk() as desk:
        assert "─ encoding ─" in desk.press("o").type("t.csv").text
        assert "unknown encoding" in desk.type("nonsense").text
        assert "─ header ─" in desk.type("cp1252").text
        assert "Which column" in desk.type("none").text
        assert "─ decimal ─" in desk.press("enter").text
        assert "Read 20 rows" in desk.type("comma").text and desk.state.settings.encoding == "cp1252"
        assert "'15 rows' or '20 rows'" in desk.press("escape", "o").type("t.xlsx").prose
        assert "Read 15 rows" in desk.type("15 rows").press("enter").text
