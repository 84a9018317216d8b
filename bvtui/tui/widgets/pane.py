"""A pane: a frame that scrolls, around the blocks that its `contents` returns."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from bvtui.analyses.lab import Waiting
from bvtui.analyses.report import Report
from bvtui.core.errors import BadInput
from bvtui.figures import messages
from bvtui.figures.messages import Wordings
from bvtui.pages import SIDE
from bvtui.render.look import Look
from bvtui.render.text import prose
from bvtui.state import State
from bvtui.tui.commands import viewing
from bvtui.tui.runner import Failed, Task
from bvtui.tui.scene import Scene
from bvtui.tui.session import Session
from bvtui.tui.widgets.blocks import Block, Chart, PaneContents, TableBlock
from bvtui.tui.widgets.canvas import Canvas
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.prose import Prose
from bvtui.tui.widgets.sparing import Framed

if TYPE_CHECKING:
    from bvtui.tui.widgets.table import TableView


class Pane(Framed):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("right,l", "sideways(1)"), Binding("left,h", "sideways(-1)")]
    FOCUS_ON_CLICK = False  # the state says where the focus is

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._notice = Prose(classes="notice")
        self._parts: dict[str, Canvas | Prose | TableView] = {}
        self._order: list[str] = []
        self._finished_for: tuple[object, Look] | None = None
        self._shown_for: State | None = None  # what is on show, finished or not

    # What each kind of pane defines

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        """It may raise Waiting, and the last contents then stand in."""
        raise NotImplementedError

    @classmethod
    def report(cls, scene: Scene) -> Report:
        """The numbers behind it, to export. Only a pane that comes first on a page needs them."""
        raise BadInput("There is nothing to export here.")

    @classmethod
    def message(cls, scene: Scene) -> Wordings:
        """What it says in a sentence, which stands under any page that it comes first on."""
        return messages.of_findings(scene.findings())

    def action_sideways(self, by: int) -> None:
        self.post_message(Act(partial(_move_capacity_if_any, by=by)))

    # Keeping it up to date

    def compose(self) -> ComposeResult:
        yield self._notice
        yield from (self._parts[name] for name in self._order if name in self._parts)

    def on_mouse_down(self) -> None:
        self.post_message(Act(partial(viewing.focus_on, pane=self.name or SIDE), always=True))

    def show(self, session: Session) -> None:
        state, runner = session.state, session.runner
        wanted = _what_panes_depend_on(state), session.look
        if wanted == self._finished_for:
            return
        self._finished_for = None
        others_tasks = len(runner.unfinished)  # any after these are this pane's
        try:
            contents = self.contents(session.scene)
        except Waiting:
            self._wait(state, runner.unfinished[others_tasks:])
        except BadInput as error:
            self._fail(state, error)
        except Exception as error:  # a fault in one pane must not end a class
            self._fail(state, BadInput(f"Drawing this failed: {type(error).__name__}: {error}"))
        else:
            if tasks := runner.unfinished[others_tasks:]:
                contents = replace(
                    contents, caption=f"{'preview' if tasks[0].preview else 'computing'} {tasks[0].done:.0%}…"
                )
            else:
                self._finished_for = wanted
            self._fill(contents, session.look)
            self._shown_for = None if contents.notice else state

    def _can_stand_in(self, state: State) -> bool:
        return self._shown_for is not None and self._shown_for.truth_hidden == state.truth_hidden

    def _wait(self, state: State, tasks: list[Task]) -> None:
        working = f"computing {tasks[-1].done:.0%}…" if tasks else "computing…"
        if not self._can_stand_in(state):
            self._say(working, "dim")
        elif any(task.slow for task in tasks):
            self._dim(f"{working}  Esc cancels")
        else:
            self.frame(self._title, working)

    def _fail(self, state: State, error: BadInput) -> None:
        if isinstance(error, Failed) and self._can_stand_in(state):
            self._notice.show(prose(str(error), "warn"))
            self._dim("the last good chart")
        else:
            self._say(str(error), "warn")

    def _dim(self, caption: str) -> None:
        self.frame(self._title, caption)
        for part in self._parts.values():
            if isinstance(part, Canvas):
                part.dim()

    def _say(self, text: str, ink: str, title: str = "") -> None:
        """In place of everything else."""
        self._shown_for = None
        self.frame(title, "")
        self._notice.show(prose(text, ink))
        self._notice.set_class(True, "alone")
        for part in self._parts.values():
            part.display = False

    def _fill(self, contents: PaneContents, look: Look) -> None:
        if contents.notice:
            self._say(contents.notice, "dim", contents.title)
            return
        self.frame(contents.title, contents.caption)
        self._notice.show([])
        self._notice.set_class(False, "alone")
        self._order = list(contents.blocks)
        for name, block in contents.blocks.items():
            if block:
                self._show_block(name, block, look)
        for name, part in self._parts.items():
            part.display = bool(contents.blocks.get(name))

    def _show_block(self, name: str, block: Block, look: Look) -> None:
        if name not in self._parts:
            self._parts[name] = _widget_for(block)(classes=name)
        part = self._parts[name]
        if isinstance(part, Canvas) and isinstance(block, Chart):
            part.show(block.drawing, look)
            part.on_pick = block.on_pick
        elif isinstance(part, Prose) and isinstance(block, list):
            part.show(block)
        elif not isinstance(part, Canvas | Prose) and isinstance(block, TableBlock):
            part.show(block, look)

    async def mount_new_parts(self) -> None:
        """A block gets its widget when it is first shown."""
        previous: Widget = self._notice
        for part in (self._parts[name] for name in self._order if name in self._parts):
            if not part.is_attached:
                await self.mount(part, after=previous)
            previous = part


def _what_panes_depend_on(state: State) -> object:
    """Which chart has the keys, or is zoomed, changes nothing in any of them."""
    return replace(state, pane=SIDE, focus=SIDE, zoomed=False, form_open=False), state.focus == SIDE


def _widget_for(block: Block) -> "type[Canvas | Prose | TableView]":
    if isinstance(block, TableBlock):
        from bvtui.tui.widgets.table import TableView

        return TableView
    return Canvas if isinstance(block, Chart) else Prose


def _move_capacity_if_any(session: Session, by: int) -> None:
    if session.state.page.edits_experiment:
        viewing.move_capacity(session, by)
