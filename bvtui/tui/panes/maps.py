"""Decision maps: the fits' votes, where each term costs the most, and three fits to the same data."""

from dataclasses import replace

from bvtui.analyses.close_up import close_up
from bvtui.analyses.report import Listing, Report
from bvtui.core.measures.decision_map import DecisionMap
from bvtui.core.measures.terms import Terms
from bvtui.figures import messages
from bvtui.figures.maps import costs_on_a_map, how_fits_vote, newest_fit, one_fit_on_a_map
from bvtui.figures.marks import Figure
from bvtui.tui.panes.comparing import ComparingPane
from bvtui.tui.panes.fits import ThreeFitsPane
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


def _dealt(scene: Scene, sets: int | None, capacity: float | None = None) -> DecisionMap:
    experiment = scene.experiment if capacity is None else scene.experiment.along_capacity.replacing(capacity=capacity)
    return scene.ask(close_up, experiment, preview=True).at(experiment.capacity, sets)


def _of_all_fits(scene: Scene) -> DecisionMap:
    """A table's sweep keeps no map, which most of its pages would pay for and not show."""
    return scene.decision_map() if scene.experiment.source.world else _dealt(scene, None)


def _listing(scene: Scene) -> Report:
    found = _of_all_fits(scene)
    plane, numbers = found.plane, range(1, len(found.votes) + 1)
    columns = {"across": plane.places[:, 0], "up": plane.places[:, 1]}
    columns |= {f"votes_{number}": votes for number, votes in zip(numbers, found.votes, strict=True)}
    if found.truth is not None and found.weights is not None:
        columns |= {f"chance_{number}": chances for number, chances in zip(numbers, found.truth, strict=True)}
        columns |= {"weight": found.weights, **found.terms}
    usual = [plane.classes[label] for label in found.votes.argmax(0)]
    rows = [
        {name: float(values[i]) for name, values in columns.items()} | {"usual": usual[i]} for i in range(len(usual))
    ]
    return Listing("map", scene.experiment.reproduction(), rows)


class MapPane(ComparingPane):
    COMPARISON = "Decision maps"

    @classmethod
    def figure(cls, scene: Scene, other: Scene | None = None) -> Figure:
        state = scene.state
        spots = state.map_probes if "board" in state.page.panes and state.probes_shown and not other else None
        if state.shown:
            figure = newest_fit(_dealt(scene, state.shown), spots=spots)
        else:
            figure = how_fits_vote(_of_all_fits(scene), spots=spots)
        where = scene.experiment.family.capacity.name(scene.experiment.capacity)
        return replace(figure, title=f"{figure.title} at {where}").hiding_truth(state.truth_hidden)

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_map(scene.state.shown, has_truth=scene.experiment.source.world is not None)

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return _listing(scene)


class CostsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if scene.state.truth_hidden:
            return PaneContents.veiled("Where each term costs the most")
        panels = costs_on_a_map(scene.terms(), min(row.total for row in scene.sweep().rows))
        return PaneContents.of(replace(panels, title=f"{panels.title}, at {scene.where}"))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_costs(scene.terms())

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return _listing(scene)


class ThreeMapsPane(ThreeFitsPane):
    @classmethod
    def one_fit(cls, scene: Scene, row: Terms, number: int) -> Figure:
        return one_fit_on_a_map(_dealt(scene, number, row.value))
