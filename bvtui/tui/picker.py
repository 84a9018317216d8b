"""Choosing a table's target from its columns."""

from dataclasses import dataclass, replace

from bvtui.analysis.lab import Ask
from bvtui.core.settings import Settings
from bvtui.data import is_bundled, sheet_for
from bvtui.lessons.card import Card, Guide, Move, option_row
from bvtui.state import State
from bvtui.views import FORM


def lacks_target(settings: Settings) -> bool:
    if settings.data is None or settings.target or is_bundled(settings.data):
        return False
    return sheet_for(settings).target is None


@dataclass(frozen=True)
class ColumnPicker(Guide):
    settings: Settings
    alone = True

    def opened(self, state: State) -> Move:
        # A table's target is most often its last column.
        return self, replace(state, focus=FORM, row=option_row(len(sheet_for(self.settings).names) - 1))

    def card(self, state: State, ask: Ask) -> Card:
        sheet = sheet_for(self.settings)
        chosen = next((name for i, name in enumerate(sheet.names) if option_row(i) == state.row), sheet.names[0])
        sample = ", ".join(str(cell)[:16] for cell in sheet.cells[chosen].head(4))
        caption = f"{len(sheet.cells):,} rows, starting {sample}"
        return Card(
            "Which column do you want to predict?", "", "Enter picks", options=tuple(sheet.names), caption=caption
        )

    def answered(self, reply: int | str, state: State, ask: Ask) -> Move:
        target, named = sheet_for(self.settings).names[int(reply)], self.settings.features
        features = tuple(name for name in named or () if name.casefold() != target.casefold())
        settings = self.settings.change(target=target, features=features or None)
        return None, replace(state.with_settings(settings), row="capacity")
