"""The teacher's screens outside a lesson: how to join, and the list of lessons."""

import ipaddress
import socket
from dataclasses import dataclass, replace

from bvtui.analyses.lab import Ask
from bvtui.classroom.door import Address
from bvtui.classroom.large_type import large
from bvtui.classroom.leading import Leading
from bvtui.classroom.room import Room
from bvtui.lessons.card import Card, Guide, KeyHint, Turn
from bvtui.lessons.lesson import Lesson, course
from bvtui.lessons.menu import LessonList
from bvtui.render.text import fitted
from bvtui.state import State

_WIDTH = 75


@dataclass(frozen=True)
class Programme(LessonList):
    room: Room
    own: Lesson | None  # the teacher's, from a file

    @property
    def _lessons(self) -> list[Lesson]:
        lessons = list(course().values())
        return [*lessons, self.own] if self.own and self.own not in lessons else lessons

    def resumed(self, lesson: Lesson) -> Turn:
        """Where this class left off, or at the start once it has reached the end."""
        room, reached = self.room, self.room.roster.places.get(lesson.name, 0)
        if reached >= len(lesson.steps) - 1:
            return Leading.at(lesson, 0, room, self)
        if lesson is room.lesson and room.cue.index == reached:
            return Leading.on(replace(room.cue, is_exploring=False), lesson, room, self)
        return Leading.at(lesson, reached, room, self)

    def card(self, state: State, ask: Ask) -> Card:
        lessons = self._lessons
        return Card(
            "A lesson for the class",
            "",
            "Enter starts it for everyone",
            options=tuple(f"{number:>2} {lesson.title}" for number, lesson in enumerate(lessons, 1)),
            captions=tuple(lesson.summary for lesson in lessons),
            first_choice=lessons.index(self.room.lesson) if self.room.lesson else 0,
        )

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        return self.resumed(self._lessons[int(reply)])


@dataclass(frozen=True)
class Invitation:
    address: Address
    code: str
    fingerprint: str

    @property
    def _is(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        try:
            return ipaddress.ip_address("127.0.0.1" if self.address.host == "localhost" else self.address.host)
        except ValueError:
            return None

    @property
    def is_private(self) -> bool:
        return bool(self._is and self._is.is_loopback)

    @property
    def command(self) -> str:
        host = socket.gethostname() if self._is and self._is.is_unspecified else self.address.host
        return f"ssh -p {self.address.port} NAME@{host}"


@dataclass(frozen=True)
class Lobby(Guide):
    invitation: Invitation
    programme: Programme
    interrupted: Turn | None = None  # what the teacher goes back to

    alone, paces_itself = True, False

    def card(self, state: State, ask: Ask) -> Card:
        invitation, room = self.invitation, self.programme.room
        newest = ", ".join(student.name for student in reversed(room.here))
        reach = (
            "Only this computer can join. To let the room in, quit, and start again "
            "with --listen and this computer's address, or with --listen 0.0.0.0."
        )
        rows = [
            ("Join with this command, and your own name in place of NAME:", "text"),
            (f"\n    {invitation.command}\n", "strong"),
            (f"The password is {invitation.code}\n", "text"),
            *((row, "accent") for row in large(invitation.code, _WIDTH)),
            (f"\nHost key: {invitation.fingerprint}", "dim"),
            (fitted(f"Marks go to the folder {room.roster.folder}", _WIDTH), "dim"),
            (reach if invitation.is_private else "", "warn"),
            (fitted(f"Here: {newest}", _WIDTH) if newest else "", "good"),
        ]
        onward = "goes back" if self.interrupted else f"starts {room.lesson.title}" if room.lesson else "lists lessons"
        keys = (KeyHint("pagedown", "PgDn", "go on"),)
        return Card("Join the class", "", f"PgDn {onward}", feedback=tuple(rows), keys=keys)

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        if by < 0:
            return self, state
        lesson = self.programme.room.lesson
        return self.interrupted or (self.programme.resumed(lesson) if lesson else (self.programme, state))
