"""The families against each other on a table, on the same rows and folds."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from bvtui.analyses.heats import heat, in_full, plan_for, with_company
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.matches import Match
from bvtui.analyses.remedy import Remedy
from bvtui.analyses.validation import CvScore, folds_of, lowest, shared_folds
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES
from bvtui.core.families.growing import load_growers
from bvtui.core.jobs import Job, as_job, stage
from bvtui.core.measures.smooth import Smooth, smooth_fit
from bvtui.core.overlap import together
from bvtui.core.randomness import Purpose, stream
from bvtui.experiment import Experiment

T = TypeVar("T")
_MOST_ROWS = 25_000
# After the heat a family goes on only if its error is within this factor of the leader's. A slow one must lead.
_IN_REACH, _SLOW = 1.07, 0.25  # seconds a fold


class Entrant(NamedTuple):
    experiment: Experiment
    scores: dict[float, CvScore]
    finished: bool  # or else it has been only in the heat
    is_slow: bool


class Field(NamedTuple):
    entrants: tuple[Entrant, ...]
    smooth: Smooth | None


class Rival(NamedTuple):
    experiment: Experiment  # at its best capacity
    score: CvScore
    error: float  # comparable with the others': the winner's, scaled by how this one did on the folds they share


class Choice(NamedTuple):
    experiment: Experiment
    rivals: tuple[Rival, ...] = ()  # that it was chosen among
    fairly: Remedy | None = None  # how picking it does on rows that had no say in the pick


def require_comparable(experiment: Experiment) -> None:
    """An estimator may take data that bvtui's own families cannot, or rows that they would drop."""
    if experiment.source.is_pairwise:
        raise BadInput("X is a precomputed matrix, which bvtui's own families cannot take")
    any_rival = experiment.with_family(next(iter(FAMILIES)), points=None)
    if not experiment.source.has_same_points_as(any_rival.source):
        raise BadInput("bvtui's own families would drop the rows with gaps")


def _data_alone(experiment: Experiment) -> Experiment:
    blanks: dict[str, Any] = dict.fromkeys(("floor", "sets", "metric", "map"))
    return experiment.with_family(next(iter(FAMILIES)), points=min(experiment.points, _MOST_ROWS), **blanks)


def _entered(experiment: Experiment) -> list[Experiment]:
    situation = experiment.situation
    suited = (
        family for family in FAMILIES.values() if not family.why_unsuited(situation.features, situation.of_labels)
    )
    models = (experiment.with_family(family.name) for family in suited)
    entries = ((model, model.family.as_rival(model.family, model.situation)) for model in models)
    return [model.change(**changes) for model, changes in entries if changes is not None]


@question(_data_alone, kept=4)
def field(lab: Lab, experiment: Experiment) -> Job[Field]:
    """Every family after the heat, which for a cheap one is all the folds."""
    jobs: list[Job[Any]] = [_in_the_heat(lab, model) for model in _entered(experiment)]
    if experiment.situation.is_wide_table:
        load_growers()
        rng = stream(experiment.settings.seed, Purpose.SMOOTH_ROWS)
        jobs.insert(0, as_job(lambda: smooth_fit(experiment.dataset, folds_of(experiment), rng)))
    found = yield from together(*jobs)
    if not (entrants := tuple(each for each in found if isinstance(each, Entrant) and each.scores)):
        raise next((each for each in found if isinstance(each, BadInput)), BadInput("no family can be fitted"))
    return Field(entrants, found[0] if isinstance(found[0], Smooth) else None)


def _in_the_heat(lab: Lab, model: Experiment) -> Job[Entrant]:
    entry = with_company(model, model.capacity)
    plan = plan_for(entry)
    return Entrant(model, (yield from lab.ask(heat, entry)).scores, plan.heat == plan.whole, plan.seconds > _SLOW)


def raced(lab: Lab, entrants: Sequence[Entrant], *others: CvScore) -> Job[list[Entrant]]:
    """Those within reach of the leader go on to the other folds. One of the `others` may be the leader."""
    shared = shared_folds((*others, *(lowest(each.scores) for each in entrants)))
    errors = [min(score.on(shared).total for score in each.scores.values()) for each in entrants]
    least = min(*errors, *(each.on(shared).total for each in others), math.inf)

    def continued(entrant: Entrant, error: float) -> Job[Entrant]:
        if entrant.finished or error > least * (1 if entrant.is_slow else _IN_REACH):
            return entrant
        model = entrant.experiment
        scores = (yield from lab.ask(in_full, with_company(model, model.capacity))).scores
        return entrant._replace(scores=scores, finished=True) if scores else entrant

    found = yield from together(*map(continued, entrants, errors))
    return [each if isinstance(each, Entrant) else before for each, before in zip(found, entrants, strict=True)]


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
    """Each at its best capacity, the best first. That is by squared error, which is steadier than a rate or a rank."""
    first = yield from stage(lab.ask(field, experiment), 0, 2)
    entrants = yield from stage(raced(lab, first.entrants), 1, 2)
    best = {each.experiment: lowest(each.scores) for each in entrants}
    finishers = [best[each.experiment] for each in entrants if each.finished] or list(best.values())
    shared = shared_folds(finishers)
    winner = min(finishers, key=lambda each: each.on(shared).total)

    def rival(model: Experiment, score: CvScore) -> Rival:
        both = shared_folds((score, winner))
        ratio = score.on(both).total / winners if (winners := winner.on(both).total) else None
        return Rival(
            model.replacing(capacity=score.value), score, score.total if ratio is None else winner.total * ratio
        )

    found = (rival(model, score) for model, score in best.items())
    return tuple(sorted(found, key=lambda each: (each.score is not winner, each.error)))


@question(along_capacity, kept=4)
def best_model(lab: Lab, experiment: Experiment) -> Job[Choice]:
    """On a table, a family or capacity left blank is chosen by cross-validation."""
    settings = experiment.settings
    if not experiment.situation.is_table or experiment.estimator or settings.capacity is not None:
        return Choice(experiment)
    if settings.family is None and settings.values is None:
        rivals = yield from compare_families(lab, experiment)
        winner, kept = (
            rivals[0].experiment,
            {name: getattr(settings, name) for name in ("floor", "sets", "metric", "map")},
        )
        usual = winner.replacing(points=settings.points, **kept)
        finishers = (each for each in (yield from lab.ask(field, experiment)).entrants if each.finished)
        others = [score for each in finishers for score in each.scores.values()]
        best = usual if usual.points >= winner.points else winner.replacing(**kept)
        return Choice(best, rivals, _fairly(best, rivals[0].score, others))
    if not (scores := (yield from lab.ask(in_full, experiment)).scores):
        return Choice(experiment)
    best = experiment.replacing(capacity=lowest(scores).value)
    return Choice(best, (), _fairly(best, lowest(scores), list(scores.values())))


def _fairly(best: Experiment, own: CvScore, others: list[CvScore]) -> Remedy:
    return Match.on_shared_folds(best, own, [own, *others]).remedy("the pick", "", None, is_final=True)
