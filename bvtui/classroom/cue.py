"""What the teacher's process tells a guest's. Each message, either way, is one line of JSON."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from bvtui.analyses.crowd import Crowd
from bvtui.lessons.progress import Event

Phase = Literal["open", "tallied", "revealed"]
Tally = tuple[tuple[str, int], ...]  # each answer, and how many gave it


@dataclass(frozen=True)
class Cue:
    """Where the class is."""

    index: int | None = None  # of the step; None until the lesson begins
    phase: Phase = "open"
    is_exploring: bool = False
    tally: Tally = ()
    seats: tuple[int, ...] = ()
    choices: tuple[tuple[int, float], ...] = ()

    @classmethod
    def read(cls, fields: dict[str, Any]) -> "Cue":
        pairs: dict[str, Any] = {name: tuple(map(tuple, fields[name])) for name in ("tally", "choices")}
        return replace(cls(**fields | pairs), seats=tuple(fields["seats"]))

    def crowd(self, own: int | None) -> Crowd:
        """A teacher who rehearses in an empty room has simulated students."""
        return Crowd(self.seats, self.choices, own, is_simulated=False) if self.seats else Crowd(own=None)


@dataclass(frozen=True)
class Welcome:
    """The first message."""

    name: str
    seat: int
    pin: str
    is_new: bool
    terminal: str  # the guest's own TERM
    events: list[Event]


def line(message: Cue | Welcome | Event) -> bytes:
    return json.dumps(message if isinstance(message, dict) else asdict(message)).encode() + b"\n"
