import os
import random
import shutil
import subprocess

import psutil
import pytest

from tests import ssh as openssh
from tests.terminal import BVTUI, Terminal

pytestmark = pytest.mark.skipif(not openssh.SSHD, reason="there is no sshd")
READY = "The best is degree 4"


@pytest.fixture
def ssh(tmp_path):
    if os.geteuid() == 0 and not os.path.isdir("/run/sshd"):
        pytest.skip("sshd run by root needs /run/sshd")
    with openssh.server(tmp_path) as (connect, _):
        yield connect


def drive(terminal):
    terminal.wait_for(READY).send("+3")
    terminal.wait_for("Dartboard at degree 5").resize(80, 24)
    terminal.send("1")
    terminal.wait_for("Error by degree").wait_for("most is variance").wait_for("↑↓ settings").until_quiet(0.5)
    assert "fits at degree" not in terminal.text
    terminal.send("q")
    assert terminal.exit_code() == 0


def test_keys_resizing_and_quitting(ssh):
    with Terminal(*ssh(*BVTUI)) as terminal:
        drive(terminal)
        assert terminal.restored


@pytest.mark.skipif(not shutil.which("tmux"), reason="there is no tmux")
def test_inside_tmux(ssh, tmp_path):
    tmux = ("tmux", "-u", "-f", os.devnull, "-S", tmp_path / "tmux")
    try:
        with Terminal(*ssh(*tmux, "new-session", *BVTUI)) as terminal:
            drive(terminal)
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)


@pytest.mark.parametrize(
    "flags", [(), ("--estimator", "sklearn.ensemble.RandomForestRegressor")], ids=["idle", "fitting"]
)
@pytest.mark.slow
def test_a_dropped_connection_leaves_no_process_behind(ssh, flags):
    seed = str(random.SystemRandom().randrange(10**9, 2**32))
    with Terminal(*ssh(*BVTUI, *flags, "--seed", seed)) as terminal:
        terminal.wait_for("computing" if flags else "best")
        (app,) = (
            p
            for p in psutil.process_iter(["cmdline"])
            if (p.info["cmdline"] or [""])[0] == BVTUI[0] and seed in p.info["cmdline"]
        )
        family = [app, *app.children(recursive=True)]
        terminal.process.kill()
        assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(family, 3)[1])


def test_without_a_terminal_it_says_what_to_do(ssh):
    done = subprocess.run(ssh(*BVTUI, tty=False), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "ssh -t" in done.stderr and "bvtui sweep" in done.stderr
