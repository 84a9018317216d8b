"""Changing what is on show."""

from dataclasses import replace

from bvtui.core.errors import BadInput
from bvtui.figures.curves import CHART_STYLES
from bvtui.pages import SIDE, Page
from bvtui.render.colours import THEMES
from bvtui.tui.session import Session


def show_page(session: Session, page: Page) -> None:
    session.go(session.state.on_page(page))


def next_page(session: Session) -> None:
    if (page := session.state.next_page) == session.state.page:
        raise BadInput("This view has one page; Tab shows its other panes.")
    show_page(session, page)


def next_pane(session: Session, by: int) -> None:
    if not (session.guide and session.guide.alone):
        session.go(session.state.with_focus_moved(by))


def focus_on(session: Session, pane: str) -> None:
    """An open form stays open, so that a chart does not move from under a click."""
    state = session.state
    if pane == SIDE or state.page.focus_on != "side only":
        session.go(replace(state.focused_on(pane), form_open=state.form_open or pane == SIDE))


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


def move_probe(session: Session, which: int, by: int, up: int = 0) -> None:
    if up and not session.state.map_probes:
        raise BadInput("The probes move up and down only on the map of a world of labels.")
    session.go(session.state.with_probe_moved(which, by, up))


def step_through(session: Session, by: int) -> None:
    if not session.state.page.step_count:
        raise BadInput("Nothing steps on this page. Space adds training sets on the first page of Fits or Darts.")
    state = session.state.stepped_through(by)
    session.go(replace(state, form_open=False))


def pin(session: Session) -> None:
    experiment = session.state.experiment
    pinned = None if session.state.pinned == experiment else experiment
    session.show(pinned=pinned, beside=bool(session.state.beside and session.state.pinned and pinned))
    session.say("Pinned. Change something, and v lays the two side by side." if pinned else "Unpinned.", "dim")


def toggle_beside(session: Session) -> None:
    """With nothing pinned, it pins what is on show."""
    state = session.state
    if not state.page.compares:
        raise BadInput("Two experiments go side by side in Explore, Fits and Darts, on the first page of each.")
    if state.compared_with:
        session.show(beside=False)
        return
    pane = state.pane if state.pane in state.page.compares else state.page.panes[0]
    focus = SIDE if state.focus == SIDE else pane
    session.show(beside=True, pinned=state.pinned or state.experiment, pane=pane, focus=focus)
    if not state.pinned:
        session.say("Pinned as it is. Now change something: + and - are a good start.", "dim")


def play(session: Session) -> None:
    move_capacity(session, -len(session.state.experiment.capacities))
    session.playing = True


def play_on(session: Session) -> None:
    """One frame of the animation, which undo passes over."""
    session.state = session.state.with_capacity_moved(1)
    session.playing = session.state.experiment.capacity != session.state.experiment.capacities[-1]


def next_theme(session: Session) -> None:
    session.look = replace(session.look, theme=THEMES[(THEMES.index(session.look.theme) + 1) % len(THEMES)])


def next_chart_style(session: Session) -> None:
    state = session.state
    if {"curves", "along"}.isdisjoint(state.page.panes) or state.truth_hidden:  # there is nothing to stack
        session.show(chart="stacked" if state.log else "log")
    else:
        session.show(chart=CHART_STYLES[(CHART_STYLES.index(state.chart) + 1) % len(CHART_STYLES)])


def toggle_truth(session: Session) -> None:
    session.show(truth_hidden=not session.state.truth_hidden)


def toggle_rare_settings(session: Session) -> None:
    session.unfolded = not session.unfolded
    session.go(session.state.focused_on(SIDE))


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
    elif state.form_open:
        session.show(form_open=False)
    elif state.shown:
        session.show(shown=None)
    elif state.compared_with:
        session.show(beside=False)
    else:
        session.show(focus=SIDE, pane=state.page.panes[0])
