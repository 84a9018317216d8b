"""What the screen says: in plain words, true to the numbers, and each term one key from its meaning."""

import re

import pytest

from bvtui.core.families import FAMILIES
from bvtui.core.measures.criteria import CRITERIA
from bvtui.glossary import HOW_TO_READ, WORDS, words_in
from bvtui.pages import CASE, PAGES
from tests.desk import Desk


@pytest.fixture
def desk():
    with Desk() as opened:
        yield opened


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
@pytest.mark.parametrize("page", ["boards", "derivation"])
def test_a_page_about_something_else_shows_no_sum_of_the_experiment(page, size):
    with Desk(size) as desk:
        assert "noise 0.123 = 0.197" in desk.sum_line
        assert not desk.show(page).sum_line and "0.197" not in desk.text


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (200, 50)])
@pytest.mark.parametrize("capacity", [1, 4])
@pytest.mark.slow
def test_no_page_speaks_in_initials_or_says_that_a_term_dominates(capacity, size):
    with Desk(size, capacity=capacity, sets=40) as desk:
        for name in desk.tour():
            assert not re.search(r"\b[TVF]\b|(BIAS|VARIANCE) dominates", desk.text), f"{name}\n{desk.text}"


@pytest.mark.parametrize(("points", "verdicts"), [(30, {"bias", "variance"}), (300, {"bias", "floor"})])
def test_the_headline_agrees_with_the_sum_at_every_degree(points, verdicts):
    wordings = {"bias": "most is bias", "variance": "most is variance", "floor": "little of the error can be removed"}
    seen = set()
    with Desk(points=points, capacity=0) as desk:
        for degree in desk.state.experiment.capacities:
            bias2, variance, noise = map(float, re.findall(r"(?:bias²|variance|noise) ([\d.e+-]+)", desk.sum_line))
            verdict = "floor" if bias2 + variance <= noise / 4 else "bias" if bias2 > variance else "variance"
            assert desk.state.experiment.capacity == degree and wordings[verdict] in desk.headline, desk.text
            seen.add(verdict)
            desk.press("+")
    assert seen >= verdicts


def test_the_headline_points_to_the_best_degree(desk):
    assert desk.headline.endswith("The best is degree 4.") and desk.press("-").headline.endswith("Try degree 4.")


# Definitions


def defined(desk):
    """The sections that d opens, in their order."""
    sections = {each.heading: dict(each.entries) for each in desk.press("d").session.dialog.sections}
    desk.press("escape")
    return sections


@pytest.mark.parametrize(
    ("page", "here", "elsewhere"),
    [
        ("explore", {"bias²", "variance", "noise", "degree", "unsettled"}, {"AIC", "gap", "bagging"}),
        ("diagnose", {"training error", "validation error", "gap", "floor", "remedy"}, {"AIC", "cross term"}),
        ("levers", {"lever", "bagging", "boosting", "regularise", "ridge", "penalty"}, {"AIC", "floor"}),
        ("select", {"cross-validation", "AIC", "AICc", "BIC", "1-SE rule", "leave-one-out"}, {"bias²", "floor"}),
    ],
)
def test_d_defines_first_the_words_on_the_screen_and_then_all_the_others(desk, page, here, elsewhere):
    sections = defined(desk.show(page))
    first, others = sections["On this screen"], sections["Other words"]
    assert next(iter(sections)) == "On this screen" and here <= first.keys() and elsewhere <= others.keys()
    assert first | others == WORDS and not first.keys() & others.keys()


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.slow
def test_d_reads_what_is_on_view_and_no_page_or_pane_that_was(size):
    with Desk(size, sets=20) as desk:
        for name in desk.tour():
            assert list(defined(desk)["On this screen"]) == words_in(desk.text), f"{name}\n{desk.text}"


def test_the_definitions_are_shown_and_escape_puts_them_away(desk):
    before = desk.text
    assert f"On this screen bias² {WORDS['bias²']}" in desk.press("d").prose
    assert desk.press("escape").text == before


def test_a_word_is_found_whole_and_in_its_other_forms():
    assert words_in("Two folds, LOO and the Remedies") == ["remedy", "fold", "leave-one-out"]
    assert words_in("unfolded logic, loosely") == []
    assert words_in("cross-validation") == ["cross-validation"]


def test_every_family_capacity_and_criterion_has_a_definition():
    names = [*FAMILIES, *(family.capacity.label for family in FAMILIES.values()), *CRITERIA.values()]
    assert [name for name in names if not words_in(name)] == []


def test_every_page_says_how_to_read_it(desk):
    assert HOW_TO_READ.keys() == {
        *PAGES,
        CASE.name,
        "own",
        "class",
        "rows",
        "rate",
        "map",
        "table map",
        "costs",
        "chances",
    }
    for name in PAGES:
        assert HOW_TO_READ[name] in desk.show(name).press("?").prose
        desk.press("escape")


# The first launch


def test_the_first_launch_points_to_lesson_1_until_it_has_been_begun(desk):
    invitation = "New here? L starts lesson 1"
    assert invitation in desk.footer
    assert invitation in desk.press("L", "escape").footer
    with Desk() as second_launch:
        assert invitation in second_launch.footer
    assert desk.click_on("starts lesson 1").press("enter").session.guide.lesson.name == "average"
    assert desk.press("escape", "escape").session.guide is None and invitation not in desk.footer
    with Desk() as third_launch:
        assert invitation not in third_launch.footer and "r redraw" in third_launch.footer


def test_the_invitation_gives_way_to_someone_who_is_already_exploring(desk):
    assert "New here?" not in desk.press("+").footer
