"""The teacher's side of a lesson."""

from dataclasses import dataclass, field, replace

from bvtui.analyses.crowd import Crowd
from bvtui.analyses.lab import Ask, Waiting
from bvtui.classroom.cue import Cue, Tally
from bvtui.classroom.room import Room
from bvtui.classroom.tallies import bars, tally_of
from bvtui.core.errors import BadInput
from bvtui.core.text import only_if
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Lesson
from bvtui.lessons.playing import Playing
from bvtui.state import State


@dataclass(frozen=True, kw_only=True)
class Leading(Playing):
    room: Room
    cue: Cue = field(default_factory=Cue)

    @classmethod
    def at(cls, lesson: Lesson, index: int, room: Room, after: Guide | None) -> Turn:
        """The class's picture holds all who are here, and any who chose and then dropped out."""
        cue = Cue(index)
        if lesson.steps[index].crowd:
            chosen = {student.seat: lesson.choice_in(log, before=index) for student, log in room.logs().items()}
            choices = tuple((seat, choice) for seat, choice in chosen.items() if choice is not None)
            cue = Cue(
                index, seats=tuple(sorted({each.seat for each in room.here} | set(dict(choices)))), choices=choices
            )
        return cls.on(cue, lesson, room, after)

    @classmethod
    def on(cls, cue: Cue, lesson: Lesson, room: Room, after: Guide | None) -> Turn:
        guide = cls(lesson, cue.index or 0, after, revealed=cue.phase == "revealed", room=room, cue=cue)
        return guide, guide.solved if guide.revealed else guide.start

    @property
    def crowd(self) -> Crowd:
        return self.cue.crowd(own=None)

    @property
    def _takes_votes(self) -> bool:
        return self.step.asks or self.step.chooses

    def card(self, state: State, ask: Ask) -> Card:
        card = replace(super().card(state, ask), events=(), notice="", score="", is_open=False, wants_number=False)
        step, phase = self.step, self.cue.phase
        if phase == "tallied":
            footer = "PgDn next" if step.chooses else "PgDn the answer"
            silent = len(self.room.attended - self.room.votes(self.lesson, self.index).keys())
            notice = f"Not answered: {silent}. PgUp gives them more time." if silent else ""
            tally = bars(self._tally(ask))  # afresh, for any vote that was on its way
            return replace(card, options=(), keys=(), feedback=tally, footer=footer, notice=notice)
        if phase == "revealed":
            return replace(card, score=self._how_it_went())
        if not self._takes_votes and not step.goal:
            return card
        votes = self.room.votes(self.lesson, self.index)
        count = f"{len(votes)} of {len(votes.keys() | self.room.here.keys())} have"
        if away := self.room.attended - self.room.here.keys() - votes.keys():
            card = replace(card, notice=f"Disconnected: {len(away)} more")
        if step.goal:
            return replace(
                card, score=f"{count} done it", footer="PgDn next" if card.feedback else "PgDn ends the task"
            )
        options = () if step.chooses else card.options
        deed = "chosen" if step.chooses else "answered"
        return replace(card, options=options, score=f"{count} {deed}", footer="PgDn ends the vote")

    def _settled(self, card: Card, feedback: list[tuple[str, str]], is_shown: bool, mistake: str = "") -> Card:
        """The teacher has no mark, but has the reason against the class's commonest wrong answer."""
        given = zip(self.step.choices, self.cue.tally, strict=False)
        wrong = [(count, answer, option.why) for option, (answer, count) in given if count and not option.right]
        _, answer, why = max(wrong, default=(0, "", ""))
        return replace(card, feedback=(*feedback, *only_if(why, (f"\n✗ {answer}", "warn")), (why, "dim")))

    def _marked(self, card: Card, facts: Facts) -> Card:
        marked = super()._marked(card, facts)
        return replace(marked, feedback=tuple((facts.fill(text), ink) for text, ink in marked.feedback))

    def _how_it_went(self) -> str:
        votes = self.room.votes(self.lesson, self.index)
        if self.step.goal:
            return f"{len(votes)} of {len(votes.keys() | self.room.here.keys())} did it"
        if not self.step.earns_a_mark or not votes:
            return ""
        logs = (self.room.roster.log_of(each) for each in votes)
        firsts = (log.first_answers(self.lesson.name, self.lesson.edition).get(self.index + 1) for log in logs)
        marked = [each["right"] for each in firsts if each and not each["shown"]]
        return f"{sum(marked)} of {len(marked)} were right" if marked else ""

    def _tally(self, ask: Ask) -> Tally:
        votes = self.room.votes(self.lesson, self.index).values()
        return tally_of(self.step, votes, Facts(self.start, self.start, ask))

    def _is_undone(self, state: State, ask: Ask) -> bool:
        """Whether there is a task that the teacher has not done on the projector."""
        try:
            return bool(self.step.goal) and not self._met(Facts(state, self.start, ask))
        except Waiting:
            return True

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        raise BadInput("The students answer on their own screens. PgDn ends the vote.")

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        """A question is open, then tallied, and then revealed. Going back from either opens it again."""
        step, phase = self.step, self.cue.phase
        if by > 0 and phase == "open" and self._takes_votes:
            return replace(self, cue=replace(self.cue, phase="tallied", tally=self._tally(ask))), state
        if by > 0 and phase != "revealed" and (step.asks or self._is_undone(state, ask)):
            return replace(self, revealed=True, cue=replace(self.cue, phase="revealed")), self.solved
        index = self.index if by < 0 and phase != "open" else max(self.index + by, 0)
        if index == len(self.lesson.steps):
            return self.after, State()
        return self.at(self.lesson, index, self.room, self.after)
