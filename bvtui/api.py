"""The Python interface. Keywords are the settings' names; every function returns a frozen, printable result."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from bvtui.analysis.diagnosis import Diagnosis, diagnosis, of_scores
from bvtui.analysis.lab import Lab, Question
from bvtui.analysis.levers import Levers
from bvtui.analysis.levers import levers as pull_levers
from bvtui.analysis.plan import start_afresh
from bvtui.analysis.selection import Selection, selection
from bvtui.analysis.sweeps import Sweep, figures
from bvtui.analysis.tournament import Tournament
from bvtui.analysis.tournament import tournament as hold_tournament
from bvtui.analysis.worked import Decomposition
from bvtui.core.errors import BadInput
from bvtui.core.hand import Hand
from bvtui.core.jobs import finish
from bvtui.core.presets import settings_from
from bvtui.core.record import spelled
from bvtui.core.scores import Scores
from bvtui.core.settings import Settings

__all__ = ["BadInput", "decompose", "diagnose", "explore", "levers", "select", "sweep", "tournament"]

T = TypeVar("T")
Watcher = Callable[[float], object] | None


def _ask(question: Question[T], given: Mapping[str, Any], progress: Watcher) -> T:
    start_afresh()
    return finish(question(Lab(), settings_from(given)), lambda step: progress and progress(step.done))


def sweep(*, progress: Watcher = None, **settings: Any) -> Sweep:
    """Bias², variance, noise and their total along one axis. `progress` is called with the share done."""
    return _ask(figures, settings, progress)


def decompose(predictions: Iterable[float] | str, truth: float, noise_variance: float = 0.0) -> Decomposition:
    """The sum at one point, by both routes."""
    return Decomposition(Hand.of({"predictions": predictions, "truth": truth, "noise_variance": noise_variance}))


def diagnose(*, progress: Watcher = None, **settings: Any) -> Diagnosis:
    """Walk the flowchart: from `train` and `validation` if given, else from a world or `data`, with remedies."""
    given = {name: value for name, value in settings.items() if value is not None}
    if not given.keys() & (Scores.declared().keys() - {"floor"}):
        return _ask(diagnosis, given, progress)
    for name in ("train", "validation"):
        if name not in given:
            raise BadInput(f"{name} is missing: diagnosing your own run needs both train and validation")
    for name in given.keys() & ({"preset", *Settings.declared()} - {"floor"}):
        raise BadInput(f"{spelled(name)} cannot be used: train and validation already describe the run")
    return of_scores(Scores.of(given))


def select(*, progress: Watcher = None, **settings: Any) -> Selection:
    """AIC, AICc, BIC and cross-validation for one dataset."""
    return _ask(selection, settings, progress)


def levers(*, progress: Watcher = None, **settings: Any) -> Levers:
    """What each lever does to each term, measured from this experiment."""
    return _ask(pull_levers, settings, progress)


def tournament(*, progress: Watcher = None, **settings: Any) -> Tournament:
    """What each criterion picks over many simulated datasets, and what that costs."""
    return _ask(hold_tournament, settings, progress)


def explore(**settings: Any) -> None:
    """Open the app on these settings, which may hold a DataFrame or an estimator."""
    from bvtui.tui.launch import explore as launch

    start_afresh()
    launch(settings)
