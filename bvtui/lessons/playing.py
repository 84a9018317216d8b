"""Taking a lesson, one step at a time."""

import math
from dataclasses import dataclass, replace
from typing import Any

from bvtui.analyses.lab import Ask, Waiting
from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import Number
from bvtui.core.settings.record import checked
from bvtui.lessons.card import Card, Guide, Move
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Lesson, Step
from bvtui.state import State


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

    def _marking(self, facts: Facts) -> tuple[str, str | None, str]:
        """The right answer; the learner's, if it was wrong; and the reason that goes with their reply."""
        step = self.step
        if step.choices:
            right = next(option for option in step.choices if option.right)
            chosen = right if self.reply is None else step.choices[int(self.reply)]
            return right.text, None if chosen is right else chosen.text, chosen.why

        def close(text: str) -> bool:
            return math.isclose(self.reply or 0, facts.number(text), rel_tol=step.tolerance, abs_tol=1e-9)

        answer = f"It is {facts.shown(step.answer)}."
        if self.reply is None or close(step.answer):
            return answer, None, ""
        return answer, f"Not {self.reply:g}.", next((each.why for each in step.mistakes if close(each.near)), "")

    def card(self, state: State, ask: Ask) -> Card:
        step, count, facts = self.step, len(self.lesson.steps), Facts(state, self.start, ask)
        here: dict[str, Any] = {"lesson": self.lesson.name, "step": self.index + 1, "steps": count}
        place = f"{self.index + 1}/{count}"
        card = Card(
            self.lesson.title,
            # A question or a task is about the experiment as it was set.
            (Facts(self.start, self.start, ask) if step.asks or step.goal else facts).fill(step.text),
            f"{place}  PgDn {'next' if self.index + 1 < count else 'finish'}",
            controls=step.controls if state.page.record == self.start.page.record else (),
            hint=facts.fill(step.hint),
            events=({"kind": "step", **here},),
        )
        if step.asks and not self.revealed:
            options = tuple(facts.fill(option.text) for option in step.choices)
            footer = f"{place}  Enter answers"
            return replace(card, footer=footer, options=options, wants_number=not options, controls=())
        if step.asks:
            # Marked on the lesson's own experiment, whatever the learner has changed since.
            facts = Facts(self.solved, self.start, ask)
            answer, wrong, why = self._marking(facts)
            feedback = [(f"✓ {answer}", "good"), (f"{why} {step.explain}".strip(), "text")]
            if wrong:
                feedback = [(f"✗ {wrong}", "warn"), (f"{why}\n", "dim"), feedback[0], (step.explain, "text")]
            event = {"kind": "answer", **here, "right": self.reply is not None and not wrong}
            filled = tuple((facts.fill(text), ink) for text, ink in feedback)
            return replace(card, feedback=filled, events=(*card.events, event))
        if self._met(facts):
            events = (*card.events, {"kind": "answer", **here, "right": not self.revealed})
            return replace(card, feedback=(("✓ Done", "good"), (facts.fill(step.explain), "text")), events=events)
        return replace(card, footer=f"{place}  PgDn shows how") if step.goal and not self.revealed else card

    def answered(self, reply: int | str, state: State, ask: Ask) -> Move:
        number = reply if isinstance(reply, int) else checked("the answer", Number(), reply.replace(",", "."))
        return self._reveal(number)

    def _reveal(self, reply: float | None) -> Move:
        return replace(self, revealed=True, reply=reply), self.solved

    def turned(self, by: int, state: State, ask: Ask) -> Move:
        """Forward first reveals what is still open, so that a presenter's remote can give the whole lesson."""
        is_open = self.step.asks or (self.step.goal and not self._met(Facts(state, self.start, ask)))
        if by > 0 and is_open and not self.revealed:
            return self._reveal(None)
        index = self.index if by < 0 and self.revealed else max(self.index + by, 0)
        if index == len(self.lesson.steps):
            return self.after, State()
        return self.begin(self.lesson, index, self.after)
