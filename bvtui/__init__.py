"""Understand, teach and diagnose the bias-variance decomposition.

Importing this loads no UI library, and not even NumPy until a function is first used.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bvtui.api import BadInput, decompose, diagnose, explore, levers, select, sweep, tournament

__all__ = ["BadInput", "decompose", "diagnose", "explore", "levers", "select", "sweep", "tournament"]


def __getattr__(name: str) -> Any:
    # Lazy, so that the command can limit BLAS threads before NumPy starts them.
    if name in __all__:
        from bvtui import api

        return getattr(api, name)
    raise AttributeError(f"module 'bvtui' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
