"""No cell changes its meaning in silence."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

import bvtui

Y = [round(10 + 7.3 * i % 11, 2) for i in range(24)]


def table(cells, separator=","):
    cells = [cells[i % len(cells)] for i in range(len(Y))]
    return pd.DataFrame({"x": cells, "y": [round(100 * y) for y in Y]}).to_csv(index=False, sep=separator)


def frame(cells, **more):
    return pd.DataFrame({"x": [cells[i % len(cells)] for i in range(len(Y))], "y": Y} | more)


@pytest.mark.parametrize(
    ("cells", "separator", "values"),
    [
        (["1.268", "846"], ",", [1.268, 846]),
        (["1.268", "846", "1.200.000"], ";", [1268, 846, 1_200_000]),
        (["1.268", "8,5"], ";", [1268, 8.5]),
        (["1.268", "0.846"], ";", [1.268, 0.846]),
        (["1 268", "1'500", "846"], ";", [1268, 1500, 846]),
        (["$1,200.50", "($3.00)", "−4"], ",", [1200.5, -3, -4]),
        (["12%", "0.5", "0"], ",", [0.12, 0.5, 0]),
        (["1:02:03", "59:30", "0:05"], ",", [3723, 3570, 5]),
        (["0 days 00:01:30", "2 days 00:00:00"], ",", [90, 172_800]),
        (["1h 30m", "45 mins", "PT1.5M", "1d 2h"], ",", [5400, 2700, 90, 93_600]),
        (["-1 days +23:00:00", "-0:00:30"], ",", [-3600, -30]),
    ],
    ids=str,
)
def test_numbers_however_they_are_written(read, cells, separator, values):
    assert read(table(cells, separator)).x[: len(values), 0].tolist() == values


@pytest.mark.parametrize(
    ("cells", "separator"), [(["1.268", "846"], ";"), (["1.268", "846"], "\t"), (["1.268", "2.500"], ";")]
)
def test_a_point_that_may_mark_thousands_is_refused_until_decimal_says(read, cells, separator):
    with pytest.raises(ValueError, match=r"line 2, column 'x': '1\.268'.*--decimal"):
        read(table(cells, separator))
    assert [read(table(cells, separator), decimal=mark).x[0, 0] for mark in ("comma", "point")] == [1268, 1.268]


@pytest.mark.parametrize(
    "cells",
    [
        ["5_9", "10_14", "15_19"],
        ["5 9", "1 4", "2 0"],
        ["5'11", "6'1", "5'4"],
        ["1-4", "5-9", "9-12"],
        ["P1", "P2", "PT3"],
        ["1:10", "1:20", "1:50"],
        ["3m", "6m", "10d"],
        ["1.2.3", "1.2.4", "2.0.1"],
    ],
)
def test_codes_made_of_digits_are_categories(read, cells):
    assert "Encoded as categories: x" in read(table(cells)).account


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["$5", "€6", "$7"], "another currency"),
        (["5%", "6%", "7"], "per cent"),
        (["0", "1", "2", "3+"], "not a number"),
    ],
)
def test_a_cell_unlike_the_others_is_refused_and_categories_reads_it(read, cells, cause):
    with pytest.raises(ValueError, match=f"{cause}.*--missing.*--categories.*--exclude"):
        read(table(cells))
    assert read(table(cells), categories=["X"]).x.shape[1] == len(cells) - 1


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["01234", "90210", "02134"], "written like codes: x; --categories"),
        ([f"{i} kg" for i in range(12)], "without the unit: x (kg)"),
        (["3.1", "3.10", "3.9"], "written like codes: x; --categories"),
        (["1", "2", "3", "4", "?"], "Taken as gaps: '?' in x; --missing"),
    ],
)
def test_each_guess_is_stated(read, cells, said):
    assert said in read(table(cells)).account


@pytest.mark.parametrize("mark", ["-999", "-9999.9", "9999", "-1", "-888", "-32768"])
def test_a_code_for_unknown_is_pointed_out_and_missing_removes_it(read, mark):
    text = table([mark, "20", "35", "50", "61", "72"])
    assert f"set --missing {mark}" in read(text).account
    found = read(text, missing=[float(mark)])
    assert len(found.y) == 20 and found.x.min() == 20 and "dropped 4" in found.account


@pytest.mark.parametrize("cells", [["-1", "0", "1"], ["12", "55", "99"], ["-9", "-3", "4"]])
def test_ordinary_extremes_are_not_suspected(read, cells):
    assert "--missing" not in read(table(cells)).account


def test_na_is_a_class_once_missing_says_so_and_always_from_python(read):
    regions = pd.DataFrame({"x": Y, "y": ["NA", "EU", "AS"] * 8})
    assert "Taken as gaps: 'NA' in y; --missing" in read(regions.to_csv(index=False)).account
    assert read(regions.to_csv(index=False), missing="none").classes == ("AS", "EU", "NA")
    for labels in (["NA", "EU", "eu"], ["", "?", "null"], ["1", "2", "2", "1", "1", "NA"]):
        assert read(regions.assign(y=labels * (24 // len(labels)))).classes == tuple(sorted(set(labels)))


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["AA", "Aa", "aa"], 3),
        (["AA"] * 9 + ["Aa", "Aa", "aa"], 3),
        (["AABB", "aabb", "AaBb"], 3),
        (["mM", "mm", "cm"], 3),
        (["A", "a", "B", "b"], 4),
        (["Male", "Female", "male", "FEMALE"], 2),
        (["M"] * 5 + ["m"] + ["F"] * 6, 2),
        (["Yes", "no", "yes", "No "], 2),
    ],
    ids=str,
)
def test_letter_case_merges_words_and_not_codes(read, cells, categories):
    found = read(table(cells))
    assert found.x.shape[1] == categories - 1
    assert ("Merged spellings" in found.account) == (categories < len(set(cells)))
    assert read(table(cells), categories=["x"]).x.shape[1] == len({cell.strip() for cell in cells}) - 1


@pytest.mark.parametrize(
    "cells", [["Male", "male", "NA"], ["1", "2", "NA"], ["01", "1", "2"], ["0", "1", "3+"]], ids=str
)
def test_categories_from_python_are_taken_at_their_word(read, cells):
    found = read(frame(cells))
    assert found.x.shape == (24, 2) and "Encoded as categories: x" in found.account


def test_text_from_python_that_is_plainly_numbers_is_read_as_numbers(read):
    assert read(frame(["130", "165.5", "?", "150", "95", "88"])).x[:3, 0].tolist() == [130, 165.5, 150]


@pytest.mark.parametrize("name", ["t.parquet", "t.xlsx", None])
def test_durations_are_seconds(read, tmp_path, name):
    data = frame([pd.Timedelta(minutes=1.5), pd.Timedelta(hours=30), pd.Timedelta(hours=2)])
    if name == "t.parquet":
        data.to_parquet(tmp_path / name)
    elif name:
        import openpyxl

        book = openpyxl.Workbook()
        for row in (["x", "y"], *((x.to_pytimedelta(), y) for x, y in data.itertuples(index=False))):
            book.active.append(row)
        book.save(tmp_path / name)
    assert read(tmp_path / name if name else data).x[:3, 0].tolist() == [90, 108_000, 7200]


@pytest.mark.parametrize("other", [[f"{1 + i % 12:02}.2020" for i in range(24)], "1.5"])
def test_codes_in_another_column_do_not_settle_the_decimal_mark(read, other):
    with pytest.raises(ValueError, match="--decimal"):
        read(frame(["1.173", "544"], y=range(24), z=other).to_csv(index=False, sep=";"))


def test_a_measurement_is_no_identifier_whatever_its_name(read):
    assert "Features: x and NO." in read(frame([1, 2, 3], NO=np.sqrt(range(24)))).account


def test_a_column_of_lists_is_left_out_or_refused(read):
    data = frame([[1], [2, 3], {"a": 1}], size=range(3, 27))
    assert "x (its cells hold lists or other objects)" in read(data).account
    with pytest.raises(ValueError, match="target 'x' holds lists"):
        read(data, target="x")
    with pytest.raises(ValueError, match="not a date"):
        read(data, time="x")


MONTHS = pd.date_range("1962-03-01", periods=24, freq="7MS")
DAYS = pd.to_datetime("2019-11-20") + pd.to_timedelta(np.cumsum(np.arange(24) % 5 * 6 + 1), "D")


@pytest.mark.parametrize(
    "written",
    [
        *(
            MONTHS.strftime(layout)
            for layout in ("%b-%y", "%B %Y", "%m/%Y", "%m.%Y", "%Y-%m", "%m/%y", "%m.%y", "%m%Y", "%d/%m/%Y")
        ),
        *(
            DAYS.strftime(layout)
            for layout in ("%d/%m/%y", "%y-%m-%d", "%a, %d %b %Y", "%b %d, %Y %I:%M %p", "%Y%m%d", "%d%m%Y")
        ),
        pd.date_range("2015-01-01", periods=24, freq="MS").strftime("%b-%y"),
        pd.date_range("2015-01-05", periods=24, freq="21D").strftime("%G-W%V"),
        [f"{2015 + i // 12}.{1 + i % 12}" for i in range(24)],
        [f"{1500 + 300 * i}-01-01" for i in range(24)],
        [f"Q{1 + i % 4} {2001 + i // 4}" for i in range(24)],
        [dt.date(2020, 1, 1) + dt.timedelta(40 * i) for i in range(24)],
    ],
    ids=lambda written: str(written[1]),
)
def test_time_runs_in_calendar_order(read, written):
    shuffled = frame([1, 2, 3], when=list(written)).sample(frac=1, random_state=0)
    assert read(shuffled.to_csv(index=False), time="when").y.tolist() == Y


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (DAYS.strftime("%d-%b"), "could be|no year"),
        (["Jan", "Feb", "Mar"] * 8, "not a date"),
        (["Jan-15", "Mar-15", "Feb-16", "Jul-18"] * 6, "could be month/year or a day with no year"),
        (["13/01/2020", "01/14/2020"] * 12, "like the others"),
    ],
    ids=str,
)
def test_time_that_cannot_be_ordered_is_refused_by_its_column(read, written, cause):
    with pytest.raises(ValueError, match=f"column 'when'.*({cause})"):
        read(frame([1, 2, 3], when=list(written)).to_csv(index=False), time="when")


@pytest.mark.parametrize("settings", [{}, {"time": "x"}, {"features": ["x"]}])
def test_a_date_serves_as_x_when_there_is_nothing_else(read, settings):
    years = read(table(DAYS.strftime("%Y-%m-%d")), **settings).x[:, 0]
    assert np.diff(years) * 365.2425 == pytest.approx(np.diff(DAYS).astype("timedelta64[D]").astype(float))


def test_a_name_with_a_comma_can_be_named(command, tmp_path):
    frame([1, 2, 3], **{"area, m²": range(24), "rooms": [4, 5] * 12}).to_csv(path := tmp_path / "t.csv", index=False)
    for names in ("area, m²,rooms", '"area, m²",rooms'):
        assert "Features: area, m² and rooms." in command("select", path, "--target", "y", "--features", names)[1]
    out = command("select", path, "--target", "y", "--exclude", "area, m²", "--exclude", "x")[1]
    assert "Features: rooms." in out and "x (excluded)" in out


@pytest.mark.parametrize("family", ["polynomial", "ridge", "knn", "tree", "random-features"])
@pytest.mark.parametrize("unit", [1e-200, 1e90])
def test_the_units_of_x_do_not_matter(family, unit):
    x, y = np.random.default_rng(0).normal(size=(2, 24, 2))
    usual, extreme = (bvtui.select(data=(each, y[:, 0]), family=family, values=[3]) for each in (x, x * unit))
    assert extreme.rows[0]["cv"] == pytest.approx(usual.rows[0]["cv"], rel=1e-3)


def test_a_target_too_small_to_square_is_refused(read):
    with pytest.raises(ValueError, match="varies too little"):
        read(frame([1, 2, 3]).assign(y=np.array(Y) * 1e-200))
