"""python -m tests.benchmarks [PART...]: prints Markdown tables."""

import importlib
import os
import sys
import tempfile

PARTS = ("python", "syllabus", "estimators", "command", "app", "remote", "classroom", "accuracy", "tables")

if __name__ == "__main__":
    # One thread for both sides, as the command itself uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    with tempfile.TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:
        for name in sys.argv[1:] or PARTS:
            print(f"\n## {name}\n\n| What | Measured |\n|---|---|")
            for what, measured in importlib.import_module(f"tests.benchmarks.{name}").run():
                print(f"| {what} | {measured} |", flush=True)
