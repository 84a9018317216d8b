"""The course's table of contents."""

from dataclasses import dataclass, replace

from bvtui.analysis.lab import Ask
from bvtui.lessons.card import Card, Guide, Move, option_row
from bvtui.lessons.lesson import Lesson, course
from bvtui.lessons.mystery import Case, own_seed
from bvtui.lessons.playing import Playing
from bvtui.lessons.progress import Progress
from bvtui.state import State
from bvtui.views import FORM


@dataclass(frozen=True)
class Menu(Guide):
    progress: Progress

    def opened(self, state: State) -> Move:
        """With the first unfinished lesson chosen."""
        done = [self.progress.finished(name) for name in course()]
        return self, replace(state, focus=FORM, zoomed=False, row=option_row([*done, False].index(False)))

    def resumed(self, lesson: Lesson) -> Move:
        return Playing.begin(lesson, self.progress.resume_at(lesson.name, len(lesson.steps)), self)

    def next_case(self) -> Move:
        played = {each["seed"] for each in self.progress.events if each["kind"] == "case"}
        return Case.begin(next(seed for seed in range(own_seed(), 10**9) if seed not in played), self)

    def card(self, state: State, ask: Ask) -> Card:
        lessons = course().values()
        options = [
            f"{i:>2} {each.title}" + " ✓" * self.progress.finished(each.name) for i, each in enumerate(lessons, 1)
        ]
        summaries = [
            *(each.summary for each in lessons),
            "A hidden world of your own: diagnose it, treat it, be scored.",
        ]
        chosen = next((text for i, text in enumerate(summaries) if option_row(i) == state.row), "")
        return Card(
            "The course", "", "Enter starts  Esc leaves", options=(*options, " ? Mystery cases"), caption=chosen
        )

    def answered(self, reply: int | str, state: State, ask: Ask) -> Move:
        lessons = list(course().values())
        return self.resumed(lessons[int(reply)]) if int(reply) < len(lessons) else self.next_case()

    def turned(self, by: int, state: State, ask: Ask) -> Move:
        chosen = next((i for i in range(len(course()) + 1) if option_row(i) == state.row), 0)
        return self.answered(chosen, state, ask) if by > 0 else (self, state)
