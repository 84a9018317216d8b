import json

import pytest

from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Lab
from bvtui.lessons.decks import DECKS, KINDS, Penguins
from bvtui.lessons.mystery import Case
from tests.desk import Desk
from tests.lessons.test_course import assert_whole


@pytest.mark.parametrize("deck", ["mystery", "mystery-labels"])
def test_cases_of_every_kind_are_dealt_and_a_seed_always_deals_the_same(deck):
    dealt = [DECKS[deck].deal(seed) for seed in range(20)]
    assert {kind for kind, _ in dealt} == set(DECKS[deck].kinds) and len({each for _, each in dealt}) == 20
    assert DECKS[deck].deal(3) == dealt[3]


def test_a_seed_deals_the_case_that_it_did_in_the_first_release():
    dealt = (DECKS["mystery"].deal(seed) for seed in range(1, 9))
    assert [(kind, each.settings.seed) for kind, each in dealt] == [
        ("both", 110965),
        ("bias", 785442),
        ("variance", 474849),
        ("variance", 317835),
        ("floor", 617663),
        ("variance", 5573),
        ("variance", 856742),
        ("floor", 800016),
    ]


@pytest.mark.parametrize("seed", range(len(Penguins.CASES)))
def test_each_real_case_is_plainly_what_it_is_said_to_be(seed):
    kind, experiment = DECKS["mystery-table"].deal(seed)
    found = Lab().answer(findings, experiment)
    assert found.verdict == found.walk.verdict == kind and not found.close and not found.walk.both_large


@pytest.mark.parametrize(
    ("name", "kind", "moves"),
    [
        ("mystery", "leak", ["clean", "stop"]),
        ("mystery", "floor", ["stop"]),
        ("mystery", "bias", ["flexible", "data", "data"]),
        ("mystery-labels", "variance", ["simpler", "data", "data"]),
        ("mystery-labels", "leak", ["clean", "stop"]),
        ("mystery-table", "bias", ["flexible", "stop"]),
    ],
)
@pytest.mark.slow
def test_a_case_keeps_its_secret_then_scores_and_exports(name, kind, moves, command):
    deck = DECKS[name]
    seed = next(seed for seed in range(99) if deck.deal(seed)[0] == kind)
    with Desk() as desk:
        desk.act(lambda session: session.follow(Case.begin(seed, deck=deck)))
        dealt = desk.state.settings
        secrets = ("sin(", "bias² 0", "bias 0", "true σ²", "Bayes", dealt.family_name)
        for key in ("x", "1", "+", "r", "c", "s", "w", "p", "pagedown", "tab", "tab", "tab"):
            assert not any(secret in desk.press(key).text for secret in secrets), desk.text
        assert desk.state.settings == dealt
        desk.pick(list(KINDS).index(kind))
        for move in moves:
            desk.pick(deck.remedies.index(move))
        assert "usual remedies" in assert_whole(desk) and "pinned" not in desk.text
    (row,) = json.loads(command("learn", "--results", "--format", "json")[1])["rows"]
    assert row["name"] == f"{name} {seed}" and row["score"] > (80 if kind in ("bias", "variance") else 99)
