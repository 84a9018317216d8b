import gzip
import resource
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest

from bvtui.data import limits
from tests.terminal import BVTUI

_rng = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {"x": _rng.uniform(1, 9, 30).round(3), "town": ["a", "b", "c"] * 10, "y": _rng.integers(9, 99, 30)}
)


@pytest.mark.parametrize("name", ["t.parquet", "t.xlsx", "t.csv.gz", "t.csv.bz2", "t.csv.xz", "t.zip", "T.CSV.GZ"])
def test_each_format_gives_the_frames_numbers(read, tmp_path, name):
    writer = {"t.parquet": CLEAN.to_parquet, "t.xlsx": CLEAN.to_excel}.get(name, CLEAN.to_csv)
    writer(tmp_path / name, index=False)
    found, expected = read(tmp_path / name), read(CLEAN)
    assert found.x.tolist() == expected.x.tolist() and found.y.tolist() == expected.y.tolist()


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_standard_input(command, tmp_path, name):
    CLEAN.to_csv(path := tmp_path / "t.csv", index=False)
    piped = subprocess.run([*BVTUI, "select", name, "--target", "y"], input=path.read_bytes(), capture_output=True)
    assert piped.stdout.decode() == command("select", path, "--target", "y")[1]


@pytest.mark.parametrize(
    ("name", "contents", "named"),
    [
        ("t.xls", b"\xd0\xcf\x11\xe0\0\0", ".xls"),
        ("t.csv", b"\xd0\xcf\x11\xe0\0\0", ".xls"),
        ("t.json", b'[{"x": 1, "y": 2}]', ".json"),
        ("t.sav.gz", b"", ".sav"),
        ("t.png", b"\x89PNG\0\0", ".png"),
        ("t.parquet", b"x,y", "Parquet"),
    ],
)
def test_another_format_is_refused_by_its_name(read, tmp_path, name, contents, named):
    (tmp_path / name).write_bytes(contents)
    with pytest.raises(ValueError, match=named) as refusal:
        read(tmp_path / name)
    assert "encoding" not in str(refusal.value)


def test_limits_are_on_what_a_file_unpacks_to(read, tmp_path, monkeypatch):
    for limit in ("MOST_BYTES", "MOST_UNPACKED_BYTES"):
        monkeypatch.setattr(limits, limit, 10_000)
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 100_000))
    CLEAN.to_excel(tmp_path / "t.xlsx")
    for name in ("t.csv.gz", "t.xlsx"):
        with pytest.raises(ValueError, match="the limit is 10,000"):
            read(tmp_path / name)


@pytest.mark.parametrize(("stray", "said"), [(" ", "Read 30 rows"), ("a note", "column 16,384, and the limit is 500")])
def test_a_stray_cell_in_a_workbooks_far_corner_costs_no_memory(tmp_path, stray, said):
    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)

    CLEAN.to_excel(path := tmp_path / "t.xlsx", index=False)
    book = openpyxl.load_workbook(path)
    book.active["XFD1048576"] = stray
    book.save(path)
    done = subprocess.run([*BVTUI, "select", path, "--target", "y"], capture_output=True, text=True, preexec_fn=capped)
    assert said in done.stdout + done.stderr
