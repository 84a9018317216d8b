"""Reading and writing the small files that users keep."""

import os
import secrets
import tomllib
from functools import partial
from pathlib import Path
from typing import Any

from bvtui.core.confinement import refuse_if_confined
from bvtui.core.errors import BadInput
from bvtui.core.text import quoted

FORMAT = 1
MOST_BYTES = 1_000_000


def read_toml(path: Path) -> dict[str, Any]:
    """The file's contents less its format number, which must be one this release knows."""
    refuse_if_confined("open files")
    if not os.path.isfile(path):
        raise BadInput(f"cannot read {quoted(path)}: there is no such file")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than the limit of {MOST_BYTES:,} bytes")
        content = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise BadInput(f"cannot read {quoted(path.name)} as UTF-8 TOML: {error}") from None
    if (number := content.pop("format", None)) != FORMAT:
        newer = "; a newer bvtui wrote it" if isinstance(number, int) and number > FORMAT else ""
        raise BadInput(f"{quoted(path.name)} must say format = {FORMAT}{newer}")
    return content


def refuse_unwritable(path: Path) -> None:
    """What can be told before slow work, of a file that is to hold its result."""
    refuse_if_confined("write files")
    if "\0" in str(path) or not os.path.isdir(folder := os.path.dirname(os.path.realpath(path))):
        raise BadInput(f"cannot write {quoted(path.name)}: there is no folder {quoted(path.parent)}")
    if os.path.isdir(path):
        raise BadInput(f"cannot write {quoted(path.name)}: it is a folder")
    if not os.access(folder, os.W_OK):
        raise BadInput(f"cannot write {quoted(path.name)}: the folder {quoted(path.parent)} is read-only")


def write_whole(path: Path, content: str | bytes, overwrite: bool, private: bool = False) -> None:
    """All of the content or none of it. Raises FileExistsError rather than overwrite unasked."""
    refuse_if_confined("write files")
    try:
        path = Path(os.path.realpath(path))
        draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if not overwrite:
                path.open("x").close()  # claims the name, even against another copy of bvtui
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot write {quoted(path.name)}: {getattr(error, 'strerror', error)}") from None
