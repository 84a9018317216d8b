"""The one exception that users are meant to see."""

from bvtui.core.text import plain


class BadInput(ValueError):
    """Input that cannot be used. The message is one line and names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(plain(" ".join(message.split())))
