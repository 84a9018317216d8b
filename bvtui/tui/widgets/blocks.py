"""What a pane can hold. A pane's content is a pure function of the scene that returns these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bvtui.figures.drawing import Drawing
from bvtui.render.text import Row, Span
from bvtui.tui.session import Command

Cell: TypeAlias = str | Span


class Chart(NamedTuple):
    drawing: Drawing
    on_pick: Callable[[float], Command] | None = None  # given the value on the x axis, or the lane, that was clicked


class TableBlock(NamedTuple):
    headings: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    left: int = 1  # so many columns are flush left
    spare: Sequence[int] = ()  # the columns to drop, in order, until it fits
    chosen: int | None = None  # the row to keep in sight
    on_pick: Callable[[int], Command] | None = None  # given the row that was clicked


Block: TypeAlias = Chart | TableBlock | list[Row]


@dataclass(frozen=True)
class PaneContents:
    title: str
    caption: str = ""
    # By name, from top to bottom. A name is also the widget's class in `app.tcss`. None leaves one out for now.
    blocks: dict[str, Block | None] = field(default_factory=dict)
    notice: str = ""  # said in place of the blocks

    @classmethod
    def of(
        cls, figure: Drawing, on_pick: Callable[[float], Command] | None = None, **below: Block | None
    ) -> "PaneContents":
        return cls(figure.title, figure.caption, {"chart": Chart(figure, on_pick), **below})

    @classmethod
    def veiled(cls, title: str) -> "PaneContents":
        return cls(title, notice="Hidden for now: predict first.")
