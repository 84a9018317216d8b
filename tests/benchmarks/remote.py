"""A slow link, a full lab and a cluster, all on this machine's loopback."""

import contextlib
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

import bvtui
from tests import ssh as openssh
from tests.benchmarks.timing import shown
from tests.terminal import BVTUI, Terminal


def held_key():
    with (
        tempfile.TemporaryDirectory() as folder,
        openssh.server(Path(folder)) as (ssh, port),
        openssh.slow_link(port, 1_000_000, 0.1) as slow,
        Terminal(*ssh(*BVTUI, port=slow)) as terminal,
    ):
        terminal.wait_for("best").until_quiet(1)
        lags = []
        for _ in range(5):
            for _ in range(90):
                terminal.send("r")
                released = time.perf_counter()
                while (left := released + 1 / 30 - time.perf_counter()) > 0:
                    terminal.read(left)
            lags.append(terminal.until_quiet(1)[0] - released)
        terminal.wait_for("451")
    yield (
        "catching up after 3 s of a held `r`, over SSH at 1 Mbit/s and 100 ms",
        f"{shown(median(lags))}; at worst {shown(max(lags))}",
    )


def lab():
    with contextlib.ExitStack() as stack:
        copies = [stack.enter_context(Terminal(*BVTUI)) for _ in range(30)]
        for each in copies:
            each.wait_for("best", 120).until_quiet(0.05)
        processes = [psutil.Process(each.process.pid) for each in copies]
        for key in "2345r1":
            for each in copies:
                each.send(key)
            for each in copies:
                each.until_quiet(0.1)
        began = time.perf_counter()
        for each in copies:
            each.send("+")
        for each in copies:
            since = len(each.output)
            while b"degree 5" not in each.output[since:]:
                assert each.read(30)
        together = time.perf_counter() - began
        for each in copies:
            each.until_quiet(0.05)
        used = sum(sum(each.cpu_times()[:2]) for each in processes)
        time.sleep(10)
        idle = sum(sum(each.cpu_times()[:2]) for each in processes) - used
        memory = max(each.memory_info().rss for each in processes)
        written = sum(each.until_quiet(0)[1] for each in copies)
    yield (
        "thirty copies, after touring the views",
        f"at most {memory / 1e6:.0f} MB each; all answer a simultaneous `+` in {shown(together)}",
    )
    yield "thirty copies, idle", f"{idle / 300:.2%} of a core each; {written} bytes written"


def cluster():
    import joblib
    from dask.distributed import Client
    from sklearn.ensemble import RandomForestRegressor

    settings = {"data": "penguins", "estimator": RandomForestRegressor(20), "values": [2, 8], "sets": 16}
    alone = bvtui.sweep(**settings)
    table = {"data": "penguins", "estimator": settings["estimator"], "folds": 3}
    score = bvtui.diagnose(**table).score.validation
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        with joblib.parallel_config(backend="dask"):
            spread, diagnosed = bvtui.sweep(**settings), bvtui.diagnose(**table)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    pairs = [(a.variance, b.variance) for a, b in zip(spread.rows, alone.rows, strict=True)]
    gap = max(abs(a / b - 1) for a, b in (*pairs, (diagnosed.score.validation, score)))
    ran = " and ".join(map(str, tasks.values()))
    yield (
        "a forest's sweep and diagnosis on a local Dask cluster",
        f"the two workers ran {ran} tasks; variances and score differ by {gap:.0e} from local",
    )


def run():
    for part in (*[held_key] * bool(openssh.SSHD), lab, cluster):
        yield from part()
