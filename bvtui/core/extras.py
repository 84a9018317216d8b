"""The libraries that only some work needs."""

import os
from functools import cache
from importlib.util import find_spec

from bvtui.core.errors import BadInput


def how_to_install(extra: str, purpose: str) -> str:
    return f'{purpose} needs the {extra} extra: in a clone of bvtui, run pip install ".[{extra}]"'


@cache
def require_data_extra(purpose: str, *needed: str) -> None:
    """`needed` names the libraries, if a part of the extra will do."""
    if not all(find_spec(name) for name in needed or ("pandas", "sklearn", "openpyxl", "pyarrow")):
        raise BadInput(how_to_install("data", purpose))


def has_figures_extra() -> bool:
    return find_spec("matplotlib") is not None


def require_figures_extra(purpose: str) -> None:
    if not has_figures_extra():
        raise BadInput(how_to_install("figures", purpose))


def require_class_extra() -> None:
    if os.name != "posix":
        raise BadInput("a class is hosted on Linux or macOS, or in WSL; students can join from anything with ssh")
    if not find_spec("asyncssh"):
        raise BadInput(how_to_install("class", "hosting a class"))
