"""With the truth hidden, a class can be asked to predict it: nothing on any page gives it away."""

import re

import pytest

from bvtui.glossary import WORDS
from tests.desk import Desk

# Of degree 1 in the textbook world, and of the sum by hand.
FIGURES = ("0.474", "0.041", "0.123", "0.35", "= 5.5")
VERDICTS = ("most is", "Try degree", "★", "Best", "Too rigid", "Flowchart: ")
# The four boards are of experiments of their own.
MARKS = ("■ truth", "⠶⠶ truth", "██ truth", "off centre")
GIVEAWAYS = (*FIGURES, *VERDICTS, *MARKS, "truth wave")


def given_away(desk):
    """Each giveaway, with the pages that show it."""
    found = {}
    for name in desk.tour():
        text = re.sub(" +", " ", desk.text)
        for each in GIVEAWAYS:
            if each in text and not (name == "boards" and each in MARKS):
                found.setdefault(each, set()).add(name)
    return found


@pytest.mark.slow
def test_each_giveaway_is_on_some_page_while_the_truth_is_shown():
    with Desk(capacity=1) as desk:
        assert given_away(desk).keys() == set(GIVEAWAYS)


@pytest.mark.parametrize("keys", ["x", "bx", "vx"], ids=["alone", "pinned", "side by side"])
@pytest.mark.parametrize("size", [(80, 24), (120, 44)])
@pytest.mark.slow
def test_hiding_the_truth_hides_all_that_gives_it_away(size, keys):
    with Desk(size, capacity=1) as desk:
        assert given_away(desk.press(*keys)) == {}


@pytest.mark.slow
def test_no_page_singles_out_the_best_degree():
    with Desk(capacity=1) as desk:
        # The three fits are there to be chosen among, so the best is one of them, unmarked.
        assert {name for name in desk.press("x").tour() if "degree 4" in desk.text} == {"three"}
        assert "best" not in desk.show("three").text.lower()


def test_the_headline_and_the_line_of_settings_say_that_it_is_hidden():
    with Desk(truth="x^2", noise=0.7) as desk:
        assert "truth x^2" in desk.settings_line and "noise σ 0.7" in desk.settings_line
        assert desk.press("x").headline.startswith("The truth is hidden.")
        assert "truth hidden" in desk.settings_line and "noise σ hidden" in desk.settings_line


def test_the_definitions_hold_nothing_of_the_experiment():
    with Desk((120, 100), truth="x^2", noise=0.7) as desk:
        text = desk.press("x", "d").prose
        assert WORDS["noise"] in text and "x^2" not in text and "0.7" not in text


@pytest.mark.parametrize("view", "123")
@pytest.mark.parametrize(("name", "value"), [("truth", "x^2"), ("noise", "0.77")])
def test_side_by_side_does_not_say_how_two_hidden_worlds_differ(view, name, value):
    with Desk((120, 36), sets=20) as desk:
        assert re.search(f"Now: .*{re.escape(value)}", desk.press(view, "v").set(name, value).text)
        assert value not in desk.press("x").text and "Pinned" in desk.text and "Now" in desk.text


def test_the_derivation_keeps_its_algebra_and_measures_no_leg():
    with Desk(capacity=1) as desk:
        assert re.search(r"b = truth − average .*0\.67", desk.show("derivation").text)
        assert "b = truth − average" in desk.press("x").text and not re.search(r"\d\.\d|▇", desk.pane("derivation"))
