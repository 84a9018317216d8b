"""The dartboard. A dart is a real fit: across, its error at probe A; up, its error at probe B."""

from functools import lru_cache
from typing import Any

import numpy as np

from bvtui.analysis.sweeps import sweep
from bvtui.charts.fits import probe_places
from bvtui.charts.grid import Grid
from bvtui.charts.lines import Line, Panel, beside, centred, first_that_fits
from bvtui.charts.plot import Plot
from bvtui.charts.scales import tick_label
from bvtui.charts.scene import Scene
from bvtui.core.portrait import Portrait
from bvtui.core.settings import Settings
from bvtui.core.stacks import Array
from bvtui.core.text import figure
from bvtui.state import PROBES

# The four textbook boards, each a real experiment in the textbook world.
CLASSICS: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("low bias, low variance", "degree 6, 300 points", {"values": (6,), "points": 300}),
    ("low bias, high variance", "degree 10, 30 points", {"values": (10,)}),
    ("high bias, low variance", "degree 1, 300 points", {"values": (1,), "points": 300}),
    ("high bias, high variance", "degree 1, 10 points", {"values": (1,), "points": 10}),
)


@lru_cache(maxsize=8)
def _rings(rows: int) -> Grid:
    """Cells are twice as tall as wide, and odd sizes put the bullseye in the middle of one."""
    plot = Plot(2 * rows - 1, rows)
    count = 3 if rows >= 11 else 2 if rows >= 7 else 1
    for radius in np.arange(1, count + 1) / count / 2:
        angle = np.linspace(0, 2 * np.pi, int(16 + 5 * rows * radius))
        plot.line(0.5 + radius * np.cos(angle), 0.5 + radius * np.sin(angle), "faint", arrows=False)
    return plot.grid


def _board(darts: Array, centre: Array | None, rows: int, newest: bool) -> tuple[list[Line], int]:
    """darts (k, 2) and their centre in board radii. Returns the picture and how many missed the board."""
    rows = max(rows - (rows + 1) % 2, 3)
    plot, reach = Plot(2 * rows - 1, rows), np.hypot(*darts.T)
    plot.grid = _rings(rows).copy()
    # A dart that misses is pinned to the rim, so that a wild model cannot look tidy.
    across, up = 0.5 + darts.T / np.maximum(reach, 1) / 2
    for which, marker, ink in ((reach > 1, "×", "warn"), (reach <= 1, "•", "variance")):
        row, column = plot.cells(across[which], up[which])
        distinct = np.unique(row * plot.columns + column, return_index=True)[1]
        plot.dots(across[which][distinct], up[which][distinct], ink, marker)
    if centre is not None:
        plot.grid.write(rows // 2, rows - 1, "◎", "total")
    if centre is not None and len(darts) > 1:
        plot.grid.write(*plot.at(*(0.5 + centre / max(np.hypot(*centre), 1) / 2)), "◆", "bias")
    if newest:
        plot.grid.write(*plot.at(across[-1], up[-1]), "●", "good")
    return plot.grid.lines(), int((reach > 1).sum())


def _radius(portrait: Portrait) -> float:
    """Set by the spread of y, which no capacity changes, and rounded so that a redraw rarely does."""
    return float(2 ** (np.round(4 * np.log2(1.7 * portrait.points_y.std() or 1)) / 4))


def _throw(
    portrait: Portrait, probes: tuple[float, float], count: int | None, blind: bool
) -> tuple[Array, Array | None]:
    """The darts and the centre of their cluster. With no truth to aim at, they are centred on their average."""
    places, radius = probe_places(portrait, probes), _radius(portrait)
    aim = portrait.average if blind or portrait.truth is None else portrait.truth
    darts = (portrait.fits[:count, places] - aim[places]) / radius
    centre = darts.mean(0) if count else (portrait.average[places] - aim[places]) / radius
    return darts, None if aim is portrait.average else centre


def board(scene: Scene, width: int, height: int) -> Panel:
    state, portrait, terms = scene.state, scene.portrait(), scene.terms()
    darts, centre = _throw(portrait, state.probes, state.shown, state.hidden)
    places = probe_places(portrait, state.probes)
    a, b = (tick_label(float(f"{portrait.x[place]:.3g}")) for place in places)
    variance = figure(float(portrait.variance[places].mean()), "variance" in terms.unsettled)
    if centre is None or portrait.bias2 is None:
        numbers: Line = [
            ("no bullseye: ", "dim"),
            ("spread only" if state.hidden else f"variance {variance}", "variance"),
        ]
        captions = [numbers]
    else:
        bias2 = figure(float(portrait.bias2[places].mean()), "bias2" in terms.unsettled)
        numbers = [(f"◆ bias² {bias2}", "bias"), (f"  • variance {variance}", "variance")]
        captions = [
            [("◎ truth  ", "total"), *numbers, (" at A, B", "dim")],
            [*numbers, (" at A, B", "dim")],
            numbers,
        ]
    miss = "offset" if centre is None else "error"
    axes = first_that_fits(
        width,
        [(f"→ {miss} at A, x = {a}   ↑ at B, x = {b}", "dim")],
        [(f"→ {miss} at x={a}  ↑ at x={b}", "dim")],
        [(f"→ A {a}  ↑ B {b}", "dim")],
    )
    picture, missed = _board(darts, centre, min(height - 2, (width + 1) // 2), bool(state.shown))
    lines = [centred(line, width) for line in (*picture, first_that_fits(width, *captions), axes)]
    footer = f"× {missed} of {len(darts)} off the board" if missed else f"{len(darts)} dart{'s' * (len(darts) > 1)}"
    return Panel(f"Dartboard at {scene.where}", [*[[]] * ((height - len(lines)) // 2), *lines], footer)


def boards(scene: Scene, width: int, height: int) -> Panel:
    in_a_row = min(width // 4 // 2, height - 4) >= min(width // 2 // 2, height // 2 - 3) and width >= 100
    block_width, block_height = (width // 4, height) if in_a_row else (width // 2, height // 2)
    # On a short screen the words go beside the board.
    sideways = block_height < 13 and block_width >= 36
    blocks = []
    for name, experiment, settings in CLASSICS:
        terms = scene.ask(sweep, Settings(seed=scene.state.settings.seed, **settings)).rows[0]
        assert terms.portrait
        rows = block_height if sideways else min(block_height - 3 + (block_height < 12), block_width // 2)
        picture, missed = _board(
            *_throw(terms.portrait, PROBES, None, blind=False),
            min(rows, block_width // 4 + 1) if sideways else rows,
            False,
        )
        words: list[Line] = [[(part, "bias" if "bias" in part else "variance")] for part in name.split(", ")]
        facts: list[Line] = [
            [(part, "dim")] for part in (*experiment.split(", "), *[f"{missed} off board"] * bool(missed))
        ]
        if sideways:
            label = [*[[]] * ((len(picture) - 4) // 2), *words, *facts]
            block = [[*line, (" ", "text"), *(label[i] if i < len(label) else [])] for i, line in enumerate(picture)]
        else:
            heading = first_that_fits(
                block_width - 1,
                [*words[0], (", ", "dim"), *words[1]],
                [*words[0], (", ", "dim"), (words[1][0][0][:-5], "variance")],
            )
            block = [centred(line, block_width) for line in (heading, *picture, [(experiment, "dim")])]
        blocks.append([*block, *[[]] * (0 if in_a_row else block_height - len(block))])
    lines = (
        beside(blocks, block_width) if in_a_row else beside(blocks[:2], block_width) + beside(blocks[2:], block_width)
    )
    return Panel(
        "Four boards, four real experiments", [*[[]] * ((height - len(lines)) // 2), *lines], "◎ truth  ◆ average fit"
    )
