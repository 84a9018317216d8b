"""Thousands of random keys, clicks and resizes: no crash, no hang and nothing stale."""

import os
import random

import pytest
from rich.cells import cell_len

from bvtui.lessons.lesson import course
from bvtui.lessons.mystery import Case
from bvtui.lessons.playing import Playing
from bvtui.render.look import Look
from bvtui.tui import command_palette, keys
from bvtui.tui.commands.tables import open_on_the_best_model
from bvtui.tui.dialogs import Prompt
from tests.desk import Desk

ROUNDS = int(os.environ.get("BVTUI_FUZZ", "1"))
KEYS = [
    *(name for key in keys.KEYS for name in key.names.split(",")),
    *["up", "down", "down", "right", "left", "enter", "p", "tab", "+", "-"] * 4,
]
TYPED = [
    "0",
    "1",
    "2",
    "7",
    "-3",
    "1e-9",
    "1e99",
    "nan",
    "",
    "x^2",
    "1/x",
    "[/b]",
    "\x1b[2J",
    "3,5",
    "0 1e-3",
    "表",
    "knn",
]


def wander(desk, rng, moves):
    commands = list(command_palette.entries())
    for _ in range(moves):
        roll = rng.random()
        if isinstance(desk.session.dialog, Prompt):
            desk.paste(rng.choice(TYPED))
            desk.press("enter", *["escape"] * (rng.random() < 0.8))
        elif roll < 0.06:
            desk.resize(*rng.choice([(80, 24), (120, 36), (rng.randint(20, 300), rng.randint(5, 100)), (40, 12)]))
        elif roll < 0.2:
            desk.click(rng.randrange(desk.size[0]), rng.randrange(desk.size[1]))
        elif roll < 0.22:
            chosen = rng.choice(commands)
            desk.act(chosen.run, chosen.always)
        else:
            desk.press(rng.choice(KEYS))
        text = desk.text
        assert [cell_len(row) for row in text.split("\n")] == [desk.size[0]] * desk.size[1], text
        assert "\x1b" not in text
        assert "computation failed" not in text and "Drawing this" not in text, text
        assert text.isascii() or desk.session.look.glyphs != "ascii"


@pytest.mark.parametrize("seed", range(8 * ROUNDS))
@pytest.mark.slow
def test_anything_anywhere(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    look = Look(glyphs=("braille", "ascii", "block")[seed % 3], colours=(256, 16, 0, 256)[seed % 4])
    start = ({}, {"points": 5}, {"data": "engel"}, {"noise": 0, "truth": "linear"})[seed % 4]
    with Desk(look=look, patience=0.02, sets=20, **start) as desk:
        wander(desk, random.Random(seed), 150)


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
@pytest.mark.slow
def test_anything_in_a_world_of_several_features(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    look = Look(glyphs=("braille", "ascii", "block")[seed % 3], colours=(256, 16, 0, 256)[seed % 4])
    truth = ("mixture", "sparse", "three-classes", "thresholds", "xor", "rings")[seed % 6]
    with Desk(look=look, patience=0.2, sets=8, points=20, truth=truth) as desk:
        wander(desk.show("fits"), random.Random(seed), 80)


@pytest.mark.parametrize("name", [*course(), "mystery"] * ROUNDS)
@pytest.mark.slow
def test_anything_in_a_lesson(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(str(tmp_path.name))
    with Desk(patience=0.02) as desk:
        for _ in range(3):
            steps = name != "mystery" and rng.randrange(len(course()[name].steps))
            desk.session.follow(
                Case.begin(rng.randrange(99)) if name == "mystery" else Playing.begin(course()[name], steps)
            )
            wander(desk.draw(), rng, 25)


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
@pytest.mark.slow
def test_once_it_settles_the_screen_is_that_of_a_fresh_start(seed):
    rng = random.Random(seed)
    with Desk((120, 36), patience=0.001, sets=40) as hurried:
        for _ in range(5):
            hurried.press(*rng.choices(["+", "-", "r", "u", "down", "right", "left", "p", *"12345bvgx"], k=10))
            hurried.settle()
            with Desk((120, 36), state=hurried.act(lambda _: None).state) as fresh:
                for name in hurried.panes.keys() - {"side"}:
                    assert hurried.pane(name) == fresh.pane(name)


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.slow
def test_anything_on_a_table_of_several_features(seed, tmp_path, monkeypatch):
    """It waits for each result, or the keys would outrun every pane."""
    monkeypatch.chdir(tmp_path)
    table = {"data": "penguins", "target": ("body_mass_g", "sex")[seed % 2], "points": 60, "folds": 3, "sets": 8}
    with Desk(begin=open_on_the_best_model, **table) as desk:
        wander(desk, random.Random(seed), 60)
