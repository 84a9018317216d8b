"""The spread of the fits, the terms along x, and three fits to the same data."""

from dataclasses import replace
from functools import partial

from bvtui.analyses.report import Listing, Report
from bvtui.analyses.sweeps import Sweep, sweep_with_fits
from bvtui.core.measures.terms import Terms
from bvtui.figures import messages
from bvtui.figures.fits import Probes, cloud_of_fits, terms_along_x
from bvtui.figures.marks import Figure
from bvtui.figures.three_fits import fit_along_x, three_capacities, three_fits
from bvtui.tui.panes.comparing import ComparingPane
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class _OfFits(ComparingPane):
    @classmethod
    def probes(cls, scene: Scene) -> Probes | None:
        """They are marked where there is a dartboard to explain."""
        return scene.state.probes if "board" in scene.state.page.panes and scene.state.probes_shown else None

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
    COMPARISON = "Fits"

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        portrait, room = scene.portrait(), scene.usual_reach()
        figure = cloud_of_fits(portrait, shown=scene.state.shown, probes=cls.probes(scene), room=room)
        return replace(figure, title=f"{figure.title} at {scene.where}").hiding_truth(scene.state.truth_hidden)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        if scene.state.shown == 1:
            return ["One training set, and the curve that is fitted to it."]
        if scene.state.shown:
            return ["Each training set gives a different fit. How much they differ is variance."]
        return messages.of_fits(scene.terms())


class AlongPane(_OfFits):
    COMPARISON = "Removable error along x"

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        scene.portrait()  # refuses if there is none
        ceiling = 3 * min(row.total for row in scene.sweep().rows)
        figure = terms_along_x(scene.terms(), ceiling, style=scene.state.chart, probes=cls.probes(scene))
        return replace(figure, title=f"{figure.title} at {scene.where}{' (log)' if scene.state.log else ''}")

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if scene.state.truth_hidden:
            return PaneContents.veiled(f"Removable error at {scene.where}")
        return super().contents(scene)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        scene.portrait()
        return messages.of_terms_along_x(scene.terms())


class ThreeFitsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        draw = partial(cls.one_fit, scene, number=scene.state.shown or 1)
        return PaneContents.of(three_fits(_along_capacity(scene), draw, hidden=scene.state.truth_hidden))

    @classmethod
    def one_fit(cls, scene: Scene, row: Terms, number: int) -> Figure:
        return fit_along_x(row, number)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_three_fits(list(three_capacities(_along_capacity(scene))))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        rows = [
            {"fit": name, "value": row.value, **{term: row.of(term) for term in (*row.parts, "total", "train")}}
            | {"unsettled": row.unsettled}
            for name, row in three_capacities(_along_capacity(scene)).items()
        ]
        return Listing("three-fits", scene.experiment.reproduction(), rows)


def _along_capacity(scene: Scene) -> Sweep:
    return scene.ask(sweep_with_fits, scene.experiment.along_capacity)
