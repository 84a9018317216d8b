"""The families against each other on a table, on the same rows and folds."""

from typing import Any, NamedTuple, TypeVar

from bvtui.analyses.heats import Tried, heat, in_full, plan_for
from bvtui.analyses.lab import Lab, question
from bvtui.analyses.validation import CvScore, best_by, lowest, shared_folds
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES
from bvtui.core.families.growing import load_growers
from bvtui.core.jobs import Job, as_job, stage
from bvtui.core.measures.smooth import smooth_errors
from bvtui.core.overlap import together
from bvtui.core.randomness import Purpose, stream
from bvtui.experiment import Experiment

T = TypeVar("T")
_MOST_ROWS = 25_000
# After the heat a family goes on only if its error is within this factor of the leader's. A slow one must lead.
_IN_REACH, _SLOW = 1.1, 0.25  # seconds a fold


class Entrant(NamedTuple):
    experiment: Experiment
    scores: dict[float, CvScore]
    finished: bool  # or else it was dropped after the heat


class Field(NamedTuple):
    entrants: tuple[Entrant, ...]
    smooth: tuple[float, float] | None  # the training and validation errors of a Gaussian process


class Rival(NamedTuple):
    experiment: Experiment  # at its best capacity
    score: CvScore
    error: float  # comparable with the others': the winner's, scaled by how this one did on the folds they share


def require_comparable(experiment: Experiment) -> None:
    """An estimator may take data that bvtui's own families cannot, or rows that they would drop."""
    if experiment.source.is_pairwise:
        raise BadInput("X is a precomputed matrix, which bvtui's own families cannot take")
    any_rival = experiment.with_family(next(iter(FAMILIES)), points=None)
    if not experiment.source.has_same_points_as(any_rival.source):
        raise BadInput("bvtui's own families would drop the rows with gaps")


def _data_alone(experiment: Experiment) -> Experiment:
    blanks: dict[str, Any] = dict.fromkeys(("floor", "sets", "metric"))
    return experiment.with_family(next(iter(FAMILIES)), points=min(experiment.points, _MOST_ROWS), **blanks)


def _entered(experiment: Experiment) -> list[Experiment]:
    suited = (family for family in FAMILIES.values() if experiment.situation.of_labels or not family.needs_labels)
    models = (experiment.with_family(family.name) for family in suited)
    entries = ((model, model.family.as_rival(model.family, model.situation)) for model in models)
    return [model.change(**changes) for model, changes in entries if changes is not None]


@question(_data_alone, kept=4)
def field(lab: Lab, experiment: Experiment) -> Job[Field]:
    if not experiment.situation.is_wide_table:
        return Field((yield from _raced(lab, _entered(experiment))), None)
    load_growers()
    rng = stream(experiment.settings.seed, Purpose.SMOOTH_ROWS)
    jobs: list[Job[Any]] = [_raced(lab, _entered(experiment)), as_job(lambda: smooth_errors(experiment.dataset, rng))]
    entrants, smooth = yield from together(*jobs)
    if isinstance(entrants, BadInput):
        raise entrants
    return Field(entrants, None if isinstance(smooth, BadInput) else smooth)


def _raced(lab: Lab, models: list[Experiment]) -> Job[tuple[Entrant, ...]]:
    heats = yield from stage(together(*(lab.ask(heat, model) for model in models)), 0, 2)
    running = {model: tried for model, tried in zip(models, heats, strict=True) if isinstance(tried, Tried)}
    if not (running := {model: tried for model, tried in running.items() if tried.scores}):
        raise next((each for each in heats if isinstance(each, BadInput)), BadInput("no family can be fitted"))
    shared = shared_folds(lowest(tried.scores) for tried in running.values())
    errors = {model: min(each.on(shared).total for each in tried.scores.values()) for model, tried in running.items()}
    entrants = []
    for model, tried in running.items():
        plan = plan_for(model)
        reach = _IN_REACH if plan.seconds < _SLOW else 1
        goes_on = plan.heat == plan.whole or errors[model] <= reach * min(errors.values())
        scores = (yield from stage(lab.ask(in_full, model), 1, 2)).scores if goes_on else tried.scores
        entrants.append(Entrant(model, scores, goes_on))
    return tuple(each for each in entrants if each.scores)


def beside_the_rivals(lab: Lab, experiment: Experiment, job: Job[T]) -> Job[T]:
    """An estimator is fitted in other processes, so meanwhile this one can race the families."""
    if not experiment.estimator:
        return (yield from job)

    def race() -> Job[Any]:
        require_comparable(experiment)
        return (yield from lab.ask(field, experiment))

    found, _ = yield from together(job, race())
    if isinstance(found, BadInput):
        raise found
    return found


def compare_families(lab: Lab, experiment: Experiment) -> Job[tuple[Rival, ...]]:
    """Each at its best capacity in the user's metric, the best first."""
    entrants, metric = (yield from lab.ask(field, experiment)).entrants, experiment.metric
    best = {each.experiment: best_by(metric, each.scores.values()) for each in entrants}
    finishers = [best[each.experiment] for each in entrants if each.finished]
    shared = shared_folds(finishers)
    winner = min(finishers, key=lambda each: each.on(shared).standing(metric))

    def rival(model: Experiment, score: CvScore) -> Rival:
        both = shared_folds((score, winner))
        ratio = score.on(both).total / winners if (winners := winner.on(both).total) else None
        return Rival(
            model.replacing(capacity=score.value), score, score.total if ratio is None else winner.total * ratio
        )

    found = (rival(model, score) for model, score in best.items())
    return tuple(sorted(found, key=lambda each: (each.score is not winner, each.error)))


def best_model(lab: Lab, experiment: Experiment) -> Job[tuple[Experiment, tuple[Rival, ...]]]:
    """On a table, a family or capacity left blank is chosen by cross-validation. The rivals are those it beat."""
    settings = experiment.settings
    if not experiment.situation.is_table or experiment.estimator or settings.capacity is not None:
        return experiment, ()
    if settings.family is None and settings.values is None:
        rivals = yield from compare_families(lab, experiment)
        winner, kept = rivals[0].experiment, {name: getattr(settings, name) for name in ("floor", "sets", "metric")}
        usual = winner.replacing(points=settings.points, **kept)
        return (usual if usual.points >= winner.points else winner.replacing(**kept)), rivals
    scores = (yield from lab.ask(in_full, experiment)).scores.values()
    return (experiment.replacing(capacity=best_by(experiment.metric, scores).value) if scores else experiment), ()
