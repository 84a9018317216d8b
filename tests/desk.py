"""The real app, headless, for tests that read from top to bottom: keys in, plain-text frames out."""

import asyncio
import contextvars
import time
from contextlib import AsyncExitStack

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.pages import PAGES, SIDE
from bvtui.render.look import Look
from bvtui.state import State
from bvtui.tui.app import Explorer
from bvtui.tui.widgets.messages import Act

# What the pages that are for one kind of model need.
SUITED = {
    "coefficients": {"truth": "sparse", "family": "lasso"},
    "trees": {"truth": "thresholds", "family": "forest", "sets": 20},
    "truths": {"family": "spline"},
}


def key_event(key):
    """`key` is one character, or Textual's name for a key."""
    if len(key) == 1:
        return events.Key(key if key.isalnum() else _character_to_key(key), key)
    return events.Key(key, " " if key == "space" else None)


class Desk:
    def __init__(self, size=(80, 24), look=None, patience=60, begin=None, state=None, app=None, **settings):
        self.app = app or Explorer(state or State(Experiment.of(Settings(**settings))), look or Look(), begin, patience)
        self.session, self.copied = self.app.session, []
        self.session.copy = self.copied.append
        self._loop, self._context, self._open = asyncio.Runner(), contextvars.copy_context(), AsyncExitStack()
        self.pilot = self.run(self._open.enter_async_context(self.app.run_test(size=size)))
        self.draw()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        with self._loop:
            self.run(self._open.aclose())

    def run(self, coroutine):
        return self._loop.run(coroutine, context=self._context)

    @property
    def state(self):
        return self.session.state

    # Acting

    def send(self, *happenings):
        """All at once, as if typed ahead of the screen."""

        async def post():
            for event in happenings:
                self.app.post_message(event)
            await at_rest(self.app)

        self.run(post())
        if self.app._exception:
            raise self.app._exception
        return self

    def draw(self):
        self.run(self.app.main.draw())
        return self.send()

    def settle(self):
        while self.draw().session.runner.busy or self.session.errand:
            time.sleep(0.005)
        return self.draw()

    def press(self, *keys):
        for key in keys:
            self.app.main._last_key = None  # or it would count as held, and skip frames
            self.send(key_event(key))
            if self.session.runner.patience > 1 and self.session.errand:
                self.settle()
        return self

    def type(self, text):
        return self.send(*map(key_event, text)).press("enter")

    def act(self, command, always=True):
        self.app.main.post_message(Act(command, always))
        return self.send()

    def show(self, page):
        return self.act(lambda session: session.go(session.state.on_page(PAGES[page])))

    def paste(self, text):
        return self.send(events.Paste(text))

    def pick(self, option):
        """One of a card's options, by its index."""
        for key in ("up", "down"):
            while (int(self.row) > option) if key == "up" else (int(self.row) < option):
                self.press(key)
        return self.press("enter")

    def tour(self):
        """Every page, with each of its panes brought forward in turn. It yields the page's name at each stop."""
        for name, page in PAGES.items():
            self.show(name)
            yield name
            for _ in range(len(page.panes) + 1):
                self.press("tab")
                yield name

    def resize(self, *size):
        self.run(self.pilot.resize_terminal(*size))
        return self.send()

    @property
    def row(self):
        """The setting that is chosen."""
        return self.app.main.side.choices.chosen

    def choose(self, row):
        for _ in range(60):
            if self.row == row and self.state.focus == SIDE:
                return self
            self.press("down")
        raise AssertionError(f"the row {row} cannot be reached")

    def set(self, row, text):
        return self.choose(row).press("enter").type(text)

    def _mouse(self, kind, x, y, button=0):
        return kind(None, x, y, 0, 0, button, False, False, False, x, y)

    def click(self, x, y):
        return self.send(self._mouse(events.MouseDown, x, y, 1), self._mouse(events.MouseUp, x, y, 1))

    def wheel(self, x, y):
        return self.send(self._mouse(events.MouseScrollDown, x, y))

    def where(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return cell_len(row[: row.index(text)]), y

    def click_on(self, text):
        return self.click(*self.where(text))

    # Looking

    @property
    def strips(self):
        async def composed():
            return self.app.screen._compositor.render_strips()

        return self.run(composed())

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def prose(self):
        """For a dialog as wide as the screen: its words, without the border and line breaks."""
        return " ".join(self.text.replace("│", " ").split())

    def _line(self, widget):
        """Empty if the screen goes without it."""
        return self.strips[widget.region.y].text.strip() if widget.region else ""

    @property
    def headline(self):
        return self._line(self.app.main.status.headline)

    @property
    def sum_line(self):
        return self._line(self.app.main.status.sum)

    @property
    def settings_line(self):
        return self._line(self.app.main.strip)

    @property
    def footer(self):
        return self._line(self.app.main.footer)

    @property
    def panes(self):
        """Those on view, by name."""
        main = self.app.main
        panes = {SIDE: main.side, **main.page.panes}
        return {name: pane for name, pane in panes.items() if pane.region}

    @property
    def size(self):
        return tuple(self.app.size)

    def pane(self, name):
        region = self.panes[name].region
        return "\n".join(strip.crop(region.x, region.right).text for strip in self.strips[region.y : region.bottom])

    def words(self, name):
        """A pane's prose, with its border and line breaks taken out."""
        return " ".join(word for line in self.pane(name).split("\n")[1:-1] for word in line[1:-2].split())


async def at_rest(app):
    """Until every key has been handled, and everything is laid out and painted."""
    quiet = 0
    while quiet < 3 and app.is_running and not app._exception and not app._exit:
        await asyncio.sleep(0)
        screen = app.screen
        if screen._layout_required or screen._scroll_required or screen._dirty_widgets or screen._callbacks:
            screen._on_timer_update()
        nodes = (app, app.main, *screen.walk_children(with_self=True))
        busy = not app.typeahead.idle.is_set() or any(node.message_queue_size for node in nodes)
        quiet = 0 if busy or app.main._drawing.locked() or screen._layout_required else quiet + 1
