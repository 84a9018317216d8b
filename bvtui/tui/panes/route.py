"""The overview's diagnosis: the route through the flowchart, and where it ends."""

from bvtui.analyses.findings import Findings
from bvtui.analyses.verdicts import BEST_OF_FAMILY
from bvtui.core.text import sentence
from bvtui.render.flowchart import Flowchart
from bvtui.render.text import VERDICT_INKS, Row, prose
from bvtui.tui.scene import Scene
from bvtui.tui.summary import SEE_REMEDIES
from bvtui.tui.widgets.blocks import Chart, PaneContents
from bvtui.tui.widgets.pane import Pane


class RoutePane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        found = scene.findings()
        if scene.state.truth_hidden:
            chart = Flowchart(found.walk, found.unsettled, asked=0, with_floor=False)
            return PaneContents(
                "Diagnosis", "T training, V validation", {"chart": Chart(chart), "words": prose("Bias or variance?")}
            )
        words = [*verdict_rows(found), *prose(advice(found), "dim")]
        chart = Flowchart(found.walk, found.unsettled)
        return PaneContents("Diagnosis", "T train  V validation  F floor", {"chart": Chart(chart), "words": words})


def verdict_rows(found: Findings) -> list[Row]:
    return prose(found.headline, VERDICT_INKS[found.verdict])


def advice(found: Findings) -> str:
    if found.capacity_cannot_help:
        return f"{BEST_OF_FAMILY} {SEE_REMEDIES}."
    return sentence(found.advice)
