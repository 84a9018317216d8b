"""Seeded property tests: valid input gives numbers that add up or a reason, and invalid input a clear message."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bvtui
from bvtui.core.families import FAMILIES, OPTIONS
from bvtui.core.settings.catalogue import SWEEPS, Settings
from bvtui.core.sources import truths

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)
sizes = st.sampled_from([0, 1e-9, 0.01, 0.35, 3, 1e6])


@st.composite
def experiments(draw):
    family = FAMILIES[draw(st.sampled_from(list(FAMILIES)))]
    kind = family.capacity.kind
    capacity = st.sampled_from([kind.low, min(kind.high, 60), *family.capacity.path[:6]])
    optional = {
        "truth": st.sampled_from([*truths.TRUTHS, "0", "1e8 + x", "1e-12*x", "x^3", "sign(x)"]),
        "domain": st.sampled_from([(-1, 1), (0, 1e-3), (1000, 1001), (-500, 500)]),
        "points": st.sampled_from([2, 3, 4, 5, 9, 30, 120]),
        "noise": sizes,
        "hidden": sizes,
        "noise_shape": st.sampled_from(["heavy", "growing"]),
        "inputs": st.just("grid"),
        "irrelevant": st.sampled_from([1, 12]),
        "sampling": st.just("textbook"),
        "seed": st.integers(0, 2**32 - 1),
        "capacity": capacity,
        "folds": st.sampled_from([2, 3, 100]),
        "evidence": st.just("dataset"),
        "floor": sizes,
    }
    own = {"depth": st.sampled_from([1, 3, "unlimited"]), "rate": st.just(1), "degree": st.sampled_from([1, 30])}
    optional |= {name: values for name, values in own.items() if OPTIONS[name] in family.takes}
    chosen = draw(st.fixed_dictionaries({"values": st.lists(capacity, min_size=1, max_size=3)}, optional=optional))
    if family.name in ("bagging", "boosting"):
        chosen.pop("irrelevant", None)
    return chosen | {
        "family": family.name,
        "sets": 6,
        "reveal": (bool(chosen.get("hidden")) and draw(st.booleans())) or None,
    }


def outcome(function, given_settings):
    try:
        found = function(**given_settings)
    except bvtui.BadInput as error:
        assert "\n" not in str(error) and len(str(error)) > 15
        return None
    assert json.loads(found.to_json())["format"] == 1 and found.to_csv() and "nan" not in str(found).split()
    return found


@seeded
@given(experiments(), st.sampled_from(["capacity", "capacity", *SWEEPS]))
def test_a_sweep_adds_up_or_says_why_not(chosen, over):
    if over != "capacity":
        chosen |= {"over": over, "values": SWEEPS[over][:2]}
    found = outcome(bvtui.sweep, chosen)
    for row in found.rows if found else ():
        parts = (row.bias2, row.variance, row.noise, row.train, row.median, row.bias2_se, row.variance_se)
        assert all(math.isfinite(part) and part >= 0 for part in parts)
        assert row.total == pytest.approx(sum(parts[:3]))
    if found:
        assert {row.value for row in found.rows} | found.left_out.keys() == set(found.experiment.values)


@settings(seeded, max_examples=50)
@pytest.mark.parametrize("function", ["diagnose", "select", "levers"])
@given(chosen=experiments())
@pytest.mark.slow
def test_every_analysis_answers_or_says_why_not(function, chosen):
    outcome(getattr(bvtui, function), chosen)


junk = st.one_of(
    st.text(max_size=8), st.floats(), st.integers(), st.booleans(), st.lists(st.floats(), max_size=3), st.just({})
)


@settings(seeded, max_examples=400)
@given(st.dictionaries(st.sampled_from(list(Settings.declared())), junk, min_size=1, max_size=2))
def test_junk_is_a_setting_or_a_clear_refusal(values):
    try:
        made = Settings.of(values)
    except bvtui.BadInput as error:
        assert any(name.replace("_", "-") in str(error) for name in values)
    else:
        assert Settings(**made.changed()) == made


pieces = [
    "x",
    "2",
    "0",
    "1e308",
    "pi",
    "+",
    "-",
    "*",
    "/",
    "^",
    "(",
    ")",
    "sin(",
    "log(",
    "max(",
    ",",
    ">",
    ".",
    "'a'",
    " ",
    "[",
]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(pieces), min_size=1, max_size=9).map("".join) | st.text(min_size=1, max_size=12))
def test_a_formula_is_finite_or_refused(text):
    try:
        function = truths.function(text, 0, 6)
    except bvtui.BadInput as error:
        assert "truth" in str(error)
    else:
        assert np.isfinite(function(np.linspace(0, 6, 201))).all()


def test_formulas_mean_what_they_say():
    x = np.linspace(0, 6, 7)
    for text, expected in {
        "-x^2 + 1": 1 - x**2,
        "SIN(pi*X/2)": np.sin(np.pi * x / 2),
        "(1 < x < 4) - (x > 5)": 1.0 * ((x > 1) & (x < 4)) - (x > 5),
    }.items():
        np.testing.assert_allclose(truths.function(text, 0, 6)(x), expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os').getcwd()", "not allowed"),
        ("x.real", "not allowed"),
        ("[x for x in x]", "not allowed"),
        ("2x", "malformed"),
        ("sin(x", "malformed"),
        ("y + 1", "unknown"),
        ("sin(x, x)", "1 argument"),
        ("9^9^9^9", "not finite"),
        ("log(x)", "not finite"),
        ("tan(x)", "not finite"),
        ("1/(x - 3.14159)", "not finite"),
        ("x+" * 200 + "x", "the most is 200"),
    ],
)
def test_bad_formulas_name_their_fault(text, cause):
    with pytest.raises(ValueError, match=cause):
        bvtui.sweep(truth=text)


@pytest.mark.parametrize(
    "given_settings",
    [
        {"depth": 3},
        {"family": "bagging", "rate": 0.1},
        {"family": "knn", "over": "rate"},
        {"reveal": True},
        {"target": "y"},
        {"data": "engel", "noise": 0.35},
        {"family": "bagging", "averaging": "fresh", "irrelevant": 2},
        {"estimator": "sklearn.svm.SVR", "family": "knn"},
        {"preset": "boosting", "degree": 3},
    ],
    ids=str,
)
def test_nothing_is_silently_ignored(given_settings):
    with pytest.raises(ValueError, match="cannot be used"):
        bvtui.sweep(**given_settings)


def test_changing_family_drops_what_belonged_to_the_old_one():
    before = Settings(family="boosting", capacity=300, rate=0.5, over="depth", noise=1)
    assert before.change(family="knn") == Settings(family="knn", noise=1)
