"""What takes the form's place while someone is being guided."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bvtui.analyses.lab import Ask
from bvtui.state import State

if TYPE_CHECKING:
    from bvtui.lessons.progress import Log


class KeyHint(NamedTuple):
    key: str
    label: str
    words: str


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    footer: str = ""
    feedback: tuple[tuple[str, str], ...] = ()  # paragraphs and their inks
    heading: str = ""  # over the text
    place: str = ""  # such as 3/8
    notice: str = ""  # about the mark, where it cannot scroll out of sight
    score: str = ""  # likewise
    is_open: bool = False  # it waits for an answer, or for a task to be done
    options: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()  # one for each option, shown while it is chosen
    first_choice: int = 0
    controls: tuple[str, ...] = ()  # settings to show as rows
    wants_number: bool = False
    hint: str = ""
    keys: tuple[KeyHint, ...] = ()  # for the footer, before the usual ones
    events: tuple[dict[str, Any], ...] = ()  # for the record of progress


class Guide:
    """A lesson, a mystery case or a menu. Guides are frozen: each move returns the next, with its state."""

    alone = False  # its card has the whole screen
    exports_marks = False  # rather than the numbers on the page
    paces_itself = True  # the learner turns its steps, and can leave it
    after: "Guide | None" = None  # where leaving it leads

    @property
    def home(self) -> State | None:
        """The state that Esc comes back to from another page, if it has steps to come back to."""
        return None

    @property
    def log(self) -> "Log | None":
        """What the learner has done so far."""
        return None

    @property
    def locked(self) -> bool:
        """Whether the keys that would change the experiment, or show its truth, are off."""
        return self.alone

    def card(self, state: State, ask: Ask) -> Card:
        raise NotImplementedError

    def answered(self, reply: int | str, state: State, ask: Ask) -> "Turn":
        """`reply` is an option's index, or what was typed."""
        return self, state

    def turned(self, by: int, state: State, ask: Ask) -> "Turn":
        return self, state


Turn = tuple[Guide | None, State]
