"""The cloud of fits, and the terms along x."""

from functools import lru_cache

import numpy as np

from bvtui.charts.grid import Grid
from bvtui.charts.lines import Line, Panel, first_that_fits
from bvtui.charts.plot import Plot
from bvtui.charts.raster import trace
from bvtui.charts.scales import Scale
from bvtui.charts.scene import Scene, veiled
from bvtui.charts.series import Series, chart, y_ticks
from bvtui.core.portrait import KEPT_SETS, Portrait
from bvtui.core.stacks import Array


def probe_places(portrait: Portrait, probes: tuple[float, float]) -> list[int]:
    return [round(share * (len(portrait.x) - 1)) for share in probes]


def _x_scale(portrait: Portrait) -> Scale:
    return Scale(float(portrait.x[0]), float(portrait.x[-1]))


def _y_scale(portrait: Portrait) -> Scale:
    """From the training points, which every capacity shares, so that the axis holds still."""
    y = np.sort(portrait.points_y, axis=None)
    low, high = float(y[len(y) // 200]), float(y[-1 - len(y) // 200])
    if portrait.truth is not None:
        low, high = min(low, float(portrait.truth.min())), max(high, float(portrait.truth.max()))
    return Scale.around(low, high)


@lru_cache(maxsize=4)
def _axes(x: Scale, y: Scale, width: int, height: int) -> Plot:
    return Plot(width, height, x.ticks(width // 6), y_ticks(y, height))


def _mark_probes(plot: Plot, grid: Grid, probes: tuple[float, float]) -> None:
    for share, name in zip(probes, "AB", strict=True):
        grid.write(plot.rows, plot.at(share, 0)[1], name, "accent")


def _scatter(plot: Plot, grid: Grid, across: Array, up: Array) -> None:
    inside = (np.abs(across - 0.5) <= 0.501) & (np.abs(up - 0.5) <= 0.5)
    for point in zip(across[inside], up[inside], strict=True):
        grid.write(*plot.at(*point), "•", "good")


def cloud(scene: Scene, width: int, height: int) -> Panel:
    state, portrait = scene.state, scene.portrait()
    x, y = _x_scale(portrait), _y_scale(portrait)
    plot = _axes(x, y, width, height - 1)
    grid, count = plot.grid.copy(), min(state.shown or KEPT_SETS, len(portrait.fits))
    fits = y.share(portrait.fits[:count])
    key: list[tuple[str, str, str]] = [("⠒⠒", "fits", "fits")] * (count > 1)
    trace(plot, grid, fits, "fits")
    points = x.share(portrait.points_x[count - 1]), y.share(portrait.points_y[count - 1])
    crowded = len(points[0]) > plot.columns  # so many would bury the fit, unless they go under it
    if state.shown and crowded:
        _scatter(plot, grid, *points)
    if state.shown:
        if count > 1:
            trace(plot, grid, fits.mean(0)[None], "bias")
            key.append(("⠒⠒", "bias", "average"))
        trace(plot, grid, fits[-1:], "variance")
        key = [("•", "good", "points"), ("⠒⠒", "variance", "their fit"), *key[1:]]
    else:
        trace(plot, grid, y.share(portrait.average)[None], "bias")
        key.append(("⠒⠒", "bias", "average"))
    if portrait.truth is not None and not state.hidden:
        trace(plot, grid, y.share(portrait.truth)[None], "total", dashed=True)
        key.append(("⠒ ⠒", "total", "truth"))
    if state.shown and not crowded:
        _scatter(plot, grid, *points)
    if "board" in state.page.panes:
        _mark_probes(plot, grid, state.probes)
    legends: list[Line] = [
        [span for sample, ink, name in key for span in ((f"{gap}{sample[:size]} ", ink), (name, "dim"))]
        for gap, size in (("  ", 3), (" ", 1))
    ]
    title = f"Set {count}" if state.shown else f"{count} fits"
    title = "The data and its fit" if state.page_name == "case" else f"{title} at {scene.where}"
    footer = f"along {portrait.along}; other features held" if portrait.sliced else ""
    footer = footer or (f"along {portrait.along}" if scene.plan.table else "")
    return Panel(title, [first_that_fits(width, *legends), *grid.lines()], footer)


def along(scene: Scene, width: int, height: int) -> Panel:
    state, portrait, terms = scene.state, scene.portrait(), scene.terms()
    title = f"Along {portrait.along} at {scene.where}"
    if state.hidden:
        return veiled(title, width, height)
    picks = np.unique(np.linspace(0, len(portrait.x) - 1, min(width, 70)).round().astype(int))
    x = tuple(portrait.x[picks].tolist())
    lines = {"variance": ("variance", portrait.variance), "bias2": ("bias", portrait.bias2)}
    series = [
        Series(name.replace("2", "²") + "?" * (name in terms.unsettled), ink, x, tuple(values[picks].tolist()))
        for name, (ink, values) in lines.items()
        if values is not None
    ]
    # Scaled by the most rigid model, so that the axis holds still while the capacity changes.
    rows = scene.sweep().ordered
    top = 2 * max(min(rows[0].total, 20 * min(row.total for row in rows)), 1e-12)
    scale = Scale.around(top / 2_000, 2 * top, log=True) if state.log else Scale.around(0, top)
    drawn = chart(tuple(series), _x_scale(portrait), scale, width, height)
    grid = drawn.plot.grid.copy()
    if "board" in state.page.panes:
        _mark_probes(drawn.plot, grid, state.probes)
    return Panel(title + " (log)" * state.log, grid.lines(), "bias² cannot be known" * (portrait.truth is None))
