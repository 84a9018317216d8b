import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bvtui.figures.scales import Scale, Stops, error_scale, tick_label
from tests.figures.examples import SEEDED, holds, scales


def test_a_share_runs_from_low_to_high():
    assert Scale(-2, 6).share([-2, 0, 6, 10]) == pytest.approx([0, 0.25, 1, 1.5])
    assert Scale(0.01, 100, log=True).share([0.01, 0.1, 1, 100]) == pytest.approx([0, 0.25, 0.5, 1])


@pytest.mark.parametrize("scale", [Scale(0, 1), Scale(0.1, 10, log=True)])
def test_far_off_values_stay_finite_and_on_their_own_side(scale):
    above, below, gap = scale.share([math.inf, -math.inf, math.nan])
    assert 1 < above < math.inf and -math.inf < below < 0 and math.isnan(gap)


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


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("ends", [(0.013, 0.87), (3, 4100), (5, 5), (2e-9, 7e-9), (1e9 + 1, 1e9 + 9)])
def test_a_scale_holds_its_range_and_each_tick_says_the_value_at_its_place(ends, log):
    scale, ticks = Scale.around(*ends, log=log).ruled(20, apart=3)
    assert holds(Scale.around(*ends, log=log), ends) and scale.log == log
    assert 0 < len(ticks) <= 7
    places = scale.share([float(label) for _, label in ticks])
    assert [share for share, _ in ticks] == pytest.approx(places, abs=0.5 / 19 if log else 1e-6)


def test_ticks_are_round_numbers():
    assert [label for _, label in Scale(-1, 1).ruled(13, apart=3)[1]] == ["-1", "-0.5", "0", "0.5", "1"]
    assert [label for _, label in Scale(0.01, 10, log=True).ruled(10, apart=3)[1]] == ["0.01", "0.1", "1", "10"]
    assert [tick_label(value) for value in (-0.0, 2500, 25000, 0.0002)] == ["0", "2500", "2.5e4", "2e-4"]


@SEEDED
@given(scales(), st.integers(4, 200), st.integers(2, 12))
def test_ticks_are_a_whole_number_of_cells_apart_and_within_half_a_cell_of_their_values(scale, cells, apart):
    ruled, ticks = scale.ruled(cells, apart)
    places = np.array([share for share, _ in ticks]) * (cells - 1)
    gaps = np.diff(places)
    assert gaps == pytest.approx(np.round(gaps[:1]).repeat(len(gaps)), abs=1e-4)
    assert (np.round(gaps) >= min(apart, cells - 1)).all()
    ends, values = np.array([ruled.low, ruled.high]), np.array([float(label) for _, label in ticks])
    (low, high), values = (np.log(ends), np.log(values)) if scale.log else (ends, values)
    own_cells = np.round(places - 1e-6)  # a tie goes down
    assert (values - low) / (high - low) * (cells - 1) == pytest.approx(own_cells, abs=0.501)


@SEEDED
@given(scales(), st.integers(2, 200), st.integers(2, 12))
def test_a_ruled_scale_still_holds_its_data_within_its_end_cells(scale, cells, apart):
    ruled, _ = scale.ruled(cells, apart)
    first, last = ruled.share([scale.low, scale.high]) * (cells - 1)
    assert first >= -1e-6 and last <= cells - 0.5 + 1e-6


@SEEDED
@given(st.lists(st.integers(0, 5_000), min_size=1, max_size=40, unique=True), st.integers(10, 200))
def test_ruled_stops_keep_most_of_their_room_and_their_labels_apart(values, cells):
    length, ticks = Stops(tuple(values)).ruled(cells)
    assert 0.85 * cells <= length <= cells
    for share, label in ticks:
        assert share == (values.index(int(label)) / (len(values) - 1) if len(values) > 1 else 0.5)
    for (a, left), (b, right) in pairwise(ticks):
        assert (b - a) * (length - 1) >= (len(left) + len(right)) / 2 + 1
