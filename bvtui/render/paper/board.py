"""A figure drawn as a round board."""

import numpy as np
from matplotlib.patches import Circle

from bvtui.figures.dartboard import BULLSEYE, RINGS
from bvtui.figures.marks import Disc, Figure, Points
from bvtui.figures.scales import Scale
from bvtui.render.paper.inks import fill, stroke
from bvtui.render.paper.lettering import BODY
from bvtui.render.paper.scales import TICKS_DEEP, Ticks, rule_axis, ticks_across, width_of_y_axis
from bvtui.render.paper.sheet import Box, Sheet
from bvtui.render.paper.symbols import put

MARGIN_BELOW = TICKS_DEEP + BODY.line + 3
DISC_OPACITY = 0.55
_BEYOND_THE_RIM, _FAR = 1.05, 100  # in radii


def draw_board(sheet: Sheet, box: Box, figure: Figure, room: float) -> None:
    """In a square box, with its axes outside that. It has only those that are labelled.

    `room` is the width that the label under it may take.
    """
    assert isinstance(figure.x, Scale)
    radius, side, axes = figure.x.high, box.width, sheet.bare_axes(box)
    reach = _BEYOND_THE_RIM * radius
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach))
    for axis, label, length in ((axes.xaxis, figure.x_label, room), (axes.yaxis, figure.y_label, side + 10)):
        if label:
            rule_axis(axis, _ticks(figure), label, length)
    for number, share in enumerate(RINGS):
        axes.add_patch(_circle(0, 0, share * radius, "other ring" if number % 2 else "ring"))
    size = min(max(side / 50, 3.8), 7)
    for mark in figure.marks:
        if mark.ink == "bullseye":
            axes.add_patch(_circle(0, 0, BULLSEYE * radius, mark.ink)).set_zorder(2)
        elif isinstance(mark, Disc):
            # Shrinking a huge one towards the bullseye changes little of what falls on the board.
            shrink = min(_FAR * radius / max(abs(mark.x), abs(mark.y), mark.radius, radius), 1)
            disc = axes.add_patch(_circle(shrink * mark.x, shrink * mark.y, shrink * mark.radius, mark.ink))
            board = Circle((0, 0), radius, transform=axes.transData)
            disc.set(alpha=DISC_OPACITY, clip_path=board)
            outline = axes.add_patch(_circle(shrink * mark.x, shrink * mark.y, shrink * mark.radius, mark.ink))
            outline.set(fill=False, linewidth=1.8, zorder=5, clip_path=board)  # over the darts, which would bury it
        elif isinstance(mark, Points):
            x, y = (np.clip(each, -1e150, 1e150) for each in (mark.x, mark.y))
            # What misses is pinned to the rim, so that a wild model cannot look tidy.
            shrink = radius / np.maximum(np.hypot(x, y), radius)
            put(axes, x * shrink, y * shrink, mark.glyph, mark.ink, size + 2 * bool(mark.glyph), label=mark.label)


def _circle(x: float, y: float, radius: float, ink: str) -> Circle:
    return Circle((x, y), radius, facecolor=fill(ink), edgecolor=stroke(ink), linewidth=0.7)


def _ticks(figure: Figure) -> Ticks:
    return ticks_across(figure.x, 260)


def margin_left(figure: Figure, side: float) -> float:
    return width_of_y_axis(_ticks(figure), figure.y_label, side + 10)
