"""A Matplotlib figure that is measured in points from its top left corner, and the boxes that it is cut into."""

import io
import threading
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from bvtui.render.paper.inks import WHITE, Style, stroke
from bvtui.render.paper.lettering import BODY, Type

_POINTS_TO_AN_INCH = 72
_PIXELS_ACROSS = 2400
# Nothing that differs from one run to the next, so that the same figure is the same file.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
# TrueType in a PDF, which publishers ask for; outlines in an SVG, which need no font to be seen.
_FILE_SETTINGS: Any = {"pdf.fonttype": 42, "pdf.use14corefonts": False, "svg.fonttype": "path", "svg.hashsalt": "bvtui"}
# Hinting would make words wider than they were measured, by an amount that depends on the resolution.
_DRAWING_SETTINGS: Any = {"text.hinting": "no_hinting"}
_LENDING = threading.RLock()


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.middle[0] - width / 2, self.middle[1] - height / 2, width, height)


class Heights(NamedTuple):
    least: float
    most: float  # more would only be empty

    def plus(self, height: float) -> "Heights":
        return Heights(self.least + height, self.most + height)


class Sheet(Figure):
    """It is no figure of pyplot's, so it needs no display and is freed like any other object."""

    @classmethod
    def of_size(cls, width: float, height: float) -> "Sheet":
        sheet = cls((width / _POINTS_TO_AN_INCH, height / _POINTS_TO_AN_INCH), facecolor=WHITE)
        sheet.set_layout_engine("none")
        return sheet

    @property
    def in_points(self) -> Transform:
        width, height = self.get_size_inches() * _POINTS_TO_AN_INCH
        return Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.transFigure

    def write(
        self, x: float, y: float, text: str, ink: str = "text", style: Type = BODY, align: str = "left", **more: Any
    ) -> None:
        """`y` is the middle of the line. Words on one line share a baseline, whatever their letters."""
        if text.strip():
            place: Style = {"transform": self.in_points, "ha": align, "va": "baseline"}
            self.add_artist(Text(x, y + 0.36 * style.size, **style.lettered(text, ink) | place | more))

    def rule(self, x: list[float], y: list[float], ink: str = "faint", width: float = 0.8) -> None:
        self.add_artist(Line2D(x, y, linewidth=width, linestyle="-", color=stroke(ink), transform=self.in_points))

    def bare_axes(self, box: Box) -> Axes:
        """With no spine or tick, whatever style the user has set for their own figures."""
        (left, bottom), (right, top) = (self.in_points - self.transFigure).transform(
            [(box.left, box.bottom), (box.right, box.top)]
        )
        axes = self.add_axes((left, bottom, right - left, top - bottom), facecolor="none", axisbelow=True)
        axes.spines[:].set(visible=False, color=stroke("dim"), linewidth=0.8)
        axes.grid(False)
        axes.tick_params(which="both", color=stroke("dim"), direction="out", length=3.5, width=0.8, pad=3)
        axes.tick_params(which="both", left=False, bottom=False, top=False, right=False)
        axes.tick_params(labelleft=False, labelbottom=False)
        return axes

    # Matplotlib takes these few choices only from its global settings, so those are lent for the length of a call.

    def draw(self, renderer: RendererBase) -> None:
        with _LENDING, matplotlib.rc_context(_DRAWING_SETTINGS):
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with _LENDING, matplotlib.rc_context(_FILE_SETTINGS):
            super().savefig(*arguments, **options)

    def as_file(self, kind: str, pixels_across: int = _PIXELS_ACROSS) -> bytes:
        file, dpi = io.BytesIO(), pixels_across / self.get_figwidth()
        whole: Style = {"bbox_inches": self.bbox_inches, "facecolor": WHITE, "transparent": False}
        self.savefig(file, format=kind, dpi=dpi, metadata=_METADATA[kind], **whole)
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        """A notebook learns to show figures only when pyplot is first used."""
        return self.as_file("png", _PIXELS_ACROSS // 2)
