"""What the settings and a lesson's card have in common, as the pane at the side."""

from functools import partial

from textual.widget import Widget

from bvtui.pages import SIDE
from bvtui.tui.commands import viewing
from bvtui.tui.session import Session
from bvtui.tui.widgets.choices import Choices
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.sparing import Framed


class Side(Framed):
    FOCUS_ON_CLICK = False  # the state says where the focus is

    @property
    def choices(self) -> Choices | None:
        """The list that it is showing, if any."""
        raise NotImplementedError

    @property
    def focus_target(self) -> Widget:
        return self.choices or self

    @property
    def overflows(self) -> bool:
        return self.max_scroll_y > 0

    def show(self, session: Session, on_view: tuple[str, ...]) -> None:
        self.display = SIDE in on_view
        self.set_class(on_view == (SIDE,), "alone")

    def choose(self, by: int) -> None:
        if choices := self.choices:
            choices.action_cursor_down() if by > 0 else choices.action_cursor_up()

    @property
    def chosen(self) -> str | None:
        return self.choices.chosen if self.choices else None

    def scrolled(self, by: int) -> bool:
        """Show the next or the previous screenful of its text. Returns whether there was one."""
        return False

    def step(self, by: int) -> None:
        """Change what is chosen, if it can be changed."""

    def select(self) -> bool:
        """Take up what is chosen. Returns whether there was anything."""
        if choices := self.choices:
            choices.action_select()
        return choices is not None

    def on_mouse_down(self) -> None:
        self.post_message(Act(partial(viewing.focus_on, pane=SIDE), always=True))
