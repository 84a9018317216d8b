"""Remedies on a table: each challenges the user's model on its own rows and folds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from bvtui.analyses import setbacks
from bvtui.analyses.growth import growth
from bvtui.analyses.heats import Tried, after_the_heat, at_values, heat, own_path, own_score, plan_for, with_company
from bvtui.analyses.lab import Lab, along_capacity, question
from bvtui.analyses.levers import Move, moves_at_hand
from bvtui.analyses.remedy import WORTHWHILE, Remedy, Scored
from bvtui.analyses.rivals import Entrant, beside_the_rivals, field, raced, require_comparable
from bvtui.analyses.validation import CvScore, best_by, shared_folds
from bvtui.core.errors import BadInput
from bvtui.core.families.growing import load_growers
from bvtui.core.jobs import Job, stage
from bvtui.core.levers import ANOTHER_FAMILY, RECALIBRATE, SMOOTH_MODEL
from bvtui.core.measures.calibration import recalibrated
from bvtui.core.measures.gains import gain
from bvtui.core.measures.metrics import metric_for
from bvtui.core.measures.smooth import Smooth
from bvtui.core.overlap import together
from bvtui.core.text import only_if
from bvtui.experiment import Experiment

_PROMISING, _MOST_FINISHERS = 0.015, 2  # the gain in the heat that earns the other folds, and for how many


class Challenges(NamedTuple):
    remedies: tuple[Remedy, ...]
    notes: tuple[str, ...]  # on what could not be tried
    path: Tried  # every capacity of the model's own; some only in the heat


class _Runner(NamedTuple):
    """A lever after its heat."""

    move: Move
    tried: Tried
    is_done: bool


@question(along_capacity, kept=12)
def challenges(lab: Lab, experiment: Experiment) -> Job[Challenges]:
    if experiment.situation.is_wide_table:
        load_growers()
    own = yield from stage(beside_the_rivals(lab, experiment, own_path(lab, experiment)), 0, 3)
    score, moves = own.scores[experiment.capacity], moves_at_hand(experiment)
    # The fits that measure variance are wanted next, and meanwhile fill the cores that the heats leave idle.
    jobs: list[Job[Any]] = [*(_heat(lab, move, own) for move in moves), lab.ask(growth, experiment)]
    *outcomes, _ = yield from stage(together(*jobs), 1, 3)
    notes = [setbacks.untried(m.name, why) for m, why in zip(moves, outcomes, strict=True) if isinstance(why, BadInput)]
    runners = [each for each in outcomes if isinstance(each, _Runner)]
    finishing = _finished(lab, experiment, score, [each for each in runners if each.tried.scores])
    found = _recalibration(experiment, score)
    for outcome in (yield from stage(together(finishing, _rivals(lab, experiment)), 2, 3)):
        if isinstance(outcome, BadInput):
            notes.append(setbacks.untried(ANOTHER_FAMILY, outcome))
        else:
            found += outcome
    path = own
    for tried in (each.tried for each in runners if _moves_capacity(each.move)):
        path = Tried(*(getattr(tried, part) | getattr(path, part) for part in vars(path)))
    return Challenges(tuple(found), tuple(notes), path)


def _moves_capacity(move: Move) -> bool:
    return move.before is move.after


def _heat(lab: Lab, move: Move, own: Tried) -> Job[_Runner]:
    if _moves_capacity(move) and all(value in own.scores or value in own.left_out for value in move.choices):
        return _Runner(move, replace(own, scores={v: own.scores[v] for v in move.choices if v in own.scores}), True)
    model = at_values(move.after, move.choices)
    plan, tried = plan_for(model), (yield from lab.ask(heat, model))
    if not tried.scores and tried.failed and not _moves_capacity(move):
        raise BadInput(next(iter(tried.failed.values())))
    return _Runner(move, tried, plan.heat == plan.whole)


def _finished(lab: Lab, experiment: Experiment, own: CvScore, runners: list[_Runner]) -> Job[list[Remedy]]:
    def remedy(runner: _Runner, scores: Sequence[CvScore], is_final: bool) -> Remedy:
        move = runner.move.settled_on(best_by(experiment.metric, scores).value)
        return _compared(experiment, move.name, move.detail, move.after, own, scores, is_final=is_final)

    def promise(runner: _Runner) -> float:
        best = best_by(experiment.metric, runner.tried.scores.values())
        first = remedy(runner, [best], False)
        return max(first.gain, -first.change / (first.before or 1))

    hopeful = sorted((each for each in runners if not each.is_done), key=promise, reverse=True)[:_MOST_FINISHERS]
    hopeful = [each for each in hopeful if promise(each) > _PROMISING]
    outcomes = yield from together(*(_after_the_heat(lab, experiment, each) for each in hopeful))
    later = {id(each): scores for each, scores in zip(hopeful, outcomes, strict=True) if isinstance(scores, list)}
    # What was picked in the heat is judged on the other folds alone.
    return [
        remedy(each, later[id(each)], True)
        if later.get(id(each))
        else remedy(each, list(each.tried.scores.values()), each.is_done)
        for each in runners
    ]


def _after_the_heat(lab: Lab, experiment: Experiment, runner: _Runner) -> Job[list[CvScore]]:
    entered = at_values(runner.move.after, runner.move.choices)
    model = with_company(entered, best_by(experiment.metric, runner.tried.scores.values()).value)
    if plan_for(model).heat != plan_for(entered).heat:  # so few values are cheap enough for every fold
        return list((yield from lab.ask(heat, model)).scores.values())
    return list((yield from lab.ask(after_the_heat, model)).scores.values())


def _rivals(lab: Lab, experiment: Experiment) -> Job[list[Remedy]]:
    require_comparable(experiment)
    entrants, smooth = yield from lab.ask(field, experiment)
    rows = entrants[0].experiment.points
    own = yield from own_score(lab, experiment.replacing(points=rows, capacity=experiment.capacity))
    others = [each for each in entrants if each.experiment.family.name != experiment.family.name]
    found = _another_family(experiment, own, (yield from raced(lab, others, own))) if others else []
    return [*found, *(_smooth_model(experiment, own, smooth) if smooth else [])]


def _smooth_model(experiment: Experiment, own: CvScore, smooth: Smooth) -> list[Remedy]:
    """At the rows that it was scored on. It is there for the floor, so it is named only if it gains."""
    ours, theirs = [], []
    for fold in own.folds:
        if (scored := ~np.isnan(smooth.predicted[0, fold.rows])).any():
            there = fold._replace(rows=fold.rows[scored], groups=fold.groups[scored], held_out=fold.held_out.at(scored))
            ours.append(there)
            theirs.append(there._replace(held_out=there.held_out.predicting(smooth.predicted[:, there.rows])))
    if not ours:
        return []
    now, own, other = own.shortfall(experiment.metric), own._replace(folds=tuple(ours)), CvScore.over(0, theirs)
    # Its scales were tuned on some of these rows, so it is held to the stricter test of a heat.
    remedy = _compared(experiment, SMOOTH_MODEL, "Gaussian process", None, own, [other], is_final=False, now=now)
    return only_if(remedy.is_sure and remedy.gain > WORTHWHILE, remedy)


def _another_family(experiment: Experiment, own: CvScore, others: list[Entrant]) -> list[Remedy]:
    rows = others[0].experiment.points

    def best_of(among: list[tuple[Experiment, CvScore]], is_final: bool) -> Remedy:
        shared = shared_folds(score for _, score in among)
        model, best = min(among, key=lambda each: each[1].on(shared).standing(experiment.metric))
        kept = {name: getattr(experiment.settings, name) for name in ("metric", "floor")}
        model = model.replacing(capacity=best.value, **kept)
        detail = model.model_label + (f", on {rows:,} rows" if rows < experiment.points else "")
        usual = model.replacing(points=experiment.settings.points)
        applied = usual if usual.points >= rows else model
        return _compared(experiment, ANOTHER_FAMILY, detail, applied, own, [s for _, s in among], is_final=is_final)

    found = []
    for finished in (True, False):
        chosen = (each for each in others if each.finished == finished)
        if among := [(each.experiment, score) for each in chosen for score in each.scores.values()]:
            found.append(best_of(among, finished))
    # One that was dropped is worth naming only if the model's own family beat it, and it still does best of the rest.
    is_ahead = len(found) == 2 and found[0].gain < min(found[1].gain, 0)
    return [found[1] if is_ahead else found[0]]


def _recalibration(experiment: Experiment, own: CvScore) -> list[Remedy]:
    if len(experiment.source.classes) != 2 or not own.total:
        return []
    mended = CvScore.over(own.value, recalibrated(own.folds))
    return [_compared(experiment, RECALIBRATE, "its probabilities", None, own, [mended], is_final=True)]


def _compared(
    experiment: Experiment,
    name: str,
    detail: str,
    applied: Experiment | None,
    own: CvScore,
    candidates: Sequence[CvScore],
    *,
    is_final: bool,
    now: float | None = None,
) -> Remedy:
    """On the folds that all have been scored on. The shares found there are carried over to the whole.

    `now` is the whole's shortfall in the user's metric, if `own` holds only some of its rows.
    """
    metric, shared = experiment.metric, shared_folds((own, *candidates))
    before, after = own.on(shared), [each.on(shared) for each in candidates]
    best = best_by(metric, after)
    folds = [each.folds for each in after]
    in_loss, in_metric = (
        gain(each, before.folds, folds, metric) for each in (metric_for(experiment.source.loss), metric)
    )
    # If one fold went wild at the start, the size of the gain is unsettled, and only where it ends can be sure.
    loss_se, metric_se = (each.own_se if own.unsettled else each.se for each in (in_loss, in_metric))
    now = own.shortfall(metric) if now is None else now
    return Remedy(
        name=name,
        detail=detail,
        applied=applied,
        before=own.total,
        after=own.total * (1 - in_loss.share),
        se=own.total * loss_se if loss_se > 1e-12 else 0.0,
        unsettled=own.unsettled or (best.unsettled and is_final),
        scored=Scored(metric.score(now), metric.score(now * (1 - in_metric.share)), in_metric.share, metric_se),
        folds=len(shared),
        is_final=is_final,
        train_share=best.train / (best.total or 1),
    )
