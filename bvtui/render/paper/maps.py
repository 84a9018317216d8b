"""The marks of a decision map."""

from matplotlib.axes import Axes

from bvtui.figures.marks import Border, Region, Tag
from bvtui.render.paper.inks import WHITE, Style, fill, stroke
from bvtui.render.paper.lettering import SMALL


def draw_on_a_map(axes: Axes, mark: Region | Border | Tag, line: Style) -> None:
    axes.grid(False)
    match mark:
        case Region() if (deepest := mark.depth.max()) > 0:
            axes.contourf(mark.x, mark.y, mark.depth, [0, 2 * deepest], colors=[fill(mark.ink)], zorder=1)
        case Border():
            style = {"colors": line["color"], "linewidths": line["linewidth"] * 0.8, "linestyles": [line["linestyle"]]}
            for depth in (each for each in mark.depths if each.min() < 0 < each.max()):
                axes.contour(mark.x, mark.y, depth, [0], zorder=3.5 if mark.dashed else 3, **style)
        case Tag():
            backing = {"boxstyle": "round,pad=0.2", "facecolor": WHITE, "edgecolor": stroke(mark.ink), "linewidth": 0.8}
            place = {"ha": "center", "va": "center", "bbox": backing, "zorder": 6}
            axes.text(mark.x, mark.y, "").set(**SMALL.bold.lettered(mark.text, mark.ink), **place)
