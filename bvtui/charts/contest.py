"""The tournament of criteria."""

from bvtui.analysis.selection import selection_key
from bvtui.analysis.tournament import ORACLE, Standing
from bvtui.analysis.tournament import tournament as hold_tournament
from bvtui.charts.lines import Cell, Panel, as_many_as_fit, table, wrap
from bvtui.charts.scene import Scene, notice, veiled
from bvtui.core.criteria import CRITERIA
from bvtui.core.text import exact, figure

_NAMES = CRITERIA | {"loo": "LOO", "cv_1se": "1-SE", ORACLE: "truth"}


def _spread(standing: Standing, each: int) -> str:
    """How often each capacity was picked, as a small bar chart."""
    return "".join(
        ("·" if not share else "▁▂▃▄▅▆▇█"[min(int(share * 12), 7)]).center(each) for share in standing.shares.values()
    )


def tournament(scene: Scene, width: int, height: int) -> Panel:
    if scene.state.hidden:
        return veiled("Tournament", width, height)
    if scene.plan.table:
        return notice("Tournament", "Scoring a pick takes the truth, and a table has none.", width, height)
    found = scene.ask(hold_tournament, selection_key(scene.state.settings))
    here, label = found.at(scene.plan.points), scene.plan.family.capacity.label
    values = list(here[ORACLE].shares)
    each = 2 if width >= 50 + 2 * len(values) else 1
    span = exact(values[0]) + exact(values[-1]).rjust(each * len(values) - len(exact(values[0])))
    worst = max(standing.worst_tenth for standing in here.values())
    heads = ("", span, "usual", "median", "worst 10%", "over 10σ²")
    rows: list[list[Cell]] = [[(head, "dim") for head in heads]]
    for name, standing in here.items():
        tail = (figure(standing.worst_tenth), "warn" if standing.worst_tenth == worst else "text")
        bars = (_spread(standing, each), "total" if name == ORACLE else "accent")
        rows.append(
            [_NAMES[name], bars, exact(standing.usual), figure(standing.median), tail, f"{standing.disasters:.0%}"]
        )
    agreement: list[list[Cell]] = [[(head, "dim") for head in ("same pick as LOO", *(f"n={n}" for n in found.sizes))]]
    agreement += [
        [_NAMES[name], *(found.agreement(name, n) for n in found.sizes)] for name in here if name not in ("loo", ORACLE)
    ]
    note = wrap(f"Bars: how often each {label} was picked. Errors: the true error of the fit picked.", width, "dim")
    blocks = [
        table(rows, width, left=2, spare=(5, 1)),
        table(agreement, width, spare=range(len(found.sizes) - 1, 1, -1)),
        note,
    ]
    title = f"{here[ORACLE].datasets} datasets of {scene.plan.points:,} points"
    return Panel(f"Tournament: {title}", as_many_as_fit(blocks, height))
