"""Everything that one person's sitting consists of, and the moves that several keys share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bvtui.analysis.lab import Waiting
from bvtui.charts.look import Look
from bvtui.charts.scene import Scene
from bvtui.core.errors import BadInput
from bvtui.lessons.card import Card, Guide, Move
from bvtui.lessons.menu import Menu
from bvtui.lessons.progress import Progress
from bvtui.state import State
from bvtui.tui.prompt import Prompt
from bvtui.tui.runner import Runner

_UNDONE = ("settings", "scores", "hand", "pinned", "trail")
_UNDO_STEPS = 500


@dataclass
class Reader:
    """A page of text over the panes."""

    title: str
    sections: list[tuple[str, list[tuple[str, str]]]]  # a heading, then (key or "", text) entries
    top: int = 0


@dataclass
class Session:
    state: State
    runner: Runner
    look: Look = field(default_factory=Look)
    guide: Guide | None = None
    progress: Progress = field(default_factory=Progress)
    copy: Callable[[str], object] = lambda text: None
    card: Card | None = None  # the guide's, as last drawn
    card_overflows: bool = False
    prompt: Prompt | None = None
    reader: Reader | None = None
    message: tuple[str, str] | None = None  # text and ink, shown until the next key
    row_error: str = ""
    playing: bool = False
    history: list[dict[str, Any]] = field(default_factory=list)
    outside: State | None = None  # the experiment to go back to after the course

    @property
    def scene(self) -> Scene:
        return Scene(self.state, self.runner)

    def go(self, state: State) -> None:
        """Move to a state, remembering the experiment for undo if it changed."""
        before = {name: getattr(self.state, name) for name in _UNDONE}
        if any(getattr(state, name) != value for name, value in before.items()):
            self.history = [*self.history[-_UNDO_STEPS:], before]
        self.state = state if self.guide else state.with_row_in_form()

    def show(self, **changes: Any) -> None:
        self.go(replace(self.state, **changes))

    def undo(self) -> None:
        if not self.history:
            raise BadInput("Nothing to undo.")
        self.state = replace(self.state, **self.history.pop(), remedy=None)
        self.go(self.state)

    def follow(self, move: Move) -> None:
        """Take up, carry on with or leave a guide."""
        if self.guide is None:
            self.outside = self.state
        guide, state = move
        if isinstance(guide, Menu):
            guide, state = guide.opened(self.outside or State())
        self.guide, self.state, self.history, self.card, self.prompt = guide, state, [], None, None
        if guide is None:
            self.state = state.with_row_in_form()

    def current_card(self) -> Card | None:
        """The guide's card for this very state. New events on it go on the record."""
        if self.guide is None:
            return None
        try:
            card = self.guide.card(self.state, self.runner)
        except Waiting:
            return self.card or Card("", "Working it out…")
        except BadInput as error:
            return Card("This step cannot be shown", str(error), "u undoes  PgDn moves on")
        for event in card.events:
            if not self.card or event not in self.card.events:
                could_save = not self.progress.unsaved
                self.progress.add(event)
                if could_save and self.progress.unsaved:
                    self.say("Progress cannot be saved in your home folder; e in the course exports it.", "warn")
        self.card = card
        return card

    def say(self, text: str, ink: str = "good") -> None:
        self.message = (text, ink) if text else None
