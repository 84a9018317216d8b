"""The class's folder: a log of marks for each student, and one private file of their seats and PINs."""

import fcntl
import json
import os
import secrets
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path

from bvtui.analyses.crowd import SEATS
from bvtui.classroom.limits import LONGEST_NAME
from bvtui.core.errors import BadInput
from bvtui.core.text import quoted
from bvtui.files import FORMAT, refuse_unwritable, write_whole
from bvtui.lessons.progress import Progress, default_path

PIN_DIGITS = 4
_IN_A_NAME = ".-_'@ "


def checked_name(typed: str) -> str:
    """It is safe as a file's name, on a screen and in a spreadsheet."""
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    is_plain = all(char in _IN_A_NAME or unicodedata.category(char)[0] in "LMN" for char in name)
    if not (is_plain and name[:1].isalnum() and len(name) <= LONGEST_NAME):
        raise BadInput(
            f"Your name must start with a letter or a digit, and hold at most {LONGEST_NAME} letters, digits "
            "and . - _ ' @"
        )
    if name.casefold() == default_path().stem:  # such a log would be named after its folder
        raise BadInput("That name is reserved. Choose another.")
    return name


@dataclass(eq=False)
class Student:
    name: str
    seat: int
    pin: str = ""  # without one, the name is free for the next to ask
    wrong_pins: int = 0
    is_removed: bool = False


class Roster:
    def __init__(self, folder: Path) -> None:
        self.folder, self._file = folder, folder / ".roster.json"
        self.students: dict[str, Student] = {}
        self.places: dict[str, int] = {}  # the step that the class has reached in each lesson
        self._logs: dict[Student, Progress] = {}
        self._hold = _held(folder)
        refuse_unwritable(self._file)
        if self._file.exists():
            self._read()

    def close(self) -> None:
        os.close(self._hold)

    def _read(self) -> None:
        try:
            stored = json.loads(self._file.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(f"it is not in format {FORMAT}")
            self.students = {checked_name(each["name"]).casefold(): Student(**each) for each in stored["students"]}
            self.places = dict(stored["places"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise BadInput(
                f"cannot read {quoted(self._file)}: {error}; without that file the marks stay, and PINs are given anew"
            ) from None

    def save(self) -> None:
        students = [asdict(each) for each in self.students.values()]
        stored = {"format": FORMAT, "students": students, "places": self.places}
        write_whole(self._file, json.dumps(stored, indent=1), overwrite=True, private=True)

    def named(self, name: str) -> Student | None:
        return self.students.get(name.casefold())

    def enrol(self, name: str) -> Student:
        """Give a new or released name its PIN."""
        if not self.named(name) and len(self.students) >= SEATS:
            raise BadInput(f"This class has reached its limit of {SEATS} names.")
        student = self.students.setdefault(name.casefold(), Student(name, len(self.students) + 1))
        student.pin = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
        return student

    def log_of(self, student: Student) -> Progress:
        if student not in self._logs:
            self._logs[student] = Progress(self.folder / f"{student.name}.jsonl")
        return self._logs[student]


def _held(folder: Path) -> int:
    """Two classes in one folder would overwrite each other's roster."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        hold = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise BadInput(
            f"cannot keep the marks in {quoted(folder)}: {error.strerror}; name a folder with --marks"
        ) from None
    try:
        fcntl.flock(hold, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(hold)
        raise BadInput(f"another class is using the folder {quoted(folder)}; name another with --marks") from None
    return hold
