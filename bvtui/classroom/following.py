"""A student's side of a lesson that the teacher leads."""

from dataclasses import dataclass, field, replace

from bvtui.analyses.crowd import Crowd
from bvtui.analyses.lab import Ask
from bvtui.classroom.cue import Cue, Welcome
from bvtui.classroom.tallies import bars
from bvtui.core.errors import BadInput
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Lesson
from bvtui.lessons.playing import Playing
from bvtui.lessons.progress import Log
from bvtui.state import State

_OF_THE_VIEW = ("pane", "focus", "zoomed", "form_open", "chart", "remedy")
_FOOTER = "the teacher leads"


def about_the_pin(welcome: Welcome) -> str:
    return f"Your PIN is {welcome.pin}. Note it down, and keep it to yourself: you need it to rejoin as {welcome.name}."


@dataclass(frozen=True)
class BeforeTheLesson(Guide):
    welcome: Welcome

    alone, paces_itself = True, False

    def card(self, state: State, ask: Ask) -> Card:
        text = f"You are in. This screen will follow the teacher's.\n\n{about_the_pin(self.welcome)}"
        return Card("The class", text, "waiting for the teacher", heading=f"Welcome, {self.welcome.name}")


@dataclass(frozen=True)
class Following(Playing):
    """`reply` is the student's vote, which is marked at once but not `revealed` until the teacher says."""

    cue: Cue = field(default_factory=Cue)
    seat: int = 0
    own_log: Log = field(default_factory=lambda: Log([]))

    paces_itself = False

    @classmethod
    def on(cls, cue: Cue, lesson: Lesson, seat: int, log: Log) -> Turn:
        index = cue.index or 0
        step, vote = lesson.steps[index], log.votes(lesson.name, lesson.edition).get(index + 1)
        first = log.first_answers(lesson.name, lesson.edition).get(index + 1)
        is_done = bool(step.goal) and vote is not None
        guide = cls(
            lesson,
            index,
            is_a_repeat=bool(first and first["shown"] and (vote is not None or cue.phase == "open")),
            revealed=cue.phase == "revealed" and not is_done,
            reply=vote,
            cue=cue,
            seat=seat,
            own_log=log,
        )
        if step.chooses and vote is not None:
            return guide, guide.start.with_experiment(guide.start.experiment.replacing(capacity=vote))
        return guide, guide.solved if guide.revealed or is_done else guide.start

    @property
    def log(self) -> Log:
        return self.own_log

    @property
    def crowd(self) -> Crowd:
        return Crowd(own=self.seat) if self.step.crowd in ("own", "choose") else self.cue.crowd(self.seat)

    @property
    def _can_vote(self) -> bool:
        return self.cue.phase == "open" and self.reply is None

    def allows(self, before: State, after: State) -> bool:
        """Nothing that would give an answer away, or show a student more than their own points."""
        step, view = self.step, {name: getattr(before, name) for name in _OF_THE_VIEW}
        if step.chooses and self._can_vote:
            before = before.with_experiment(before.experiment.replacing(capacity=after.settings.capacity))
        is_free = not step.crowd and (self.revealed or not step.asks)
        return is_free or replace(after, **view) == before

    def card(self, state: State, ask: Ask) -> Card:
        card, step = super().card(state, ask), self.step
        if step.goal and not card.is_open and not self.revealed:
            card = replace(card, events=(*card.events, self._event("vote", value=1.0)))
        elif (step.asks or step.chooses) and not self.revealed:
            if self._can_vote:
                stake = "The answer was shown, so this has no mark." if self.is_a_repeat else "Your answer is final."
                return replace(card, notice=card.notice or stake)
            card = self._after_voting(card, state, ask)
        return card if card.is_open else replace(card, footer=_FOOTER)

    def _after_voting(self, card: Card, state: State, ask: Ask) -> Card:
        events, said = card.events, card.feedback
        if self.reply is None:
            said = (("The vote has closed.", "warn"),)
        elif self.step.asks:
            marked = Playing.card(replace(self, revealed=True), state, ask)
            events = (*marked.events, self._event("vote", value=float(self.reply)))
            answer = self.step.choices[int(self.reply)].text if self.step.choices else f"{self.reply:g}"
            said = ((Facts(self.start, self.start, ask).fill(f"You answered: {answer}"), "strong"),)
        wait = (("The class is still answering.", "dim"),) if self.cue.phase == "open" else bars(self.cue.tally)
        closed = replace(card, options=(), keys=(), notice="", wants_number=False, is_open=False)
        return replace(closed, feedback=(*said, *wait), events=events)

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        if not self._can_vote:
            return self, state
        answered = super().answered(reply, state, ask)[0]
        assert isinstance(answered, Playing)
        return replace(self, reply=answered.reply), state

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        raise BadInput("The teacher turns the steps.")
