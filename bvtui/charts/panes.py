"""Every pane that a page can name."""

from collections.abc import Callable

from bvtui.charts import choosing, classics, contest, curves, darts, fits, flow, learning, remedies, working
from bvtui.charts.lines import Panel
from bvtui.charts.scene import Scene

Painter = Callable[[Scene, int, int], Panel]

PAINTERS: dict[str, Painter] = {
    painter.__name__: painter
    for painter in (
        *(curves.curves, fits.cloud, fits.along, darts.board, classics.boards),
        *(flow.route, flow.flowchart, flow.findings, remedies.remedies, remedies.levers, learning.learning),
        *(choosing.picks, choosing.penalties, choosing.ledger, choosing.folds, contest.tournament),
        *(working.hand, working.derivation),
    )
}
