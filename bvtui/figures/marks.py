"""What a chart is made of. Every position is in the data's own units."""

from dataclasses import dataclass, replace
from typing import Literal

from bvtui.core.stacks import Array, Values
from bvtui.figures.scales import Scale, Stops

# The ink of each term, wherever it appears.
TERM_INKS = {"bias2": "bias", "bias2_plus_noise": "bias", "variance": "variance", "noise": "noise", "total": "total"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    ink: str
    label: str = ""
    gives_truth_away: bool = False  # it gives the truth away, so it goes when the truth is hidden


@dataclass(frozen=True, kw_only=True)
class Line(Mark):
    """Through a few points, and named where it runs. NaN leaves a gap."""

    x: Values
    y: Values
    dashed: bool = False
    unsettled: Values = ()  # the x of figures not to be trusted


@dataclass(frozen=True, eq=False, kw_only=True)
class Curves(Mark):
    """Any number of finely sampled curves, (k, m), at evenly spaced x across the whole chart."""

    y: Array
    dashed: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Mark):
    x: Array
    y: Array
    glyph: str = "•"


@dataclass(frozen=True, kw_only=True)
class Cursor(Mark):
    """A rule at the current value, which marks each line that it crosses."""

    x: float
    ink: str = "accent"


@dataclass(frozen=True, kw_only=True)
class Flag(Mark):
    """On the x axis."""

    x: float
    glyph: str


@dataclass(frozen=True, kw_only=True)
class Token(Mark):
    """One thing, or several alike, at places along a lane. With a `length`, each fills that much of it."""

    x: Values
    glyph: str
    length: float = 0


@dataclass(frozen=True, kw_only=True)
class Lane(Mark):
    """A row of its own under the chart, along the same x axis."""

    tokens: tuple[Token, ...]
    note: str = ""  # at its right-hand end


@dataclass(frozen=True, eq=False, kw_only=True)
class Figure:
    x: Scale | Stops
    y: Scale | None  # None if there are only lanes
    marks: tuple[Mark, ...]  # later ones are drawn over earlier ones
    title: str = ""
    caption: str = ""
    shape: Literal["axes", "board"] = "axes"

    def hiding_truth(self, hidden: bool = True) -> "Figure":
        return replace(self, marks=tuple(mark for mark in self.marks if not mark.gives_truth_away)) if hidden else self

    def __getitem__(self, label: str) -> Mark:
        return {mark.label: mark for mark in reversed(self.marks)}[label]
