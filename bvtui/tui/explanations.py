"""The words behind the ? and w keys."""

from bvtui.analysis.lab import Waiting
from bvtui.charts.scene import Scene
from bvtui.core.errors import BadInput
from bvtui.core.terms import UNSETTLED_MEANS
from bvtui.core.text import figure
from bvtui.state import State

Sections = list[tuple[str, list[tuple[str, str]]]]

_VIEWS = {
    "explore": "Each model is fitted to hundreds of training sets. Bias² is how far the average fit is from the "
    "truth, variance is how much the fits differ, and noise is what no model can remove. They add up to the "
    "expected error on new data.",
    "fits": "Each faint line is the model fitted to a different training set. The gap from their average to the "
    "truth is bias; their spread is variance. Space adds the sets one at a time.",
    "darts": "Each dart is one fit. Across is its error at probe A, and up its error at probe B. The cluster's "
    "offset from the bullseye is bias, and its scatter is variance.",
    "diagnose": "T is training error, V validation error and F the floor that noise sets. The flowchart names "
    "the larger term; each remedy is then tried by refitting. Enter applies the one chosen, and u undoes it.",
    "select": "With one dataset and no truth, which capacity? AIC and BIC charge for each parameter. "
    "Cross-validation holds points out. The simulator knows which was really best.",
    "hand": "The sum at one x, with numbers small enough to check on paper; p shows why it always adds up.",
    "": "Judge from the three numbers, the fit and the learning curve, as you would have to at work.",
}


def of_page(state: State) -> Sections:
    return [("This view", [("", _VIEWS[state.page.view])])]


def of_unsettled(scene: Scene) -> Sections:
    why = (
        "Now and then a training set leaves a gap, often at an edge, and a flexible fit shoots off there. One such "
        "fit can outweigh all the others, and the worst ones are too rare for any affordable run to meet, so even "
        "the standard error is too small. More points, grid inputs or less capacity settle it."
    )
    rule = (
        "A variance is marked when its standard error is over 15% of it and 8% of the total; a bias², when its "
        "standard error is over 15% of it and 1% of the noise."
    )
    sections = [("What ? means", [("", UNSETTLED_MEANS)]), ("Why it happens", [("", why)]), ("The rule", [("", rule)])]
    try:
        terms = scene.terms()
    except (Waiting, BadInput):
        return sections
    here = (
        f"Variance is {figure(terms.variance, 'variance' in terms.unsettled)} with a standard error of "
        f"{figure(terms.variance_se)}. The mean error is {figure(terms.total, 'total' in terms.unsettled)}, and the "
        f"median fit's is {figure(terms.median)}."
    )
    return sections if scene.state.hidden else [sections[0], (f"At {scene.where}", [("", here)]), *sections[1:]]
