"""Lessons and mystery cases."""

from bvtui.core.errors import BadInput
from bvtui.tui.commands import viewing
from bvtui.tui.session import Session


def open_course(session: Session) -> None:
    session.follow((session.menu, session.state))


def answer(session: Session, reply: int | str) -> None:
    """`reply` is an option's index, or what was typed."""
    if session.guide:
        session.follow(session.guide.answered(reply, session.state, session.runner))


def go_on(session: Session) -> None:
    """For Enter, which must never give up a mark."""
    if session.card and session.card.is_open:
        raise BadInput("This step waits for you to do its task. i gives a hint.")
    turn(session, 1)


def turn(session: Session, by: int) -> None:
    """A lesson's next or previous step. Outside one, a presenter's remote steps whatever the page can."""
    if session.guide:
        session.follow(session.guide.turned(by, session.state, session.runner))
    elif session.state.page.step_count:
        session.go(session.state.stepped_through(by))
    else:
        viewing.move_capacity(session, by)
