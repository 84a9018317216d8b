"""A student's own points, and the whole class's fits and darts."""

from dataclasses import replace

from bvtui.analyses.crowd import deal, terms_of
from bvtui.core.text import counted, exact, rounded
from bvtui.figures.crowd import everyones_darts, everyones_fits
from bvtui.figures.fits import one_fit
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane


class OwnPointsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        experiment, own = scene.experiment, scene.state.crowd.own
        portrait = scene.ask(deal, experiment).portrait({own or 0: experiment.capacity})
        figure = one_fit(replace(portrait, truth=None))
        whose = "One set of points" if own is None else "Your points"
        title = f"{whose}, fitted at {experiment.family.capacity.name(experiment.capacity)}"
        return PaneContents.of(replace(figure, title=title, caption="", y_label="y"))


class ClassFitsPane(Pane):
    NOUN, draw = "fit", staticmethod(everyones_fits)

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        experiment, crowd, dealt = scene.experiment, scene.state.crowd, scene.ask(deal, scene.experiment)
        if not (chosen := dealt.capacities_of(crowd, experiment.capacity)):
            return PaneContents("The class", notice="Nobody has chosen a fit yet.")
        portrait, own = dealt.portrait(chosen), list(chosen).index(crowd.own) if crowd.own in chosen else None
        axis, low, high = experiment.family.capacity, min(chosen.values()), max(chosen.values())
        at = axis.name(low) if low == high else f"{axis.brief_label} {exact(low)} to {exact(high)}"
        title = f"{counted(len(chosen), cls.NOUN)}, {at}{', simulated' if crowd.is_simulated else ''}"
        bias2, variance = map(rounded, terms_of(portrait))
        figure = replace(cls.draw(portrait, own, scene.state.probes), title=title)
        return PaneContents.of(figure, terms=prose(f"This class: bias² {bias2}, variance {variance}"))


class ClassBoardPane(ClassFitsPane):
    NOUN, draw = "dart", staticmethod(everyones_darts)
