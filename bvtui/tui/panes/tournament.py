"""The tournament of criteria."""

from bvtui.analyses.report import Report
from bvtui.analyses.tournament import ORACLE, Tournament, at_its_own_size, tournament
from bvtui.core.measures.criteria import CRITERIA
from bvtui.figures import messages
from bvtui.figures.tournament import standings
from bvtui.tui.scene import Scene
from bvtui.tui.widgets.blocks import PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane


class _OfTournament(Pane):
    ASKS = tournament

    @classmethod
    def shown(cls, found: Tournament) -> PaneContents:
        raise NotImplementedError

    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        if scene.state.truth_hidden:
            return PaneContents.veiled("Tournament")
        if not scene.experiment.source.world:
            return PaneContents("Tournament", notice="Scoring a pick takes the truth, and a table has none.")
        return cls.shown(scene.roughly_at_first(cls.ASKS))


class TournamentPane(_OfTournament):
    ASKS = at_its_own_size

    @classmethod
    def shown(cls, found: Tournament) -> PaneContents:
        return PaneContents.of(standings(found))

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_tournament(scene.roughly_at_first(at_its_own_size))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return scene.ask(tournament, scene.experiment)


class AgreementPane(_OfTournament):
    @classmethod
    def shown(cls, found: Tournament) -> PaneContents:
        rivals = [name for name in found.at(found.experiment.points) if name not in ("loo", ORACLE)]
        table = TableBlock(
            ["points", *(f"{size:,}" for size in found.sizes)],
            [[CRITERIA[name], *(found.agreement(name, size) for size in found.sizes)] for name in rivals],
            spare=range(len(found.sizes) - 1, 1, -1),
        )
        return PaneContents("Same pick as leave-one-out", "", {"agreement": table})
