"""One walk through the flowchart for an experiment, with what must be said about it."""

from dataclasses import dataclass

from bvtui.analysis import validation
from bvtui.analysis.lab import Ask, Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.sweeps import Sweep, along_capacity, capacity_key, figures, omissions, sweep, sweep_key
from bvtui.core import flowchart
from bvtui.core.errors import BadInput
from bvtui.core.floor import Floor
from bvtui.core.jobs import Job, stage
from bvtui.core.scores import METRICS, Scores
from bvtui.core.settings import Settings
from bvtui.core.subsets import SHARE
from bvtui.core.terms import Terms
from bvtui.core.text import figure, listed

_BOTH = "Both terms are large: curing one will leave the other."
_NAMES = {"floor": "at the floor", "recheck": "re-check"}


@dataclass(frozen=True)
class Reading:
    walk: flowchart.Walk
    verdict: str  # the walk's, unless a measurement overrules it
    evidence: str
    floor: Floor | None
    notes: tuple[str, ...]
    close: bool = False
    both: bool = False
    unsettled: bool = False
    best_of_family: bool = False
    truth: Terms | None = None
    error_rate: float | None = None

    @property
    def headline(self) -> str:
        remark = ", but too close to call" if self.close else ", and both terms are large" if self.both else ""
        return flowchart.HEADLINES[self.verdict] + remark


def from_scores(scores: Scores) -> Reading:
    walk, metric = scores.walk(), METRICS[scores.metric]
    notes = [walk.oddity] if walk.oddity else []
    if walk.verdict == "depends":
        notes += conditional_answer(scores)
    if not walk.oddity and walk.validation < walk.train:
        notes.append("Validation is a little better than training, which chance can explain: read it as no gap.")
    others = {scores.walk(shift).verdict for shift in (-1, 1)} - {walk.verdict}
    if others:
        notes.append(_too_close(others, "one standard error of validation"))
    notes += [_BOTH] * walk.both_large
    if metric.loss != "mse":
        rough = " That is rough: unlike squared error, it does not split into terms that add up." * metric.rate
        notes.append(f"T, V and F are {metric.loss}.{rough}")
    if walk.verdict in ("variance", "depends") and walk.train <= walk.validation / 4:
        notes.append("A forest or other near-interpolator shows a gap even when bias dominates; give bvtui the data.")
    floor = None if walk.floor is None else Floor.exact(walk.floor, "given")
    return Reading(walk, walk.verdict, "your two numbers", floor, tuple(notes), bool(others), walk.both_large)


def conditional_answer(scores: Scores) -> list[str]:
    """The verdict for each range that the floor could be in, in the user's own metric."""
    metric, walk = METRICS[scores.metric], scores.walk()
    low, high = flowchart.cut_points(walk.train, walk.validation)
    first, second = (figure(metric.from_loss(cut)) for cut in (low, high))
    better, worse = ("above", "below") if metric.to_loss(0) else ("below", "above")
    between = f"between {first} and {second}" if low else f"{better} {second}"
    return [
        *[f"If the floor is {better} {first}, bias dominates."] * (low > 0),
        *[f"If the floor is {between}, variance dominates."] * (low < high),
        f"If the floor is {worse} {second}, you are at it.",
    ]


def from_sweep(swept: Sweep, settings: Settings) -> Reading:
    """From errors averaged over many training sets, where the true terms are known too."""
    row = terms_at_cursor(swept, settings)
    assert row.noise is not None
    floor = _given(settings) or Floor.exact(row.noise, "the true σ²")
    unsettled = "total" in row.unsettled
    walk = flowchart.walk(row.train, row.total, floor.value, unsettled=unsettled)
    verdict, notes = walk.verdict, [walk.oddity] if walk.oddity else []
    both = walk.both_large
    if _fooled(walk, plan(settings)):
        verdict, note, both = _by_variance(row, floor.value, "")
        notes.append(note)
    shifted = (max(row.total + shift * row.total_se, row.train) for shift in (-1, 1))
    others = {flowchart.walk(row.train, each, floor.value).verdict for each in shifted} - {walk.verdict}
    others = others if not unsettled else set()
    notes += [_too_close(others, "the simulation's standard error")] if others else []
    notes += [*[_BOTH] * both, *_disagreement(verdict, row, "the chart sees only T and V")]
    best = settings.swept == "capacity" and swept.best == row.value and len(swept.rows) > 1
    evidence = f"errors averaged over {swept.sets:,} sets"
    return Reading(walk, verdict, evidence, floor, tuple(notes), bool(others), both, unsettled, best, row)


def terms_at_cursor(swept: Sweep, settings: Settings) -> Terms:
    cursor = plan(settings).cursor
    if (row := swept.at(cursor)) is None:
        reason = swept.left_out.get(cursor, "it has not been measured yet")
        raise BadInput(omissions(swept.plan.axis.label, {cursor: reason})[0])
    return row


def reading_for(source: Settings | Scores, ask: Ask) -> Reading:
    """For a live view: it shares the sweep that is on screen, where that is evidence enough."""
    if isinstance(source, Scores):
        return from_scores(source)
    if source.from_one_dataset:
        return ask(reading, source)
    return from_sweep(ask(sweep, sweep_key(source)), source)


def reading(lab: Lab, settings: Settings) -> Job[Reading]:
    settings = along_capacity(settings)
    if not settings.from_one_dataset:
        return from_sweep((yield from lab.ask(figures, capacity_key(settings))), settings)
    planned = plan(settings)
    score = yield from stage(validation.score(lab, settings), 0, 3)
    floor = _given(settings) or (yield from stage(lab.ask(validation.floor, validation.floor_key(settings)), 1, 3))
    rows = planned.dataset.points

    def walk_with(error: float, level: float) -> flowchart.Walk:
        t, f = (max(3 * score.se, flowchart.chance_margin(each, rows)) for each in (score.train, level))
        return flowchart.walk(score.train, error, level, margins=(t, f + floor.value - floor.low))

    walk = walk_with(score.total, floor.value)
    verdict, notes, both = walk.verdict, [walk.oddity] if walk.oddity else [], walk.both_large
    if _fooled(walk, planned) and planned.points >= 10:
        measured = yield from stage(lab.ask(validation.split_terms, validation.validation_key(settings)), 2, 3)
        if row := measured.get(planned.capacity):
            verdict, note, both = _by_variance(row, floor.value, f" on subsets of {round(SHARE * rows):,} rows")
            notes.append(note)
    if floor.low < floor.high:
        doubts, cause = [(score.total, floor.low), (score.total, floor.high)], "the floor's range"
    else:
        doubts, cause = [(score.total + s * score.se, floor.value) for s in (-1, 1)], "one standard error"
    # One wild fold makes the standard error as large as the error, and is no reason to doubt a gap.
    unsettled = score.se > score.total / 2
    others = {walk_with(*doubt).verdict for doubt in doubts if not unsettled} - {walk.verdict, verdict, "recheck"}
    notes += [*([_too_close(others, cause)] if others else []), *[_BOTH] * both]
    if unsettled:
        walk = flowchart.walk(score.train, score.total, floor.value, margins=(1e300, 1e300), unsettled=True)

    truth = None
    if planned.table and planned.table.giveaways and settings.features is None:
        verdict, others, both = "recheck", set(), False
        notes = [f"Scores mean little while {listed(planned.table.giveaways)} gives the target away."]
    elif not planned.table:
        truth = (yield from stage(lab.ask(figures, capacity_key(settings)), 2, 3)).at(planned.capacity)
        cause = f"one dataset of {rows:,} points gives noisy errors" + ", and a noisy floor" * (floor.low < floor.high)
        notes += _disagreement(verdict, truth, "copies of rows straddle the folds" if settings.leak else cause)
    found = yield from validation.scores(lab, settings)
    best = len(found) > 1 and validation.lowest(found).value == score.value
    evidence = f"{len(score.by_fold)}-fold cross-validation of {rows:,} rows"
    return Reading(
        walk, verdict, evidence, floor, tuple(notes), bool(others), both, unsettled, best, truth, score.error_rate
    )


def _given(settings: Settings) -> Floor | None:
    return None if settings.floor is None else Floor.exact(settings.floor, "given")


def _fooled(walk: flowchart.Walk, planned: Plan) -> bool:
    """Whether this model hugs its training points so closely that a gap proves nothing."""
    hugs = planned.family.name == "bagging" or walk.train <= walk.validation / 4
    return walk.verdict == "variance" and hugs and planned.family.name not in ("polynomial", "ridge")


def _by_variance(row: Terms, floor: float, where: str) -> tuple[str, str, bool]:
    """The verdict, its note, and whether both terms are large."""
    rest, shaky = max(row.total - row.variance - floor, 0), "variance" in row.unsettled
    note = (
        "This model all but passes through its training points, so the gap proves nothing. The verdict comes from "
        f"measured variance{where}: {figure(row.variance, shaky)}, against {figure(rest)} for the rest of the excess."
    )
    both = not shaky and min(rest, row.variance) > (rest + row.variance) / 3
    return "variance" if shaky or row.variance >= rest else "bias", note, both


def _too_close(others: set[str], cause: str) -> str:
    names = listed((_NAMES.get(verdict, verdict) for verdict in sorted(others)), "or")
    return f"Too close to call: within {cause} it could also be {names}."


def _disagreement(verdict: str, truth: Terms | None, cause: str) -> list[str]:
    if truth is None or (state := truth.true_state) in (None, verdict):
        return []
    said = "the model is at the floor" if state == "floor" else f"{state} is the larger term"
    return [f"The true terms disagree: {said}. The verdict misses that because {cause}."]
