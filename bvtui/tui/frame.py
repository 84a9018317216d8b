"""One whole screen from a session: the tabs, the panes in their borders, and the lines beneath."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bvtui.analysis.lab import Waiting
from bvtui.charts import summary
from bvtui.charts.form import Entry, card_panel, form
from bvtui.charts.lines import Line, Panel, Target, fit, wrap
from bvtui.charts.panes import PAINTERS
from bvtui.charts.scene import notice
from bvtui.core.errors import BadInput
from bvtui.state import State
from bvtui.tui import chrome
from bvtui.tui.layout import INSET, SMALLEST, Box, arrange
from bvtui.tui.runner import Failed
from bvtui.tui.session import Session
from bvtui.views import FORM


class Tile(NamedTuple):
    box: Box
    lines: list[Line]
    targets: tuple[Target, ...] = ()


class Frame(NamedTuple):
    tiles: dict[str, Tile]  # from left to right, with the status lines last, since they may cover the rest
    width: int
    height: int

    def rows(self) -> list[Line]:
        rows: list[Line] = [[] for _ in range(self.height)]
        for box, lines, _ in self.tiles.values():
            for y, line in zip(range(box.y, min(box.y + box.height, self.height)), lines, strict=False):
                rows[y] = [*rows[y], *line] if box.x else line
        return [row or fit([], self.width) for row in rows]

    def under(self, x: int, y: int) -> tuple[str, Target | None]:
        """The pane at a point of the screen, and what a click there does."""
        for name, (box, _, targets) in reversed(self.tiles.items()):
            if 0 <= (across := x - box.x) < box.width and 0 <= (down := y - box.y) < box.height:
                return name, next((t for t in targets if t.row in (None, down) and t.first <= across <= t.last), None)
        return "", None


@dataclass
class Framer:
    """Keeps each pane's last finished picture: to reuse, and to stand in while the next is computed."""

    session: Session
    _finished: dict[tuple[str, int, int, bool], tuple[State, Panel]] = field(default_factory=dict)

    def frame(self, width: int, height: int) -> Frame:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            text = "bvtui needs {}×{}; 80×24 is better. q quits.".format(*SMALLEST)
            lines = [fit(line, width) for line in notice("", text, width, height).lines]
            return Frame({"notice": Tile(Box(0, 0, width, height), lines)}, width, height)
        with self.session.runner.frame():
            boxes, with_verdict = self._boxes(width, height)
            status = [[] if self.session.guide and self.session.guide.alone else self._sum(width - 2)]
            tiles = {name: self._tile(name, box) for name, box in boxes.items()}
            status += [self._verdict(width - 2)] if with_verdict else []
        line, targets = chrome.tabs(self.session, width)
        tabs = Tile(Box(0, 0, width, 1), [fit(line, width)], targets)
        return Frame({"tabs": tabs, **tiles, "status": self._status(status, width, height)}, width, height)

    def _boxes(self, width: int, height: int) -> tuple[dict[str, Box], bool]:
        """Where the panes go, and whether a line must be spared for the verdict that none of them shows."""
        session, state, room = self.session, self.session.state, height - 3
        if session.reader or (session.guide and session.guide.alone):
            return {"reader" if session.reader else FORM: Box(0, 0, width, room)}, False
        boxes = arrange(state, width, room, bool(session.guide))
        if session.guide or boxes.keys() & {"route", "flowchart"} or state.page.record == "hand" or height < 22:
            return boxes, False
        return {name: box._replace(height=min(box.height, room - 1 - box.y)) for name, box in boxes.items()}, True

    def _tile(self, name: str, box: Box) -> Tile:
        panel = self._panel(name, box.width - 2 * INSET, box.height - 2)
        lines = chrome.bordered(panel, box.width, box.height, name in (self.session.state.focus, "reader"))
        return Tile(box._replace(y=box.y + 1), lines, tuple(each.moved(1, INSET) for each in panel.targets))

    def _status(self, status: list[Line], width: int, height: int) -> Tile:
        """A long message pushes the lines above it up, over the panes, until the next key."""
        bottom, targets = chrome.bottom_lines(self.session, width - 2)
        rows = [
            fit([(" ", "text"), *row], width) for row in (*status[: max(len(status) + 1 - len(bottom), 1)], *bottom)
        ]
        clicks = tuple(each.moved(len(rows) - 1, 1) for each in targets)
        return Tile(Box(0, height - len(rows), width, len(rows)), rows, clicks)

    def _panel(self, name: str, width: int, height: int) -> Panel:
        session = self.session
        if name == "reader" and session.reader:
            return chrome.reader_panel(session.reader, width, height)
        if name != FORM:
            return self._chart(name, width, height)
        typing = session.prompt.line(width - 11) if session.prompt and not session.prompt.question else None
        entry = Entry(session.state.focus == FORM, typing, session.row_error)
        if card := session.current_card():
            panel = card_panel(card, session.state, entry, min(width, 90), height)
            session.card_overflows = any("z shows it all" in text for line in panel.lines for text, _ in line)
            return panel
        return form(session.state, entry, min(width, 60), height)

    def _chart(self, name: str, width: int, height: int) -> Panel:
        session, runner = self.session, self.session.runner
        state = replace(session.state, row="", focus=FORM * (session.state.focus == FORM), pane="", unfolded=False)
        place = (name, width, height, state.hidden)
        drawn_for, old = self._finished.get(place, (None, None))
        if old and drawn_for == state:
            return old
        pending = len(runner.unfinished)
        try:
            panel = PAINTERS[name](session.scene, width, height)
        except Waiting:
            tasks = runner.unfinished[pending:]
            working = f"computing {tasks[-1].done:.0%}" if tasks else "computing"
            if not old:
                return notice("", f"{working}…", width, height)
            slow = any(task.slow for task in tasks)
            return Panel(old.title, _dimmed(old.lines) if slow else old.lines, f"{working}…" + "  Esc cancels" * slow)
        except Failed as error:
            if not old:
                return notice("", str(error), width, height, "warn")
            said = wrap(str(error), width, "warn")
            return Panel(old.title, said + _dimmed(old.lines)[len(said) :], "the last good chart")
        except BadInput as error:
            return notice("", str(error), width, height, "warn")
        except Exception as error:  # a fault in one chart must not end a class
            return notice("", f"Drawing this failed: {type(error).__name__}: {error}", width, height, "warn")
        if tasks := runner.unfinished[pending:]:
            return replace(panel, footer=f"{'preview' if tasks[0].preview else 'computing'} {tasks[0].done:.0%}…")
        self._finished = {key: kept for key, kept in self._finished.items() if key[0] != name} | {place: (state, panel)}
        return panel

    def _sum(self, width: int) -> Line:
        scene, runner = self.session.scene, self.session.runner
        try:
            line = summary.sum_line(scene, width)
        except Waiting:
            return [("computing…", "dim")]
        except BadInput as error:
            return [(str(error), "warn")]
        return [("preview: ", "warn"), *summary.sum_line(scene, width - 9)] if runner.unfinished else line

    def _verdict(self, width: int) -> Line:
        try:
            return summary.verdict_line(self.session.scene, width)
        except (Waiting, BadInput):
            return []


def _dimmed(lines: list[Line]) -> list[Line]:
    return [[(text, "faint") for text, _ in line] for line in lines]
