"""Files as people save them give the clean file's numbers, or a message that names the cause."""

import numpy as np
import pandas as pd
import pytest

import bvtui
from bvtui.data import limits

_rng = np.random.default_rng(0)
CLEAN = pd.DataFrame({"area": _rng.uniform(500, 3000, 30).round(1), "town": ["Évry", "Saint Malo", "Nice"] * 10})
CLEAN["price"] = (CLEAN.area * 100 + _rng.normal(0, 2e4, 30)).round(2)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
LINES = TEXT.splitlines()


def read(tmp_path, text, encoding=None, **settings):
    path = tmp_path / "houses.csv"
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding or "utf-8"))
    return bvtui.select(data=path, **{"target": "price", "values": [1], "encoding": encoding} | settings)


def with_cell(line, column, value):
    cells = LINES[line - 1].split(",")
    cells[column] = value
    return "\n".join([*LINES[: line - 1], ",".join(cells), *LINES[line:]])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.to_csv(index=False, sep="\t"),
        CLEAN.to_csv(index=False, sep=" "),
        CLEAN.to_csv(index=False, sep="|"),
        CLEAN.to_csv(index=False, sep=";", decimal=","),
        CLEAN.to_csv(index=False, decimal=","),
        CLEAN.to_csv(),
        CLEAN.to_csv(sep=" ", index_label=False),
        CLEAN.rename_axis("ID").to_csv(),
        CLEAN.assign(price=CLEAN.price.map("${:,.2f}".format)).to_csv(index=False),
        CLEAN.assign(area=CLEAN.area.map("{} m²".format)).to_csv(index=False),
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\n\n,,\n"),
        TEXT.replace("\n", ",\n"),
        TEXT.replace(",", ", ").upper(),
        TEXT.replace("Nice", "nice ", 2),
        f"Houses sold in 2024\nExported,3 May\n\n{TEXT}",
        f"Houses sold,,\n{TEXT}Total,,{CLEAN.price.sum():.2f}\n\nSource: the land registry\n",
    ],
    ids=range(17),
)
def test_the_same_table_saved_another_way(tmp_path, text):
    assert read(tmp_path, text).rows[0]["aic"] == pytest.approx(
        bvtui.select(data=CLEAN, target="price", values=[1]).rows[0]["aic"]
    )


def test_a_workbook_with_a_title_and_two_sheets(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "houses.xlsx") as book:
        CLEAN.to_excel(book, sheet_name="Sales", index=False, startrow=2, startcol=1)
        book.sheets["Sales"]["A1"] = "Houses"
        CLEAN[:20].to_excel(book, sheet_name="Old", index=False)
    with pytest.raises(ValueError, match="set --sheet to one of 'Sales' or 'Old'"):
        bvtui.select(data=path, target="price")
    found = bvtui.select(data=path, target="Price", sheet="sales", values=[1])
    assert found.rows[0]["aic"] == pytest.approx(read(tmp_path, TEXT).rows[0]["aic"])


@pytest.mark.parametrize("gap", ["?", "NA", "", "n/a"])
def test_gaps_drop_the_target_and_fill_a_feature(tmp_path, gap):
    assert "used 29 (dropped 1 that lack price)" in read(tmp_path, with_cell(5, 2, gap)).read[0]
    assert "Gaps, filled in inside each fold: 1 in area." in read(tmp_path, with_cell(5, 0, gap)).read
    assert read(tmp_path, with_cell(5, 0, gap), features=["area"]).to_dict()["points"] == 29


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_cell(7, 0, "large"), "line 7, column 'area': 'large' is not a number"),
        ("Title\n\n" + with_cell(7, 2, "12o00"), "line 9, column 'price'"),
        (with_cell(7, 0, "1,2"), "line 7 has 4 cells and the header has 3"),
        (TEXT.replace(LINES[6], "900,Nice"), "line 7 has 2 cells"),
        ("\n".join(LINES[1:]), "line 1 looks like data.*--header none"),
        (TEXT.replace("town", "area"), "two columns are both named 'area'"),
        (TEXT.replace("price", "cost"), "'price' is not a column; choose from area, town or cost"),
        ("a;price\n" + "\n".join(f"{i};{i},250" for i in range(1, 20)), "line 2, column 'price'.*set --decimal"),
        (TEXT.encode("cp1252"), "is not utf-8 text.*set --encoding"),
        ("\n".join(LINES[:5]), "only 4 rows"),
        ("", "no table was found"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_safely_is_refused_with_the_place(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, text)


def test_the_settings_that_the_messages_suggest_work(tmp_path):
    assert read(tmp_path, TEXT, "cp1252").to_dict()["points"] == 30
    assert read(tmp_path, with_cell(7, 0, "large"), features=["town"]).to_dict()["points"] == 30
    text = "a;price\n" + "\n".join(f"{i};{i},250" for i in range(1, 20))
    assert [read(tmp_path, text, decimal=mark).experiment.dataset.y[0, 0, 0] for mark in ("comma", "point")] == [
        1.25,
        1250,
    ]


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_COLUMNS", "MOST_BYTES"])
def test_limits_are_stated(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ValueError, match=r"the limit is (2|102);"):
        read(tmp_path, TEXT)


def test_a_changed_file_is_read_again(tmp_path):
    assert [read(tmp_path, "\n".join(LINES[:end])).to_dict()["points"] for end in (31, 21)] == [30, 20]


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%d.%m.%Y %H:%M"])
def test_dates_order_the_rows_however_they_are_spelled(tmp_path, spelling):
    dates = pd.date_range("2023-01-01", periods=30, freq="11D")[::-1]
    found = read(tmp_path, CLEAN.assign(sold=dates.strftime(spelling)).to_csv(index=False), time="sold")
    assert found.experiment.dataset.y[0, 0].tolist() == CLEAN.price[::-1].tolist()


def test_dates_that_could_be_read_two_ways_are_refused(tmp_path):
    sold = [f"{1 + i % 12}/{1 + i // 12}/2024" for i in range(30)]
    with pytest.raises(ValueError, match="could be day/month or month/day"):
        read(tmp_path, CLEAN.assign(sold=sold).to_csv(index=False), time="sold")
