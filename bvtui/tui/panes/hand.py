"""The sum by hand, a line at a time."""

import math
from dataclasses import replace

from bvtui.analyses.hand import Decomposition
from bvtui.analyses.report import Report
from bvtui.figures.hand import distances
from bvtui.figures.messages import Wordings
from bvtui.render.text import Row
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane

_INKS = {"bias²": "bias", "variance": "variance", "noise": "noise", "total": "total"}


class HandPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, hand = scene.state, scene.state.hand
        to_show = 0 if state.truth_hidden else state.shown or math.inf
        rows: list[Row] = []
        count = 0
        for title, steps in Decomposition(hand).routes().items():
            rows += [[(title, "dim")]]
            for step in steps:
                count += 1
                working: Row = (
                    [(step.sum, "text"), (f" = {step.result}", "strong")] if count <= to_show else [("?", "dim")]
                )
                rows.append([(f"{step.term:<9}", _INKS.get(step.term, "text")), *working])
        agree = count <= to_show and math.isclose(hand.total, hand.direct, rel_tol=1e-6, abs_tol=1e-12)
        figure = distances(hand, to_show)
        caption = "  ".join(filter(None, [figure.caption, "✓ Both routes agree" if agree else ""]))
        return PaneContents.of(replace(figure, caption=caption), working=rows)

    @classmethod
    def message(cls, scene: Scene) -> Wordings:
        return ["Bias is how far off the mean is. Variance is how far the predictions spread."]

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return Decomposition(scene.state.hand)
