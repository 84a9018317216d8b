"""The whole app but for Textual: keys in, plain-text frames out. Fast enough for thousands of keys."""

import time

from rich.cells import cell_len

from bvtui.charts.look import Look
from bvtui.core.settings import Settings
from bvtui.state import State
from bvtui.tui import controller
from bvtui.tui.frame import Framer
from bvtui.tui.runner import Runner
from bvtui.tui.session import Session


class Desk:
    def __init__(self, size=(80, 24), look=None, patience=60, **settings):
        self.size, self.copied = size, []
        runner = Runner(lambda: None, patience)
        self.session = Session(State(Settings(**settings)), runner, look or Look(), copy=self.copied.append)
        self.framer = Framer(self.session)
        self.draw()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.runner.close()

    @property
    def state(self):
        return self.session.state

    def draw(self):
        self.frame = self.framer.frame(*self.size)
        self.tiles = self.frame.tiles
        return self

    def settle(self):
        while self.draw().session.runner.busy:
            time.sleep(0.005)
        return self.draw()

    def press(self, *keys):
        for key in keys:
            controller.press(self.session, key)
            self.draw()
        return self

    def type(self, text):
        return self.press(*text, "enter")

    def choose(self, row):
        for _ in range(60):
            if self.state.row == row:
                return self
            self.press("down")
        raise AssertionError(f"the row {row} cannot be reached")

    def set(self, row, text):
        return self.choose(row).press("enter").type(text)

    def click(self, x, y):
        controller.click(self.session, *self.frame.under(x, y))
        return self.draw()

    def click_on(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return self.click(cell_len(row[: row.index(text)]), y)

    def _spelled(self, lines):
        return "\n".join("".join(self.session.look.spell(*span) for span in line) for line in lines)

    def pane(self, name):
        return self._spelled(self.tiles[name].lines)

    def words(self, name):
        """A pane's prose, with its border and line breaks taken out."""
        return " ".join(word for line in self.pane(name).split("\n")[1:-1] for word in line[1:-1].split())

    @property
    def text(self):
        return self._spelled(self.frame.rows())
