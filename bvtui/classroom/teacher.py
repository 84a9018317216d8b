"""The app as the teacher has it."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from bvtui.classroom.leading import Leading
from bvtui.classroom.limits import MOST_WRONG_PINS
from bvtui.classroom.lobby import Invitation, Lobby, Programme
from bvtui.classroom.room import Room
from bvtui.classroom.roster import Student
from bvtui.core.text import only_if
from bvtui.lessons.card import KeyHint, Turn
from bvtui.render.look import Look
from bvtui.render.text import Row
from bvtui.state import State
from bvtui.tui.app import Explorer
from bvtui.tui.dialogs import Picker
from bvtui.tui.session import Session


@dataclass(kw_only=True)
class TeacherSession(Session):
    room: Room
    invitation: Invitation
    programme: Programme

    @property
    def menu(self) -> Programme:
        return self.programme

    @property
    def corner(self) -> Row:
        return [(f"{len(self.room.here)} here ", "good" if self.room.here else "dim")]

    @property
    def own_keys(self) -> list[KeyHint]:
        return [
            KeyHint("f", "f", "call back" if self.room.cue.is_exploring else "free them"),
            KeyHint("n", "n", "names"),
            *only_if(not isinstance(self.guide, Lobby), KeyHint("J", "J", "join")),
            *only_if(not self.guide, KeyHint("L", "L", "back to the class")),
        ]

    @property
    def is_new(self) -> bool:
        return False

    def follow(self, move: Turn) -> None:
        """The class goes where a lesson goes. While the teacher is anywhere else, it stays."""
        if isinstance(self.guide, Lobby) and move[0] is None:
            move = self.guide.interrupted or move
        super().follow(move)
        if isinstance(self.guide, Leading):
            self.room.lead(self.guide.lesson, self.guide.cue)

    def take_stock(self) -> None:
        super().take_stock()
        if self.room.trouble:
            self.say(self.room.trouble, "warn")

    def show_how_to_join(self) -> None:
        if isinstance(self.guide, Lobby):
            return
        self.follow((Lobby(self.invitation, self.programme, (self.guide, self.state)), self.state))

    def free_or_call_back(self) -> None:
        is_free = not self.room.cue.is_exploring
        self.room.let_explore(is_free)
        self.say("The class can explore. f, or the next step, calls them back." if is_free else "The class is back.")

    def list_names(self) -> None:
        room = self.room
        students = sorted(room.roster.students.values(), key=lambda each: each.name.casefold())
        by_row = {f"{each.name}{self._standing(each)}": each for each in students}
        door = "(Close the class to new names)" if room.takes_new_names else "(Open the class to new names)"

        def accept(row: str) -> None:
            if row in by_row:
                self._ask_about(by_row[row])
            else:
                room.takes_new_names = not room.takes_new_names
                self.say(f"The class is {'open' if room.takes_new_names else 'closed'} to new names.")

        options = dict.fromkeys(by_row, "Enter releases the name, or removes the student.")
        self.open_dialog(Picker("Names", accept, options | {door: "Those who have a PIN can always rejoin."}))

    def _standing(self, student: Student) -> str:
        if student.is_removed:
            return " (removed)"
        if student.wrong_pins >= MOST_WRONG_PINS:
            return " (too many wrong PINs)"
        return "" if student in self.room.here else " (away)" if student.pin else " (released)"

    def _ask_about(self, student: Student) -> None:
        options = {
            "Leave as it is": "",
            "Release the name": "For a lost PIN. The next to join under this name gets its marks, and a new PIN.",
            "Remove from the class": "They cannot rejoin under this name until you release it. Their marks are kept.",
        }

        def accept(choice: str) -> None:
            if choice == "Release the name":
                self.room.release(student)
                self.say(f"The name {student.name} is released.")
            elif choice == "Remove from the class":
                self.room.remove(student)
                self.say(f"{student.name} is removed.")

        self.open_dialog(Picker(student.name, accept, options))


class TeacherApp(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "do('free_or_call_back')"),
        Binding("n", "do('list_names')"),
        Binding("J", "do('show_how_to_join')"),
    ]
    session: TeacherSession

    def __init__(self, room: Room, invitation: Invitation, look: Look) -> None:
        programme = Programme(room, room.lesson)
        kind = partial(TeacherSession, room=room, invitation=invitation, programme=programme)
        super().__init__(State(), look, kind=kind)
        self.session.follow((Lobby(invitation, programme), self.session.state))

    def on_mount(self) -> None:
        self.session.room.changed = self.session.runner.changed

    def action_do(self, name: str) -> None:
        self.main.request(getattr(TeacherSession, name))
