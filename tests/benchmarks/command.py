"""Whole commands, start-up included."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.timing import PUBLIC_TABLES, seconds, shown
from tests.terminal import BVTUI

_PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True, check=True); "
_PEAK += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"


def timed(*words):
    return seconds(lambda _: subprocess.run([str(word) for word in words], capture_output=True, check=True), 1.5)


def with_memory(*words):
    start = time.perf_counter()
    peak = subprocess.run([sys.executable, "-c", _PEAK, *map(str, words)], capture_output=True, check=True).stdout
    return f"{shown(time.perf_counter() - start)}, {int(peak) / 1e3:.0f} MB"


def run():
    numpy = timed(sys.executable, "-c", "import numpy")
    yield "`python -c 'import numpy'`", shown(numpy)
    for words in (
        "--help",
        "decompose 3 5 4 8 --truth 6",
        "sweep",
        "sweep --plot",
        "sweep --family tree --points 3000 --truth chirp",
        "diagnose",
        "select",
        "levers",
        "tournament",
        "sweep --data engel",
        "diagnose penguins",
        "sweep --format html",
    ):
        took = timed(*BVTUI, *words.split())
        yield f"`bvtui {words}`", f"{shown(took)}; {took / numpy:.1f}× that"
    if (housing := PUBLIC_TABLES / "housing.csv").exists():
        header, *rows = housing.read_text().splitlines()
        with tempfile.TemporaryDirectory() as folder:
            # Each copy is nudged, so that the rows are not duplicates.
            copies = (row.replace(",", f"{copy}1,", 1) for copy in range(10) for row in rows)
            (large := Path(folder) / "ten.csv").write_text("\n".join([header, *copies]))
            for name, path in (("housing.csv", housing), ("ten times its rows", large)):
                for command in ("sweep", "diagnose"):
                    yield (
                        f"`bvtui {command}` on {name}",
                        with_memory(*BVTUI, command, path, "--target", "median_house_value"),
                    )
