"""The learning curve, with the floor that it levels off above."""

from dataclasses import replace

from bvtui.analysis import validation
from bvtui.analysis.sweeps import along_capacity, figures, sweep_key
from bvtui.charts.curves import error_scale
from bvtui.charts.lines import Line, Panel, wrap
from bvtui.charts.scales import Stops
from bvtui.charts.scene import Scene
from bvtui.charts.series import Series, chart
from bvtui.core.text import figure


def learning(scene: Scene, width: int, height: int) -> Panel:
    state, planned = scene.state, scene.plan
    settings = along_capacity(state.settings)
    levels: list[tuple[str, str, float]] = []
    plateau: list[Series] = []
    below: list[Line] = []
    if settings.from_one_dataset:
        curve = scene.ask(validation.learning_curve, replace(settings, floor=None))
        sizes: tuple[float, ...] = curve.sizes
        train, error = (tuple(getattr(each, name) for each in curve.scores) for name in ("train", "total"))
        shaky = tuple(size for size, each in zip(sizes, curve.scores, strict=True) if each.unsettled)
        cursor, footer = sizes[-1], "training rows"
        if curve.failure and height >= 10:
            below = wrap(curve.failure, width, "warn")[:3]
        if settings.floor is None:
            floor = scene.ask(validation.floor, validation.floor_key(settings))
            levels += [("", "faint", floor.low), ("", "faint", floor.high), ("est. floor", "noise", floor.value)]
            footer = f"floor {figure(floor.low)} to {figure(floor.high)}"
        if not planned.table and not state.hidden:
            levels.append(("true σ²", "accent", planned.world.noise))
            footer += f"; true σ² {figure(planned.world.noise)}"
    else:
        over_points = replace(settings, over="points", values=None, capacity=planned.capacity)
        rows = scene.ask(figures, sweep_key(over_points)).ordered
        sizes, train, error = (tuple(getattr(row, name) for row in rows) for name in ("value", "train", "total"))
        shaky = tuple(row.value for row in rows if "total" in row.unsettled)
        cursor, footer = planned.points, "points in each training set"
        if not state.hidden:
            levels.append(("floor σ²", "noise", planned.world.noise))
            plateau = [Series("bias²+noise", "bias", sizes, tuple(row.bias2_plus_noise for row in rows), dashed=True)]
    if settings.floor is not None:
        levels.append(("given floor", "noise", settings.floor))
    series = (
        *(Series(name, ink, sizes, (level,) * len(sizes), dashed=True) for name, ink, level in levels),
        *plateau,
        Series("training", "train", sizes, train),
        Series("validation", "total", sizes, error, unsettled=shaky),
    )
    heights = [level for *_, level in levels]
    # Read from the right, where the curve has settled; the smallest sets may run off the top.
    scale = error_scale([max([error[-1], *heights]) * 1.3, *error], [*train, *(h / 1.3 for h in heights)], state.log)
    drawn = chart(series, Stops(sizes), scale, width, height - len(below))
    title = "Learning curve" + f" at {planned.family.capacity.name(planned.capacity)}" * (state.page_name != "case")
    return Panel(title, drawn.with_cursor(cursor).lines() + below, footer)
