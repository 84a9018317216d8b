"""The lines under the panes: the sum, what the page says, and any message."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from bvtui.analyses.lab import Waiting
from bvtui.core.errors import BadInput
from bvtui.render.text import Row, prose
from bvtui.tui.session import Session
from bvtui.tui.summary import message_line, sum_line
from bvtui.tui.widgets.prose import Prose
from bvtui.tui.widgets.sparing import Steady

_TALL_ENOUGH = 22


class Status(VerticalGroup, Steady):
    def __init__(self) -> None:
        super().__init__()
        self.sum, self.verdict = Prose(), Prose()
        self.message = Prose(id="message")  # the screen lays it over whatever is at the bottom

    def compose(self) -> ComposeResult:
        yield from (self.sum, self.verdict)

    def show(self, session: Session, on_view: tuple[str, ...], size: tuple[int, int]) -> None:
        width, state, guide = size[0] - 2, session.state, session.guide
        has_sum = state.page.has_sum and not (guide and guide.alone)
        self.sum.show([_sum(session, width) if on_view else []] if has_sum else [])
        # A lesson's card and the flowchart say it themselves.
        is_needed = not guide and "flowchart" not in on_view and size[1] >= _TALL_ENOUGH
        self.verdict.show([_verdict(session, width) if on_view else []] if is_needed else [])

    def show_message(self, session: Session) -> None:
        if errand := session.errand:
            self.message.show(
                [[(f"{errand.doing}: {errand.done:.0%}  ", "text"), ("Esc", "accent"), (" cancels", "dim")]]
            )
        else:
            self.message.show(prose(*session.message) if session.message else [])


def _sum(session: Session, width: int) -> Row:
    try:
        line = sum_line(session.scene, width, session.look)
    except Waiting:
        return [("computing…", "dim")]
    except BadInput as error:
        return [(str(error), "warn")]
    return (
        [("preview: ", "warn"), *sum_line(session.scene, width - 9, session.look)]
        if session.runner.unfinished
        else line
    )


def _verdict(session: Session, width: int) -> Row:
    with suppress(Waiting, BadInput):
        return message_line(session.scene, width)
    return []
