"""Every pane that a page can name. Each says what it holds, what its keys do and what it exports."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bvtui.tui.widgets.pane import Pane

# Named and not imported, so that starting up loads only the first page's.
PANES = {
    "curves": "curves.CurvesPane",
    "cloud": "fits.CloudPane",
    "along": "fits.AlongPane",
    "three": "fits.ThreeFitsPane",
    "truths": "truths.ThreeTruthsPane",
    "map": "maps.MapPane",
    "costs": "maps.CostsPane",
    "three maps": "maps.ThreeMapsPane",
    "paths": "coefficients.PathsPane",
    "coefficients": "coefficients.EachCoefficientPane",
    "likeness": "likeness.LikenessPane",
    "predicted": "rows.PredictedPane",
    "worst": "rows.WorstPane",
    "board": "darts.BoardPane",
    "boards": "classics.FourBoardsPane",
    "spreads": "classics.FourSpreadsPane",
    "route": "route.RoutePane",
    "flowchart": "diagnosis.FlowchartPane",
    "remedies": "diagnosis.RemediesPane",
    "findings": "diagnosis.FindingsPane",
    "levers": "levers.LeversPane",
    "learning": "learning.LearningPane",
    "picks": "selection.PicksPane",
    "penalties": "selection.PenaltiesPane",
    "ledger": "selection.LedgerPane",
    "folds": "selection.FoldsPane",
    "tournament": "tournament.TournamentPane",
    "agreement": "tournament.AgreementPane",
    "hand": "hand.HandPane",
    "derivation": "derivation.DerivationPane",
    "case data": "case.CaseDataPane",
    "case map": "case.CaseMapPane",
    "case learning": "case.CaseLearningPane",
    "own points": "crowd.OwnPointsPane",
    "class fits": "crowd.ClassFitsPane",
    "class board": "crowd.ClassBoardPane",
}


def pane_class(name: str) -> "type[Pane]":
    module, _, cls = PANES[name].partition(".")
    found: type[Pane] = getattr(import_module(f"{__name__}.{module}"), cls)
    return found
