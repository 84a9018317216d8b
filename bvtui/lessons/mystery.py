"""Playing a mystery case, which is seen only as a practitioner would see it."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations_with_replacement

from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Ask
from bvtui.core.errors import BadInput
from bvtui.core.measures.flowchart import NEAR
from bvtui.core.text import listed, only_if, with_commas
from bvtui.experiment import Experiment
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.decks import DECKS, KINDS, REMEDIES, Deck
from bvtui.pages import CASE
from bvtui.state import State

_CLUES = {
    "bias": "training error was far above the floor, with validation close behind.",
    "variance": "training error was at or under the floor, and validation far above it.",
    "both": "training error was above the floor, and there was a wide gap as well.",
    "floor": "validation error was within a quarter of the floor.",
    "leak": "validation was far below the floor. Every row had been recorded twice.",
}
# Full marks never need more than the course teaches.
_TAUGHT = {"bias": ("flexible",), "variance": ("simpler", "data"), "both": ("flexible", "simpler", "data")}
_IN_BRIEF = {"flexible": "more flexible", "data": "more data", "clean": "remove repeats"}
BUDGET, VERDICT_POINTS, REMEDY_POINTS = 3, 40, 60


@dataclass(frozen=True)
class Case(Guide):
    deck: Deck
    seed: int
    kind: str
    dealt: Experiment
    after: Guide | None = None
    verdict: str | None = None
    spent: tuple[str, ...] = ()
    over: bool = False

    exports_marks = True

    @classmethod
    def begin(cls, seed: int, after: Guide | None = None, deck: Deck = DECKS["mystery"]) -> tuple["Case", State]:
        case = cls(deck, seed, *deck.deal(seed), after)
        return case, replace(State(case.dealt).on_page(CASE), truth_hidden=True, shown=1, probes_shown=False)

    @property
    def locked(self) -> bool:
        return not self.over

    def _after(self, remedies: tuple[str, ...]) -> Experiment:
        return reduce(self.deck.treated, remedies, self.dealt)

    def card(self, state: State, ask: Ask) -> Card:
        title = f"Mystery case {self.seed}"
        if self.over:
            return self._debrief(title, ask)
        walk, settings = ask(findings, state.experiment).walk, self.dealt.settings
        numbers = f"Training error {with_commas(walk.train)}\nValidation error {with_commas(walk.validation)}"
        numbers += f"\nFloor {with_commas(walk.floor or 0)}, {self.deck.floor_is}"
        if self.verdict is None:
            story = self.deck.story.format(target=settings.target, feature=listed(settings.features or ()))
            return Card(
                title, f"{story}\n\n{numbers}\n\nWhat is going on?", "Enter answers", options=tuple(KINDS.values())
            )
        first = ask(findings, self.dealt).walk.validation
        trail = f"\nValidation began at {with_commas(first)}." if self.spent else ""
        text = f"{numbers}{trail}\n\nRemedies left: {BUDGET - len(self.spent)}. A needless one costs points. What now?"
        return Card(title, text, "Enter applies it", options=tuple(REMEDIES[each] for each in self.deck.remedies))

    def _best_plan(self, ask: Ask) -> tuple[str, ...]:
        if self.kind in ("floor", "leak"):
            return ("clean",) if self.kind == "leak" else ()
        useful = [each for each in self.deck.remedies if each in _TAUGHT[self.kind]]
        plans = (plan for count in range(BUDGET + 1) for plan in combinations_with_replacement(useful, count))
        return min(plans, key=lambda plan: self.deck.error(self._after(plan), ask))

    def _remedy_points(self, ask: Ask) -> int:
        if self.kind == "floor":
            return REMEDY_POINTS * (BUDGET - len(self.spent)) // BUDGET
        if self.kind == "leak":
            return REMEDY_POINTS * (BUDGET - self.spent.index("clean")) // BUDGET if "clean" in self.spent else 0
        start, end, best = (self.deck.error(self._after(each), ask) for each in ((), self.spent, self._best_plan(ask)))
        walk = ask(findings, self._after(self.spent)).walk
        if end <= best or (end < start and walk.validation <= NEAR * (walk.floor or 0)):
            return REMEDY_POINTS
        return round(REMEDY_POINTS * max(start - end, 0) / (start - best)) if best < start else 0

    def _plan_in_words(self, plan: tuple[str, ...], ask: Ask) -> str:
        if not plan:
            return "stop at once."
        steps = ", ".join(_IN_BRIEF.get(each, each) for each in plan)
        if self.kind in ("floor", "leak"):
            return f"{steps}."
        return f"{steps}, for an error of {with_commas(self.deck.error(self._after(plan), ask))}."

    def _debrief(self, title: str, ask: Ask) -> Card:
        right, earned = self.verdict == self.kind, self._remedy_points(ask)
        half_right = {self.verdict, self.kind} in ({"both", "bias"}, {"both", "variance"})
        called = VERDICT_POINTS if right else VERDICT_POINTS // 2 if half_right else 0
        paragraphs = (
            f"The clue: {_CLUES[self.kind]}",
            self.deck.as_dealt(self.dealt, ask),
            f"With only the usual remedies: {self._plan_in_words(self._best_plan(ask), ask)}",
            f"Yours: {self._plan_in_words(self.spent, ask)}",
            "The chart's cursor is where you left the model.",
        )
        event = {"kind": "case", "deck": self.deck.name, "seed": self.seed, "score": called + earned}
        event |= {"verdict": self.verdict, "truth": self.kind, "remedies": listed(self.spent)}
        feedback = (
            *only_if(not right, (f"✗ {KINDS[self.verdict or self.kind]}", "warn")),
            (f"✓ {KINDS[self.kind]}" if right else f"The answer: {KINDS[self.kind]}", "good"),
            ("\n\n".join(paragraphs), "text"),
        )
        score = f"Your score: {called + earned} of 100. Verdict {called}, remedies {earned}."
        return Card(title, "", "PgDn next case", feedback, score=score, events=(event,))

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        if self.verdict is None:
            return replace(self, verdict=list(KINDS)[int(reply)]), state
        remedy = self.deck.remedies[int(reply)]
        if remedy in ("flexible", "simpler") and self.deck.treated(state.experiment, remedy) == state.experiment:
            raise BadInput("The model goes no further that way. Nothing was spent.")
        spent = self.spent if remedy == "stop" else (*self.spent, remedy)
        if remedy != "stop" and len(spent) < BUDGET:
            return replace(self, spent=spent), state.with_experiment(self._after(spent))
        return replace(self, spent=spent, over=True), State(self._after(spent))

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        return self.begin(self.seed + 1, self.after, self.deck) if self.over and by > 0 else (self, state)
