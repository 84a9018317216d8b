"""Reading a Matplotlib figure or a web page back, as its reader would see it."""

from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from bvtui.analyses.lab import Lab
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.exports.pictures import on_paper
from bvtui.pages import PAGES
from bvtui.render.poster import Poster, Section
from bvtui.state import State
from bvtui.tui import posters
from bvtui.tui.scene import Scene

SIGNATURES = {"png": b"\x89PNG\r\n", "svg": b"<?xml", "pdf": b"%PDF-"}
_LAB = Lab()


def scene_of(page, view=None, **settings):
    state = State(Experiment.of(Settings.of({"sets": 40, **settings}))).on_page(PAGES[page])
    return Scene(replace(state, **(view or {})), _LAB.answer)


def page_figure(page, pane=None, view=None, **settings):
    return on_paper(posters.poster_of(scene_of(page, view, **settings), pane))


def alone(drawing):
    return on_paper(Poster("", [[Section.of(drawing)]]))


def texts(figure):
    return [each for each in figure.findobj(Text) if each.get_visible() and each.get_text().strip()]


def words(figure):
    return " ".join(" ".join(each.get_text() for each in texts(figure)).split())


def named(artists, label):
    return next(each for each in artists if each.get_label() == label)


def flaws(figure):
    """Words that run off the figure, or into each other."""
    figure.set_dpi(144)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    boxes = [(each.get_text(), each.get_window_extent(canvas.get_renderer())) for each in texts(figure)]
    cut = [text for text, box in boxes if not all(figure.bbox.contains(*corner) for corner in box.corners())]
    # A box includes the room for accents and tails, which lines of type may share.
    inked = [(text, box.padded(-1, -4)) for text, box in boxes]
    return cut + [(a, b) for (a, one), (b, other) in combinations(inked, 2) if one.overlaps(other)]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.rows, self.text, self._in_cell = set(), [], [], "", False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell = False

    def handle_data(self, data):
        self.text += data
        if self._in_cell:
            self.rows[-1][-1] += data
