"""Walking the flowchart for an experiment."""

from dataclasses import replace

from bvtui.analyses import setbacks
from bvtui.analyses.findings import Findings, from_cv, from_scores, gap_proves_nothing, of_walk, with_setbacks
from bvtui.analyses.floors import floor_for, given_floor
from bvtui.analyses.judging_tables import on_a_table
from bvtui.analyses.lab import Ask, Lab, along_capacity, question
from bvtui.analyses.sweeps import Sweep, sweep, sweep_with_fits
from bvtui.analyses.validation import cv_score, cv_scores, lowest, scores_in, terms_on_subsets, validation
from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.jobs import Job, stage
from bvtui.core.measures import flowchart
from bvtui.core.measures.floor import Floor
from bvtui.core.measures.scores import Scores
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.subsets import SHARE
from bvtui.core.text import rounded
from bvtui.experiment import Experiment


def findings_for(subject: Experiment | Scores, ask: Ask) -> Findings:
    """For a live view: it shares the sweep that is on screen, where that is evidence enough."""
    if isinstance(subject, Scores):
        return from_scores(subject)
    if subject.settings.from_one_dataset:
        return ask(findings, subject)
    return _from_sweep(ask(sweep_with_fits, subject), subject)


@question(along_capacity)
def findings(lab: Lab, experiment: Experiment) -> Job[Findings]:
    if not experiment.settings.from_one_dataset:
        return _from_sweep((yield from lab.ask(sweep, experiment)), experiment)
    if experiment.situation.is_table:
        return (yield from on_a_table(lab, experiment))
    found = yield from _from_one_dataset(lab, experiment)
    if not experiment.estimator:
        return found
    path, axis, notes = (yield from lab.ask(validation, experiment)), experiment.axis, []
    if setbacks.all_alike(axis, {value: (each.total, each.train) for value, each in scores_in(path).items()}):
        found, notes = replace(found, best_of_family=False), [setbacks.changes_nothing(axis)]
    notes += [*setbacks.omissions(axis.label, path.failed)[:1], *setbacks.unconverged(axis, path.unconverged)]
    return with_setbacks(found, notes, path.unconverged.get(experiment.capacity))


def _from_sweep(swept: Sweep, experiment: Experiment) -> Findings:
    """From errors averaged over many training sets, where the true terms are known too."""
    row = swept.terms_at(experiment.cursor)
    assert row.noise is not None
    floor = given_floor(experiment) or Floor.exact(row.noise, f"the true {experiment.source.loss.floor_name}")
    unsettled = "total" in row.unsettled
    walk = flowchart.walk(row.train, row.total, floor.value, unsettled=unsettled)
    shifted = [] if unsettled else [max(row.total + by * row.total_se, row.train) for by in (-1, 1)]
    others = [flowchart.walk(row.train, total, floor.value) for total in shifted]
    found = of_walk(walk, f"errors averaged over {swept.sets:,} sets", floor, others, "the simulation's standard error")
    has_rivals = experiment.settings.swept == "capacity" and len(swept.rows) > 1 and not swept.changes_nothing
    found = replace(found, unsettled=unsettled, best_of_family=has_rivals and swept.best == row.value)
    if gap_proves_nothing(walk, experiment):
        found = _by_variance(found, row)
    found = _beside_truth(found, row, "the chart sees only training and validation error")
    return with_setbacks(found, swept.remarks, swept.unconverged.get(row.value)) if experiment.estimator else found


def _from_one_dataset(lab: Lab, experiment: Experiment) -> Job[Findings]:
    own = yield from stage(cv_score(lab, experiment), 0, 3)
    floor = yield from stage(floor_for(lab, experiment), 1, 3)
    path = yield from cv_scores(lab, experiment)
    has_rivals = len({each.total for each in path.values()}) > 1
    found = from_cv(own, floor, experiment.dataset.points, experiment.source.loss.is_rate)
    found = replace(found, best_of_family=has_rivals and lowest(path).value == own.value)
    if gap_proves_nothing(found.walk, experiment) and experiment.points >= FEWEST_ROWS:
        found = yield from stage(_by_variance_on_subsets(lab, experiment, found), 2, 3)
    truth = (yield from stage(lab.ask(sweep, experiment), 2, 3)).at(experiment.capacity)
    return _beside_truth(found, truth, _why_one_dataset_misleads(experiment, floor))


def _why_one_dataset_misleads(experiment: Experiment, floor: Floor) -> str:
    if experiment.settings.leak:
        return "copies of rows straddle the folds"
    cause = f"one dataset of {experiment.points:,} points gives noisy errors"
    return f"{cause}, and a noisy floor" if floor.estimated else cause


def _by_variance_on_subsets(lab: Lab, experiment: Experiment, found: Findings) -> Job[Findings]:
    measured = (yield from lab.ask(terms_on_subsets, experiment))[experiment.capacity]
    if isinstance(measured, Terms):
        return _by_variance(found, measured, f" on subsets of {round(SHARE * experiment.dataset.points):,} rows")
    if not experiment.estimator:
        return found
    note = setbacks.untried("the variance, without which this gap proves nothing", measured)
    return replace(found.with_notes(note), close=True)


def _by_variance(found: Findings, row: Terms, where: str = "") -> Findings:
    rest, shaky = max(row.total - row.variance - (found.walk.floor or 0), 0), "variance" in row.unsettled
    note = (
        "This model all but passes through its training points, so the gap proves nothing. The verdict comes from "
        f"measured variance{where}: {rounded(row.variance, shaky)}, against {rounded(rest)} for the rest of the excess."
    )
    both = not shaky and min(rest, row.variance) > (rest + row.variance) / 3
    verdict = "variance" if shaky or row.variance >= rest else "bias"
    return replace(found, verdict=verdict, notes=(note, *found.notes), both=both, overruled_by="Measured variance")


def _beside_truth(found: Findings, truth: Terms | None, cause: str) -> Findings:
    if truth is None or (state := truth.true_state) == found.verdict:
        return replace(found, truth=truth)
    said = "the model is at the floor" if state == "floor" else f"{state} is the larger term"
    note = f"The true terms disagree: {said}. The verdict misses that because {cause}."
    return replace(found, truth=truth, notes=(*found.notes, note))
