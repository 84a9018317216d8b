"""The same model on three truths, from nearly straight to wiggly."""

from dataclasses import replace

from bvtui.analyses.report import Listing, Report
from bvtui.analyses.sweeps import sweep_with_fits
from bvtui.core.errors import BadInput
from bvtui.core.text import exact, listed, only_if
from bvtui.figures.curves import capacity_curves
from bvtui.figures.fits import cloud_of_fits
from bvtui.figures.marks import Figure, Panels
from bvtui.figures.messages import Wordings
from bvtui.pages import is_a_curve
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents
from bvtui.tui.widgets.pane import Pane

TRUTHS = {"gentle": "Nearly straight", "wave": "Moderate", "wiggly": "Wiggly"}


def _scenes(scene: Scene) -> dict[str, Scene]:
    if not is_a_curve(scene.experiment):
        raise BadInput("This page changes the truth for three curves, so it needs a world that is a curve along x.")
    along = scene.experiment.along_capacity
    return {
        truth: replace(scene, state=scene.state.with_experiment(along.replacing(truth=truth, domain=None)))
        for truth in TRUTHS
    }


def _only(figure: Figure, title: str, *inks: str) -> Figure:
    """A sixth of the screen has room for few marks, and none for their names."""
    marks = tuple(mark for mark in figure.marks if mark.ink not in inks)
    return replace(figure, title=title, caption="", keyed=True, marks=marks)


class ThreeTruthsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        title, state = f"Three truths under {scene.experiment.model_label}", scene.state
        if state.truth_hidden:
            return PaneContents.veiled("Three truths")
        fits, errors = [], []
        for truth, own in _scenes(scene).items():
            fits.append(_only(cloud_of_fits(own.portrait()), TRUTHS[truth], "bias"))
            curves = capacity_curves(
                own.sweep(), style=state.chart, cursor=own.experiment.capacity, starred=state.starred
            )
            outline = only_if(state.chart == "stacked", "total")
            errors.append(_only(curves, f"error by {own.experiment.axis.brief_label}", *outline))
        rows = (Panels(figures=tuple(row)).on_shared_axes().figures for row in (fits, errors))
        return PaneContents.of(Panels(title=title, figures=tuple(each for row in rows for each in row), across=3))

    @classmethod
    def message(cls, scene: Scene) -> Wordings:
        bests = [own.sweep().best for own in _scenes(scene).values()]
        if not scene.state.starred or None in bests:
            return ["The best capacity depends on the truth."]
        label, values = scene.experiment.family.capacity.brief_label, listed(exact(best or 0) for best in bests)
        return [f"The best {label} depends on the truth: {values}.", f"Best {label}: {values}."]

    @classmethod
    def report(cls, scene: Scene) -> Report:
        sweeps = {truth: scene.ask(sweep_with_fits, own.experiment) for truth, own in _scenes(scene).items()}
        rows = [{"truth": truth} | row for truth, swept in sweeps.items() for row in swept.to_dict()["rows"]]
        return Listing("truths", scene.experiment.reproduction(), rows)
