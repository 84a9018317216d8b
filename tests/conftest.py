import gc
import os
from pathlib import Path

import pytest

# Tests run side by side, and the command itself does the same.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
gc.set_threshold(50_000, 20, 20)  # the app's tests would spend a quarter of their time collecting


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may touch the real user's progress, or depend on their terminal."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("COLORFGBG", raising=False)
    for name in ("COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
        os.unsetenv(name)  # readline sets it behind the back of os.environ, and child processes would inherit it


@pytest.fixture
def public_tables():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public tables are not beside this checkout")
    return folder


@pytest.fixture
def command(capsys):
    """Run the command in this process: (exit code, stdout, stderr)."""
    from bvtui.cli import run

    def call(*arguments):
        code = run([str(each) for each in arguments])
        return code, *capsys.readouterr()

    return call
