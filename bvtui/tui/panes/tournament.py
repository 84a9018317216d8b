"""The tournament of criteria."""

from bvtui.analyses.report import Report
from bvtui.analyses.tournament import ORACLE, Standing, Tournament, tournament
from bvtui.core.text import exact, rounded
from bvtui.figures.selection import SHORT_NAMES
from bvtui.render.text import prose
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import Cell, PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane

_NAMES = SHORT_NAMES | {ORACLE: "truth"}


class TournamentPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        experiment = scene.experiment
        if scene.state.truth_hidden:
            return PaneContents.veiled("Tournament")
        if not experiment.source.world:
            return PaneContents("Tournament", notice="Scoring a pick takes the truth, and a table has none.")
        found = scene.ask(tournament, experiment)
        here, label = found.at(experiment.points), experiment.family.capacity.label
        note = prose(f"Bars: how often each {label} was picked. Errors: the true error of the fit picked.", "dim")
        title = f"Tournament: {here[ORACLE].datasets} datasets of {experiment.points:,} points"
        return PaneContents(title, "", {"table": _standings(here), "agreement": _agreement(found, here), "note": note})

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(tournament, scene.experiment)


def _standings(here: dict[str, Standing]) -> TableBlock:
    values, worst = list(here[ORACLE].shares), max(each.worst_tenth for each in here.values())
    span = exact(values[0]) + exact(values[-1]).rjust(len(values) - len(exact(values[0])))
    rows: list[list[Cell]] = [
        [
            _NAMES[name],
            (_bars(each), "total" if name == ORACLE else "accent"),
            exact(each.usual),
            rounded(each.median),
            (rounded(each.worst_tenth), "warn" if each.worst_tenth == worst else "text"),
            f"{each.disasters:.0%}",
        ]
        for name, each in here.items()
    ]
    return TableBlock(["", span, "usual", "median", "worst 10%", "over 10σ²"], rows, left=2, spare=(5, 1))


def _bars(standing: Standing) -> str:
    """How often each capacity was picked."""
    return "".join("▁▂▃▄▅▆▇█"[min(int(share * 12), 7)] if share else "·" for share in standing.shares.values())


def _agreement(found: Tournament, here: dict[str, Standing]) -> TableBlock:
    rivals = [name for name in here if name not in ("loo", ORACLE)]
    return TableBlock(
        ["same pick as LOO", *(f"n={size}" for size in found.sizes)],
        [[_NAMES[name], *(found.agreement(name, size) for size in found.sizes)] for name in rivals],
        spare=range(len(found.sizes) - 1, 1, -1),
    )
