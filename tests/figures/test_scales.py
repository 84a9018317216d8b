import math

import numpy as np
import pytest

from bvtui.figures.scales import Scale, Stops, error_scale, tick_label
from tests.figures.examples import holds


def test_a_share_runs_from_low_to_high():
    assert Scale(-2, 6).share([-2, 0, 6, 10]) == pytest.approx([0, 0.25, 1, 1.5])
    assert Scale(0.01, 100, log=True).share([0.01, 0.1, 1, 100]) == pytest.approx([0, 0.25, 0.5, 1])


@pytest.mark.parametrize("scale", [Scale(0, 1), Scale(0.1, 10, log=True)])
def test_far_off_values_stay_finite_and_on_their_own_side(scale):
    above, below, gap = scale.share([math.inf, -math.inf, math.nan])
    assert 1 < above < math.inf and -math.inf < below < 0 and math.isnan(gap)


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("ends", [(0.013, 0.87), (3, 4100), (5, 5), (2e-9, 7e-9), (1e9 + 1, 1e9 + 9)])
def test_a_scale_holds_its_range_and_each_tick_says_the_value_at_its_place(ends, log):
    scale = Scale.around(*ends, log=log)
    assert holds(scale, ends) and scale.log == log
    ticks = scale.ticks(6)
    assert 0 < len(ticks) <= 6
    assert [share for share, _ in ticks] == pytest.approx(scale.share([float(label) for _, label in ticks]), abs=1e-3)


def test_ticks_are_round_numbers():
    assert [label for _, label in Scale(-1, 1.2).ticks(5)] == ["-1", "-0.5", "0", "0.5", "1"]
    assert [label for _, label in Scale(0.01, 10, log=True).ticks(4)] == ["0.01", "0.1", "1", "10"]
    assert [tick_label(value) for value in (-0.0, 2500, 25000, 0.0002)] == ["0", "2500", "2.5e4", "2e-4"]


def test_a_wobble_does_not_move_the_ends():
    assert Scale.around(0.11, 2.81) == Scale.around(0.13, 2.86)


def test_stops_are_evenly_spaced_in_the_order_given():
    stops = Stops((50, 2, math.inf))
    np.testing.assert_array_equal(stops.share([2, math.inf, 50, 7]), [0.5, 1, 0, math.nan])
    assert stops.ticks(40) == [(0, "50"), (0.5, "2"), (1, "max")]
    assert Stops((3,)).share(3) == 0.5


def test_crowded_stops_lose_labels_but_keep_their_places():
    assert Stops((100, 200, 300, 400, 500)).ticks(12) == [(0, "100"), (0.5, "300"), (1, "500")]


@pytest.mark.parametrize("log", [True, False])
def test_one_wild_error_does_not_flatten_the_rest(log):
    scale = error_scale([0.9, 0.2, 0.3, 1e9], [0.05, 0.1], log)
    assert holds(scale, [0.05, 0.9]) and scale.high < 4


@pytest.mark.parametrize("log", [True, False])
def test_no_error_at_all_still_has_an_axis(log):
    scale = error_scale([0, 0], [0], log)
    assert scale.low < scale.high and np.isfinite(scale.share([0, 1])).all()
