"""The sum by hand, and its derivation."""

import math

from bvtui.analysis.derivation import DRAWS, measured_pieces
from bvtui.analysis.worked import Decomposition
from bvtui.charts.grid import Grid
from bvtui.charts.lines import Cell, Line, Panel, as_many_as_fit, first_that_fits, table, wrap
from bvtui.charts.scales import Scale
from bvtui.charts.scene import Scene, notice
from bvtui.core.hand import Hand
from bvtui.core.text import figure

_INKS = {"bias²": "bias", "variance": "variance", "noise": "noise", "total": "total"}


def _number_line(hand: Hand, width: int, answered: bool) -> list[Line]:
    grid = Grid(width, 3)
    scale = Scale.around(min(*hand.predictions, hand.truth), max(*hand.predictions, hand.truth))

    def column(value: float) -> int:
        return 1 + round(float(scale.share(value)) * (width - 3))

    grid.write(1, 0, "─" * width, "faint")
    for value in hand.predictions[:500]:
        grid.write(1, column(value), "●", "variance")
    for row, value, label, ink in [(0, hand.truth, "▼ truth", "total"), *[(2, hand.mean, "▲ mean", "bias")] * answered]:
        flipped = column(value) + len(label) > width
        grid.write(
            row, column(value) - flipped * (len(label) - 1), f"{label[2:]} {label[0]}" if flipped else label, ink
        )
    return grid.lines()


def hand(scene: Scene, width: int, height: int) -> Panel:
    state, blocks, count = scene.state, [], 0
    shown = 0 if state.hidden else state.shown or math.inf
    worked = Decomposition(state.hand)
    variants = [worked.routes(most) for most in (12, 8, 6, 4, 2, 1)]
    for title, steps in variants[0].items():
        block: list[Line] = [[(title, "dim")]]
        for i, step in enumerate(steps):
            count += 1
            name = (f"{step.term:<9}", _INKS.get(step.term, "text"))
            result = (f" = {step.result}", "strong")
            options: list[Line] = [[name, (each[title][i].sum, "text"), result] for each in variants]
            block.append(first_that_fits(width, *options, [name, result]) if count <= shown else [name, ("?", "dim")])
        blocks.append(block)
    agree = count <= shown and math.isclose(state.hand.total, state.hand.direct, rel_tol=1e-6, abs_tol=1e-12)
    blocks += [[[("✓ Both routes agree.", "good")]] * agree]
    line = [_number_line(state.hand, width, shown >= 1)] * (height >= 14)
    return Panel(f"{len(state.hand.predictions)} predictions at one x", as_many_as_fit([*line, *blocks], height))


def derivation(scene: Scene, width: int, height: int) -> Panel:
    title, state = "Why the terms add up", scene.state
    if scene.plan.table:
        return notice(title, "Measuring each piece takes the truth, and a table has none.", width, height)
    pieces = [measured_pieces(scene.plan.world, scene.portrait(), draws) for draws in DRAWS]
    shown = state.shown or 6
    split: list[Line] = [
        [("y − fit = ", "text"), ("ε", "noise"), (" + ", "text"), ("b", "bias"), (" + ", "text"), ("d", "variance")],
        [("  ε", "noise"), (" = y − truth", "dim")],
        [("  b", "bias"), (" = truth − average fit", "dim")],
        [("  d", "variance"), (" = average fit − this fit", "dim")],
    ]
    rows: list[list[Cell]] = [[(head, "dim") for head in ("mean over", *(f"{draws:,}" for draws in DRAWS), "")]]
    for step, key, name, ink, why in (
        (2, "bias2", "b²", "bias", "bias²"),
        (2, "variance", "d²", "variance", "variance"),
        (2, "noise", "ε²", "noise", "noise"),
        (3, "noise_bias", "2εb", "text", "→ 0"),
        (4, "noise_variance", "2εd", "text", "→ 0"),
        (5, "bias_variance", "2bd", "text", "→ 0"),
    ):
        shaky = "variance" in key and "variance" in scene.terms().unsettled
        known = step <= shown and not state.hidden
        numbers = (
            f"{each[key]:z.3f}" + "?" * shaky if abs(each[key]) < 100 else figure(each[key], shaky) for each in pieces
        )
        rows.append([(name, ink), *(number if known else "" for number in numbers), (why * known, ink)])
    reasons = (
        "Add and subtract the truth and the average fit: nothing has changed yet.",
        "Squaring gives three squares and three cross terms. Now average them.",
        "2εb vanishes: b is fixed at each x, and the noise averages zero.",
        "2εd vanishes: new noise knows nothing of the set that was fitted.",
        "2bd vanishes: b is fixed at each x, and d averages zero.",
        "Three squares are left: error = bias² + variance + noise.",
    )
    blocks = [split, *[table(rows, width, spare=[2])] * (shown >= 2), wrap(reasons[shown - 1], width)]
    return Panel(title, as_many_as_fit(blocks, height), f"draws of set, x and noise at {scene.where}")
