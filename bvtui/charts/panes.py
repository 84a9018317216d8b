"""Every pane that a page can name."""

from collections.abc import Callable
from dataclasses import replace

from bvtui.charts import choosing, classics, contest, curves, darts, fits, flow, learning, remedies, working
from bvtui.charts.lines import Line, Panel
from bvtui.charts.scene import Scene

Painter = Callable[[Scene, int, int], Panel]


def _centred(painter: Painter, most_width: int, most_height: int) -> Painter:
    """Text gains nothing from more room, and would be lost in the corner of a large pane."""

    def paint(scene: Scene, width: int, height: int) -> Panel:
        panel = painter(scene, min(width, most_width), min(height, most_height))
        margin: Line = [(" " * max((width - most_width) // 2, 0), "text")]
        above: list[Line] = [[]] * max((height - most_height) // 3, 0)
        return replace(panel, lines=above + [margin + line for line in panel.lines])

    return paint


PAINTERS: dict[str, Painter] = {
    "curves": curves.curves,
    "cloud": fits.cloud,
    "along": fits.along,
    "board": darts.board,
    "boards": classics.boards,
    "route": flow.route,
    "flowchart": _centred(flow.flowchart, 58, 31),
    "findings": flow.findings,
    "remedies": remedies.remedies,
    "levers": _centred(remedies.levers, 88, 24),
    "learning": learning.learning,
    "picks": choosing.picks,
    "penalties": choosing.penalties,
    "ledger": choosing.ledger,
    "folds": choosing.folds,
    "tournament": _centred(contest.tournament, 80, 19),
    "hand": _centred(working.hand, 70, 19),
    "derivation": _centred(working.derivation, 60, 19),
}
