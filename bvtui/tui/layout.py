"""Which panes a screen of a given size has room for. Where they go is up to `app.tcss`."""

from bvtui.lessons.card import Guide
from bvtui.pages import SIDE
from bvtui.state import State

SMALLEST = (40, 12)
_SIDE_BY_SIDE, _EVERYTHING = (78, 21), (116, 32)


def _is_at_least(size: tuple[int, int], least: tuple[int, int]) -> bool:
    return size[0] >= least[0] and size[1] >= least[1]


def panes_on_view(state: State, guide: Guide | None, size: tuple[int, int]) -> tuple[str, ...]:
    page = state.page
    if not _is_at_least(size, SMALLEST):
        return ()
    if guide and guide.alone:
        return (SIDE,)
    if state.zoomed or not _is_at_least(size, _SIDE_BY_SIDE):
        return (state.focus,)
    # A lesson is about one chart, and a class should not have to find it among four.
    if _is_at_least(size, _EVERYTHING) and (not guide or page.focus_on == "side only"):
        return (SIDE, *page.panes)
    if not guide and state.focus != SIDE:
        if page.wide:
            return (state.pane,)
        if state.shown and page.together:
            return page.together
    return (SIDE, state.pane)
