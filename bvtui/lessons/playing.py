"""Taking a lesson, one step at a time."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bvtui.analyses.lab import Ask, Waiting
from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import Number
from bvtui.core.settings.record import checked
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Lesson, Step
from bvtui.state import State


class _Marking(NamedTuple):
    answer: str  # the right one
    mistake: str | None  # the learner's, if it was wrong
    why: str  # the reason that goes with their reply


@dataclass(frozen=True)
class Playing(Guide):
    lesson: Lesson
    index: int
    after: Guide | None = None
    revealed: bool = False
    reply: float | None = None  # the option or number given; None if it was revealed unasked

    @classmethod
    def begin(cls, lesson: Lesson, index: int = 0, after: Guide | None = None) -> tuple["Playing", State]:
        return cls(lesson, index, after), lesson.stages[index].start

    @property
    def step(self) -> Step:
        return self.lesson.stages[self.index].step

    @property
    def start(self) -> State:
        return self.lesson.stages[self.index].start

    @property
    def home(self) -> State:
        return self.start

    @property
    def solved(self) -> State:
        return self.lesson.stages[self.index].revealed

    def _met(self, facts: Facts) -> bool:
        try:
            return bool(self.step.goal) and facts.holds(self.step.goal)
        except (Waiting, BadInput):
            return False

    def _marking(self, facts: Facts) -> _Marking:
        step = self.step
        if step.choices:
            right = next(option for option in step.choices if option.right)
            chosen = right if self.reply is None else step.choices[int(self.reply)]
            return _Marking(right.text, None if chosen is right else chosen.text, chosen.why)

        def close(text: str) -> bool:
            return math.isclose(self.reply or 0, facts.number(text), rel_tol=step.tolerance, abs_tol=1e-9)

        answer = f"It is {facts.shown(step.answer)}."
        if self.reply is None or close(step.answer):
            return _Marking(answer, None, "")
        why = next((each.why for each in step.mistakes if close(each.near)), "")
        return _Marking(answer, f"Not {self.reply:g}.", why)

    def card(self, state: State, ask: Ask) -> Card:
        step, facts = self.step, Facts(state, self.start, ask)
        # A question or a task is about the experiment as it was set.
        about = Facts(self.start, self.start, ask) if step.asks or step.goal else facts
        is_last = self.index + 1 == len(self.lesson.steps)
        card = Card(
            self.lesson.title,
            about.fill(step.text),
            self._footer("PgDn finish" if is_last else "PgDn next"),
            controls=step.controls if state.page.record == self.start.page.record else (),
            hint=facts.fill(step.hint),
            events=(self._event("step"),),
        )
        if not step.asks:
            return self._with_task(card, facts) if step.goal else card
        # It is marked on the lesson's own experiment, whatever the learner has changed since.
        return self._marked(card, Facts(self.solved, self.start, ask)) if self.revealed else self._asking(card, facts)

    def _asking(self, card: Card, facts: Facts) -> Card:
        options = tuple(facts.fill(option.text) for option in self.step.choices)
        footer = self._footer("Enter answers")
        return replace(card, footer=footer, options=options, wants_number=not options, controls=())

    def _marked(self, card: Card, facts: Facts) -> Card:
        (answer, mistake, why), explain = self._marking(facts), self.step.explain
        if mistake:
            feedback = [(f"✗ {mistake}", "warn"), (f"{why}\n", "dim"), (f"✓ {answer}", "good"), (explain, "text")]
        else:
            feedback = [(f"✓ {answer}", "good"), (f"{why} {explain}".strip(), "text")]
        event = self._event("answer", right=self.reply is not None and not mistake)
        filled = tuple((facts.fill(text), ink) for text, ink in feedback)
        return replace(card, feedback=filled, events=(*card.events, event))

    def _with_task(self, card: Card, facts: Facts) -> Card:
        if not self._met(facts):
            return card if self.revealed else replace(card, footer=self._footer("PgDn shows how"))
        feedback = (("✓ Done", "good"), (facts.fill(self.step.explain), "text"))
        return replace(card, feedback=feedback, events=(*card.events, self._event("answer", right=not self.revealed)))

    def _footer(self, keys: str) -> str:
        return f"{self.index + 1}/{len(self.lesson.steps)}  {keys}"

    def _event(self, kind: str, **more: bool) -> dict[str, Any]:
        steps = len(self.lesson.steps)
        return {"kind": kind, "lesson": self.lesson.name, "step": self.index + 1, "steps": steps, **more}

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        number = reply if isinstance(reply, int) else checked("the answer", Number(), reply.replace(",", "."))
        return self._reveal(number)

    def _reveal(self, reply: float | None) -> Turn:
        return replace(self, revealed=True, reply=reply), self.solved

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        """Forward first reveals what is still open, so that a presenter's remote can give the whole lesson."""
        is_open = self.step.asks or (self.step.goal and not self._met(Facts(state, self.start, ask)))
        if by > 0 and is_open and not self.revealed:
            return self._reveal(None)
        index = self.index if by < 0 and self.revealed else max(self.index + by, 0)
        if index == len(self.lesson.steps):
            return self.after, State()
        return self.begin(self.lesson, index, self.after)
