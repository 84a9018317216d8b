"""A table of figures that drops its least needed columns when it is short of room."""

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.coordinate import Coordinate
from textual.geometry import Region
from textual.widgets import DataTable

from bvtui.core.text import plain
from bvtui.render.look import Look
from bvtui.render.text import Span
from bvtui.tui.widgets.blocks import Cell, TableBlock
from bvtui.tui.widgets.messages import Act
from bvtui.tui.widgets.sparing import Sparing

_ROOM_UNTIL_LAID_OUT = 200


class TableView(DataTable[Text], Sparing, can_focus=False):
    """Its pane has the keys, and says which row is chosen."""

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes, cursor_type="row", cell_padding=0, cursor_foreground_priority="renderable")
        self.table, self._look = TableBlock((), ()), Look()
        self._headings: list[Text] = []
        self._body: list[list[Text]] = []

    def show(self, table: TableBlock, look: Look) -> None:
        self.table, self._look = table, look
        if self.is_mounted:
            self._fill()

    def on_mount(self) -> None:
        self._fill()

    def on_resize(self) -> None:
        self._fill()

    def _fill(self) -> None:
        table = self.table
        if not table.headings:
            return
        rows = [
            [_span(cell, "dim") for cell in table.headings],
            *([_span(cell, "text") for cell in row] for row in table.rows),
        ]
        widths = _widths(rows, table, (self.size.width or _ROOM_UNTIL_LAID_OUT) - 1)
        headings, *body = ([self._text(*row[i], width, i < table.left) for i, width in widths.items()] for row in rows)
        if headings == self._headings and len(body) == len(self._body):
            self._replace_changed(body)
        else:
            self.clear(columns=True)
            for heading in headings:
                self.add_column(heading, width=heading.cell_len)
            self.add_rows(body)
        self._headings, self._body = headings, body
        if table.chosen is not None:
            self.move_cursor(row=table.chosen)

    def _replace_changed(self, body: list[list[Text]]) -> None:
        for row, (old, new) in enumerate(zip(self._body, body, strict=True)):
            if old != new:
                with self.repainting_only(Region(0, 1 + row - self.scroll_offset.y, self.size.width, 1)):
                    for column, text in enumerate(new):
                        self.update_cell_at(Coordinate(row, column), text)

    def _text(self, text: str, ink: str, width: int, flush_left: bool) -> Text:
        style, padding = self._look.style(ink), " " * (width - cell_len(text))
        inked = (plain(text), style if ink == "chosen" else Style(color=style.color, bold=style.bold))
        return (
            Text.assemble(inked, padding, no_wrap=True) if flush_left else Text.assemble(padding, inked, no_wrap=True)
        )

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        event.stop()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if self.table.on_pick and (row := event.style.meta.get("row", -1)) >= 0:
            self.post_message(Act(self.table.on_pick(row)))


def _span(cell: Cell, usual_ink: str) -> Span:
    return (cell, usual_ink) if isinstance(cell, str) else cell


def _widths(rows: list[list[Span]], table: TableBlock, room: int) -> dict[int, int]:
    """Of the columns that are kept, each with the gap that parts it from its neighbour."""
    widths = {i: max(cell_len(text) for text, _ in column) for i, column in enumerate(zip(*rows, strict=True))}
    for column in range(1, table.left - 1):  # words beside words need more than one space
        widths[column] += 1
    for column in table.spare:
        if sum(widths.values()) + len(widths) - 1 > room:
            del widths[column]
    gap = min(max((room - sum(widths.values())) // max(len(widths) - 1, 1), 1), 3)
    # A gap follows a column that is flush left, and comes before one that is flush right.
    last_left = max((i for i in widths if i < table.left), default=min(widths))
    return {i: width if i == last_left else width + gap for i, width in widths.items()}
