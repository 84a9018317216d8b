"""The keys that are worth naming just now."""

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

from bvtui.lessons.card import KeyHint
from bvtui.tui.widgets.sparing import Steady

_MOST = 18


class _Key(FooterKey, Steady):
    pass


class HintBar(Footer):
    """Textual's footer makes all its keys again for every change, which costs a frame. This one relabels them."""

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._keys = [_Key("", "", "", "", classes="-compact") for _ in range(_MOST)]

    def compose(self) -> ComposeResult:
        yield from self._keys

    def bindings_changed(self, screen: Screen[object]) -> None:
        pass

    def show(self, hints: list[KeyHint]) -> None:
        for widget, hint in zip(self._keys, hints, strict=False):
            if hint != (widget.key, widget.key_display, widget.description):
                widget.key, widget.key_display, widget.description = hint
                widget.refresh(layout=True)
        for place, widget in enumerate(self._keys):
            widget.display = place < len(hints)
