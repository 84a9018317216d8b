"""Everything that one person's sitting consists of, and the moves that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from bvtui.analyses.lab import Waiting
from bvtui.analyses.rivals import best_model
from bvtui.core.errors import BadInput, NeedsSetting
from bvtui.experiment import Experiment
from bvtui.lessons.card import Card, Guide, KeyHint, Turn
from bvtui.pages import SIDE
from bvtui.render.look import Look
from bvtui.render.text import Row
from bvtui.state import State
from bvtui.tui.dialogs import Dialog
from bvtui.tui.errand import Errand
from bvtui.tui.runner import Runner
from bvtui.tui.scene import Scene

if TYPE_CHECKING:
    from bvtui.lessons.menu import LessonList
    from bvtui.lessons.progress import Progress

T = TypeVar("T")
Command = Callable[["Session"], object]

_UNDONE = ("experiment", "scores", "hand", "pinned", "trail")
_UNDO_STEPS = 500


class _Awaited(NamedTuple):
    errand: Errand[Any]
    then: Callable[[Any], object]
    if_lacking: Callable[[NeedsSetting], object] | None
    asked_in: Dialog | None  # to go back to, if it fails


@dataclass
class Session:
    state: State
    runner: Runner
    look: Look = field(default_factory=Look)
    copy: Callable[[str], object] = lambda text: None
    read_screen: Callable[[], str] = lambda: ""  # all the text that is on it
    guide: Guide | None = None
    card: Card | None = None  # the guide's, for the current state
    card_overflows: bool = False
    outside: State | None = None  # the experiment to go back to after the course
    dialog: Dialog | None = None
    complaint: str = ""  # about what was typed in the dialog
    message: tuple[str, str] | None = None  # text and ink, shown until the next key
    unfolded: bool = False  # the form shows the rarer settings too
    playing: bool = False
    unchosen: Experiment | None = None  # a table that is to move to its best model, once that is found
    history: list[dict[str, Any]] = field(default_factory=list)
    _awaited: _Awaited | None = None

    @cached_property
    def progress(self) -> "Progress":
        from bvtui.lessons.progress import Progress

        return Progress()

    @property
    def menu(self) -> "LessonList":
        from bvtui.lessons.menu import Menu

        return Menu(self.progress)

    @property
    def corner(self) -> Row:
        """What stands at the right of the top line."""
        return [("L", "accent"), (" Learn ", "dim")]

    @property
    def own_keys(self) -> list[KeyHint]:
        """Those that only this kind of session has."""
        return []

    @property
    def is_new(self) -> bool:
        """Whether this user has yet to begin a lesson, and has changed nothing so far."""
        return not self.history and not self.progress.events

    @property
    def scene(self) -> Scene:
        return Scene(self.state, self.runner)

    # Running commands

    def attempt(self, command: Command, always: bool = False) -> None:
        """Bad input becomes a message, never an exit. Only what is `always` allowed works while a guide is locked."""
        self.dismiss()
        try:
            if self.guide and self.guide.locked and not always:
                raise BadInput("Not until you have answered. Esc leaves.")
            command(self)
        except BadInput as error:
            self._complain(error, self.dialog)
        except Waiting:
            self.say("That is still being worked out.", "dim")

    def reply(self, accept: Callable[[], object]) -> None:
        """Answer the dialog. It closes, unless the answer is refused or leads to another."""
        dialog, self.complaint = self.dialog, ""
        self.attempt(lambda _: accept(), always=True)
        if self.dialog is dialog and not self.complaint:
            self.dialog = None

    def _complain(self, error: BadInput, dialog: Dialog | None) -> None:
        if dialog:
            self.dialog, self.complaint = dialog, str(error)
        else:
            self.say(str(error), "warn")

    def open_dialog(self, dialog: Dialog | None) -> None:
        self.dialog, self.complaint = dialog, ""

    def say(self, text: str, ink: str = "good") -> None:
        self.message = (text, ink) if text else None

    def mention_if_out_of_sight(self, change: str) -> None:
        if not self.state.page.edits_experiment:
            self.say(f"The experiment, which this page does not show, now has {change}.", "dim")

    def dismiss(self) -> None:
        """Clear the message and stop the animation, as any key does."""
        self.message, self.playing = None, False

    # Slow commands

    @property
    def errand(self) -> Errand[Any] | None:
        return self._awaited.errand if self._awaited else None

    def in_background(
        self,
        doing: str,
        work: Callable[[], T],
        then: Callable[[T], object],
        if_lacking: Callable[[NeedsSetting], object] | None = None,
    ) -> None:
        """The keys stay live while `work` runs. `then` is called with its result, between keys."""
        self.cancel_errand()
        self._awaited = _Awaited(Errand(doing, work, self.runner.changed), then, if_lacking, self.dialog)

    def cancel_errand(self) -> None:
        if self.errand:
            self.errand.cancel()
        self._awaited = None

    def finish_errand(self) -> None:
        if not (self._awaited and self._awaited.errand.ended.is_set()):
            return
        errand, then, if_lacking, asked_in = self._awaited
        self._awaited = None
        try:
            then(errand.result())
        except BadInput as error:
            if isinstance(error, NeedsSetting) and if_lacking:
                if_lacking(error)
            else:
                self._complain(error, self.dialog or asked_in)

    # Changing the state

    def go(self, state: State) -> None:
        """Move to a state, remembering the experiment for undo if it changed."""
        before = {name: getattr(self.state, name) for name in _UNDONE}
        if any(getattr(state, name) != value for name, value in before.items()):
            self.history = [*self.history[-_UNDO_STEPS:], before]
        self.state = state

    def show(self, **changes: Any) -> None:
        self.go(replace(self.state, **changes))

    def start_over(self, state: State) -> None:
        """Move to a state, and leave any guide."""
        self.guide = self.card = None
        self.go(state)

    def undo(self) -> None:
        if not self.history:
            raise BadInput("Nothing to undo.")
        self.state = replace(self.state, **self.history.pop(), remedy=None)

    def take_up_the_best_model(self) -> None:
        """If it has been found. This is no step to undo."""
        if self.guide or self.unchosen != self.state.experiment:
            self.unchosen = None
        if self.unchosen and (found := self.runner.lab.recall(best_model, self.unchosen)):
            best, self.unchosen = found.experiment, None
            self.state = self.state.with_experiment(best)
            self.say(" ".join([f"The best model found is {best.full_label}.", *best.notes]), "dim")

    def look_for_the_best_model(self) -> None:
        """After the panes have asked for their results, so that those come first."""
        if not self.unchosen:
            return
        try:
            self.runner(best_model, self.unchosen)
            self.runner.changed()
        except Waiting:
            pass
        except BadInput:
            self.unchosen = None

    # Being guided

    def follow(self, move: Turn) -> None:
        """Take up, carry on with or leave a guide."""
        if self.guide is None:
            self.outside = self.state
        guide, state = move
        if guide and guide.alone:
            state = replace(self.outside or state, focus=SIDE, zoomed=False)
        self.cancel_errand()
        self.guide, self.state = guide, state
        self.history, self.card = [], None

    def take_stock(self) -> None:
        """Bring the guide's card up to date with the state, and record what the learner has newly done."""
        if self.guide is None:
            return
        try:
            card = self.guide.card(self.state, self.runner)
        except Waiting:
            card = self.card or Card("", "Working it out…")
        except BadInput as error:
            card = Card("This step cannot be shown", str(error), "u undoes  PgDn moves on")
        for event in card.events:
            if not self.card or event not in self.card.events:
                self._record(event)
        self.card = card

    def _record(self, event: dict[str, Any]) -> None:
        could_save = not self.progress.unsaved
        self.progress.add(event)
        if could_save and self.progress.unsaved:
            self.say("Progress cannot be saved in your home folder; e in the course exports it.", "warn")
