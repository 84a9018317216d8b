import joblib
import pytest

import bvtui


@pytest.fixture(autouse=True)
def in_this_process():
    with joblib.parallel_config(backend="sequential"):
        yield


@pytest.fixture
def read(tmp_path):
    """What is made of a file's text, or of data from Python."""

    def call(data, name="table.csv", **settings):
        if isinstance(data, str):
            (path := tmp_path / name).write_text(data, encoding="utf-8")
            data = path
        return Read(bvtui.select(data=data, **{"target": "y", "values": [0], "folds": 2} | settings))

    return call


class Read:
    def __init__(self, found):
        self.x, self.y = found.experiment.dataset.x[0], found.experiment.dataset.y[0, -1]
        self.account, self.classes = " ".join(found.read), found.experiment.source.table.classes
