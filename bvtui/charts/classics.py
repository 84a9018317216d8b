"""The four boards of the textbooks, each a real experiment in the textbook world."""

from typing import NamedTuple

from bvtui.analysis.sweeps import sweep
from bvtui.charts.darts import draw_board, throw
from bvtui.charts.lines import Line, Panel, beside, centred, first_that_fits
from bvtui.charts.scene import Scene
from bvtui.core.portrait import Portrait
from bvtui.core.settings import Settings
from bvtui.state import PROBES


class Classic(NamedTuple):
    bias: str
    variance: str
    degree: int
    points: int


CLASSICS = (
    Classic("low", "low", 6, 300),
    Classic("low", "high", 10, 30),
    Classic("high", "low", 1, 300),
    Classic("high", "high", 1, 10),
)


def _block(classic: Classic, portrait: Portrait, width: int, height: int) -> list[Line]:
    bias, variance = (f"{classic.bias} bias", "bias"), (f"{classic.variance} variance", "variance")
    facts = [f"degree {classic.degree}", f"{classic.points} points"]
    darts, centre = throw(portrait, PROBES, None, blind=False)
    if height < 13 and width >= 36:  # short and wide, so the words go beside the board
        picture, missed = draw_board(darts, centre, min(height, width // 4 + 1))
        words: list[Line] = [[bias], [variance], *([(fact, "dim")] for fact in facts)]
        words = [*[[]] * ((len(picture) - 4) // 2), *words, [(f"{missed} off board" * bool(missed), "dim")]]
        block = [[*line, (" ", "text"), *(words[i] if i < len(words) else [])] for i, line in enumerate(picture)]
    else:
        picture, _ = draw_board(darts, centre, min(height - 2 - (height >= 12), width // 2))
        brief = (f"{classic.variance} var", "variance")
        heading = first_that_fits(width - 1, [bias, (", ", "dim"), variance], [bias, (", ", "dim"), brief])
        block = [centred(line, width) for line in (heading, *picture, [(", ".join(facts), "dim")])]
    return block


def boards(scene: Scene, width: int, height: int) -> Panel:
    # In a row or in a square, whichever makes the boards larger.
    across = 4 if width >= 100 and min(width // 8, height - 4) >= min(width // 4, height // 2 - 3) else 2
    wide, tall = width // across, height * across // 4
    blocks = []
    for classic in CLASSICS:
        settings = Settings(values=(classic.degree,), points=classic.points, seed=scene.state.settings.seed)
        portrait = scene.ask(sweep, settings).rows[0].portrait
        assert portrait
        block = _block(classic, portrait, wide, tall)
        blocks.append([*[[]] * ((tall - len(block)) // 2), *block, *[[]] * tall][:tall])
    lines = [line for first in range(0, 4, across) for line in beside(blocks[first : first + across], wide)]
    return Panel("Four boards, four real experiments", lines, "◎ truth  ◆ average fit")
