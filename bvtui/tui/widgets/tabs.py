"""The row of views along the top."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static, Tab, Tabs

from bvtui.pages import VIEWS, View, pages_of
from bvtui.tui.commands import guided, viewing
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.prose import Prose

_ROOM_FOR_TITLES, _ROOM_FOR_THE_NAME = 71, 78


class _ViewTabs(Tabs, can_focus=False):
    """The state says which is active, so a click asks and does not decide."""

    def on_tab_clicked(self, event: Tab.Clicked) -> None:
        event.prevent_default()
        view = VIEWS[int((event.tab.id or "").removeprefix("view-")) - 1]
        self.post_message(Act(partial(viewing.show_page, page=pages_of(view)[0])))


class _Corner(Prose):
    def on_click(self) -> None:
        self.post_message(Act(guided.open_course, always=True))


class ViewBar(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._name_plate = Static(" bvtui ", id="name")
        self._tabs = [Tab(f"{digit} {view.title}", id=f"view-{digit}") for digit, view in enumerate(VIEWS, 1)]
        self._row = _ViewTabs(*self._tabs)
        self.corner = _Corner()
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield from (self._name_plate, self._row, self.corner)

    def show(self, current: View, width: int) -> None:
        if self._shown == (current, width):
            return
        self._shown, self._name_plate.display = (current, width), width >= _ROOM_FOR_THE_NAME
        for digit, (view, tab) in enumerate(zip(VIEWS, self._tabs, strict=True), 1):
            label = f"{digit} {view.title}" if view == current or width >= _ROOM_FOR_TITLES else str(digit)
            if label != tab.label_text:
                tab.label = label
        self._row.active = f"view-{VIEWS.index(current) + 1}" if current in VIEWS else ""
