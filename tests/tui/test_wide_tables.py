"""A table of several features in the app."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import bvtui
from bvtui.analyses.lab import Lab
from bvtui.analyses.rows import row_by_row
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.figures.rows import predicted_against_actual, worst_rows
from bvtui.tui.commands import tables
from tests.desk import Desk
from tests.exports.reading import flaws, page_figure


def houses(rows=200):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["area", "age", "rooms"])
    table = table.assign(town=[f"t{each % 20}" for each in range(rows)], price=3 * table.area + rng.normal(size=rows))
    table.loc[57, "price"] += 12
    return table


HOUSES = {"data": houses(), "target": "price", "features": ["area", "age", "rooms"], "folds": 4}


def by_row(**settings):
    return Lab().answer(row_by_row, Experiment.of(Settings.of(HOUSES | settings)))


def test_a_table_opens_on_the_model_that_diagnose_picks():
    best = bvtui.diagnose(**HOUSES).experiment
    with Desk(begin=tables.open_on_the_best_model, sets=8, **HOUSES) as desk:
        assert desk.settle().state.experiment.full_label == best.full_label
        assert "The best model found is" in desk.text and not desk.session.history


def test_a_model_that_was_named_or_changed_meanwhile_is_kept():
    with Desk(begin=tables.open_on_the_best_model, sets=8, family="tree", **HOUSES) as desk:
        assert desk.settle().state.experiment.model_label == "tree, depth 3"

    def changed(session):
        tables.open_on_the_best_model(session)
        session.go(session.state.with_capacity_moved(3))

    with Desk(begin=changed, sets=8, **HOUSES) as desk:
        assert desk.settle().state.experiment.model_label == "polynomial, degree 4"


def test_the_panes_that_need_one_x_give_way_and_come_back():
    with Desk((120, 36), sets=8, **HOUSES) as desk:
        assert desk.settle().panes.keys() == {"side", "curves", "learning", "predicted", "route"}
        assert desk.press("2").settle().panes.keys() == {"side", "predicted", "learning"}
        assert "row 57" in desk.press("3").settle().pane("worst") and "guessing the mean" in desk.sum_line
        assert "board" in desk.set("features", "area").settle().panes
        assert "worst" in desk.press("u").settle().panes


def test_the_row_or_group_that_is_far_off_carries_the_most_error():
    found = by_row()
    first = worst_rows(found).lanes[0]
    assert first.label == "row 57" and first.items[0].end == pytest.approx(100 * found.losses[57] / found.losses.sum())
    assert worst_rows(by_row(group="town")).lanes[0].label == "town t17"


def test_each_point_is_a_rows_actual_and_held_out_prediction():
    found = by_row()
    points = predicted_against_actual(found)["a row"]
    pairs = set(zip(houses().price, found.predicted[0], strict=True))
    assert len(points.x) == 20 and set(zip(points.x, points.y, strict=True)) <= pairs


def test_a_rows_spread_is_that_of_least_squares():
    """At x it is σ² (1 + |x|²) / n, for standard Gaussian features."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1_000, 8))
    found = by_row(data=(x, x[:, 0] + rng.normal(size=1_000)), target=None, features=None, folds=10)
    is_measured = ~np.isnan(found.spread)
    expected = (1 + (x[is_measured] ** 2).sum(axis=1)) / 900
    assert np.mean(found.spread[is_measured] ** 2) == pytest.approx(expected.mean(), rel=0.4)
    assert np.corrcoef(found.spread[is_measured] ** 2, expected)[0, 1] > 0.3


@pytest.mark.parametrize("page", ["explore", "fits", "darts", "diagnose"])
@pytest.mark.parametrize("target", ["body_mass_g", "sex", "species"])
@pytest.mark.slow
def test_each_page_can_be_exported(page, target):
    draw = partial(page_figure, data="penguins", family="knn", sets=8, folds=3)
    assert flaws(draw(page, target=target)) == []
