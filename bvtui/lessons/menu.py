"""The course's table of contents."""

from dataclasses import dataclass

from bvtui.analyses.lab import Ask
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.decks import DECKS, Deck, own_seed
from bvtui.lessons.lesson import Lesson, course
from bvtui.lessons.marks import Mark, case_marks, lesson_marks
from bvtui.lessons.mystery import Case
from bvtui.lessons.playing import Playing
from bvtui.lessons.progress import Progress
from bvtui.state import State

_TITLE_WIDTH = 26


class LessonList(Guide):
    """A list of lessons to choose from."""

    alone = True

    def resumed(self, lesson: Lesson) -> Turn:
        raise NotImplementedError


@dataclass(frozen=True)
class Menu(LessonList):
    progress: Progress

    exports_marks = True

    @property
    def log(self) -> Progress:
        return self.progress

    def resumed(self, lesson: Lesson) -> Turn:
        return Playing.begin(lesson, self.progress.resume_at(lesson.name, lesson.edition, len(lesson.steps)), self)

    def next_case(self, deck: Deck) -> Turn:
        played = {each["seed"] for each in self.progress.of_kind("case") if each["deck"] == deck.name}
        return Case.begin(next(seed for seed in range(own_seed(), 10**9) if seed not in played), self, deck)

    def card(self, state: State, ask: Ask) -> Card:
        lessons, marks, cases = course().values(), list(lesson_marks(self.progress)), list(case_marks(self.progress))
        done = [self.progress.finished(lesson.name, lesson.edition) for lesson in lessons]
        rows = [
            (f"{number:>2} {lesson.title}", _standing(lesson, marks, is_done))
            for number, (lesson, is_done) in enumerate(zip(lessons, done, strict=True), 1)
        ]
        rows += [(f" ? {deck.title}", _played(deck, cases)) for deck in DECKS.values()]
        return Card(
            title="The course",
            text="",
            footer="Enter starts  Esc leaves",
            options=tuple(f"{title:<{_TITLE_WIDTH}} {score}".rstrip() for title, score in rows),
            captions=tuple(each.summary for each in _entries()),
            first_choice=[*done, False].index(False),
        )

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        chosen = _entries()[int(reply)]
        return self.resumed(chosen) if isinstance(chosen, Lesson) else self.next_case(chosen)


def _entries() -> list[Lesson | Deck]:
    return [*course().values(), *DECKS.values()]


def _standing(lesson: Lesson, marks: list[Mark], is_done: bool) -> str:
    def said(mark: Mark) -> str:
        remark = " in an earlier edition" if mark.edition != lesson.edition else "" if is_done else " so far"
        return f"{mark.score} of {mark.out_of}{remark}"

    return "; ".join(said(mark) for mark in reversed(marks) if mark.name == lesson.name)


def _played(deck: Deck, cases: list[Mark]) -> str:
    scores = [mark.score for mark in cases if mark.name.rpartition(" ")[0] == deck.name]
    return f"{len(scores)} played, averaging {sum(scores) / len(scores):.0f} of 100" if scores else ""
