"""The flowchart, the remedies that were tried, and all that is to be said of the verdict."""

from functools import partial
from typing import ClassVar

from textual.actions import SkipAction
from textual.binding import Binding, BindingType

from bvtui.analyses.diagnosis import floor_text, in_words, of_scores
from bvtui.analyses.findings import Findings, conditional_answer
from bvtui.analyses.lab import Waiting
from bvtui.analyses.remedies import Remedy
from bvtui.analyses.report import Report
from bvtui.core.measures.flowchart import NEAR, QUESTIONS
from bvtui.core.text import only_if, rounded, signed
from bvtui.pages import SIDE
from bvtui.render.flowchart import Flowchart
from bvtui.render.text import VERDICT_INKS, Row, prose
from bvtui.state import Visit
from bvtui.tui.commands import remedies
from bvtui.tui.panes.route import advice, verdict_rows
from bvtui.tui.scene import Scene
from bvtui.tui.session import Command, Session
from bvtui.tui.widgets.blocks import Cell, Chart, PaneContents, TableBlock
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.pane import Pane

_MEANINGS = (
    "Fit once. T is the error on the training rows, V on held-out rows, and F is the floor.",
    "Yes if T is over a third of the way from F up to V: the model cannot fit even what it has seen.",
    f"Yes if V is over {NEAR} F while T is low: the model has learnt its own noise.",
    "Yes unless V is clearly under T or F, which no honest run can be.",
)


class _WalksTheLoop(Pane):
    """On a page that offers remedies, any of these panes can choose and apply them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "choose(1)"),
        Binding("up,k", "choose(-1)"),
        Binding("enter", "apply"),
    ]
    _offers_remedies = False

    def show(self, session: Session) -> None:
        self._offers_remedies = session.state.page.offers_remedies and not (session.card and session.card.options)
        super().show(session)

    def action_choose(self, by: int) -> None:
        self._act(partial(remedies.choose_next, by=by))

    def action_apply(self) -> None:
        self._act(remedies.apply_chosen)

    def _act(self, command: Command) -> None:
        if not self._offers_remedies:
            raise SkipAction
        self.post_message(Act(command))


class FlowchartPane(_WalksTheLoop):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, found = scene.state, scene.findings()
        if state.shown and state.shown <= len(found.walk.route):
            asked, words = state.shown - 1, prose(_MEANINGS[state.shown - 1])
        elif state.truth_hidden and not state.shown:
            asked, words = 0, prose("Which way does it go?", "dim")
        else:
            asked, words = len(QUESTIONS), _outcome(scene, found)
        floor = f"floor F {rounded(found.floor.value)}" if found.floor and not state.truth_hidden else ""
        chart = Flowchart(found.walk, found.unsettled, asked, with_floor=not state.truth_hidden)
        return PaneContents("Flowchart", floor, {"chart": Chart(chart), "words": words})

    @classmethod
    def report(cls, scene: Scene) -> Report:
        state = scene.state
        return of_scores(state.scores) if state.subject is state.scores else remedies.diagnosed(scene)


def _outcome(scene: Scene, found: Findings) -> list[Row]:
    if found.verdict == "depends":
        return prose("\n".join(conditional_answer(scene.state.scores)))
    rows = verdict_rows(found)
    if found.verdict != found.walk.verdict:
        rows += prose(f"{found.overruled_by} overrules the route.", "dim")
    offers = scene.state.page.offers_remedies and not scene.state.truth_hidden
    return rows + (_offer(scene) if offers else prose(advice(found), "dim"))


def _offer(scene: Scene) -> list[Row]:
    """What Enter would do."""
    try:
        found = remedies.diagnosed(scene)
    except Waiting:
        return prose("Trying each remedy…", "dim")
    if ending := remedies.why_loop_ends(found, scene.state):
        return prose(ending, "dim")
    if scene.state.focus == SIDE:
        return [[("Tab", "accent"), (" for the remedies", "dim")]]
    remedy = found.remedies[remedies.chosen_index(found, scene.state)]
    change = f"V {signed(remedy.change, remedy.unsettled)}{' by extrapolation' if remedy.extrapolated else ''}"
    invitation = only_if(remedy.applied, ("Enter", "accent"), (" tries ", "dim"))
    return [[*invitation, (f"{remedy.name}: {remedy.detail}", "text")], [(change, "dim")]]


class RemediesPane(_WalksTheLoop):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state = scene.state
        if state.truth_hidden:
            return PaneContents.veiled("Remedies")
        found = remedies.diagnosed(scene)
        chosen = remedies.chosen_index(found, state)
        table = TableBlock(
            ["", "remedy", "", "change", "± se"],
            [_remedy_row(remedy, i == chosen) for i, remedy in enumerate(found.remedies)],
            left=3,
            spare=(4, 2),
            chosen=chosen if found.remedies else None,
            on_pick=lambda index: partial(remedies.choose, index=index),
        )
        picked = found.remedies[chosen] if found.remedies else None
        ending = remedies.why_loop_ends(found, state)
        return PaneContents(
            "Remedies, refitted",
            "✓ advised   ≈ extrapolation" if any(each.extrapolated for each in found.remedies) else "✓ advised",
            {
                "table": table,
                "detail": prose(f"{picked.name}: {picked.detail}", "accent") if picked else None,
                "trail": [_visit_row(number, visit) for number, visit in enumerate(state.trail, 1)],
                "ending": prose(ending, "dim") if ending else None,
            },
        )


def _remedy_row(remedy: Remedy, chosen: bool) -> list[Cell]:
    change = signed(remedy.change, remedy.unsettled)
    return [
        ("✓" if remedy.advised else "", "good"),
        (remedy.name, "chosen" if chosen else "text" if remedy.advised else "dim"),
        (remedy.detail, "dim"),
        (f"≈{change}" if remedy.extrapolated else change, "good" if remedy.advised else "dim"),
        (rounded(remedy.se), "dim"),
    ]


def _visit_row(number: int, visit: Visit) -> Row:
    return [
        (f"{number} ", "dim"),
        (visit.verdict, VERDICT_INKS[visit.verdict]),
        (f" → {visit.remedy}", "text"),
        (f"  {rounded(visit.before, visit.unsettled)} → {rounded(visit.after)}", "dim"),
    ]


class FindingsPane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "scroll_down"), Binding("k", "scroll_up")]

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if scene.state.truth_hidden:
            return PaneContents.veiled("Findings")
        found = scene.findings()
        notes = prose("\n".join(in_words(found))) if in_words(found) else None
        source = prose(f"From {found.evidence}; {floor_text(found)}.", "dim")
        return PaneContents("Findings", "", {"verdict": verdict_rows(found), "notes": notes, "source": source})
