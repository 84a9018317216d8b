"""Why the terms add up, with each piece of the square measured."""

from dataclasses import replace

from bvtui.analyses.derivation import DRAWS, measured_pieces, typical_miss
from bvtui.analyses.report import Listing, Report
from bvtui.core.errors import BadInput
from bvtui.core.sources.number_world import NumberWorld
from bvtui.figures.derivation import six_pieces, three_legs
from bvtui.figures.marks import Figure, Lane
from bvtui.figures.messages import Wordings
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Block, Chart, PaneContents
from bvtui.tui.widgets.pane import Pane

_REASONS = (
    "Add and subtract the truth and the average fit: nothing has changed yet.",
    "Squaring gives three squares and three cross terms. Now average them.",
    "2εb vanishes: b is fixed at each x, and the noise averages zero.",
    "2εd vanishes: new noise knows nothing of the set that was fitted.",
    "2bd vanishes: b is fixed at each x, and d averages zero.",
    "Three squares are left: error = bias² + variance + noise.",
)
_NO_TRUTH = "Measuring each piece takes the truth, and a table has none."
_OF_LABELS = "This page squares a miss in numbers. For labels, Fits has a page that maps each term."


def _measured(scene: Scene) -> list[dict[str, float]]:
    if not isinstance(world := scene.experiment.source.world, NumberWorld):
        raise BadInput(_OF_LABELS if world else _NO_TRUTH)
    return [measured_pieces(world, scene.portrait(), draws) for draws in DRAWS]


def _names_only(lanes: Figure) -> Figure:
    return replace(lanes, marks=tuple(replace(each, items=()) for each in lanes.marks if isinstance(each, Lane)))


class DerivationPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        title, state = "Why the terms add up", scene.state
        if not isinstance(world := scene.experiment.source.world, NumberWorld):
            return PaneContents(title, notice=_OF_LABELS if world else _NO_TRUTH)
        step, is_wild = state.shown or len(_REASONS), "variance" in scene.terms().unsettled
        pieces = six_pieces(_measured(scene), 0 if state.truth_hidden else step, is_wild)
        legs = three_legs(typical_miss(world, scene.portrait()))
        blocks: dict[str, Block | None] = {
            "walk": prose("One miss, in three legs:", "strong"),
            "legs": Chart(_names_only(legs) if state.truth_hidden else legs),
            "square": prose("Its square has six pieces. Their averages over:", "strong") if step > 1 else None,
            "pieces": Chart(pieces) if step > 1 else None,
            "reason": prose(_REASONS[step - 1]) if state.shown else None,
        }
        return PaneContents(title, f"each miss has its own set, x and noise  at {scene.where}", blocks)

    @classmethod
    def message(cls, scene: Scene) -> Wordings:
        return ["The cross terms average to zero, so error = bias² + variance + noise."]

    @classmethod
    def report(cls, scene: Scene) -> Report:
        rows = [{"draws": draws, **means} for draws, means in zip(DRAWS, _measured(scene), strict=True)]
        return Listing("derivation", scene.experiment.reproduction(), rows)
