"""Remedies on a table: each challenges the user's model, first in a heat."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bvtui.analyses import setbacks
from bvtui.analyses.growth import growth
from bvtui.analyses.heats import Tried, after_the_heat, at_values, heat, own_path, own_score, plan_for, with_company
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.levers import Move, moves_at_hand
from bvtui.analyses.matches import Match, at_the_rows_of
from bvtui.analyses.remedy import WORTHWHILE, Remedy
from bvtui.analyses.rivals import Entrant, beside_the_rivals, field, raced, require_comparable
from bvtui.analyses.score import always_saying
from bvtui.analyses.validation import CvScore, best_by
from bvtui.core.errors import BadInput
from bvtui.core.families.growing import load_growers
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import ADD_A_COLUMN, ADD_FEATURES, ANOTHER_FAMILY, MOVE_THE_CUT, RECALIBRATE, SMOOTH_MODEL
from bvtui.core.measures.calibration import recalibrated, with_the_best_cut
from bvtui.core.overlap import together
from bvtui.core.text import only_if, quoted
from bvtui.experiment import Experiment

_PROMISING, _MOST_FINISHERS = 0.015, 2  # the gain in the heat that earns the other folds, and for how many
_BETTER_THAN_BLIND = 0.05  # or a low cut merely comes close to giving every row the label


class Challenges(NamedTuple):
    remedies: tuple[Remedy, ...]
    notes: tuple[str, ...]  # on what could not be tried
    path: Tried  # every capacity of the model's own; some only in the heat


class _Runner(NamedTuple):
    move: Move
    tried: Tried  # in the heat; or after it, and then on the other folds alone, since it was picked in the heat
    is_final: bool


@question(along_capacity, kept=12)
def challenges(lab: Lab, experiment: Experiment) -> Job[Challenges]:
    if experiment.situation.is_wide_table:
        load_growers()
    path = yield from stage(beside_the_rivals(lab, experiment, own_path(lab, experiment)), 0, 3)
    own, known = path.scores[experiment.capacity], set(experiment.source.giveaways)
    moves = [each for each in moves_at_hand(experiment) if known.issuperset(each.after.source.giveaways)]

    # The fits that measure variance are wanted next, and meanwhile fill the cores that the heats leave idle.
    jobs: list[Job[Any]] = [*(_in_the_heat(lab, move, path) for move in moves), lab.ask(growth, experiment)]
    *first, _ = yield from stage(together(*jobs), 1, 3)
    going_on = _most_promising(experiment, own, [each for each in first if isinstance(each, _Runner)])
    jobs = [_finished(lab, experiment, own, each, any(each is other for other in going_on)) for each in first]
    *finished, rivals = yield from stage(together(*jobs, _rivals(lab, experiment)), 2, 3)

    remedies, notes = _of_the_chances(experiment, own), []
    for move, runner, outcome in zip(moves, first, finished, strict=True):
        if isinstance(outcome, BadInput):
            notes.append(setbacks.untried(move.name, outcome))
        else:
            remedies += outcome
        if move.is_of_capacity and isinstance(runner, _Runner):
            path = path.with_others(runner.tried)
    if isinstance(rivals, BadInput):
        return Challenges(tuple(remedies), (*notes, setbacks.untried(ANOTHER_FAMILY, rivals)), path)
    new = (each for each in rivals if all(each.detail != other.detail for other in remedies))
    return Challenges((*remedies, *new), tuple(notes), path)


def _in_the_heat(lab: Lab, move: Move, own: Tried) -> Job[_Runner]:
    if move.is_of_capacity and all(value in own.scores or value in own.left_out for value in move.choices):
        return _Runner(move, replace(own, scores={v: own.scores[v] for v in move.choices if v in own.scores}), True)
    model = at_values(move.after, move.choices)
    plan, tried = plan_for(model), (yield from lab.ask(heat, model))
    if not move.is_of_capacity:  # the path tells of its own failures
        tried.raise_if_all_failed()
    return _Runner(move, tried, plan.heat == plan.whole)


def _most_promising(experiment: Experiment, own: CvScore, runners: list[_Runner]) -> list[_Runner]:
    promises = []
    for runner in (each for each in runners if each.tried.scores and not each.is_final):
        best = best_by(experiment.metric, runner.tried.scores.values())
        with suppress(BadInput):
            first = _remedy(experiment, own, runner._replace(tried=replace(runner.tried, scores={best.value: best})))
            promises.append((max(first.gain, -first.change / (first.before or 1)), runner))
    promises.sort(key=lambda each: -each[0])
    return [runner for promise, runner in promises[:_MOST_FINISHERS] if promise > _PROMISING]


def _finished(
    lab: Lab, experiment: Experiment, own: CvScore, runner: _Runner | BadInput, goes_on: bool
) -> Job[list[Remedy]]:
    if isinstance(runner, BadInput):
        raise runner
    if goes_on:
        entered = at_values(runner.move.after, runner.move.choices)
        model = with_company(entered, best_by(experiment.metric, runner.tried.scores.values()).value)
        # Fewer values may be cheap enough to need no heat.
        later = yield from lab.ask(after_the_heat if plan_for(model).heat == plan_for(entered).heat else heat, model)
        later.raise_if_all_failed()
        runner = _Runner(runner.move, later, is_final=True)
    return [_remedy(experiment, own, runner)] if runner.tried.scores else []


def _remedy(experiment: Experiment, own: CvScore, runner: _Runner) -> Remedy:
    move, scores = runner.move, runner.tried.scores
    if move.name in (ADD_FEATURES, ADD_A_COLUMN):
        predicted = {value: at_the_rows_of(experiment, move.after, each) for value, each in scores.items()}
        match = Match.on_shared_rows(experiment, own, predicted)
    else:
        match = Match.on_shared_folds(experiment, own, list(scores.values()))
    move = move.settled_on(match.best.value)
    return match.remedy(move.name, move.detail, move.after, is_final=runner.is_final)


def _rivals(lab: Lab, experiment: Experiment) -> Job[list[Remedy]]:
    require_comparable(experiment)
    entrants, smooth = yield from lab.ask(field, experiment)
    rows = entrants[0].experiment.points
    own = yield from own_score(lab, experiment.replacing(points=rows, capacity=experiment.capacity))
    others = [each for each in entrants if each.experiment.family.name != experiment.family.name]
    found = [_another_family(experiment, own, (yield from raced(lab, others, own)))] if others else []
    if smooth:
        with suppress(BadInput):
            # Its scales were tuned on some of these rows, so it is held to the stricter test of a heat.
            match = Match.on_shared_rows(experiment, own, {0: smooth.predicted})
            remedy = match.remedy(SMOOTH_MODEL, "Gaussian process", None, is_final=False)
            found += only_if(remedy.is_sure and remedy.gain > WORTHWHILE, remedy)  # it is there for the floor
    return found


def _another_family(experiment: Experiment, own: CvScore, others: list[Entrant]) -> Remedy:
    """The best of those that finished, unless that loses and one that was dropped did better."""
    found = [
        _best_of(experiment, own, among)
        for among in ([each for each in others if each.finished], [each for each in others if not each.finished])
        if among
    ]
    return found[0] if found[0].gain > 0 else max(found, key=lambda each: each.gain)


def _best_of(experiment: Experiment, own: CvScore, entrants: list[Entrant]) -> Remedy:
    models = [each.experiment for each in entrants for _ in each.scores]
    match = Match.on_shared_folds(experiment, own, [score for each in entrants for score in each.scores.values()])
    best = match.best
    model = next(model for model, score in zip(models, match.candidates, strict=True) if score is best)
    model = model.replacing(capacity=best.value, metric=experiment.settings.metric, floor=experiment.settings.floor)
    detail = model.model_label + (f", on {model.points:,} rows" if model.points < experiment.points else "")
    usual = model.replacing(points=experiment.settings.points)
    applied = usual if usual.points >= model.points else model
    return match.remedy(ANOTHER_FAMILY, detail, applied, is_final=entrants[0].finished)


def _of_the_chances(experiment: Experiment, own: CvScore) -> list[Remedy]:
    """What can be done with two labels' probabilities, without fitting again."""
    if len(experiment.source.classes) != 2 or experiment.family.bare_labels or not own.total:
        return []
    metric, in_time = experiment.metric, experiment.dataset.times is not None
    mended = {(RECALIBRATE, "its probabilities"): recalibrated(own.folds, in_time)}
    if metric.label is not None:
        cut, folds = with_the_best_cut(own.folds, metric, in_time)
        chance = cut if metric.label == experiment.source.classes[1] else 1 - cut
        blind = metric.shortfall_in(always_saying(metric.label, experiment.source.classes, own))
        if metric.shortfall_in(fold.held_out for fold in folds) < blind * (1 - _BETTER_THAN_BLIND):
            mended[MOVE_THE_CUT, f"say {quoted(metric.label)} from a chance of {chance:.2g}"] = folds
    matches = (Match.on_shared_folds(experiment, own, [CvScore.over(own.value, each)]) for each in mended.values())
    return [match.remedy(*names, None, is_final=True) for names, match in zip(mended, matches, strict=True)]
