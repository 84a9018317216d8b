import json

import pytest

from tests.pinned import FILE, result

PINNED = dict(map(json.loads, FILE.read_text().splitlines()))


def numbers(value, path=""):
    """Every figure and choice in a result, by where it stands. Prose may change, and keys may be added."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {name: found for key, item in items for name, found in numbers(item, f"{path}/{key}").items()}
    return {} if isinstance(value, str) and " " in value else {path: value}


@pytest.mark.parametrize("command", PINNED)
def test_no_result_has_moved(command):
    found, pinned = numbers(result(command)), numbers(PINNED[command])
    expected = {name: pytest.approx(x, rel=1e-3, abs=1e-9) if isinstance(x, float) else x for name, x in pinned.items()}
    assert {name: found.get(name) for name in pinned} == expected
