"""Headers and footers: every row of data is kept, and every other row is accounted for."""

import numpy as np
import pytest

SIZES = [52, 140, 88, 68, 103, 178, 194, 61, 125, 159, 74, 76]
PRICES = [3 * size + size % 7 for size in SIZES]
ROWS = [f"{'ab'[i % 2]},{size},{price}" for i, (size, price) in enumerate(zip(SIZES, PRICES, strict=True))]
TOTAL = f"{sum(SIZES)},{sum(PRICES)}"


def table(*rows, header="kind,size,y"):
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    "footer",
    [
        [f"Total,{TOTAL}"],
        [f"Summe,,{sum(PRICES)}"],
        [f",{TOTAL}"],
        [f"Everything,{TOTAL}"],
        [f'Grand total,{np.mean(SIZES):.1f},"{sum(PRICES):,}"'],
        [f"Total,{TOTAL}", f"Average,{np.mean(SIZES):.0f},{np.mean(PRICES):.2f}", "", "Source: a survey, 2024"],
        [f"Overall,{np.mean(SIZES):.2f},{np.mean(PRICES):.2f}"],
        [f",{np.mean(SIZES):.2f},{np.mean(PRICES):.2f}"],
        [f"Max,{max(SIZES)},{max(PRICES)}"],
    ],
    ids=lambda rows: rows[0],
)
def test_rows_that_really_summarise_are_skipped_and_named(read, footer):
    found = read(table(*ROWS, *footer))
    assert found.y.tolist() == PRICES and "Skipped line 14" in found.account


def test_subtotals_are_skipped_and_the_total_is_checked_without_them(read):
    first, second = (f"Subtotal,{sum(SIZES[part])},{sum(PRICES[part])}" for part in (slice(5), slice(5, None)))
    assert read(table(*ROWS[:5], first, *ROWS[5:], second, f"Total,{TOTAL}")).y.tolist() == PRICES


@pytest.mark.parametrize(
    "last",
    [
        ["Total War,90,280"],
        ["Mean Girls,90,280"],
        ["Sum 41,900,2800"],
        ["Average,90,280", f"Average,{np.mean(SIZES):.0f},{np.mean(PRICES):.0f}"],
        ["a,5000,15000"],
    ],
    ids=lambda rows: rows[0],
)
def test_an_ordinary_last_row_is_data_whatever_it_is_called(read, last):
    found = read(table(*ROWS, *last))
    assert len(found.y) == len(ROWS) + len(last) and "Skipped" not in found.account


@pytest.mark.parametrize("name", ["Max", "Total War {}", "iPhone {} Pro Max"])
def test_small_scores_that_match_a_statistic_by_chance_lose_no_row(read, name):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        names = [name.format(i) if i == 19 or ("{" in name and i % 4 == 3) else f"n{i}" for i in range(20)]
        rows = (f"{each},{rng.choice(['Average', 'Good'])},{rng.integers(1, 6)}" for each in names)
        assert len(read(table(*rows)).y) == 20


def test_a_total_above_the_rows_is_pointed_out(read):
    assert "it is the sum of the rows below" in read(table(f"World,{TOTAL}", *ROWS)).account


def test_an_extra_cell_in_every_row_is_not_taken_for_row_names(read):
    with pytest.raises(ValueError, match="line 2 has 3 cells and the header has 2"):
        read(table(*(f"{price}.5,{size},100" for size, price in zip(SIZES, PRICES, strict=True)), header="y,income"))


def test_header_finds_the_table_under_a_long_preamble(read):
    preamble = "".join(f"# line {i} of the notes\n" for i in range(200))
    assert read(preamble + table(*ROWS), header=201).y.tolist() == PRICES


def test_a_total_that_does_not_add_up_is_kept_and_pointed_out(read):
    assert "Kept line 14 as data: it says 'Total'" in read(table(*ROWS, "Total,5000,15000")).account


@pytest.mark.parametrize(
    ("header", "target"), [("kind,2019,2020", "2020"), ("kind,size,2020", "2020"), ("0,1,2", "2")], ids=str
)
def test_names_may_be_numbers(read, header, target):
    assert read(table(*ROWS, header=header), target=target).y.tolist() == PRICES


@pytest.mark.parametrize("first", ["a,52,159", "a,?,159", "a,,159", "a,NA,159", "a,50+,159"])
def test_a_first_row_of_data_is_not_taken_for_names(read, first):
    text = table(*ROWS[1:], header=first)
    with pytest.raises(ValueError, match=r"line 1 looks like data.*--header none"):
        read(text, target="159")
    assert read(text, target="column 3", header="none", exclude=["column 2"]).y.tolist() == PRICES


def test_a_table_of_words_needs_a_header_too(read):
    with pytest.raises(ValueError, match="--header none"):
        read("\n".join(["red,yes", "blue,no", "red,no"] * 4), target="yes")


def test_header_names_the_line_as_an_editor_counts_it(read):
    text = table(*ROWS, header='"A title\nin two lines",x,z\n\nkind,1,y')
    found = read(text, header=4)
    assert found.y.tolist() == PRICES and "Features: kind and 1" in found.account
    with pytest.raises(ValueError, match="line 3 is empty; set --header"):
        read(text, header=3)


def test_files_joined_end_to_end(read):
    found = read(table(*ROWS[:6], "kind,size,y", *ROWS[6:]))
    assert found.y.tolist() == PRICES and "repeated, first on line 8" in found.account


def test_rows_swallowed_by_stray_quotation_marks_are_pointed_out(read):
    found = read(table(*ROWS, '",60,180', "a,61,183", '",62,186'))
    assert "Quotation marks join several lines into 1 row, first at line 14" in found.account
