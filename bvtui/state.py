"""What the user is looking at, frozen, and its pure transitions."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, TypeVar

from bvtui.analyses.crowd import Crowd
from bvtui.core.measures.hand import Hand
from bvtui.core.measures.plane import COLUMNS, ROWS, Spots
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.presets import preset_named
from bvtui.core.settings.record import Record
from bvtui.experiment import Experiment
from bvtui.figures.curves import ChartStyle
from bvtui.pages import FIRST_PAGE, PAGES, SIDE, UNLISTED, Page, pages_of, suited

T = TypeVar("T")

# Shares of the domain. A line misses the textbook wave at both, and degree 4 does not. A flexible fit scatters only
# near an edge, so with a probe in the middle its darts would make a streak.
PROBES = (0.055, 0.935)


class Visit(NamedTuple):
    """One trip round the diagnosis loop."""

    verdict: str
    remedy: str
    before: float
    after: float
    unsettled: bool


@dataclass(frozen=True)
class State:
    # What undo takes back
    experiment: Experiment = field(default_factory=lambda: Experiment.of(Settings()))
    scores: Scores = field(default_factory=Scores)
    hand: Hand = field(default_factory=Hand)
    pinned: Experiment | None = None
    trail: tuple[Visit, ...] = ()

    # How it is shown
    page: Page = FIRST_PAGE
    pane: str = FIRST_PAGE.panes[0]  # the chart that a small screen shows
    focus: str = SIDE  # the pane that has the keys
    zoomed: bool = False
    form_open: bool = False  # on a small screen the settings are one line until they are wanted
    chart: ChartStyle = "stacked"  # a chart with nothing to stack is then linear
    beside: bool = False  # the pinned experiment is laid beside this one
    probes: tuple[float, float] = PROBES
    spots: Spots | None = None  # the probes on a map, once they have been moved
    shown: int | None = None  # how far Space has stepped; None shows everything
    truth_hidden: bool = False  # with all that gives it away
    probes_shown: bool = True  # on the fits. A lesson may keep these back, and the sum, until it has explained them.
    sum_shown: bool = True
    starred: bool = True  # off while the task is to find the best
    remedy: int | None = None  # None until one is chosen, which stands for the best
    along_one_x: bool = False  # a lesson's pages stay as it names them, even on a table of several features
    crowd: Crowd = field(default_factory=Crowd)  # on the pages of a class's own fits

    def __post_init__(self) -> None:
        page = suited(self.page, self.experiment, self.along_one_x)
        if page is not self.page:
            pane = self.pane if self.pane in page.panes else page.panes[0]
            moved = {"page": page, "pane": pane, "focus": SIDE if self.focus == SIDE else pane, "shown": None}
            vars(self).update(moved)

    @classmethod
    def of_preset(cls, name: str) -> Self:
        preset = preset_named(name)
        pinned = None if preset.against is None else Experiment.of(Settings.of(preset.against))
        state = cls(Experiment.of(Settings.of(preset.settings)), pinned=pinned, beside=preset.beside)
        return replace(state.on_page(PAGES[preset.page]), shown=preset.shown, probes=preset.probes or PROBES)

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    @property
    def record(self) -> Record:
        """What the form edits on this page."""
        record: Record = getattr(self, self.page.record)
        return record

    @property
    def subject(self) -> Experiment | Scores:
        """What is diagnosed on this page."""
        return self.scores if self.record is self.scores else self.experiment

    @property
    def log(self) -> bool:
        return self.chart == "log"

    @property
    def compared_with(self) -> Experiment | None:
        """What is laid beside the experiment on this page."""
        return self.pinned if self.beside and self.page.compares else None

    @property
    def map_probes(self) -> Spots | None:
        """None unless the darts are thrown at a map."""
        usual = self.experiment.source.spots
        return usual and (self.spots or usual)

    @property
    def next_page(self) -> Page:
        """The one after this in its view, of those that have something to show."""
        if self.page.view == UNLISTED:
            return self.page
        pages = (
            page for page in pages_of(self.page.view) if page.name == self.page.name or page.suits(self.experiment)
        )
        return _around(
            tuple(dict.fromkeys(suited(page, self.experiment, self.along_one_x) for page in pages)), self.page, 1
        )

    def value(self, name: str) -> Any:
        """A setting's value in effect."""
        return self.experiment.value(name) if self.record is self.settings else getattr(self.record, name)

    def with_experiment(self, experiment: Experiment) -> Self:
        return replace(self, experiment=experiment, remedy=None)

    def with_record(self, record: Record) -> Self:
        """This reads a table, if the record names one that is not yet open."""
        match record:
            case Settings():
                return self.with_experiment(self.experiment.with_settings(record))
            case Scores():
                return replace(self, scores=record)
        assert isinstance(record, Hand)
        return replace(self, hand=record)

    def with_capacity_moved(self, by: int) -> Self:
        experiment = self.experiment
        return self.with_experiment(
            experiment.replacing(capacity=_along(experiment.capacities, experiment.capacity, by))
        )

    def with_cursor_at(self, value: float) -> Self:
        """Along whichever axis is swept."""
        return self.with_experiment(self.experiment.change(**{self.settings.swept: value}))

    def with_cursor_moved(self, by: int) -> Self:
        experiment = self.experiment
        values = experiment.axis.ordered((*experiment.values, experiment.cursor))
        return self.with_cursor_at(_along(values, experiment.cursor, by))

    def reseeded(self) -> Self:
        return self.with_experiment(self.experiment.replacing(seed=(self.settings.seed + 1) % 2**32))

    def on_page(self, page: Page) -> Self:
        focus = page.panes[0] if page.focus_on == "chart" else SIDE
        moved = replace(self, page=page, pane=page.panes[0], focus=focus, zoomed=False, shown=None)
        return replace(moved, form_open=self.form_open and focus == SIDE)

    def focused_on(self, pane: str) -> Self:
        return replace(self, focus=pane, pane=self.pane if pane == SIDE else pane, form_open=pane == SIDE)

    def with_focus_moved(self, by: int) -> Self:
        if self.page.focus_on == "side only" and not self.zoomed:
            return replace(self, pane=_around(self.page.panes, self.pane, by))
        if self.focus == SIDE and by > 0:
            return self.focused_on(self.pane)
        panes = self.page.compares if self.compared_with and self.pane in self.page.compares else self.page.panes
        moved = self.focused_on(_around((SIDE, *panes), self.focus, by))
        return replace(moved, pane=self.page.panes[0]) if moved.focus == SIDE else moved

    def with_probe_moved(self, which: int, by: int, up: int = 0) -> Self:
        if self.map_probes:
            spots = list(self.map_probes)
            spots[which] = _share(spots[which][0] + by / (COLUMNS - 1)), _share(spots[which][1] + up / (ROWS - 1))
            return replace(self, spots=(spots[0], spots[1]))
        probes = list(self.probes)
        probes[which] = _share(probes[which] + by / 40)
        return replace(self, probes=(probes[0], probes[1]))

    def stepped_through(self, by: int) -> Self:
        """One more, or one fewer, of whatever the page shows in steps. Past either end it shows all."""
        shown = (self.shown or self.page.step_at_rest) + by
        return replace(self, shown=shown if 0 < shown <= self.page.step_count else None)


def _share(value: float) -> float:
    return min(max(value, 0), 1)


def _along(values: tuple[float, ...], value: float, by: int) -> float:
    return values[min(max(values.index(value) + by, 0), len(values) - 1)]


def _around(names: tuple[T, ...], name: T, by: int) -> T:
    return names[(names.index(name) + by) % len(names)]
