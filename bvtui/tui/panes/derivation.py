"""Why the terms add up, with each piece of the square measured."""

from typing import NamedTuple

from bvtui.analyses.derivation import DRAWS, measured_pieces
from bvtui.analyses.report import Listing, Report
from bvtui.core.errors import BadInput
from bvtui.core.text import marked, rounded
from bvtui.render.text import Row, prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Cell, PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane


class _Piece(NamedTuple):
    key: str
    symbol: str
    ink: str
    meaning: str
    step: int  # at which its numbers appear


_PIECES = (
    _Piece("bias2", "b²", "bias", "bias²", 2),
    _Piece("variance", "d²", "variance", "variance", 2),
    _Piece("noise", "ε²", "noise", "noise", 2),
    _Piece("noise_bias", "2εb", "text", "→ 0", 3),
    _Piece("noise_variance", "2εd", "text", "→ 0", 4),
    _Piece("bias_variance", "2bd", "text", "→ 0", 5),
)
_SPLIT: list[Row] = [
    [("y − fit = ", "text"), ("ε", "noise"), (" + ", "text"), ("b", "bias"), (" + ", "text"), ("d", "variance")],
    [("  ε", "noise"), (" = y − truth", "dim")],
    [("  b", "bias"), (" = truth − average fit", "dim")],
    [("  d", "variance"), (" = average fit − this fit", "dim")],
]
_REASONS = (
    "Add and subtract the truth and the average fit: nothing has changed yet.",
    "Squaring gives three squares and three cross terms. Now average them.",
    "2εb vanishes: b is fixed at each x, and the noise averages zero.",
    "2εd vanishes: new noise knows nothing of the set that was fitted.",
    "2bd vanishes: b is fixed at each x, and d averages zero.",
    "Three squares are left: error = bias² + variance + noise.",
)
_NO_TRUTH = "Measuring each piece takes the truth, and a table has none."


def _measured(scene: Scene) -> list[dict[str, float]]:
    if not (world := scene.experiment.source.world):
        raise BadInput(_NO_TRUTH)
    return [measured_pieces(world, scene.portrait(), draws) for draws in DRAWS]


class DerivationPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        title, state = "Why the terms add up", scene.state
        if not scene.experiment.source.world:
            return PaneContents(title, notice=_NO_TRUTH)
        step, means = state.shown or len(_REASONS), _measured(scene)
        wild = "variance" in scene.terms().unsettled
        rows = [_row(piece, means, wild, known=piece.step <= step and not state.truth_hidden) for piece in _PIECES]
        table = TableBlock(["mean over", *(f"{draws:,}" for draws in DRAWS), ""], rows, spare=[2]) if step > 1 else None
        caption = f"draws of set, x and noise at {scene.where}"
        return PaneContents(title, caption, {"split": _SPLIT, "pieces": table, "reason": prose(_REASONS[step - 1])})

    @classmethod
    def report(cls, scene: Scene) -> Report:
        rows = [{"draws": draws, **means} for draws, means in zip(DRAWS, _measured(scene), strict=True)]
        return Listing("derivation", scene.experiment.reproduction(), rows)


def _row(piece: _Piece, means: list[dict[str, float]], wild: bool, known: bool) -> list[Cell]:
    if not known:
        return [(piece.symbol, piece.ink), *("" for _ in means), ""]
    values = (each[piece.key] for each in means)
    numbers = (marked(f"{x:z.3f}" if abs(x) < 100 else rounded(x), wild and "variance" in piece.key) for x in values)
    return [(piece.symbol, piece.ink), *numbers, (piece.meaning, piece.ink)]
