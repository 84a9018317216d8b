"""A page: its panes, in columns."""

from textual.app import ComposeResult

from bvtui.pages import Page
from bvtui.tui.panes import pane_class
from bvtui.tui.session import Session
from bvtui.tui.widgets.sparing import Across, Down


class PageView(Across):
    def __init__(self, page: Page) -> None:
        super().__init__(classes=f"page-{page.name}")
        self.panes = {name: pane_class(name)(name) for name in page.panes}
        self._columns = {names: Down(*(self.panes[name] for name in names), classes="column") for names in page.columns}
        next(iter(self._columns.values())).add_class("first")

    def compose(self) -> ComposeResult:
        yield from self._columns.values()

    def show(self, session: Session, on_view: tuple[str, ...]) -> None:
        """Only the panes on view ask for results, so nothing is computed for the others."""
        for name, pane in self.panes.items():
            pane.display = name in on_view
            if pane.display:
                pane.show(session)
        for names, column in self._columns.items():
            column.display = any(name in on_view for name in names)
        self.display = any(name in on_view for name in self.panes)

    async def mount_new_parts(self) -> None:
        for pane in self.panes.values():
            await pane.mount_new_parts()
