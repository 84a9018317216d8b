"""Who is here, where the class is, and what each student has answered."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from bvtui.classroom.cue import Cue
from bvtui.classroom.limits import MOST_GUESTS, MOST_WRONG_PINS
from bvtui.classroom.roster import Roster, Student
from bvtui.classroom.screens import Screens
from bvtui.core.errors import BadInput
from bvtui.lessons.lesson import Lesson
from bvtui.lessons.progress import Event, Log

_ASK = "Ask the teacher to release the name."
_SAME_DEED = ("kind", "lesson", "edition", "step")


class Guest(Protocol):
    def open_screen(self) -> None: ...

    def tell(self, cue: Cue) -> None: ...

    def end(self, farewell: str) -> None: ...


class Room:
    def __init__(self, roster: Roster, lesson: Lesson | None) -> None:
        self.roster, self.lesson, self.cue = roster, lesson, Cue()
        self.screens = Screens(lesson)
        self.here: dict[Student, Guest] = {}
        self.attended: set[Student] = set()  # since the class began
        self.takes_new_names = True
        self.changed: Callable[[], object] = lambda: None
        self._trouble = ""

    def close(self) -> None:
        for guest in list(self.here.values()):
            guest.end("The class has ended.")
        self.screens.close()
        for student in self.roster.students.values():
            self.roster.log_of(student).save()

    @property
    def trouble(self) -> str:
        """What the teacher must know, if anything cannot be saved."""
        if any(self.roster.log_of(each).unsaved for each in self.roster.students.values()):
            return f"Marks cannot be saved in {self.roster.folder}. They are held, to be tried again."
        return self._trouble

    def _save(self) -> None:
        try:
            self.roster.save()
            self._trouble = ""
        except BadInput as error:
            self._trouble = f"Names and PINs are not being saved: {error}"
        self.changed()

    # Coming and going

    def refuse_if_unwelcome(self, name: str) -> None:
        student = self.roster.named(name)
        if student and student.is_removed:
            raise BadInput("The teacher has removed you from the class.")
        if student and student.wrong_pins >= MOST_WRONG_PINS:
            raise BadInput(f"Too many wrong PINs were given for {student.name}. {_ASK}")
        if not student and not self.takes_new_names:
            raise BadInput("The teacher has closed the class to new names.")
        if student not in self.here and len(self.here) >= MOST_GUESTS:
            raise BadInput(f"The class is full: the limit is {MOST_GUESTS} guests.")

    def enrol(self, name: str) -> Student:
        student = self.roster.enrol(name)
        self._save()
        return student

    def note_wrong_pin(self, student: Student) -> None:
        student.wrong_pins += 1
        self._save()

    def seat(self, student: Student, guest: Guest) -> None:
        """An earlier connection may have dropped without a word, so it gives way."""
        self._send_away(student, "You have joined from somewhere else.")
        self.here[student] = guest
        self.attended.add(student)
        if student.wrong_pins:
            student.wrong_pins = 0
            self._save()
        guest.open_screen()
        self.changed()

    def unseat(self, student: Student, guest: Guest) -> None:
        if self.here.get(student) is guest:
            del self.here[student]
            self.changed()

    def _send_away(self, student: Student, farewell: str) -> None:
        if guest := self.here.get(student):
            guest.end(farewell)

    def release(self, student: Student) -> None:
        """The next to ask for the name gets it, with its marks."""
        self._send_away(student, "The teacher has released this name. Join again to get a new PIN.")
        student.pin, student.wrong_pins, student.is_removed = "", 0, False
        self._save()

    def remove(self, student: Student) -> None:
        self._send_away(student, "The teacher has removed you from the class.")
        self.attended.discard(student)
        student.is_removed = True
        self._save()

    # The lesson

    def lead(self, lesson: Lesson, cue: Cue) -> None:
        if lesson is not self.lesson:
            self.lesson, self.cue, earlier, self.screens = lesson, cue, self.screens, Screens(lesson)
            for guest in list(self.here.values()):
                guest.open_screen()
            earlier.close()
        elif cue != replace(self.cue, is_exploring=False):
            self._announce(cue)
        if cue.index is not None and self.roster.places.get(lesson.name) != cue.index:
            self.roster.places[lesson.name] = cue.index
            self._save()

    def let_explore(self, is_exploring: bool) -> None:
        cue = self.cue
        step = self.lesson.steps[cue.index] if self.lesson and cue.index is not None else None
        if is_exploring and step and step.asks and step.marked and cue.phase != "revealed":
            raise BadInput("They could look the answer up. Show it first, with PgDn.")
        self._announce(replace(self.cue, is_exploring=is_exploring))

    def _announce(self, cue: Cue) -> None:
        if cue != self.cue:
            self.cue = cue
            for guest in self.here.values():
                guest.tell(cue)

    def record(self, student: Student, event: Event) -> None:
        """Only a first vote or answer counts, so no guest can make the log grow."""
        log = self.roster.log_of(student)
        if not any(all(each.get(key) == event[key] for key in _SAME_DEED) for each in log.events):
            log.add(event)
            self.changed()

    def logs(self) -> dict[Student, Log]:
        """Of all who have not been removed, whether or not they are connected just now."""
        return {each: self.roster.log_of(each) for each in self.roster.students.values() if not each.is_removed}

    def votes(self, lesson: Lesson, index: int) -> dict[Student, float]:
        cast = {student: log.votes(lesson.name, lesson.edition) for student, log in self.logs().items()}
        return {student: votes[index + 1] for student, votes in cast.items() if index + 1 in votes}
