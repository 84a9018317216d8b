"""The course's table of contents."""

from dataclasses import dataclass

from bvtui.analyses.lab import Ask
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.lesson import Lesson, course
from bvtui.lessons.mystery import Case, own_seed
from bvtui.lessons.playing import Playing
from bvtui.lessons.progress import Progress
from bvtui.state import State


@dataclass(frozen=True)
class Menu(Guide):
    progress: Progress
    alone = exports_marks = True

    def resumed(self, lesson: Lesson) -> Turn:
        return Playing.begin(lesson, self.progress.resume_at(lesson.name, len(lesson.steps)), self)

    def next_case(self) -> Turn:
        played = {each["seed"] for each in self.progress.events if each["kind"] == "case"}
        return Case.begin(next(seed for seed in range(own_seed(), 10**9) if seed not in played), self)

    def card(self, state: State, ask: Ask) -> Card:
        lessons = course().values()
        done = [self.progress.finished(lesson.name) for lesson in lessons]
        titles = (f"{lesson.title} ✓" if over else lesson.title for lesson, over in zip(lessons, done, strict=True))
        return Card(
            title="The course",
            text="",
            footer="Enter starts  Esc leaves",
            options=(*(f"{number:>2} {title}" for number, title in enumerate(titles, 1)), " ? Mystery cases"),
            captions=(
                *(each.summary for each in lessons),
                "A hidden world of your own: diagnose it, treat it, be scored.",
            ),
            first_choice=[*done, False].index(False),
        )

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        lessons = list(course().values())
        return self.resumed(lessons[int(reply)]) if int(reply) < len(lessons) else self.next_case()
