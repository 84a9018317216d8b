"""Which keys the footer names."""

from bvtui.core.text import only_if
from bvtui.lessons.card import KeyHint
from bvtui.pages import FIRST_PAGE
from bvtui.tui.session import Session

_NEXT_STYLE = {"stacked": "lines", "log": "linear", "linear": "stack"}


def hints(session: Session, width: int) -> list[KeyHint]:
    """The keys worth naming in the footer, the most useful first, as far as there is room."""
    offered = [*session.own_keys, *(_guided_hints(session) if session.card else _free_hints(session))]
    offered += [*only_if(not session.state.zoomed, KeyHint("z", "z", "zoom")), KeyHint("t", "t", "theme")]
    always = [KeyHint("d", "d", "define"), KeyHint("question_mark", "?", "help"), KeyHint("q", "q", "quit")]
    while offered and sum(len(f"{label} {words}  ") for _, label, words in offered + always) > width:
        offered.pop()
    return offered + always


def _free_hints(session: Session) -> list[KeyHint]:
    state = session.state
    page, on_settings = state.page, state.page.edits_experiment
    return [
        *only_if(session.is_new and page.name == FIRST_PAGE.name, KeyHint("L", "New here? L", "starts lesson 1")),
        *only_if(on_settings and page.has_cursor, _capacity_hint(session)),
        *only_if(not on_settings, KeyHint("enter", "Enter", "type")),
        *only_if(state.zoomed or state.compared_with, KeyHint("escape", "Esc", "back")),
        *only_if(page.step_count, KeyHint("space", "Space", page.step_hint)),
        *only_if(state.next_page != page, KeyHint("p", "p", state.next_page.title)),
        *only_if(state.experiment.contents, KeyHint("i", "i", "what was read")),
        *only_if("curves" in page.panes, KeyHint("g", "g", _NEXT_STYLE[state.chart])),
        *only_if(len(page.panes) > 1, KeyHint("tab", "Tab", "panes")),
        *only_if(on_settings, KeyHint("r", "r", "redraw")),
        *only_if(page.compares and not state.compared_with, KeyHint("v", "v", "compare")),
        KeyHint("e", "e", "export"),
        *only_if(
            "board" in page.panes, KeyHint("full_stop", ", . < > [ ] { }" if state.map_probes else ", . < >", "probes")
        ),
        KeyHint("u", "u", "undo"),
        KeyHint("x", "x", "hide truth"),
    ]


def _guided_hints(session: Session) -> list[KeyHint]:
    state, card, guide = session.state, session.card, session.guide
    assert card and guide
    return [
        *card.keys,
        *only_if(guide.home and guide.paces_itself and not card.is_open, KeyHint("pagedown", "PgDn", "next")),
        *only_if(card.options or len(card.controls) > 1, KeyHint("down", "↑↓", "choose")),
        *only_if(card.is_open and (card.options or card.wants_number), KeyHint("enter", "Enter", "answer")),
        *only_if(card.hint and not card.feedback, KeyHint("i", "i", "hint")),
        *only_if(card.controls, KeyHint("right", "←→", "change")),
        *only_if("capacity" in card.controls, _capacity_hint(session)),
        *only_if(
            state.page.step_count and state.shown and not (guide.locked or card.options),
            KeyHint("space", "Space", state.page.step_hint),
        ),
        *only_if(card.is_open and guide.paces_itself, KeyHint("pagedown", "PgDn", "give up")),
        *only_if(len(state.page.panes) > 1 and not guide.alone, KeyHint("tab", "Tab", "panes")),
        *only_if(guide.paces_itself, KeyHint("escape", "Esc", "back")),
    ]


def _capacity_hint(session: Session) -> KeyHint:
    return KeyHint("plus", "+ -", session.state.experiment.family.capacity.brief_label)
