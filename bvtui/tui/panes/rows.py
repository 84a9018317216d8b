"""A table of several features, row by row."""

from dataclasses import replace

from bvtui.analyses.report import Report
from bvtui.analyses.rows import row_by_row
from bvtui.figures import messages
from bvtui.figures.rows import WORST, predicted_against_actual, worst_rows
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class _OfRows(Pane):
    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(row_by_row, scene.experiment)


class PredictedPane(_OfRows):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        figure = predicted_against_actual(scene.ask(row_by_row, scene.experiment))
        where = scene.experiment.family.capacity.name(scene.experiment.capacity)
        return PaneContents.of(replace(figure, title=f"{figure.title} at {where}"))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return [
            "A row's spread is how far its prediction would move with other training rows: variance.",
            "A prediction's spread, over other training rows, is variance.",
        ]


class WorstPane(_OfRows):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        return PaneContents.of(worst_rows(scene.ask(row_by_row, scene.experiment)))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        found = scene.ask(row_by_row, scene.experiment)
        worst = found.worst(WORST)
        rows, share = sum(len(each.rows) for each in worst), sum(each.share for each in worst)
        if scene.experiment.settings.group:
            of_rows = rows / len(found.rows)
            return [f"These {len(worst)} groups have {of_rows:.0%} of the rows, and {share:.0%} of the error."]
        return [f"These {rows:,} of the {len(found.rows):,} rows scored carry {share:.0%} of the error."]
