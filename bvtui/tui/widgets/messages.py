"""What widgets and threads tell the screen."""

from dataclasses import dataclass

from textual.message import Message

from bvtui.tui.session import Command


@dataclass
class Act(Message):
    """Run a command on the session, and redraw."""

    command: Command
    always: bool = False  # even while a guide is locked


class News(Message):
    """A computation or an errand has something new."""
