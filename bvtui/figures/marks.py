"""What a chart is made of. Every position is in the data's own units."""

from dataclasses import dataclass, replace
from typing import Literal

from bvtui.core.stacks import Array, Values
from bvtui.figures.scales import Scale, Stops

# The ink of each term, wherever it appears.
TERM_INKS = {"bias2": "bias", "bias2_plus_noise": "bias", "variance": "variance", "noise": "noise", "total": "total"}
TERM_INKS |= {"bias": "bias", "bias_plus_noise": "bias", "variance_harmful": "variance", "variance_helpful": "good"}
UNSETTLED_NOTE = "╱╱ too wild to trust"  # in a caption, for the texture


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    ink: str
    label: str = ""
    gives_truth_away: bool = False  # so it goes when the truth is hidden


# On axes


@dataclass(frozen=True, kw_only=True)
class Line(Mark):
    """Through a few points. NaN leaves a gap."""

    x: Values
    y: Values
    dashed: bool = False
    unsettled: Values = ()  # the x of figures not to be trusted


@dataclass(frozen=True, kw_only=True)
class Band(Mark):
    """The area between two lines, behind everything else. NaN leaves a gap."""

    x: Values
    low: Values
    high: Values
    unsettled: Values = ()


@dataclass(frozen=True, kw_only=True)
class Ribbon(Mark):
    """A broad line in the background, which leaves the front to the lines that run along it."""

    x: Values
    y: Values


@dataclass(frozen=True, eq=False, kw_only=True)
class Curve(Mark):
    """A finely sampled line, such as a fit. Its x are in order."""

    x: Array
    y: Array
    dashed: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Mark):
    """They are drawn over any line. On a board, those with no glyph are darts."""

    x: Array
    y: Array
    glyph: str = "●"


@dataclass(frozen=True, eq=False, kw_only=True)
class Region(Mark):
    """The area where a depth is above zero. That is given on a grid, (len(y), len(x))."""

    x: Array
    y: Array
    depth: Array


@dataclass(frozen=True, eq=False, kw_only=True)
class Border(Mark):
    """The line along which any of several depths, (k, len(y), len(x)), passes zero."""

    x: Array
    y: Array
    depths: Array
    dashed: bool = False


@dataclass(frozen=True, kw_only=True)
class Tag(Mark):
    """A letter that stands out at a place."""

    x: float
    y: float
    text: str


@dataclass(frozen=True, kw_only=True)
class Disc(Mark):
    """A round area on a board, over its rings."""

    x: float
    y: float
    radius: float


@dataclass(frozen=True, kw_only=True)
class Cursor(Mark):
    """A rule at the current value, which marks each solid line that it crosses."""

    x: float
    ink: str = "accent"


@dataclass(frozen=True, kw_only=True)
class Flag(Mark):
    """It points out a place: just above height `y`, or else under the x axis."""

    x: float
    y: float | None = None
    glyph: str


# In lanes


@dataclass(frozen=True, kw_only=True)
class Token(Mark):
    """One thing, or several alike, at places along a lane."""

    x: Values
    glyph: str


@dataclass(frozen=True, kw_only=True)
class Bar(Mark):
    """A stretch of a lane. It may run either way."""

    start: float = 0
    end: float
    unsettled: bool = False


@dataclass(frozen=True, kw_only=True)
class Histogram(Mark):
    """A column at each of a lane's stops, filling that share of its height."""

    x: Values
    heights: Values


@dataclass(frozen=True, kw_only=True)
class Lane(Mark):
    """A named row along the x axis."""

    items: tuple[Token | Bar | Histogram, ...]
    detail: str = ""  # goes with its name, where there is room
    note: str = ""  # at its right-hand end
    ink: str = "text"


@dataclass(frozen=True, kw_only=True)
class Rule(Mark):
    """Down through all the lanes."""

    x: float
    ink: str = "faint"


@dataclass(frozen=True, eq=False, kw_only=True)
class Figure:
    x: Scale | Stops
    y: Scale | None  # None if there are only lanes. Otherwise any lanes go under the chart.
    marks: tuple[Mark, ...]  # later ones are drawn over earlier ones
    title: str = ""
    caption: str = ""  # phrases parted by two spaces, the least needed first
    x_label: str = ""
    y_label: str = ""
    keyed: bool = False  # its marks overlap too much to be named where they run
    shape: Literal["axes", "board"] = "axes"

    @property
    def lanes(self) -> list[Lane]:
        return [mark for mark in self.marks if isinstance(mark, Lane)]

    def hiding_truth(self, hidden: bool = True) -> "Figure":
        return replace(self, marks=tuple(mark for mark in self.marks if not mark.gives_truth_away)) if hidden else self

    def __getitem__(self, label: str) -> Mark:
        return {mark.label: mark for mark in reversed(self.marks)}[label]


@dataclass(frozen=True, eq=False, kw_only=True)
class Panels:
    """Small multiples, each under its own title. Figures of lanes go in one row, and share the first one's names."""

    figures: tuple[Figure, ...]
    title: str = ""
    caption: str = ""
    across: int | None = None  # how many go in a row, if that has a meaning

    @property
    def are_lanes(self) -> bool:
        return self.figures[0].y is None

    def on_shared_axes(self) -> "Panels":
        x, y = [each.x for each in self.figures], [each.y for each in self.figures if each.y]
        scales = [each for each in x if isinstance(each, Scale)]
        figures = (
            replace(each, x=Scale.holding(scales) if scales else each.x, y=Scale.holding(y)) for each in self.figures
        )
        return replace(self, figures=tuple(figures))
