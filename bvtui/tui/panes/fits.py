"""The cloud of fits, and the terms along x."""

from dataclasses import replace

from bvtui.analyses.report import Listing, Report
from bvtui.figures.fits import Probes, cloud_of_fits, terms_along_x
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class _OfFits(Pane):
    @classmethod
    def probes(cls, scene: Scene) -> Probes | None:
        """They are marked where there is a dartboard to explain."""
        return scene.state.probes if "board" in scene.state.page.panes else None

    @classmethod
    def report(cls, scene: Scene) -> Report:
        portrait = scene.portrait()
        columns = {"x": portrait.x, "truth": portrait.truth, "average": portrait.average}
        columns |= {"bias2": portrait.bias2, "variance": portrait.variance}
        rows = [
            {name: None if values is None else float(values[i]) for name, values in columns.items()}
            for i in range(len(portrait.x))
        ]
        return Listing("fits", scene.experiment.reproduction(), rows)


class CloudPane(_OfFits):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        figure = cloud_of_fits(scene.portrait(), shown=scene.state.shown, probes=cls.probes(scene))
        return PaneContents.of(
            replace(figure, title=f"{figure.title} at {scene.where}").hiding_truth(scene.state.truth_hidden)
        )


class AlongPane(_OfFits):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, title = scene.state, f"Along {scene.portrait().along} at {scene.where}"
        if state.truth_hidden:
            return PaneContents.veiled(title)
        totals = [row.total for row in scene.sweep().ordered]
        most_rigid = min(totals[0], 20 * min(totals))
        figure = terms_along_x(scene.terms(), most_rigid, log=state.log, probes=cls.probes(scene))
        return PaneContents.of(replace(figure, title=f"{title} (log)" if state.log else title))
