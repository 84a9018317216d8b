"""What a learner has done, kept as a log that is only ever added to.

Appending one line is atomic, so two copies cannot overwrite each other, and damage costs only its own line.
"""

import getpass
import json
import os
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, tabulated
from bvtui.files import FORMAT

Event = dict[str, Any]
_SHAPES: dict[str, dict[str, type]] = {
    "step": {"lesson": str, "step": int, "steps": int},
    "answer": {"lesson": str, "step": int, "right": bool},
    "case": {"seed": int, "score": int, "verdict": str, "truth": str, "remedies": str},
}


def default_path() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")) / "bvtui" / "progress.jsonl"


def _parsed(line: bytes) -> Event | None:
    try:
        event: Event = json.loads(line)
        shape = _SHAPES[event["kind"]] | {"format": int, "time": str}
        whole = all(isinstance(event[key], kind) for key, kind in shape.items())
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return event if whole and event["format"] == FORMAT else None


class Progress:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        self.unsaved: list[Event] = []
        try:
            lines = self.path.read_bytes().splitlines()
        except OSError:
            lines = []
        self.events = [event for event in map(_parsed, lines) if event]

    def add(self, event: Event) -> None:
        """If the file cannot be written, the event waits in `unsaved` for the next try."""
        event = {"format": FORMAT, "time": datetime.now(UTC).isoformat(timespec="seconds"), **event}
        self.events.append(event)
        self.unsaved.append(event)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with self.path.open("ab", buffering=0) as file:
                # The break comes first, to part these lines from one that a crash left unfinished.
                file.write("".join(f"\n{json.dumps(each)}" for each in self.unsaved).encode())
        except OSError:
            return
        self.unsaved.clear()

    def _of(self, kind: str, lesson: str | None = None) -> list[Event]:
        return [each for each in self.events if each["kind"] == kind and each.get("lesson") == lesson]

    def finished(self, lesson: str) -> bool:
        return any(each["step"] == each["steps"] for each in self._of("step", lesson))

    def resume_at(self, lesson: str, steps: int) -> int:
        """The index of the step last seen; the first again once the last was reached."""
        seen = self._of("step", lesson)
        return int(seen[-1]["step"] - 1) if seen and 0 < seen[-1]["step"] < steps else 0

    def results(self) -> "Results":
        """First attempts only: a second comes after seeing the answer."""
        rows: list[Event] = []
        for name in dict.fromkeys(each["lesson"] for each in self.events if each["kind"] == "step"):
            marks = {each["step"]: each["right"] for each in reversed(self._of("answer", name))}
            seen = self._of("step", name)
            detail = f"reached step {max(each['step'] for each in seen)} of {seen[-1]['steps']}"
            rows.append(_row(name, sum(marks.values()), len(marks), detail, seen[-1]))
        for seed, case in sorted({each["seed"]: each for each in reversed(self._of("case"))}.items()):
            detail = f"said {case['verdict']}; was {case['truth']}; tried {case['remedies'] or 'nothing'}"
            rows.append(_row(f"mystery {seed}", case["score"], 100, detail, case))
        return Results(tuple(rows))


def user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def _row(name: str, score: int, out_of: int, detail: str, event: Event) -> Event:
    return {
        "user": user_name(),
        "name": name,
        "score": score,
        "out_of": out_of,
        "detail": detail,
        "time": event["time"],
    }


@dataclass(frozen=True, repr=False)
class Results(Report):
    rows: tuple[Event, ...]

    def _content(self) -> dict[str, Any]:
        return {"rows": list(self.rows)}

    def passages(self) -> list[Passage]:
        """A page is sent to someone else, who needs the name and the times too."""
        return tabulated(self.rows) or self._lines()

    def _lines(self) -> list[Passage]:
        rows = [[row["name"], f"{row['score']}/{row['out_of']}", row["detail"]] for row in self.rows]
        return columns(rows, left=(0, 2), headed=False) or ["No lesson or case has been started yet."]
