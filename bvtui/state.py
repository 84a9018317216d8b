"""What the user is looking at, frozen, and its pure transitions."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, cast

from bvtui.analysis.plan import plan
from bvtui.core.hand import Hand
from bvtui.core.kinds import Kind, Number
from bvtui.core.presets import preset_named
from bvtui.core.record import Record
from bvtui.core.scores import Scores
from bvtui.core.settings import Settings
from bvtui.views import FORM, PAGES, Page, pages_of

# Shares of the domain. Near the edges, where a flexible fit scatters most and a line still misses.
PROBES = (0.07, 0.945)


class Visit(NamedTuple):
    """One trip round the diagnosis loop."""

    verdict: str
    remedy: str
    before: float
    after: float
    unsettled: bool


@dataclass(frozen=True)
class State:
    settings: Settings = field(default_factory=Settings)
    scores: Scores = field(default_factory=Scores)
    hand: Hand = field(default_factory=Hand)
    pinned: Settings | None = None
    trail: tuple[Visit, ...] = ()
    page_name: str = "explore"
    focus: str = FORM
    pane: str = "curves"  # the chart that a small screen shows
    zoomed: bool = False
    row: str = "capacity"
    unfolded: bool = False
    log: bool = True
    probes: tuple[float, float] = PROBES
    shown: int | None = None  # how far Space has stepped; None shows everything
    hidden: bool = False
    starred: bool = True  # off while the task is to find the best
    remedy: int | None = None  # None until one is chosen, which stands for the best

    @property
    def page(self) -> Page:
        return PAGES[self.page_name]

    @property
    def next_page(self) -> str:
        return _around(pages_of(self.page.view), self.page_name, 1)

    @property
    def focusable(self) -> list[str]:
        return [FORM, *self.page.panes]

    @property
    def record(self) -> Record:
        """What the form edits on this page."""
        record: Record = getattr(self, self.page.record)
        return record

    def rows(self) -> list[str]:
        """The form's rows: those that apply and are common or changed, or all of them once unfolded."""
        record, changed = self.record, self.record.changed()
        if not isinstance(record, Settings):
            return list(record.declared())
        groups = ("World", "Model", "Diagnosis" if self.page.view in ("diagnose", "select") else "Sweep")
        absent = {"params", "estimator"} if record.estimator is None else set()
        return [
            name
            for name, each in record.declared().items()
            if name not in absent
            and (
                (self.unfolded and not record.belongs_elsewhere(name))
                or (not record.why_unused(name) and (name in changed or (each.group in groups and not each.rare)))
            )
        ]

    def value(self, name: str) -> Any:
        """A row's value in effect."""
        return plan(self.settings).value(name) if self.record is self.settings else getattr(self.record, name)

    def kind(self, name: str) -> Kind:
        if self.record is self.settings and name == "capacity":
            planned = plan(self.settings)
            return replace(planned.family.capacity.kind, stops=planned.capacities)
        kind = self.record.declared()[name].kind
        if self.record is self.settings and name == "points" and (table := plan(self.settings).table):
            assert isinstance(kind, Number)
            rows = table.dataset.points
            return replace(kind, stops=(*(stop for stop in kind.stops if 10 <= stop < rows), rows))
        return kind

    def with_settings(self, settings: Settings) -> Self:
        plan(settings)  # refuses what only the table or the estimator can rule out
        return replace(self, settings=settings, remedy=None)

    def edited(self, **changes: Any) -> Self:
        """With changes to the record that this page's form edits."""
        record = self.record.change(**changes)
        if isinstance(record, Settings):
            return self.with_settings(record)
        return replace(self, **cast(dict[str, Any], {self.page.record: record}))

    def stepped(self, name: str, by: int) -> Self:
        """With one row stepped to the right or left."""
        if self.record is not self.settings:
            return self.edited(**{name: self.kind(name).step(self.value(name), by)})
        if name == "capacity":
            return self.with_capacity_moved(by)
        value = self.kind(name).step(self.value(name), by)
        while name == "over" and value != "capacity" and self.settings.why_unused(value):
            value = self.kind(name).step(value, by)
        return self if value == self.value(name) else self.edited(**{name: value})

    def with_capacity_moved(self, by: int) -> Self:
        planned = plan(self.settings)
        capacity = _along(planned.capacities, planned.capacity, by)
        return self.with_settings(replace(self.settings, capacity=capacity))

    def with_cursor_at(self, value: float) -> Self:
        """With the cursor moved along whichever axis is swept."""
        return self.with_settings(self.settings.change(**{self.settings.swept: value}))

    def with_cursor_moved(self, by: int) -> Self:
        planned = plan(self.settings)
        values = planned.axis.ordered((*planned.values, planned.cursor))
        return self.with_cursor_at(_along(values, planned.cursor, by))

    def redrawn(self) -> Self:
        return self.with_settings(replace(self.settings, seed=(self.settings.seed + 1) % 2**32))

    def with_preset(self, name: str) -> Self:
        preset = preset_named(name)
        pinned = None if preset.against is None else Settings.of(preset.against)
        return replace(self.with_settings(Settings.of(preset.settings)), pinned=pinned, trail=()).on_page("explore")

    def on_page(self, name: str) -> Self:
        page = PAGES[name]
        # Where Enter should apply a remedy, the chart starts with the keys.
        focus = page.panes[0] if name == "diagnose" or page.wide else FORM
        moved = replace(self, page_name=name, pane=page.panes[0], focus=focus, zoomed=False, shown=None)
        return moved.with_row_in_form()

    def with_row_in_form(self) -> Self:
        rows = self.rows()
        return self if self.row in rows else replace(self, row="capacity" if "capacity" in rows else rows[0])

    def focused_on(self, pane: str) -> Self:
        return replace(self, focus=pane, pane=self.pane if pane == FORM else pane)

    def with_focus_moved(self, by: int) -> Self:
        if self.focus == FORM and by > 0:
            return self.focused_on(self.pane)
        moved = self.focused_on(_around(self.focusable, self.focus, by))
        return replace(moved, pane=self.page.panes[0]) if moved.focus == FORM else moved

    def with_next_chart(self) -> Self:
        """Leaving the keys where they are."""
        return replace(self, pane=_around(list(self.page.panes), self.pane, 1))

    def with_probe_moved(self, which: int, by: int) -> Self:
        probes = list(self.probes)
        probes[which] = min(max(probes[which] + by / 40, 0), 1)
        return replace(self, probes=(probes[0], probes[1]))

    def revealing(self, by: int) -> Self:
        """One more, or one fewer, of whatever the page shows in steps. Past either end it shows all."""
        shown = (self.shown or 0) + by
        return replace(self, shown=shown if 0 < shown <= self.page.steps else None)


def _along(values: tuple[float, ...], value: float, by: int) -> float:
    return values[min(max(values.index(value) + by, 0), len(values) - 1)]


def _around(names: list[str], name: str, by: int) -> str:
    return names[(names.index(name) + by) % len(names)]
