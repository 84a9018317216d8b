"""Labels, splines, the lasso and forests, by keys."""

import csv

import pytest

from bvtui.core.settings.presets import PRESETS
from bvtui.pages import PAGES
from bvtui.sharing import experiment_text, load_experiment
from bvtui.state import State
from tests.desk import Desk
from tests.exports.reading import flaws, page_figure

LABELS = {"truth": "moons", "sets": 20}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("three-truths", ["Nearly straight", "Wiggly", "2, 7 and 10"]),
        ("neighbours", ["Pinned: k 1", "Now: k 100", "Bayes"]),
        ("ridge-lasso", ["Pinned: ridge", "Now: lasso", "17 irrelevant"]),
        ("forest", ["= bagging", "ρ 0.16"]),
        ("two-points", ["Pinned: degree 0", "Now: degree 1", "variance 0.25"]),
    ],
)
@pytest.mark.slow
def test_a_preset_is_one_choice_from_the_palette_and_opens_on_its_page(name, words):
    with Desk() as desk:
        text = desk.press("ctrl+p").type(f"Preset: {name}").settle().text
        assert desk.state.page.name == PRESETS[name].page
    assert [word for word in words if word not in text] == [], text


def test_two_points_have_the_published_terms_and_most_darts_land_on_the_board():
    with Desk(state=State.of_preset("two-points")) as desk:
        sweep = desk.settle().session.scene.sweep()
        found = [value for row in sweep.rows for value in (row.bias2, row.variance)]
        assert found == pytest.approx([0.5, 0.25, 0.21, 1.69], abs=0.04)
        caption = desk.press("escape", "3").text
    assert int(caption.partition(" of 100 off")[0].split()[-1]) <= 15


@pytest.mark.parametrize(
    ("settings", "titles"),
    [
        ({}, ["spread", "along x", "three fits", "three truths"]),
        ({"truth": "sparse"}, ["spread", "along x", "three fits", "coefficients"]),
        (LABELS | {"family": "forest"}, ["map", "costs", "three fits", "correlation"]),
        (
            {"data": "penguins", "target": "sex", "family": "lasso", "sets": 8},
            ["map", "predictions", "three fits", "coefficients"],
        ),
    ],
)
def test_p_turns_through_the_pages_that_have_something_to_show(settings, titles):
    with Desk(**settings) as desk:
        desk.press("2")
        assert [(desk.state.page.title, desk.press("p"))[0] for _ in range(len(titles) + 1)] == [*titles, titles[0]]


def test_the_arrows_pass_over_families_that_do_not_suit_and_reach_every_truth():
    with Desk(sets=4, points=12) as desk:
        desk.choose("truth")
        truths = {desk.press("right").state.settings.truth for _ in range(19)}
        assert {"wave", "sparse", "xor"} < truths and desk.state.settings.truth == "wave"
        desk.choose("family")
        families = {desk.press("right").state.settings.family_name for _ in range(11)}
    assert len(families) == 10 and "logistic" not in families


def test_the_probes_move_over_the_map_and_are_saved(tmp_path):
    with Desk(**LABELS) as desk:
        before, (a, b) = desk.press("3").pane("board"), desk.state.map_probes
        (x, y), moved = desk.press(".", ".", "]", "{").state.map_probes
        assert x > a[0] and y > a[1] and moved[0] == b[0] and moved[1] < b[1] and desk.pane("board") != before
        (path := tmp_path / "saved.toml").write_text(experiment_text(desk.state, path))
    opened = load_experiment(path).opened()
    assert opened.page.stands_in == "chances" and opened.map_probes[0] == pytest.approx((x, y), abs=1e-6)


def test_hiding_the_truth_hides_the_bayes_boundary_and_the_costs():
    with Desk(**LABELS) as desk:
        assert "Bayes" in desk.press("2").text and "Bayes" not in desk.press("x").text
        assert "Hidden for now" in desk.press("p").text


def test_a_world_of_labels_cannot_go_beside_a_curve():
    with Desk(sets=20) as desk:
        assert "cannot go beside" in desk.press("2", "v").set("truth", "xor").prose


def test_the_map_exports_its_votes_and_terms(tmp_path):
    with Desk(**LABELS) as desk:
        variance = desk.press("2").session.scene.terms().variance
        desk.press("e").type(str(tmp_path / "map.csv"))
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text().splitlines()))
    assert sum(float(row["weight"]) * float(row["variance"]) for row in rows) == pytest.approx(variance)


@pytest.mark.parametrize(
    "page", [name for name in PAGES if PAGES[name].edits_experiment and name not in ("boards", "truths", "derivation")]
)
def test_every_page_of_a_world_of_labels_can_be_exported(page):
    family = {"coefficients": "ridge", "trees": "forest"}.get(page)
    assert flaws(page_figure(page, truth="three-classes", family=family, sets=16, points=40)) == []
