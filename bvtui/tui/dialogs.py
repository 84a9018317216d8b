"""What a dialog asks or says. A command puts one in the session, and `widgets/dialogs.py` shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


@dataclass(eq=False)
class Prompt:
    """A line to type."""

    question: str
    accept: Callable[[str], None]  # may raise BadInput, which leaves the prompt open
    text: str = ""  # what is offered; then what was last typed, in case it must be asked again
    help: str = ""
    is_path: bool = False


@dataclass(frozen=True, eq=False)
class Picker:
    """One of a list."""

    question: str
    accept: Callable[[str], None]
    options: dict[str, str]  # each with a caption, shown while it is chosen
    chosen: int = 0


class Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...] = ()
    entries: tuple[tuple[str, str], ...] = ()  # keys with what they do, or words with what they mean


@dataclass(frozen=True, eq=False)
class Reader:
    """A page of text."""

    title: str
    sections: list[Section]


Dialog: TypeAlias = Prompt | Picker | Reader
