"""The terms against capacity, or whatever else is swept."""

import math

from bvtui.analysis.plan import plan
from bvtui.analysis.sweeps import Sweep, figures, sweep_key
from bvtui.charts.lines import TERM_INKS, Cell, Line, Panel, table, wrap
from bvtui.charts.scales import Scale, Stops
from bvtui.charts.scene import Scene
from bvtui.charts.series import Chart, Series, chart
from bvtui.core.terms import LABELS, Terms, change_in
from bvtui.core.text import figure, signed


def _series(swept: Sweep, term: str, label: str, ink: str, dashed: bool = False) -> Series:
    rows = swept.ordered
    shaky = tuple(row.value for row in rows if term in row.unsettled and not dashed)
    # A difference of two wild figures is not even roughly right, so it is left undrawn.
    lost = [term == "bias2_plus_noise" and row.variance_se > row.bias2_plus_noise for row in rows]
    heights = tuple(math.nan if gone else getattr(row, term) for row, gone in zip(rows, lost, strict=True))
    return Series(label, ink, tuple(row.value for row in rows), heights, dashed, shaky)


def error_scale(totals: list[float], lows: list[float], log: bool) -> Scale:
    """Only the region where the choice is made, so that one wild capacity cannot flatten the rest."""
    best = min(totals)
    top = min(max(totals), max((10 if log else 4) * best, totals[0] if totals[0] < 100 * best else 0))
    top = max(top, min(totals[0], totals[-1]), min(totals[0], 1e6 * best) if log else 0) * 1.15 or 1.0
    if not log:
        return Scale.around(0, top)
    bottom = min((low for low in lows if low > 0), default=top / 100)
    return Scale.around(max(bottom / 1.1, best / 25, top / 1e7), top, log=True)


def sweep_chart(
    swept: Sweep, width: int, height: int, log: bool, pinned: Sweep | float | None = None, hidden: bool = False
) -> Chart:
    rows = swept.ordered
    values, totals = [row.value for row in rows], [row.total for row in rows]
    series = [_series(swept, "train", "training", "train", dashed=True)]
    lows = [row.train for row in rows]
    if not hidden:
        terms = sorted(rows[0].parts, key=lambda term: term != "noise")
        series += [_series(swept, t, LABELS.get(t, t), TERM_INKS[t], t == "noise") for t in (*terms, "total")]
        lows = [getattr(row, term) for row in rows for term in terms]
    if isinstance(pinned, Sweep):
        values += [row.value for row in pinned.rows]
        series.append(_series(pinned, "total", "pinned total", "accent", dashed=True))
    elif pinned:  # a result on another axis, drawn as a level
        series.append(Series("pinned total", "accent", tuple(values), (pinned,) * len(values), dashed=True))
    if pinned:
        totals.append(min(series[-1].y))
    scale = error_scale([row.train for row in rows] if hidden else totals, lows, log)
    return chart(tuple(series), Stops(swept.plan.axis.ordered(tuple(values))), scale, width, height)


def _comparison(old: Terms, new: Terms, width: int) -> list[Line]:
    terms = [term for term in (*new.parts, "total") if getattr(old, term) is not None]
    rows: list[list[Cell]] = [["", *((LABELS.get(term, term), TERM_INKS[term]) for term in terms)]]
    for name, row in (("pinned", old), ("now", new)):
        rows.append(
            [(name, "accent" if row is old else "dim"), *(figure(getattr(row, t), t in row.unsettled) for t in terms)]
        )
    changes = (signed(change_in(t, old, new), t in old.unsettled + new.unsettled) for t in terms)
    return table([*rows, [("change", "dim"), *((change, "strong") for change in changes)]], width)


def curves(scene: Scene, width: int, height: int) -> Panel:
    state, swept, axis = scene.state, scene.sweep(), scene.plan.axis
    below = [line for text in swept.remarks[:1] for line in wrap(text, width, "warn")][:3]
    pinned: Sweep | float | None = None
    if state.pinned and not state.hidden:
        other = scene.ask(figures, sweep_key(state.pinned))
        old, new = other.at(plan(state.pinned).cursor), swept.at(scene.plan.cursor)
        pinned = other if other.plan.axis.label == axis.label else old.total if old else None
        below += _comparison(old, new, width) if old and new else []
    below = below if height - len(below) >= 7 else []
    drawn = sweep_chart(swept, width, height - len(below), state.log, pinned, state.hidden)
    best = swept.best if state.starred and not state.hidden else None
    footer = [
        *["? unsettled"] * (any(row.unsettled for row in swept.rows) and not state.hidden),
        *["rigid → flexible"] * (state.settings.swept == "capacity"),
        *([] if best is None else [f"★ best: {axis.name(best)}"]),
    ]
    footer = footer[len("  ".join(footer)) > width :]
    title = f"{'Brier score' if swept.rows[0].error_rate is not None else 'Error'} by {axis.label}"
    title += f", trained on {swept.training_size:,} rows" * bool(swept.plan.table and state.settings.swept != "points")
    lines = drawn.with_cursor(scene.plan.cursor, best).lines()
    return Panel(title + " (log)" * state.log, lines + below, "  ".join(footer), drawn.targets("cursor"))
