"""The lines under the panes: the sum, the verdict, and any message."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from bvtui.analyses.lab import Waiting
from bvtui.core.errors import BadInput
from bvtui.render.text import Row, prose
from bvtui.tui.session import Session
from bvtui.tui.summary import sum_line, verdict_line
from bvtui.tui.widgets.prose import Prose
from bvtui.tui.widgets.sparing import Steady

_SHOW_THE_VERDICT = {"route", "flowchart"}  # panes that make its line needless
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
        self.sum.show([[] if not on_view or (guide and guide.alone) else _sum(session, width)])
        has_verdict = state.record is not state.hand and not _SHOW_THE_VERDICT.intersection(on_view)
        self.verdict.show([_verdict(session, width)] if has_verdict and not guide and size[1] >= _TALL_ENOUGH else [])

    def show_message(self, session: Session) -> None:
        if errand := session.errand:
            self.message.show(
                [[(f"{errand.doing}: {errand.done:.0%}  ", "text"), ("Esc", "accent"), (" cancels", "dim")]]
            )
        else:
            self.message.show(prose(*session.message) if session.message else [])


def _sum(session: Session, width: int) -> Row:
    try:
        line = sum_line(session.scene, width)
    except Waiting:
        return [("computing…", "dim")]
    except BadInput as error:
        return [(str(error), "warn")]
    return [("preview: ", "warn"), *sum_line(session.scene, width - 9)] if session.runner.unfinished else line


def _verdict(session: Session, width: int) -> Row:
    with suppress(Waiting, BadInput):
        return verdict_line(session.scene, width)
    return []
