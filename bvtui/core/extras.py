"""The libraries that only some work needs."""

from functools import cache
from importlib.util import find_spec

from bvtui.core.errors import BadInput


@cache
def require_data_extra(purpose: str) -> None:
    if not all(find_spec(name) for name in ("pandas", "sklearn", "openpyxl", "pyarrow")):
        raise BadInput(f'{purpose} needs the data extra: in a clone of bvtui, run pip install ".[data]"')
