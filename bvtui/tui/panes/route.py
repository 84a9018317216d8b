"""The overview's diagnosis: the route through the flowchart, and where it ends."""

from bvtui.analyses.findings import Findings
from bvtui.analyses.verdicts import BEST_OF_FAMILY, VERDICTS
from bvtui.core.text import only_if, sentence
from bvtui.figures.diagnosis import error_bars, share_bars
from bvtui.figures.flowchart import VERDICT_INKS, flowchart
from bvtui.pages import DIAGNOSE, VIEWS
from bvtui.render.text import Row, prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Chart, PaneContents
from bvtui.tui.widgets.pane import Pane

_SEE_REMEDIES = f"press {VIEWS.index(DIAGNOSE) + 1} for remedies"


class RoutePane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        found, hidden = scene.findings(), scene.state.truth_hidden
        chart = flowchart(found, asked=0, with_floor=False) if hidden else flowchart(found)
        bars = share_bars(found) if found.shares and not hidden else error_bars(found, with_floor=not hidden)
        return PaneContents(
            "Diagnosis" if found.shares else "Diagnosis from the two errors",
            "" if hidden or scene.on_paper else _SEE_REMEDIES,
            {
                "errors": Chart(bars),
                "chart": Chart(chart),
                "words": prose("Bias or variance?") if hidden else _ending(found),
            },
        )


def _ending(found: Findings) -> list[Row]:
    true_state = found.truth.true_state if found.truth else found.verdict
    doubts = [
        *only_if(found.close, "too close to call"),
        *only_if(true_state != found.verdict, "the true terms disagree"),
    ]
    reading = VERDICTS[found.verdict].name
    # A table's remedies are measured, and may say otherwise than the usual advice.
    remark = "; ".join(doubts) or ("" if found.shares else found.brief_advice)
    return [[(f"▶ {reading}", VERDICT_INKS[found.verdict]), *only_if(remark, (f": {remark}", "text"))]]


def verdict_rows(found: Findings) -> list[Row]:
    return prose(found.headline, VERDICT_INKS[found.verdict])


def advice(found: Findings) -> str:
    return BEST_OF_FAMILY if found.capacity_cannot_help else sentence(found.advice)
