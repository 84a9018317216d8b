"""Finding and reading the logs that a class has handed in."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bvtui.core.errors import BadInput
from bvtui.core.text import counted, plain, quoted
from bvtui.lessons.progress import Log, parsed

MOST_BYTES = 20_000_000
_USUAL_NAME = "progress.jsonl"
_USUAL_FOLDERS = (".local", "state", "bvtui")  # where it lies in a home folder, which say nothing of whose it is


class Student(NamedTuple):
    name: str
    log: Log
    note: str = ""


def students(named: Iterable[str]) -> list[Student]:
    """Each is named after their file, or after its folder if the file has the usual name."""
    paths = [Path(os.path.abspath(log)) for each in named for log in _logs_in(Path(each).expanduser())]
    paths = list({os.path.realpath(path): path for path in paths}.values())
    found = [_read(name, path) for name, path in zip(_names(paths), paths, strict=True)]
    return sorted(found, key=lambda student: student.name.casefold())


def _logs_in(path: Path) -> list[Path]:
    """A folder holds one student's log, or a file or a folder for each student."""
    if not os.path.isdir(path):
        return [path]
    ways = [Path(*_USUAL_FOLDERS[start:], _USUAL_NAME) for start in range(len(_USUAL_FOLDERS) + 1)]
    patterns = ("*.jsonl", *(str(way) for way in ways[:-1]), *(f"*/{way}" for way in ways))
    if not (found := sorted({log for pattern in patterns for log in path.glob(pattern) if os.path.isfile(log)})):
        raise BadInput(f"the folder {quoted(path)} holds no progress log: no .jsonl file, nor a folder with one")
    return found


def _names(paths: list[Path]) -> list[str]:
    """Students of one name are told apart by as many folders as that takes."""
    trails = [_trail(path) for path in paths]

    def shortest(own: tuple[str, ...]) -> str:
        lengths = (n for n in range(1, len(own)) if sum(other[-n:] == own[-n:] for other in trails) == 1)
        return "/".join(own[-next(lengths, len(own)) :])

    names = list(map(shortest, trails))
    return [plain(name if names.count(name) == 1 else str(path)) for name, path in zip(names, paths, strict=True)]


def _trail(path: Path) -> tuple[str, ...]:
    folders = list(path.parent.parts[1:])
    if path.name != _USUAL_NAME:
        return (*folders, path.stem)
    for usual in reversed(_USUAL_FOLDERS):
        if folders[-1:] == [usual] and len(folders) > 1:
            folders.pop()
    return tuple(folders) or (path.stem,)


def _read(name: str, path: Path) -> Student:
    if not os.path.isfile(path):
        raise BadInput(f"cannot read the log {quoted(path.name)}: there is no such file in {quoted(path.parent)}")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadInput(f"{quoted(name)} is larger than the limit for a log, {MOST_BYTES:,} bytes")
        lines = [line for line in path.read_bytes().splitlines() if line.strip()]
    except OSError as error:
        raise BadInput(f"cannot read the log of {quoted(name)}: {error.strerror}") from None
    events = [event for event in map(parsed, lines) if event]
    if lines and not events:
        raise BadInput(f"{quoted(path.name)} is not a progress log; students hand in their {_USUAL_NAME}")
    lost = len(lines) - len(events)
    return Student(name, Log(events), f"{name}: passed over {counted(lost, 'damaged line')}." if lost else "")
