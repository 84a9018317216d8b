"""`bvtui class`: the door and the teacher's screen, on one event loop."""

import asyncio
import resource
import secrets
import shlex
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any

from bvtui.classroom.door import Address, Door, host_key
from bvtui.classroom.lobby import Invitation
from bvtui.classroom.room import Room
from bvtui.classroom.roster import Roster
from bvtui.classroom.teacher import TeacherApp
from bvtui.core.errors import BadInput
from bvtui.core.settings.kinds import Number
from bvtui.core.settings.record import checked
from bvtui.lessons.lesson import Lesson
from bvtui.render.look import Look, look_here
from bvtui.tui.launch import attentive, require_a_terminal

_SHORTEST_CODE, _LONGEST_CODE = 4, 64
_OPEN_FILES = 2_048  # three for each guest, and one for each who waits; macOS starts with 256


def host(lesson: Lesson | None, given: Mapping[str, Any], say: Callable[[str], object]) -> int:
    port = checked("port", Number(0, 65_535, whole=True), given.get("port", 2222))
    address, code = Address(given.get("listen", "127.0.0.1").strip(), port), _code(given.get("code"))
    if not address.host:
        raise BadInput("listen needs an address, such as this computer's or 0.0.0.0")
    look = look_here(given.get("theme"), given.get("glyphs"))
    require_a_terminal("the teacher's screen needs a terminal: over SSH use ssh -t")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
    folder = Path(given.get("marks") or f"marks-{date.today()}").expanduser()
    with closing(Roster(folder)) as roster, attentive():
        exit_code = asyncio.run(_hold(roster, lesson, address, code, look))
    if any(roster.log_of(each).events for each in roster.students.values()):
        say(f"For the marks, run: bvtui learn --results {shlex.quote(str(folder))}")
    return exit_code


def _code(given: str | None) -> str:
    if given is None:
        return " ".join(f"{secrets.randbelow(10_000):04}" for _ in range(2))
    if not given.isprintable() or not _SHORTEST_CODE <= len("".join(given.split())) <= _LONGEST_CODE:
        raise BadInput(f"code must be from {_SHORTEST_CODE} to {_LONGEST_CODE} characters that can be typed")
    return given.strip()


async def _hold(roster: Roster, lesson: Lesson | None, address: Address, code: str, look: Look) -> int:
    key = host_key()
    with closing(Room(roster, lesson)) as room:
        door = Door(room, code, key)
        app = TeacherApp(room, Invitation(await door.open(address), code, key.get_fingerprint()), look)
        try:
            await app.run_async()
        finally:
            await door.close()
    return app.return_code or 0
