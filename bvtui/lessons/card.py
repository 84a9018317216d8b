"""What takes the form's place while someone is being guided."""

from dataclasses import dataclass
from typing import Any

from bvtui.analysis.lab import Ask
from bvtui.state import State


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    footer: str = ""
    # Paragraphs and their inks. They take the text's place if there is no room for both.
    feedback: tuple[tuple[str, str], ...] = ()
    options: tuple[str, ...] = ()
    caption: str = ""  # under the options
    controls: tuple[str, ...] = ()  # settings to show as rows
    wants_number: bool = False
    hint: str = ""
    events: tuple[dict[str, Any], ...] = ()  # for the record of progress


class Guide:
    """A lesson, a mystery case or a menu. Guides are frozen: each move returns the next, with its state."""

    alone = False  # its card has the whole screen
    after: "Guide | None" = None  # where leaving it leads

    @property
    def locked(self) -> bool:
        """Whether the keys that would change the experiment, or show its truth, are off."""
        return self.alone

    def card(self, state: State, ask: Ask) -> Card:
        raise NotImplementedError

    def answered(self, reply: int | str, state: State, ask: Ask) -> "Move":
        """`reply` is an option's index, or what was typed."""
        return self, state

    def turned(self, by: int, state: State, ask: Ask) -> "Move":
        return self, state


Move = tuple[Guide | None, State]


def option_row(index: int) -> str:
    """The name by which the state's `row` points at an option."""
    return f"option {index}"
