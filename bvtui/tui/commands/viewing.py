"""Changing what is on show."""

from dataclasses import replace

from bvtui.core.errors import BadInput
from bvtui.pages import SIDE, Page
from bvtui.render.colours import THEMES
from bvtui.tui.session import Session


def show_page(session: Session, page: Page) -> None:
    session.go(session.state.on_page(page))


def next_page(session: Session) -> None:
    if (page := session.state.page).next == page:
        raise BadInput("This view has one page; Tab shows its other panes.")
    show_page(session, page.next)


def next_pane(session: Session, by: int) -> None:
    if not (session.guide and session.guide.alone):
        session.go(session.state.with_focus_moved(by))


def focus_on(session: Session, pane: str) -> None:
    if pane == SIDE or session.state.page.focus_on != "side only":
        session.go(session.state.focused_on(pane))


def zoom(session: Session) -> None:
    state = session.state
    if session.guide and session.guide.alone:
        return
    if state.zoomed:
        session.show(zoomed=False, focus=state.focus if state.page.offers_remedies else SIDE)
    else:
        # The side gains nothing from more room, unless a card overflows it. So from there it is the chart that zooms.
        needs_room = session.guide and session.card_overflows
        session.show(zoomed=True, focus=state.pane if state.focus == SIDE and not needs_room else state.focus)


def move_capacity(session: Session, by: int) -> None:
    session.go(session.state.with_capacity_moved(by))
    session.mention_if_out_of_sight(session.state.experiment.model_label)


def move_probe(session: Session, which: int, by: int) -> None:
    session.go(session.state.with_probe_moved(which, by))


def step_through(session: Session, by: int) -> None:
    if not session.state.page.step_count:
        raise BadInput("Nothing steps on this page. Space adds training sets in Fits and Darts.")
    state = session.state.stepped_through(by)
    makes_way = state.page.together and state.focus == SIDE and not session.guide
    session.go(state.focused_on(state.pane) if makes_way else state)


def pin(session: Session) -> None:
    experiment = session.state.experiment
    pinned = None if session.state.pinned == experiment else experiment
    session.show(pinned=pinned)
    session.say("Pinned. Change something to compare; b twice lets go." if pinned else "Unpinned.", "dim")


def play(session: Session) -> None:
    move_capacity(session, -len(session.state.experiment.capacities))
    session.playing = True


def play_on(session: Session) -> None:
    """One frame of the animation, which undo passes over."""
    session.state = session.state.with_capacity_moved(1)
    session.playing = session.state.experiment.capacity != session.state.experiment.capacities[-1]


def next_theme(session: Session) -> None:
    session.look = replace(session.look, theme=THEMES[(THEMES.index(session.look.theme) + 1) % len(THEMES)])


def toggle_log(session: Session) -> None:
    session.show(log=not session.state.log)


def toggle_truth(session: Session) -> None:
    session.show(truth_hidden=not session.state.truth_hidden)


def toggle_rare_settings(session: Session) -> None:
    session.unfolded = not session.unfolded


def back_out(session: Session) -> None:
    """Leave the innermost thing that there is to leave."""
    state, guide = session.state, session.guide
    if errand := session.errand:
        session.cancel_errand()
        session.say(f"{errand.doing} was cancelled.", "dim")
    elif state.zoomed:
        zoom(session)
    elif session.runner.slow:
        session.runner.cancel()
    elif guide and (home := guide.home) and state.page != home.page:
        session.show(page=home.page, pane=home.pane, shown=home.shown, focus=SIDE)
    elif guide:
        session.follow((guide.after, session.outside or state))
    elif state.shown:
        session.show(shown=None)
    else:
        session.show(focus=SIDE, pane=state.page.panes[0])
