"""What a learner has done, kept as a log that is only ever added to.

Appending one line is atomic, so two copies cannot overwrite each other, and damage costs only its own line.
"""

import getpass
import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bvtui.files import FORMAT

Event = dict[str, Any]

_SHAPES: dict[str, dict[str, type]] = {
    "step": {"lesson": str, "step": int, "steps": int},
    "answer": {"lesson": str, "step": int, "right": bool},
    # A chosen capacity; and in a class, also an option's index, a typed number, or 1 for a task that is done.
    "vote": {"lesson": str, "step": int, "value": float},
    "case": {"seed": int, "score": int, "verdict": str, "truth": str, "remedies": str},
}
# What an event may also hold, and what it means to lack each.
_EXTRAS: dict[str, Any] = {"edition": 1, "questions": 0, "question": "", "reply": "", "shown": False, "deck": "mystery"}


def default_path() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")) / "bvtui" / "progress.jsonl"


def user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def parsed(line: bytes) -> Event | None:
    try:
        event: Event = _EXTRAS | json.loads(line)
        shape = _SHAPES[event["kind"]] | {"format": int, "time": str} | {key: type(v) for key, v in _EXTRAS.items()}
        whole = all(isinstance(event[key], kind) for key, kind in shape.items())
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return event if whole and event["format"] == FORMAT else None


class Log:
    """A lesson's marks are kept by edition, since its questions differ from one to the next."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events

    def of_kind(self, kind: str) -> list[Event]:
        return [each for each in self.events if each["kind"] == kind]

    def in_lesson(self, kind: str, lesson: str, edition: int) -> list[Event]:
        return [each for each in self.of_kind(kind) if (each["lesson"], each["edition"]) == (lesson, edition)]

    def first_answers(self, lesson: str, edition: int) -> dict[int, Event]:
        """By step. Only these count: a second attempt comes after seeing the answer."""
        return {each["step"]: each for each in reversed(self.in_lesson("answer", lesson, edition))}

    def votes(self, lesson: str, edition: int) -> dict[int, float]:
        """The latest at each step."""
        return {each["step"]: each["value"] for each in self.in_lesson("vote", lesson, edition)}

    def finished(self, lesson: str, edition: int) -> bool:
        return any(each["step"] == each["steps"] for each in self.in_lesson("step", lesson, edition))

    def resume_at(self, lesson: str, edition: int, steps: int) -> int:
        """The index of the step last seen; the first again once the last was reached."""
        seen = self.in_lesson("step", lesson, edition)
        return int(seen[-1]["step"] - 1) if seen and 0 < seen[-1]["step"] < steps else 0


class Progress(Log):
    """This user's own log."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        self.unsaved: list[Event] = []
        try:
            lines = self.path.read_bytes().splitlines()
        except OSError:
            lines = []
        super().__init__([event for event in map(parsed, lines) if event])

    def add(self, event: Event) -> None:
        """If the file cannot be written, the event waits in `unsaved` for the next try."""
        event = {"format": FORMAT, "time": datetime.now(UTC).isoformat(timespec="seconds"), **event}
        self.events.append(_EXTRAS | event)
        self.unsaved.append(event)
        self.save()

    def save(self) -> None:
        with suppress(OSError):
            if self.unsaved:
                self._keep(self.unsaved)
            self.unsaved.clear()

    def _keep(self, unsaved: list[Event]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with self.path.open("ab") as file:
            # The break comes first, to part these lines from one that a crash left unfinished.
            file.write("".join(f"\n{json.dumps(each)}" for each in unsaved).encode())
