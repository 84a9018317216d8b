"""The words behind the ?, d, w and i keys."""

from contextlib import suppress

from bvtui.analyses.lab import Waiting
from bvtui.core.errors import BadInput
from bvtui.core.measures.disagreement import ON_A_TABLE
from bvtui.core.measures.terms import UNSETTLED_RULE, unsettled_means
from bvtui.core.text import rounded
from bvtui.glossary import words_for, words_in
from bvtui.tui.dialogs import Reader, Section
from bvtui.tui.fields import Field, field_names
from bvtui.tui.session import Session

_WHY = (
    "Now and then a training set leaves a gap, often at an edge, and a flexible fit shoots off there. One such fit can "
    "outweigh all the others, and the worst ones are too rare for any affordable run to meet, so even the standard "
    "error is too small. More points, grid inputs or less capacity settle it."
)
_WHY_FOR_A_RATE = (
    "The usual fit gives the label that most fits give. Where that vote is close, other training sets could turn it, "
    "which moves error between bias and variance. Their sum is steady, and more sets settle the split."
)


def show_help(session: Session, keys: tuple[tuple[str, str], ...]) -> None:
    session.open_dialog(
        Reader("Help", [Section("How to read this page", (session.state.page.help,)), Section("Keys", entries=keys)])
    )


def define_words(session: Session) -> None:
    """Those on the screen come first, and then the settings that are."""
    seen, words = session.read_screen(), words_for(session.state.experiment.source.sweep_loss)
    here = words_in(seen, words)
    fields = (Field(session.state, name) for name in field_names(session.state, session.unfolded))
    sections = [
        Section("On this screen", entries=tuple((word, words[word]) for word in here)),
        Section("Settings", entries=tuple((each.label, each.help) for each in fields if each.label in seen)),
        Section("Other words", entries=tuple(each for each in words.items() if each[0] not in here)),
    ]
    session.open_dialog(Reader("What the words mean", [section for section in sections if section.entries]))


def explain_unsettled(session: Session) -> None:
    loss = session.state.experiment.source.sweep_loss
    why = _WHY if not loss.is_rate else _WHY_FOR_A_RATE if session.state.experiment.source.world else ON_A_TABLE
    sections = [
        Section(
            "What ? and stripes mean", (unsettled_means(loss), "On a chart, the stretch of such figures is striped.")
        ),
        Section("Why it happens", (why,)),
        Section("The rule", (UNSETTLED_RULE,)),
    ]
    with suppress(Waiting, BadInput):
        terms = session.scene.terms()
        here = (
            f"Variance is {rounded(terms.variance, 'variance' in terms.unsettled)} with a standard error of "
            f"{rounded(terms.variance_se)}. The mean error is {rounded(terms.total, 'total' in terms.unsettled)}, and "
            f"the median fit's is {rounded(terms.median)}."
        )
        if not session.state.truth_hidden:
            sections.insert(1, Section(f"At {session.scene.where}", (here,)))
    session.open_dialog(Reader("Unsettled figures", sections))


def hint(session: Session) -> None:
    """A lesson's hint; outside one, what was read from the table."""
    card, account = session.card, session.state.experiment.notes
    if card and card.hint:
        session.say(f"Hint: {card.hint}", "accent")
    elif account and not card:
        session.open_dialog(Reader("What was read", [Section("", account)]))
    else:
        raise BadInput("This step has no hint." if card else "Hints are for lessons; L opens the course.")
