"""A page, or one pane of it, as something to take away."""

from dataclasses import replace

from bvtui.analyses.report import Report
from bvtui.core.errors import BadInput
from bvtui.core.text import only_if
from bvtui.exports import footers, web
from bvtui.exports.pictures import on_paper
from bvtui.pages import SIDE
from bvtui.render.look import Look
from bvtui.render.poster import Part, Poster, Section, Tabulation
from bvtui.render.text import Row
from bvtui.state import State
from bvtui.tui.panes import pane_class
from bvtui.tui.scene import Scene
from bvtui.tui.summary import page_message, sum_line
from bvtui.tui.widgets.blocks import Block, Chart, PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane

_TERMINAL_LEGEND = "key"  # the name of a block that a figure's own legend and axes replace
_MOST_LINES_UNDER = 6


def pane_alone(state: State) -> str | None:
    """The one that fills the page, as it does when zoomed or side by side."""
    return state.pane if (state.zoomed and state.focus != SIDE) or state.compared_with else None


def picture(scene: Scene, pane: str | None, kind: str) -> bytes:
    return on_paper(poster_of(scene, pane)).as_file(kind)


def web_page(scene: Scene, pane: str | None, report: Report) -> str:
    """The numbers and the settings would give a hidden truth away."""
    return web.page(poster_of(scene, pane), None if scene.state.truth_hidden else report)


def poster_of(scene: Scene, pane: str | None = None) -> Poster:
    """A page goes without its extras. A pane with nothing to show says why in the footer."""
    scene, page = replace(scene, on_paper=True), scene.state.page
    pictures = [[name for name in column if name not in page.extras] for column in page.columns]
    columns = [[pane]] if pane else pictures
    contents = {name: _contents(scene, name) for column in columns for name in column}
    if not (drawn := [name for name, each in contents.items() if not each.notice]):
        raise BadInput(contents[columns[0][0]].notice)
    said = [_message(scene, drawn[0])]
    shown = {name: _section(contents[name], said) for name in drawn}
    notices = (
        f"{each.title}: {each.notice}" if each.title else each.notice for each in contents.values() if each.notice
    )
    sections = ([shown[name] for name in column if name in shown] for column in columns)
    return Poster(
        heading=said[0],
        columns=_spread_out([column for column in sections if column]),
        footer=[*dict.fromkeys(notices), *_footer(scene.state)],
        lead=[] if pane else _sum(scene),
    )


def _contents(scene: Scene, pane: str) -> PaneContents:
    try:
        return pane_class(pane).contents(scene)
    except BadInput as error:
        return PaneContents("", notice=str(error))


def _section(contents: PaneContents, said: list[str]) -> Section:
    parts = (_part(block, said) for name, block in contents.blocks.items() if block and name != _TERMINAL_LEGEND)
    return Section(contents.title, contents.caption, [part for part in parts if part])


def _part(block: Block, said: list[str]) -> Part:
    """Panes that can each stand alone repeat each other, so prose that is already `said` is left out."""
    if isinstance(block, TableBlock):
        return Tabulation([block.headings, *block.rows], block.left)
    if isinstance(block, Chart):
        return block.drawing
    texts = ["".join(text for text, _ in row) for row in block]
    new = [row for row, text in zip(block, texts, strict=True) if not any(each.startswith(text) for each in said)]
    said += texts
    return new


def _spread_out(columns: list[list[Section]]) -> list[list[Section]]:
    """Many lines of prose go beside a lone chart, since under it they would leave half the width empty."""
    (section, *others), *other_columns = columns
    *charts, last = section.parts
    if others or other_columns or not charts or not isinstance(last, list) or len(last) <= _MOST_LINES_UNDER:
        return columns
    return [[section._replace(parts=charts)], [Section("", "", [last])]]


def _message(scene: Scene, pane: str) -> str:
    """The pane's own if it has one, and otherwise the page's."""
    state = scene.state
    if state.truth_hidden:
        return ""
    has_its_own = any("message" in vars(each) for each in pane_class(pane).mro() if each is not Pane)
    return page_message(scene, pane if has_its_own else state.page.panes[0])[0]


def _sum(scene: Scene) -> Row:
    state = scene.state
    if not state.page.has_sum or state.truth_hidden:
        return []
    # With no width to spare, it is the bare sum.
    return [*only_if(state.page.edits_experiment, (f"At {scene.where}: ", "dim")), *sum_line(scene, 0, Look())]


def _footer(state: State) -> list[str]:
    page, hidden = state.page, state.truth_hidden
    if page.has_own_settings:
        return [f"seed {state.settings.seed}"]
    if not page.edits_experiment:
        return only_if(not hidden, footers.of_record(state.record))
    own = footers.of_experiment(state.experiment, with_capacity=page.has_cursor, hidden=hidden)
    if not (state.pinned and page.compares):
        return [own]
    return [f"Now: {own}", f"Pinned: {footers.of_experiment(state.pinned, hidden=hidden)}"]
