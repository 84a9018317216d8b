"""Taking a lesson, one step at a time."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bvtui.analyses.crowd import Crowd
from bvtui.analyses.lab import Ask, Waiting
from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import Number
from bvtui.core.settings.record import checked
from bvtui.core.text import counted, only_if
from bvtui.lessons.card import Card, Guide, KeyHint, Turn
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Lesson, Step
from bvtui.lessons.progress import Event, Log
from bvtui.state import State

_WARNING = "PgDn again shows the {}, and gives up this mark."


class _Marking(NamedTuple):
    answer: str  # the right one
    mistake: str | None  # the learner's, if it was wrong
    why: str  # the reason that goes with their reply


@dataclass(frozen=True)
class Playing(Guide):
    lesson: Lesson
    index: int
    after: Guide | None = None
    is_a_repeat: bool = False  # this step's mark was settled on an earlier visit
    is_warned: bool = False  # that to go on would give up the mark
    revealed: bool = False
    reply: float | None = None  # the option or number given; None if it was revealed unasked

    @classmethod
    def begin(cls, lesson: Lesson, index: int = 0, after: Guide | None = None) -> tuple["Playing", State]:
        playing = cls(lesson, index, after)
        return replace(playing, is_a_repeat=index + 1 in playing._answers()), playing.start

    @property
    def step(self) -> Step:
        return self.lesson.stages[self.index].step

    @property
    def start(self) -> State:
        return self._among_classmates(self.lesson.stages[self.index].start)

    @property
    def home(self) -> State:
        return self.start

    @property
    def solved(self) -> State:
        return self._among_classmates(self.lesson.stages[self.index].revealed)

    @property
    def log(self) -> Log:
        return (self.after and self.after.log) or Log([])

    @property
    def crowd(self) -> Crowd:
        choice = self.lesson.choice_in(self.log, before=self.index)
        return Crowd(choices=() if choice is None else ((0, choice),))

    def _among_classmates(self, state: State) -> State:
        return replace(state, crowd=self.crowd._replace(are_alike=state.crowd.are_alike)) if self.step.crowd else state

    def _answers(self) -> dict[int, Event]:
        return self.log.first_answers(self.lesson.name, self.lesson.edition)

    @property
    def _mark_is_at_stake(self) -> bool:
        return self.step.earns_a_mark and not self.revealed and self.index + 1 not in self._answers()

    def _met(self, facts: Facts) -> bool:
        """It raises Waiting until that is known."""
        try:
            return bool(self.step.goal) and facts.holds(self.step.goal)
        except BadInput:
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
        return _Marking(answer, f"{self.reply:g}", next((each.why for each in step.mistakes if close(each.near)), ""))

    # The card

    def card(self, state: State, ask: Ask) -> Card:
        step, facts = self.step, Facts(state, self.start, ask)
        # A question or a task is about the experiment as it was set.
        about = Facts(self.start, self.start, ask) if step.asks or step.goal else facts
        is_last = self.index + 1 == len(self.lesson.steps)
        card = Card(
            self.lesson.title,
            about.fill(step.text),
            "PgDn finish" if is_last else "PgDn next",
            heading=step.heading,
            place=f"{self.index + 1}/{len(self.lesson.steps)}",
            controls=step.controls if state.page.record == self.start.page.record else (),
            hint=facts.fill(step.hint),
            events=(self._event("step", questions=self.lesson.questions),),
        )
        if step.goal:
            card = self._with_task(card, facts)
        elif step.chooses:
            card = self._with_choice(card)
        elif self.revealed:  # it is marked on the lesson's own experiment, whatever the learner has changed since
            card = self._marked(card, Facts(self.solved, self.start, ask))
        elif step.asks:
            options = tuple(facts.fill(option.text) for option in step.choices)
            card = replace(
                self._open(card, "Enter answers", "answer"), options=options, wants_number=not options, controls=()
            )
        return replace(card, score=self._score(card)) if is_last and not card.is_open else card

    def _open(self, card: Card, footer: str, what: str) -> Card:
        notice = (
            _WARNING.format(what) if self.is_warned else "" if self.step.marked else "Just guess: this is not scored."
        )
        return replace(card, footer=footer, is_open=True, notice=notice)

    def _marked(self, card: Card, facts: Facts) -> Card:
        (answer, mistake, why), explain = self._marking(facts), self.step.explain
        if mistake:
            wrong = mistake if self.step.choices else f"Not {mistake}."
            feedback = [
                (f"✗ {wrong}", "warn"),
                (f"{why}\n", "dim"),
                (f"The answer: {answer}", "good"),
                (explain, "text"),
            ]
        else:
            heading = f"The answer: {answer}" if self.reply is None else f"✓ {answer}"
            feedback = [(heading, "good"), (f"{why} {explain}".strip(), "text")]
        filled = [(facts.fill(text), ink) for text, ink in feedback]
        return self._settled(card, filled, is_shown=self.reply is None, mistake=facts.fill(mistake or ""))

    def _with_choice(self, card: Card) -> Card:
        capacity = self.start.experiment.family.capacity
        if self.reply is None:
            keys = (KeyHint("plus", "+ -", capacity.brief_label),)
            return replace(card, options=("This one looks right",), footer="Enter chooses", keys=keys)
        vote = self._event("vote", value=float(self.reply))
        return replace(
            card, feedback=((f"You chose {capacity.name(self.reply)}.", "good"),), events=(*card.events, vote)
        )

    def _with_task(self, card: Card, facts: Facts) -> Card:
        try:
            is_met = self._met(facts)
        except Waiting:
            is_met = False
        if not is_met:
            return card if self.revealed else self._open(card, "your turn: i hints", "way")
        feedback = [
            ("This is one way.", "good") if self.revealed else ("✓ Done", "good"),
            (facts.fill(self.step.explain), "text"),
        ]
        return self._settled(card, feedback, is_shown=self.revealed)

    def _settled(self, card: Card, feedback: list[tuple[str, str]], is_shown: bool, mistake: str = "") -> Card:
        if not self.step.earns_a_mark:
            return replace(card, feedback=tuple(feedback))
        question, is_right = card.text.rpartition("\n")[2], not is_shown and not mistake
        event = self._event("answer", right=is_right, shown=is_shown, reply=mistake, question=question)
        remark = "Only your first try is marked." if self.is_a_repeat else "Shown, so no mark." if is_shown else ""
        return replace(card, feedback=(*feedback, *only_if(remark, (remark, "dim"))), events=(*card.events, event))

    def _score(self, card: Card) -> str:
        if not (questions := self.lesson.questions):
            return ""
        answers = {each["step"]: each for each in card.events if each["kind"] == "answer"} | self._answers()
        left = questions - len(answers)
        remark = f", with {counted(left, 'question')} not tried" if left > 0 else ""
        return f"Your score: {sum(each['right'] for each in answers.values())} of {questions}{remark}."

    def _event(self, kind: str, **more: Any) -> Event:
        lesson = self.lesson
        place = {"lesson": lesson.name, "edition": lesson.edition, "step": self.index + 1, "steps": len(lesson.steps)}
        return {"kind": kind, **place, **more}

    # Moves

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        if self.step.chooses:
            return replace(self, revealed=True, reply=state.experiment.capacity), state
        number = reply if isinstance(reply, int) else checked("the answer", Number(), reply.replace(",", "."))
        return self._reveal(number)

    def _reveal(self, reply: float | None) -> Turn:
        return replace(self, revealed=True, is_warned=False, reply=reply), self.solved

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        """Forward first reveals what is still open, so that a presenter's remote can give the whole lesson."""
        if by > 0 and self.step.chooses and not self.revealed:
            return self.answered(0, state, ask)
        if (
            by > 0
            and not self.revealed
            and (self.step.asks or (self.step.goal and not self._met(Facts(state, self.start, ask))))
        ):
            return (
                (replace(self, is_warned=True), state)
                if self._mark_is_at_stake and not self.is_warned
                else self._reveal(None)
            )
        index = self.index if by < 0 and self.revealed else max(self.index + by, 0)
        if index == len(self.lesson.steps):
            return self.after, State()
        return self.begin(self.lesson, index, self.after)
