"""Walking the diagnosis loop: choosing a remedy, and applying it."""

from dataclasses import replace

from bvtui.analyses.diagnosing import concluded
from bvtui.analyses.diagnosis import Diagnosis
from bvtui.analyses.table_words import BY_HAND
from bvtui.core.errors import BadInput
from bvtui.core.text import sentence
from bvtui.state import State, Visit
from bvtui.tui.scene import Scene
from bvtui.tui.session import Session


def diagnosed(scene: Scene) -> Diagnosis:
    return concluded(scene.experiment, scene.findings(), scene.ask)


def chosen_index(found: Diagnosis, state: State) -> int:
    return min(state.remedy or 0, len(found.remedies) - 1)


def why_loop_ends(found: Diagnosis, state: State) -> str | None:
    """Why the loop ends here, unless a remedy is advised or the user has chosen one anyway."""
    if found.remedies and (found.remedies[0].advised or state.remedy is not None):
        return None
    return sentence(found.next_step.removesuffix("."))


def choose_next(session: Session, by: int) -> None:
    last = max(len(diagnosed(session.scene).remedies) - 1, 0)
    session.show(remedy=min(max((session.state.remedy or 0) + by, 0), last))


def choose(session: Session, index: int) -> None:
    """Choosing the one that is already chosen applies it."""
    if index == session.state.remedy:
        apply_chosen(session)
    else:
        session.show(remedy=index)


def apply_chosen(session: Session) -> None:
    state = session.state
    if state.truth_hidden:
        raise BadInput("The remedies are hidden with the truth; x shows them.")
    found = diagnosed(session.scene)
    if ending := why_loop_ends(found, state):
        raise BadInput(f"{ending} To try one anyway, choose it with ↑↓.")
    remedy = found.remedies[chosen_index(found, state)]
    if remedy.applied is None:
        raise BadInput(f"Only you can do that: {BY_HAND[remedy.name]}.")
    visit = Visit(found.verdict, f"{remedy.name}: {remedy.detail}", remedy.before, remedy.after, remedy.unsettled)
    applied = state.with_experiment(remedy.applied.replacing(floor=state.settings.floor))
    session.go(replace(applied, trail=(*state.trail, visit), shown=None))
