"""One whole screen from a session: the tabs, the panes in their borders, and the lines beneath."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bvtui.analysis.lab import Waiting
from bvtui.charts import summary
from bvtui.charts.form import Entry, card_panel, form
from bvtui.charts.lines import Line, Panel, Target, wrap
from bvtui.charts.panes import PAINTERS
from bvtui.charts.scene import notice
from bvtui.core.errors import BadInput
from bvtui.state import State
from bvtui.tui import chrome
from bvtui.tui.layout import SMALLEST, Box, arrange
from bvtui.tui.runner import Failed
from bvtui.tui.session import Session
from bvtui.views import FORM

_PADDING = 4  # the border and a space, on each side


class Tile(NamedTuple):
    box: Box
    lines: list[Line]
    targets: tuple[Target, ...] = ()

    def target_at(self, screen_x: int, screen_y: int) -> Target | None:
        x, y = screen_x - self.box.x, screen_y - self.box.y
        return next((each for each in self.targets if each.row in (None, y) and each.first <= x <= each.last), None)


@dataclass
class Framer:
    """Keeps each pane's last finished picture: to reuse, and to stand in while the next is computed."""

    session: Session
    _finished: dict[tuple[str, int, int, bool], tuple[State, Panel]] = field(default_factory=dict)

    def frame(self, width: int, height: int) -> dict[str, Tile]:
        session = self.session
        if width < SMALLEST[0] or height < SMALLEST[1]:
            text = "bvtui needs {}×{}; 80×24 is better. q quits.".format(*SMALLEST)
            return {"notice": Tile(Box(0, 0, width, height), notice("", text, width, height).lines)}
        with session.runner.frame():
            return self._tiles(width, height)

    def _tiles(self, width: int, height: int) -> dict[str, Tile]:
        session, state = self.session, self.session.state
        alone = bool(session.guide and session.guide.alone)
        boxes = (
            {FORM: Box(0, 0, width, height - 3)} if alone else arrange(state, width, height - 3, bool(session.guide))
        )
        spelled_out = (
            session.guide or boxes.keys() & {"route", "flowchart"} or state.page.record == "hand" or height < 20
        )
        if not spelled_out:
            boxes = arrange(state, width, height - 4, False)
        status = [[] if alone else self._sum(width - 2), *([] if spelled_out else [self._verdict(width - 2)])]
        tiles = {"tabs": Tile(Box(0, 0, width, 1), *chrome.tabs(session, width))}
        if session.reader:
            boxes = {"reader": Box(0, 0, width, height - 2 - len(status))}
        # Charts first, so that theirs are the first computations in line.
        for name, box in sorted(boxes.items(), key=lambda item: item[0] == FORM):
            panel = self._panel(name, box.width - _PADDING, box.height - 2)
            lines = chrome.bordered(panel, box.width, box.height, name == state.focus or name == "reader")
            moved = (
                t._replace(row=None if t.row is None else t.row + 1, first=t.first + 2, last=t.last + 2)
                for t in panel.targets
            )
            tiles[name] = Tile(box._replace(y=box.y + 1), lines, tuple(moved))
        bottom, targets = chrome.bottom_lines(session, width - 2)
        rows = [*status[: max(len(status) + 1 - len(bottom), 0)], *bottom]
        clicks = tuple(t._replace(row=len(rows) - 1, first=t.first + 1, last=t.last + 1) for t in targets)
        tiles["status"] = Tile(
            Box(0, height - len(rows), width, len(rows)), [[(" ", "text"), *row] for row in rows], clicks
        )
        return tiles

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
        state = replace(session.state, row="", focus="", pane="", unfolded=False)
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
