"""The dartboard. A dart is a real fit: across, its error at probe A; up, its error at probe B."""

from functools import lru_cache

import numpy as np

from bvtui.charts.fits import probe_places
from bvtui.charts.grid import Grid
from bvtui.charts.lines import Line, Panel, centred, first_that_fits
from bvtui.charts.plot import Plot
from bvtui.charts.scales import tick_label
from bvtui.charts.scene import Scene
from bvtui.core.portrait import Portrait
from bvtui.core.stacks import Array
from bvtui.core.text import figure


@lru_cache(maxsize=8)
def _rings(rows: int) -> Grid:
    """Cells are twice as tall as wide, and odd sizes put the bullseye in the middle of one."""
    plot = Plot(2 * rows - 1, rows)
    count = 3 if rows >= 11 else 2 if rows >= 7 else 1
    for radius in np.arange(1, count + 1) / count / 2:
        angle = np.linspace(0, 2 * np.pi, int(16 + 5 * rows * radius))
        plot.line(0.5 + radius * np.cos(angle), 0.5 + radius * np.sin(angle), "faint", arrows=False)
    return plot.grid


def draw_board(darts: Array, centre: Array | None, rows: int, newest: bool = False) -> tuple[list[Line], int]:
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


def throw(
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
    darts, centre = throw(portrait, state.probes, state.shown, state.hidden)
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
    picture, missed = draw_board(darts, centre, min(height - 2, (width + 1) // 2), bool(state.shown))
    lines = [centred(line, width) for line in (*picture, first_that_fits(width, *captions), axes)]
    footer = f"× {missed} of {len(darts)} off the board" if missed else f"{len(darts)} dart{'s' * (len(darts) > 1)}"
    return Panel(f"Dartboard at {scene.where}", [*[[]] * ((height - len(lines)) // 2), *lines], footer)
