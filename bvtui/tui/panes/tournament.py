"""The tournament of criteria."""

from bvtui.analyses.report import Report
from bvtui.analyses.tournament import ORACLE, Tournament, tournament
from bvtui.core.measures.criteria import CRITERIA
from bvtui.figures import messages
from bvtui.figures.tournament import standings
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane


class TournamentPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        experiment = scene.experiment
        if scene.state.truth_hidden:
            return PaneContents.veiled("Tournament")
        if not experiment.source.world:
            return PaneContents("Tournament", notice="Scoring a pick takes the truth, and a table has none.")
        found = scene.ask(tournament, experiment)
        return PaneContents.of(standings(found), agreement=_agreement(found))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_tournament(scene.ask(tournament, scene.experiment))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(tournament, scene.experiment)


def _agreement(found: Tournament) -> TableBlock:
    rivals = [name for name in found.at(found.experiment.points) if name not in ("loo", ORACLE)]
    return TableBlock(
        ["same pick as LOO", *(CRITERIA[name] for name in rivals)],
        [[f"on {size:,} points", *(found.agreement(name, size) for name in rivals)] for size in found.sizes],
        spare=range(len(rivals), 1, -1),
    )
