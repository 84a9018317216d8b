"""The lines around the panes: what the page says above them, and the sum and any message below."""

from contextlib import suppress

from bvtui.analyses.lab import Waiting
from bvtui.core.errors import BadInput
from bvtui.core.text import only_if
from bvtui.render.text import Row, prose
from bvtui.tui.session import Session
from bvtui.tui.summary import message_line, sum_line
from bvtui.tui.widgets.prose import Prose

_TALL_ENOUGH, _PREVIEW = 22, "preview: "


class Status:
    def __init__(self) -> None:
        self.headline, self.sum = Prose(classes="line"), Prose(classes="line")
        self.message = Prose(id="message")  # the screen lays it over whatever is at the bottom

    def show(self, session: Session, on_view: tuple[str, ...], size: tuple[int, int]) -> None:
        width, state, guide = size[0] - 2, session.state, session.guide
        has_sum = state.page.has_sum and state.sum_shown and not (guide and guide.alone)
        self.sum.show([_sum(session, width) if on_view else []] if has_sum else [])
        is_needed = not guide and size[1] >= _TALL_ENOUGH  # a lesson's card says it in its own way
        self.headline.show([_headline(session, width) if on_view else []] if is_needed else [])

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
    if session.runner.unfinished:
        return [(_PREVIEW, "warn"), *sum_line(session.scene, width - len(_PREVIEW), session.look)]
    return line


def _headline(session: Session, width: int) -> Row:
    with suppress(Waiting, BadInput):
        is_preview = bool(session.runner.unfinished)
        line = message_line(session.scene, width - len(_PREVIEW) if is_preview else width)
        return [*only_if(is_preview, (_PREVIEW, "warn")), *line]
    return []
