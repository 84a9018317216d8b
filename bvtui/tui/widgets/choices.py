"""A list to choose from, whose rows are replaced one by one as they change."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from bvtui.render.text import Row
from bvtui.tui.session import Session
from bvtui.tui.theme import content
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.sparing import Sparing

HEADING = "#"  # a row whose key starts so cannot be chosen


class Choices(OptionList, Sparing):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]
    FOCUS_ON_CLICK = False

    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self._rows: dict[str, Row] = {}

    @property
    def chosen(self) -> str | None:
        """The key of the row that is highlighted."""
        return self.highlighted_option.id if self.highlighted_option else None

    def show_rows(self, rows: dict[str, Row], chosen: str) -> None:
        before, self._rows = self._rows, rows
        self.display = bool(rows)
        with self.prevent(OptionList.OptionHighlighted):
            if list(rows) != list(before):
                self.set_options(
                    Option(content([row]), key, disabled=key.startswith(HEADING)) for key, row in rows.items()
                )
            else:
                self._replace([i for i, key in enumerate(rows) if rows[key] != before[key]])
            if rows:
                self.highlighted = list(rows).index(chosen)

    def _replace(self, changed: list[int]) -> None:
        rows, one_line_each = list(self._rows.values()), self.virtual_size.height == len(self._rows)
        for i in changed:
            lines = [Region(0, i - self.scroll_offset.y, self.size.width, 1)] if one_line_each else []
            with self.repainting_only(*lines):
                self.replace_option_prompt_at_index(i, content([rows[i]]))

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def on_option_list_option_highlighted(self) -> None:
        """What is shown beside the list follows the highlight."""
        self.post_message(Act(Session.dismiss, always=True))
