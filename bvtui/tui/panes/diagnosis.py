"""The flowchart, the remedies that were tried, and all that is to be said of the verdict."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.actions import SkipAction
from textual.binding import Binding, BindingType

from bvtui.analyses.diagnosis import floor_text, in_words, of_scores
from bvtui.analyses.findings import Findings
from bvtui.analyses.lab import Waiting
from bvtui.analyses.report import Report
from bvtui.analyses.verdicts import VERDICTS
from bvtui.core.measures.flowchart import NEAR, QUESTIONS
from bvtui.core.text import only_if, rounded
from bvtui.figures.diagnosis import error_bars, share_bars, verdict_by_floor
from bvtui.figures.flowchart import VERDICT_INKS, flowchart
from bvtui.figures.messages import Wordings
from bvtui.figures.remedies import remedy_bars
from bvtui.pages import SIDE
from bvtui.render.text import Row, prose
from bvtui.state import Visit
from bvtui.tui.commands import remedies
from bvtui.tui.panes.route import advice, verdict_rows
from bvtui.tui.scene import Scene
from bvtui.tui.session import Command, Session
from bvtui.tui.widgets.blocks import Block, Chart, PaneContents
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.pane import Pane

_MEANINGS = (
    "Fit once. Score it on the training rows and on held-out rows, and compare both with the floor.",
    "Yes if it is above the floor by over half the gap: the model cannot fit even what it has seen.",
    f"Yes if the gap takes validation past {NEAR} × the floor: the model has learnt its own noise.",
    "Yes unless validation is clearly under training or the floor, which no honest run can be.",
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
        if state.shown and _is_stepping(scene):
            asked, words = state.shown - 1, prose(_MEANINGS[state.shown - 1])
        elif state.truth_hidden and not state.shown:
            asked, words = 0, prose("Which way does it go?", "dim")
        else:
            asked, words = len(QUESTIONS), _outcome(scene, found)
        chart = flowchart(found, asked=asked, with_floor=not state.truth_hidden)
        if asked == len(QUESTIONS) and found.verdict != "depends" and not scene.on_paper:
            # A small screen has room for neither the verdict's box nor the headline.
            chart = replace(chart, title=f"{chart.title}: {VERDICTS[found.verdict].name}")
        return PaneContents.of(chart, words=words)

    @classmethod
    def message(cls, scene: Scene) -> Wordings:
        return ["Three questions lead to a verdict."] if _is_stepping(scene) else super().message(scene)

    @classmethod
    def report(cls, scene: Scene) -> Report:
        state = scene.state
        return of_scores(state.scores) if state.subject is state.scores else remedies.diagnosed(scene)


def _is_stepping(scene: Scene) -> bool:
    return 0 < (scene.state.shown or 0) <= len(scene.findings().walk.route)


def _outcome(scene: Scene, found: Findings) -> list[Row]:
    if found.verdict == "depends":
        return [] if scene.on_paper else prose("Type a floor in the settings, to get a verdict.")
    doubts = [
        *only_if(found.close, "Too close to call."),
        *only_if(
            found.verdict != found.walk.verdict,
            f"{found.overruled_by} overrules the route: {VERDICTS[found.verdict].name}.",
        ),
    ]
    offers = scene.state.page.offers_remedies and not (scene.state.truth_hidden or scene.on_paper)
    return [*only_if(doubts, *prose(" ".join(doubts), "warn")), *(_offer(scene) if offers else prose(advice(found)))]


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
    invitation = only_if(remedy.applied, ("Enter", "accent"), (" tries ", "dim"))
    return [[*invitation, (f"{remedy.name}: {remedy.detail}", "text")]]


class RemediesPane(_WalksTheLoop):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state = scene.state
        if state.truth_hidden:
            return PaneContents.veiled("Remedies")
        found = remedies.diagnosed(scene)
        chosen = remedies.chosen_index(found, state)
        ending = remedies.why_loop_ends(found, state)
        figure = remedy_bars(found, chosen=None if scene.on_paper else chosen)
        return PaneContents(
            figure.title,
            figure.caption,
            {
                "chart": Chart(figure, lambda lane: partial(remedies.choose, index=int(lane)))
                if found.remedies
                else None,
                "trail": [_visit_row(number, visit) for number, visit in enumerate(state.trail, 1)],
                "ending": prose(ending, "dim") if ending else None,
            },
        )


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
        experiment, title = scene.experiment, "Findings"
        if scene.state.page.edits_experiment:
            title += f" at {experiment.points:,} {experiment.source.unit}"
        bars = share_bars(found) if found.shares else error_bars(found)
        blocks: dict[str, Block | None] = {"errors": Chart(bars), "verdict": verdict_rows(found)}
        if found.verdict == "depends":
            floors = verdict_by_floor(found.walk)
            blocks |= {"verdict": prose(f"{floors.title}:", "strong"), "floors": Chart(floors)}
        return PaneContents(title, "", blocks | {"notes": notes, "source": source})
