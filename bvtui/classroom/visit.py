"""One guest's stay: their PIN, and then the bytes between their terminal and their process."""

import asyncio
import hmac
from collections.abc import Callable
from functools import partial

import asyncssh

from bvtui.classroom import limits
from bvtui.classroom.cue import Cue, Welcome, line
from bvtui.classroom.room import Room
from bvtui.classroom.roster import PIN_DIGITS, Student
from bvtui.classroom.screens import Screen, Size
from bvtui.core.errors import BadInput

# It cancels any sequence that was cut short, and undoes each mode that Textual sets.
_RESTORE = (
    b"\x18\x1b[?2026l\x1b[?2048l\x1b[?2004l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l"
    b"\x1b[<u\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
)
_ENTER, _ERASE, _GIVE_UP = b"\r\n", b"\x08\x7f", b"\x03\x04"
_LAST_WORDS = 1.0  # seconds for them to arrive
_USUAL_SIZE = (80, 24)


class Visit(asyncssh.SSHServerSession[bytes]):
    """Commands and subsystems, SFTP among them, are refused, and the guest's environment is never read."""

    def __init__(self, room: Room, name: str, seated: Callable[[], object]) -> None:
        self._room, self._name, self._seated = room, name, seated
        self._student: Student | None = None
        self._screen: Screen | None = None
        self._is_new = self._has_ended = False
        self._typing, self._keys = limits.Allowance(limits.TYPING), asyncio.Queue[int]()

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_connection()

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._admitting = asyncio.create_task(self._admit())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._typing.covers(len(data)):
            self.end(f"You sent more than the limit of {limits.TYPING:,} bytes a second.")
        elif self._screen:
            self._screen.type(data)
        else:
            for key in data:
                self._keys.put_nowait(key)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._screen:
            self._screen.resize(self._size)

    def pause_writing(self) -> None:
        if self._screen:
            self._screen.pause()

    def resume_writing(self) -> None:
        if self._screen:
            self._screen.resume()

    def eof_received(self) -> bool:
        return True  # there is still the screen to send

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    # Getting in

    async def _admit(self) -> None:
        try:
            self._refuse_an_unfit_terminal()
            self._room.refuse_if_unwelcome(self._name)
            if (student := self._room.roster.named(self._name)) and student.pin:
                await self._ask_for_pin(student)
            elif not self._has_ended:
                student, self._is_new = self._room.enrol(self._name), True
                self._say(f"Your PIN is {student.pin}. You need it to rejoin as {student.name}.\n")
            if student and not self._has_ended:
                self._student = student
                self._seated()
                self._room.seat(student, self)
        except BadInput as error:
            self.end(str(error), code=1)

    def _refuse_an_unfit_terminal(self) -> None:
        if not self._channel.get_terminal_type():
            raise BadInput("The class needs a terminal: run ssh from one, or add -t.")
        columns, rows = self._channel.get_terminal_size()[:2]
        if columns > limits.MOST_COLUMNS or rows > limits.MOST_ROWS:
            raise BadInput(
                f"Your window is {columns} by {rows}, and the limit is {limits.MOST_COLUMNS} by {limits.MOST_ROWS}. "
                "Make it smaller, or its font larger, and join again."
            )

    async def _ask_for_pin(self, student: Student) -> None:
        self._say(f"The name {student.name} is taken. If it is yours, give your PIN.\n")
        self._say("If not, press Ctrl+C, and join under another name.\n")
        for _ in range(limits.TRIES):
            typed = await self._read_pin()
            self._room.refuse_if_unwelcome(self._name)
            if not student.pin:
                raise BadInput("The teacher has released this name. Join again to get a new PIN.")
            if hmac.compare_digest(typed, student.pin.encode()):
                return
            self._room.note_wrong_pin(student)
            await asyncio.sleep(limits.PAUSE_AFTER_A_MISTAKE)
            self._say("That is not the PIN.\n")
        raise BadInput("If you have lost your PIN, ask the teacher to release your name.")

    async def _read_pin(self) -> bytes:
        self._say("PIN: ")
        typed = b""
        while (key := await self._keys.get()) not in _ENTER or not typed:
            if key in _GIVE_UP:
                raise BadInput("\nYou have not joined.")
            if key in _ERASE and typed:
                typed = typed[:-1]
                self._say("\b \b")
            elif chr(key).isdigit() and len(typed) <= PIN_DIGITS:
                typed += bytes([key])
                self._say("*")
        self._say("\n")
        return typed

    # In the room

    @property
    def _size(self) -> Size:
        """A window that grows past the limit is drawn at the limit."""
        columns, rows = self._channel.get_terminal_size()[:2]
        return (min(columns, limits.MOST_COLUMNS), min(rows, limits.MOST_ROWS)) if columns and rows else _USUAL_SIZE

    def open_screen(self) -> None:
        room, student = self._room, self._student
        assert student
        self._close_screen()
        self._say("One moment, while the lesson is made ready.\n")
        try:
            self._screen = Screen(room.screens, self._size, self._show, partial(room.record, student))
        except OSError:
            self.end("The teacher's computer has no room for another screen just now.", code=1)
            return
        events = [each for each in room.roster.log_of(student).events if room.lesson and room.lesson.has(each)]
        terminal = self._channel.get_terminal_type() or ""
        self._screen.send(line(Welcome(student.name, student.seat, student.pin, self._is_new, terminal[:20], events)))
        self._is_new = False
        self.tell(room.cue)

    def tell(self, cue: Cue) -> None:
        if self._screen:
            self._screen.send(line(cue))

    def _show(self, output: bytes) -> None:
        if output:
            self._write(output)
        else:
            self.end("You have left the class. The same command and your PIN bring you back.")

    def _say(self, text: str) -> None:
        self._write(text.replace("\n", "\r\n").encode())

    def _write(self, output: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(output)

    def _close_screen(self) -> None:
        if screen := self._screen:
            self._screen = None
            screen.close()
            self._write(_RESTORE)

    def end(self, farewell: str, code: int = 0) -> None:
        if self._has_ended:
            return
        self._has_ended = True
        self._keys.put_nowait(_GIVE_UP[0])
        self._close_screen()
        if self._student:
            self._room.unseat(self._student, self)
        self._say(f"{farewell}\n")
        if not self._channel.is_closing():
            self._channel.exit(code)
        asyncio.get_running_loop().call_later(_LAST_WORDS, self._connection.abort)
