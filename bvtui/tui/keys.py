"""The one table of keys. The help, the palette, the hints and the manual's page all come from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bvtui.analysis.plan import plan
from bvtui.charts.look import THEMES
from bvtui.core.errors import BadInput
from bvtui.lessons.menu import Menu
from bvtui.lessons.playing import Playing
from bvtui.tui import documents, editing, explanations
from bvtui.tui.session import Reader, Session
from bvtui.views import FORM, PAGES, VIEWS, pages_of


class Key(NamedTuple):
    keys: tuple[str, ...]  # the character typed, or Textual's name for a key that types none
    label: str
    does: str
    run: Callable[[Session], None]
    always: bool = False  # it works even in a mystery case
    palette: bool = True


def _both_ways(
    keys: tuple[str, ...],
    back: tuple[str, ...],
    label: str,
    does: str,
    run: Callable[[Session, int], None],
    always: bool = False,
) -> tuple[Key, Key]:
    """The second of the pair has no line of its own in the help."""
    return (
        Key(keys, label, does, lambda session: run(session, 1), always, palette=False),
        Key(back, "", "", lambda session: run(session, -1), always, palette=False),
    )


def show_page(name: str, session: Session) -> None:
    moved = session.state.on_page(name)
    # A card's rows are its own, whatever the page.
    session.go(replace(moved, row=session.state.row) if session.guide else moved)


def _next_page(session: Session) -> None:
    if (name := session.state.next_page) == session.state.page_name:
        raise BadInput("This view has one page; Tab shows its other panes.")
    show_page(name, session)


def _next_pane(session: Session, by: int) -> None:
    state = session.state
    session.go(
        state.with_next_chart() if state.page_name == "case" and not state.zoomed else state.with_focus_moved(by)
    )


def _reveal(session: Session, by: int) -> None:
    if not session.state.page.steps:
        raise BadInput("Nothing steps on this page. Space adds training sets in Fits and Darts.")
    state = session.state.revealing(by)
    throwing = "board" in state.page.panes and state.focus == FORM and not session.guide
    session.go(state.focused_on(state.pane) if throwing else state)


def _zoom(session: Session) -> None:
    state = session.state
    if state.zoomed:
        session.show(zoomed=False, focus=state.focus if state.page_name == "diagnose" else FORM)
    else:
        # The form gains nothing from more room, so from there it is the chart that zooms.
        overflows = session.guide and session.card_overflows
        session.show(zoomed=True, focus=state.pane if state.focus == FORM and not overflows else state.focus)


def _pin(session: Session) -> None:
    state = session.state
    pinned = None if state.pinned == state.settings else state.settings
    session.show(pinned=pinned)
    session.say("Pinned. Change something to compare; b twice lets go." if pinned else "Unpinned.", "dim")


def _play(session: Session) -> None:
    session.playing = True
    session.go(session.state.with_capacity_moved(-len(plan(session.state.settings).capacities)))


def play_on(session: Session) -> None:
    """One frame of the animation."""
    moved = session.state.with_capacity_moved(1)
    session.playing = plan(moved.settings).capacity != plan(moved.settings).capacities[-1]
    session.state = moved


def _theme(session: Session) -> None:
    session.look = replace(session.look, theme=THEMES[(THEMES.index(session.look.theme) + 1) % len(THEMES)])


def _hint(session: Session) -> None:
    card = session.current_card()
    if card and card.hint:
        session.say(f"Hint: {card.hint}", "accent")
    elif not card and session.state.settings.data is not None:
        session.reader = Reader("What was read", [("", [("", note) for note in plan(session.state.settings).notes])])
    else:
        raise BadInput("This step has no hint." if card else "Hints are for lessons; L opens the course.")


def _back(session: Session) -> None:
    state = session.state
    if state.zoomed:
        _zoom(session)
    elif session.runner.slow:
        session.runner.cancel()
    elif isinstance(session.guide, Playing) and state.page_name != (start := session.guide.start).page_name:
        session.show(page_name=start.page_name, pane=start.pane, shown=start.shown, focus=FORM)
    elif session.guide:
        session.follow((session.guide.after, session.outside or state))
    elif state.shown:
        session.show(shown=None)
    else:
        session.go(replace(state.focused_on(FORM), pane=state.page.panes[0]))


def _help(session: Session) -> None:
    keys = [(key.label, key.does) for key in KEYS if key.label]
    session.reader = Reader("Help", [*explanations.of_page(session.state), ("Keys", [*keys, *OTHER_KEYS])])


def _why(session: Session) -> None:
    session.reader = Reader("Unsettled figures", explanations.of_unsettled(session.scene))


def _toggle(name: str, session: Session) -> None:
    session.show(**{name: not getattr(session.state, name)})


def _course(session: Session) -> None:
    session.follow((Menu(session.progress), session.state))


def _probe(which: int, session: Session, by: int) -> None:
    session.go(session.state.with_probe_moved(which, by))


KEYS: tuple[Key, ...] = (
    *_both_ways(
        ("down", "j"), ("up", "k"), "↑ ↓  k j", "pick a setting, an answer or a remedy", editing.vertical, True
    ),
    *_both_ways(
        ("right", "l"), ("left", "h"), "← →  h l", "step the setting, or the chart's cursor", editing.horizontal
    ),
    Key(("enter",), "Enter", "type a value (none resets it), answer, or apply a remedy", editing.enter, True, False),
    *_both_ways(
        ("+", "="), ("-", "_"), "+ -", "more or less capacity", lambda s, by: s.go(s.state.with_capacity_moved(by))
    ),
    *(
        Key((str(digit),), "1 to 6" * (digit == 1), "switch view", partial(show_page, pages_of(view)[0]), palette=False)
        for digit, view in enumerate(VIEWS, 1)
    ),
    Key(("p",), "p", "the view's next page", _next_page),
    *_both_ways(("tab",), ("shift+tab",), "Tab", "next pane", _next_pane, True),
    Key(("z",), "z", "zoom the pane", _zoom, True),
    *_both_ways((" ",), ("backspace",), "Space Bksp", "one more or one fewer training set, question or line", _reveal),
    Key(("r",), "r", "new random draws", lambda session: session.go(session.state.redrawn())),
    Key(("u",), "u", "undo", Session.undo),
    Key(("m",), "m", "show or fold the rarer settings", partial(_toggle, "unfolded")),
    Key(("g",), "g", "log or linear error axis", partial(_toggle, "log"), True),
    *_both_ways((".",), (",",), ", .", "move probe A", partial(_probe, 0)),
    *_both_ways((">",), ("<",), "< >", "move probe B", partial(_probe, 1)),
    Key(("b",), "b", "pin this result as the baseline, or let it go", _pin),
    Key(("w",), "w", "why a figure is marked ? for unsettled", _why),
    Key(("x",), "x", "hide or show the truth", partial(_toggle, "hidden")),
    Key(("a",), "a", "animate capacity from rigid to flexible", _play),
    Key(("t",), "t", "theme: dark, light or high contrast", _theme, True),
    Key(("L",), "L", "the course and mystery cases", _course, True),
    *_both_ways(("pagedown",), ("pageup",), "PgDn PgUp", "a lesson's next or previous step", editing.turn, True),
    Key(("i",), "i", "a lesson's hint, or what was read from a table", _hint, True),
    Key(("s",), "s", "save the experiment", documents.save),
    Key(("o",), "o", "open an experiment or a table", documents.open_file),
    Key(("e",), "e", "export the numbers as CSV or JSON", documents.export),
    Key(("c",), "c", "copy the command that reproduces this", documents.copy_command),
    Key(("?", "f1"), "? F1", "help", _help, True),
    Key(("escape",), "Esc", "back out, or cancel a slow computation", _back, True, False),
)
OTHER_KEYS = [("Ctrl+P", "command palette, with the presets"), ("q Ctrl+C", "quit (Ctrl+Q too)")]
BY_KEY = {name: key for key in KEYS for name in key.keys}


def hints(session: Session) -> list[tuple[str, str, str]]:
    """The keys worth naming here, the most useful first, as (key, label, words)."""
    state, card = session.state, session.card if session.guide else None
    turns = state.next_page != state.page_name and not card
    capacity = plan(state.settings).family.capacity.label
    offered = [
        ("pagedown", "PgDn", "next", isinstance(session.guide, Playing)),
        ("down", "↑↓", "choose", card and card.options),
        ("i", "i", "hint", card and card.hint and not card.feedback),
        ("right", "←→", "change", card and card.controls),
        ("+", "+ -", capacity, state.record is state.settings and not (card and not card.controls)),
        ("enter", "Enter", "type", state.record is not state.settings and not card),
        (" ", "Space", state.page.step, state.page.steps and not (session.guide and session.guide.locked)),
        ("p", "p", PAGES[state.next_page].title, turns),
        ("tab", "Tab", "panes", len(state.page.panes) > 1 or state.page.wide),
        ("i", "i", "what was read", state.settings.data is not None and not card),
        ("r", "r", "redraw", state.record is state.settings and not card),
        ("escape", "Esc", "back", card or state.zoomed),
        ("z", "z", "zoom", not state.zoomed),
        (".", ", . < >", "probes", "board" in state.page.panes and not card),
        ("u", "u", "undo", session.history),
        ("b", "b", "pin", state.page_name == "explore" and not card),
        ("x", "x", "hide truth", not card),
        ("t", "t", "theme", True),
    ]
    return [(key, label, words) for key, label, words, wanted in offered if wanted]
