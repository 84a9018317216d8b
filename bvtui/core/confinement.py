"""A guest of a class runs in a confined process. Whatever reaches a file or imports a user's code asks here first."""

import threading

from bvtui.core.errors import BadInput

CONFINED = threading.Event()  # once set, it stays set


def refuse_if_confined(doing: str) -> None:
    if CONFINED.is_set():
        raise BadInput(f"A guest of a class cannot {doing}.")
