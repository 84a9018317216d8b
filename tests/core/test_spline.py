"""The smoothing spline, against SciPy and the population figures."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import make_smoothing_spline
from scipy.optimize import brentq

import bvtui
from bvtui.core.families import FAMILIES, spline
from tests.core.test_families import drawn, stack

DOF = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)


def by_scipy(x, y, dof):
    """Ties are one point of more weight. λ is found from the trace of the hat matrix."""
    knots, which, counts = np.unique(x, return_inverse=True, return_counts=True)

    def smoothed(values, log_penalty):
        return make_smoothing_spline(knots, values, counts * 1.0, np.exp(log_penalty))

    def trace(log_penalty):
        return sum(smoothed(unit, log_penalty)(knot) for unit, knot in zip(np.eye(len(knots)), knots, strict=True))

    log_penalty = brentq(lambda each: trace(each) - dof, -14, 6, xtol=1e-7)
    return smoothed(np.bincount(which, y) / counts, log_penalty), np.exp(log_penalty)


@pytest.mark.parametrize(
    ("shape", "dof", "tolerance"),
    [
        ({}, 3, 1e-5),
        ({}, 7.5, 1e-5),
        ({}, 20, 1e-5),
        ({"points": 150, "tied": True}, 5, 1e-5),
        ({"points": 110}, 10, 1e-3),
    ],
)
def test_it_is_scipys_inside_the_data_and_straight_beyond(shape, dof, tolerance):
    x, y = drawn(sets=1, **shape)
    oracle, _ = by_scipy(x[0, :, 0], y[0, 0], dof)
    at = np.linspace(x.min() - 1, x.max() + 1, 101)
    inside = at.clip(x.min(), x.max())
    fits = FAMILIES["spline"].fit(stack(x, y), (dof,))
    expected = oracle(inside) + (at - inside) * oracle(inside, 1)
    assert_allclose(fits.predict(at[None, :, None])[0, 0, 0], expected, atol=tolerance * 10)
    assert_allclose(fits.degrees_of_freedom(), dof)


def test_with_many_points_its_fewer_knots_still_follow_a_long_tail(monkeypatch):
    rng = np.random.default_rng(0)
    x = np.exp(1.5 * rng.normal(size=(1, 400, 1)))
    y = np.log(x).swapaxes(1, 2) + rng.normal(0, 0.3, (1, 1, 400))
    found = FAMILIES["spline"].fit(stack(x, y), (6, 10, 20)).predict(x)
    monkeypatch.setattr(spline, "MOST_KNOTS", 400)
    assert_allclose(found, FAMILIES["spline"].fit(stack(x, y), (6, 10, 20)).predict(x), atol=0.005)


def test_leave_one_out_is_refitting_at_the_same_penalty():
    x, y = drawn(sets=1, points=15)
    order = x[0, :, 0].argsort()
    x, y = x[:, order], y[..., order]
    _, penalty = by_scipy(x[0, :, 0], y[0, 0], 5)
    found = FAMILIES["spline"].fit(stack(x, y), (5,)).leave_one_out()[0, 0, 0]
    for i in range(1, 14):
        refitted = make_smoothing_spline(np.delete(x, i), np.delete(y[0, 0], i), lam=penalty)
        assert found[i] == pytest.approx(y[0, 0, i] - refitted(x[0, i, 0]), abs=1e-5)


def test_the_textbook_world_has_its_population_figures_and_a_clean_u():
    rows = bvtui.sweep(family="spline", sets=8_000).rows
    assert tuple(row.value for row in rows) == DOF
    bias2 = (0.474, 0.207, 0.114, 0.049, 0.018, 0.007, 0.003, 0.001, 0.001, 0, 0)
    variance = (0.040, 0.031, 0.036, 0.035, 0.035, 0.037, 0.041, 0.053, 0.070, 0.107, 0.24)
    assert_allclose([row.bias2 for row in rows], bias2, atol=0.0015)
    assert_allclose([row.variance for row in rows], variance, rtol=0.08)
    assert np.count_nonzero(np.diff(np.sign(np.diff([row.total for row in rows])))) == 1


def test_on_a_grid_its_variance_is_the_populations():
    variance = (0.0079, 0.0098, 0.0127, 0.0155, 0.0184, 0.0213, 0.0242, 0.0301, 0.0361, 0.0453, 0.0619)
    rows = bvtui.sweep(family="spline", inputs="grid", sets=8_000).rows
    assert_allclose([row.variance for row in rows], variance, rtol=0.04)


def test_its_criteria_count_the_trace_and_two_degrees_of_freedom_are_a_line():
    found, line = bvtui.select(family="spline"), bvtui.select(values=[1]).rows[0]
    assert found.column("dof") == DOF and None not in found.picks.values()
    for name in ("aic", "bic", "loo", "cv"):
        assert found.rows[0][name] == pytest.approx(line[name])


def test_more_freedom_than_the_points_allow_is_left_out():
    assert set(bvtui.sweep(family="spline", points=8, sets=8).left_out) == {8, 10, 12, 15, 20}


@pytest.mark.parametrize("settings", [{"irrelevant": 2}, {"truth": "xor"}, {"truth": "sparse"}, {"data": "penguins"}])
def test_it_is_refused_on_several_features(settings):
    with pytest.raises(ValueError, match="spline is a curve along one feature"):
        bvtui.sweep(family="spline", **settings)
