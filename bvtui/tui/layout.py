"""Which panes a screen of a given size has room for. Where they go is up to `app.tcss`."""

from bvtui.core.text import only_if
from bvtui.lessons.card import Guide
from bvtui.pages import SIDE
from bvtui.state import State

SMALLEST = (40, 12)
_SIDE_BY_SIDE, _EVERYTHING, _EVEN_THE_EXTRAS = (78, 21), (116, 32), (116, 44)


def _is_at_least(size: tuple[int, int], least: tuple[int, int]) -> bool:
    return size[0] >= least[0] and size[1] >= least[1]


def panes_on_view(state: State, guide: Guide | None, size: tuple[int, int]) -> tuple[str, ...]:
    page = state.page
    if not _is_at_least(size, SMALLEST):
        return ()
    if guide and guide.alone:
        return (SIDE,)
    needs_the_side = bool(guide) or state.form_open or not page.edits_experiment
    if state.zoomed or not _is_at_least(size, _SIDE_BY_SIDE):
        return (state.focus if needs_the_side else state.pane,)
    is_large = _is_at_least(size, _EVERYTHING)
    side = only_if(needs_the_side or (is_large and not page.has_own_settings), SIDE)
    # A lesson is about one chart, and a class should not have to find it among four.
    if state.compared_with or (guide and page.focus_on != "side only"):
        return (*side, state.pane)
    if is_large:
        is_huge = _is_at_least(size, _EVEN_THE_EXTRAS)
        return (*side, *(pane for pane in page.panes if is_huge or pane not in page.extras or pane == state.pane))
    together = (state.shown and page.stepping) or page.together
    return together if state.pane in together and not side else (*side, state.pane)
