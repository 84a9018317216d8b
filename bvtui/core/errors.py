"""The exceptions that users are meant to see."""

from bvtui.core.text import plain


class BadInput(ValueError):
    """Input that cannot be used. The message is one line and names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(plain(" ".join(message.split())))


class NeedsSetting(BadInput):
    """Input that one more setting would make usable, so the app can ask for it."""

    def __init__(self, message: str, setting: str = "") -> None:
        super().__init__(message)
        self.setting = setting
