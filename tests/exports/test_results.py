"""What a result gives in Python: a figure, a DataFrame and HTML."""

import base64
import csv
import math
import re
import sys
from functools import cache

import matplotlib.figure
import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

import bvtui
from bvtui.analyses.passages import Table
from bvtui.analyses.report import Listing
from bvtui.core.extras import require_data_extra
from tests.exports.reading import SIGNATURES, Page, flaws, named, words

TREE = {"estimator": DecisionTreeRegressor(random_state=0), "over": "max_depth", "values": [1, 3, None]}
RESULTS = {
    "sweep": lambda: bvtui.sweep(sets=40),
    "one value": lambda: bvtui.sweep(sets=20, values=[3]),
    "no noise": lambda: bvtui.sweep(sets=20, noise=0, family="knn"),
    "over points": lambda: bvtui.sweep(sets=20, over="points"),
    "table": lambda: bvtui.sweep(data="engel", sets=20),
    "labels": lambda: bvtui.sweep(data="penguins", target="species", family="knn", sets=8),
    "estimator": lambda: bvtui.sweep(data="engel", sets=8, **TREE),
    "decompose": lambda: bvtui.decompose([3, 5, 4, 8], truth=6, noise_variance=1),
    "many predictions": lambda: bvtui.decompose(np.linspace(-1e6, 1e6, 50), truth=0),
    "diagnose": lambda: bvtui.diagnose(sets=40, capacity=1),
    "diagnose a table": lambda: bvtui.diagnose(data="engel", family="polynomial"),
    "two numbers": lambda: bvtui.diagnose(train=0.3, validation=0.43),
    "recheck": lambda: bvtui.diagnose(train=0.3, validation=0.1, floor=0.2),
    "select": bvtui.select,
    "select an estimator": lambda: bvtui.select(data="engel", **TREE),
    "levers": lambda: bvtui.levers(sets=20),
    "tournament": lambda: bvtui.tournament(sets=20),
}


@cache
def result(name):
    return RESULTS[name]()


@pytest.mark.parametrize("name", RESULTS)
@pytest.mark.slow
def test_every_result_has_a_figure_whose_words_can_all_be_read(name):
    figure = result(name).plot()
    assert isinstance(figure, matplotlib.figure.Figure) and figure.axes and flaws(figure) == []


@pytest.mark.parametrize("name", RESULTS)
def test_every_frame_holds_the_csv(name):
    frame, rows = result(name).to_frame(), list(csv.DictReader(result(name).to_csv().split("\n")))
    assert list(frame) == list(rows[0]) and len(frame) == len(rows)
    for column in frame:
        cells = [row[column] for row in rows]
        if any(re.fullmatch(r"-?[\d.]+(e.\d+)?", cell) for cell in cells) and column != "detail":
            assert frame[column].dtype.kind in "if"
            assert frame[column].tolist() == pytest.approx([float(cell or "nan") for cell in cells], nan_ok=True)


def test_a_column_of_nulls_is_numeric_and_text_is_not_marked_for_spreadsheets():
    frame = result("table").to_frame()
    assert frame["bias2"].dtype == float and frame["bias2"].isna().all()
    listing = Listing("names", {}, [{"name": "=a\x1b", "unsettled": ("bias2", "total")}])
    assert listing.to_frame().iloc[0].tolist() == ["=a\x1b", "bias2 total"]


@pytest.mark.parametrize("name", ["sweep", "estimator", "decompose", "diagnose", "select", "levers", "tournament"])
def test_a_page_has_the_printed_tables_the_figure_and_the_settings_and_nothing_from_outside(name):
    found = result(name)
    page = Page(found.to_html())
    tables = [each for each in found.passages() if isinstance(each, Table)]
    assert tables and all([cell.strip() for cell in row] in page.rows for table in tables for row in table.rows)
    assert [row for row in page.rows if row[0] in ("seed", "noise-variance") and row[1] in ("1", "1.0")]
    assert "script" not in page.tags and all(address.startswith("data:") for address in page.addresses)
    assert base64.b64decode(page.addresses[-1].partition(",")[2]).startswith(SIGNATURES["svg"])


def test_the_stack_is_the_terms_and_the_lines_are_too():
    swept = result("sweep")
    rows, (axes,) = swept.rows[:5], swept.plot().axes
    assert named(axes.lines, "total").get_ydata()[:5].tolist() == [row.total for row in rows]
    for label, term in (("noise", "noise"), ("variance", "variance"), ("bias²", "bias2")):
        corners = named(axes.collections, label).get_paths()[0].vertices
        assert [np.ptp(corners[corners[:, 0] == i, 1]) for i in range(5)] == pytest.approx([r.of(term) for r in rows])
    (axes,) = swept.plot("log").axes
    assert axes.get_yscale() == "log"
    assert named(axes.lines, "training").get_ydata().tolist() == [row.train for row in swept.rows]
    with pytest.raises(bvtui.BadInput, match="chart must be stacked, log or linear"):
        swept.plot("pie")


def test_a_figure_says_what_was_found_and_in_which_experiment():
    found = bvtui.sweep(family="knn", noise=0.5, seed=7, sets=20)
    assert all(each in words(found.plot()) for each in (f"lowest at k {found.best:g}", "noise σ 0.5", "seed 7"))
    diagnosis = result("diagnose")
    assert math.isclose(diagnosis.plot().axes[1].patches[0].get_width(), diagnosis.remedies[0].change)


def test_a_columns_name_stays_text(tmp_path):
    name = "<script>$a_b^$"
    pd.DataFrame({name: np.sin(np.arange(60)), "x": np.arange(60)}).to_csv(tmp_path / "t.csv", index=False)
    found = bvtui.sweep(data=tmp_path / "t.csv", target=name, sets=8)
    page = Page(found._repr_html_())
    assert ["target", name] in page.rows and not page.tags & {"script", "html", "body"}
    assert name in words(found.plot()) and str(tmp_path) not in words(found.plot())


def test_a_figure_shows_itself_in_a_notebook():
    assert result("decompose").plot()._repr_png_().startswith(SIGNATURES["png"])


def test_without_the_libraries_the_message_says_what_to_install_and_the_table_still_shows(monkeypatch):
    found = result("sweep")
    for library in ("matplotlib", "pandas"):
        monkeypatch.setitem(sys.modules, library, None)
    require_data_extra.cache_clear()
    with pytest.raises(bvtui.BadInput, match=r'pip install "\.\[figures\]"'):
        found.plot()
    with pytest.raises(bvtui.BadInput, match=r'pip install "\.\[data\]"'):
        found.to_frame()
    page = Page(found._repr_html_())
    assert "img" not in page.tags and f"{found.rows[0].total:.4f}" in page.rows[1] and ".[figures]" in page.text
