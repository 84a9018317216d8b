"""The Python interface. Keywords are the settings' names; every function returns a frozen, printable result."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, Unpack

from bvtui.analyses import diagnosing, diagnosis, selection, sweeps
from bvtui.analyses import levers as all_levers
from bvtui.analyses import tournament as tournaments
from bvtui.analyses.hand import Decomposition
from bvtui.analyses.lab import Lab
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, as_job, finish
from bvtui.core.measures.hand import Hand
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.presets import settings_from
from bvtui.core.settings.record import spelled
from bvtui.experiment import Experiment
from bvtui.keywords import DiagnoseKeywords, ExploreKeywords, Keywords

__all__ = ["BadInput", "decompose", "diagnose", "explore", "levers", "select", "sweep", "tournament"]

T = TypeVar("T")
Watcher = Callable[[float], object] | None
_READING = 0.1  # of the whole work, for the sake of progress


def _run(work: Callable[[Experiment], Job[T]], given: Mapping[str, Any], progress: Watcher) -> T:
    settings, report = settings_from(given), progress or (lambda done: None)
    reading = 0 if settings.data is None else _READING
    experiment = finish(as_job(lambda: Experiment.of(settings)), lambda step: report(reading * step.done))
    return finish(work(experiment), lambda step: report(reading + (1 - reading) * step.done))


def sweep(*, progress: Watcher = None, **settings: Unpack[Keywords]) -> sweeps.Sweep:
    """Bias², variance, noise and their total along one axis. `progress` is called with the share done."""
    return _run(sweeps.measure, settings, progress)


def decompose(predictions: Iterable[float] | str, truth: float, noise_variance: float = 0.0) -> Decomposition:
    """The sum at one point, by both routes."""
    return Decomposition(Hand.of({"predictions": predictions, "truth": truth, "noise_variance": noise_variance}))


def diagnose(
    *, progress: Watcher = None, on_score: Callable[[str], object] | None = None, **settings: Unpack[DiagnoseKeywords]
) -> diagnosis.Diagnosis:
    """Walk the flowchart: from `train` and `validation` if given, else from a world or `data`, with remedies.

    On a table, `on_score` is called with the report's first lines as soon as they are known.
    """

    def opened(lines: list[Passage]) -> object:
        return on_score and on_score(Report.as_text(lines))

    given = {name: value for name, value in settings.items() if value is not None}
    if not given.keys() & (Scores.declared().keys() - Settings.declared().keys()):
        return _run(lambda experiment: diagnosing.diagnosis(Lab(), experiment, opened), given, progress)
    for name in ("train", "validation"):
        if name not in given:
            raise BadInput(f"{name} is missing: diagnosing your own run needs both train and validation")
    for name in given.keys() & ({"preset", *Settings.declared()} - Scores.declared().keys()):
        raise BadInput(f"{spelled(name)} cannot be used: train and validation already describe the run")
    return diagnosis.of_scores(Scores.of(given))


def select(*, progress: Watcher = None, **settings: Unpack[Keywords]) -> selection.Selection:
    """AIC, AICc, BIC and cross-validation for one dataset."""
    return _run(lambda experiment: selection.selection.work(Lab(), experiment), settings, progress)


def levers(*, progress: Watcher = None, **settings: Unpack[Keywords]) -> all_levers.Levers:
    """What each lever does to each term, measured from this experiment."""
    return _run(lambda experiment: Lab().ask(all_levers.levers, experiment), settings, progress)


def tournament(*, progress: Watcher = None, **settings: Unpack[Keywords]) -> tournaments.Tournament:
    """What each criterion picks over many simulated datasets, and what that costs."""
    return _run(lambda experiment: tournaments.tournament.work(Lab(), experiment), settings, progress)


def explore(**settings: Unpack[ExploreKeywords]) -> None:
    """Open the app on these settings, which may hold a DataFrame or an estimator."""
    from bvtui.tui.launch import explore as launch

    launch(settings)
