"""One walk through the flowchart for an experiment, with what must be said about it."""

from dataclasses import dataclass, replace

from bvtui.analysis import setbacks, validation
from bvtui.analysis.lab import Ask, Lab
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.sweeps import Sweep, along_capacity, capacity_key, figures, sweep, sweep_key
from bvtui.analysis.validation import Score
from bvtui.core import flowchart
from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.errors import BadInput
from bvtui.core.floor import Floor
from bvtui.core.jobs import Job, stage
from bvtui.core.scores import METRICS, Scores
from bvtui.core.settings import Settings
from bvtui.core.subsets import SHARE
from bvtui.core.terms import Terms
from bvtui.core.text import figure, listed

_NAMES = {"floor": "at the floor", "recheck": "re-check", "depends": "an honest run"}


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
    overruled_by: str = ""  # what changed the walk's verdict
    own_advice: str = ""  # in place of what usually follows from the verdict

    @property
    def advice(self) -> str:
        return self.own_advice or flowchart.ADVICE[self.verdict]

    @property
    def headline(self) -> str:
        remarks = [*["both terms are large"] * self.both, *["too close to call"] * self.close]
        return flowchart.HEADLINES[self.verdict] + f" ({'; '.join(remarks)})" * bool(remarks)


def from_scores(scores: Scores) -> Reading:
    walk, metric = scores.walk(), METRICS[scores.metric]
    floor = None if walk.floor is None else Floor.exact(walk.floor, "given")
    found = _read(walk, "your two numbers", floor, [scores.walk(by) for by in (-1, 1)], "one standard error")
    notes = conditional_answer(scores) if walk.verdict == "depends" else []
    if not walk.oddity and walk.validation < walk.train:
        notes.append("Validation is a little better than training, which chance can explain: read it as no gap.")
    if metric.loss != "mse":
        rough = " That is rough: unlike squared error, it does not split into terms that add up." * metric.rate
        notes.append(f"T, V and F are {metric.loss}.{rough}")
    if walk.verdict in ("variance", "depends") and walk.train <= walk.validation / 4:
        notes.append("A forest or other near-interpolator shows a gap even when bias dominates; give bvtui the data.")
    ask_for_floor = f"give the best {metric.spoken} you believe possible as the floor"
    return replace(found, notes=(*notes, *found.notes), own_advice=ask_for_floor if walk.verdict == "depends" else "")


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
    shifted = (max(row.total + by * row.total_se, row.train) for by in (-1, 1) if not unsettled)
    others = [flowchart.walk(row.train, total, floor.value) for total in shifted]
    found = _read(walk, f"errors averaged over {swept.sets:,} sets", floor, others, "the simulation's standard error")
    best = (
        settings.swept == "capacity" and len(swept.rows) > 1 and not swept.changes_nothing and swept.best == row.value
    )
    found = replace(found, unsettled=unsettled, best_of_family=best)
    found = _by_variance(found, row) if _fooled(walk, plan(settings)) else found
    found = _beside_truth(found, row, "the chart sees only T and V")
    if settings.estimator is None:
        return found
    return _with_setbacks(found, swept.remarks, swept.unconverged.get(row.value))


def terms_at_cursor(swept: Sweep, settings: Settings) -> Terms:
    cursor = plan(settings).cursor
    if (row := swept.at(cursor)) is None:
        reason = swept.left_out.get(cursor, "it has not been measured yet")
        raise BadInput(setbacks.omissions(swept.plan.axis.label, {cursor: reason})[0])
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
    found = yield from _from_one_dataset(lab, settings)
    if settings.estimator is None:
        return found
    path, scores = (yield from validation.along_path(lab, settings)), (yield from validation.scores(lab, settings))
    axis, notes = plan(settings).axis, []
    if setbacks.all_alike(axis, {value: (each.total, each.train) for value, each in scores.items()}):
        found, notes = replace(found, best_of_family=False), [setbacks.changes_nothing(axis)]
    notes += [*setbacks.omissions(axis.label, path.failed)[:1], *setbacks.unconverged(axis, path.unconverged)]
    return _with_setbacks(found, notes, path.unconverged.get(plan(settings).capacity))


def _with_setbacks(found: Reading, notes: list[str], how_to_converge: str | None) -> Reading:
    """A fit that stopped early has a high training error that says nothing about the model's bias."""
    found = replace(found, notes=(*found.notes, *notes))
    if not how_to_converge or found.verdict != "bias":
        return found
    return replace(
        found,
        verdict="recheck",
        notes=("Training error is high, but that may only be because fitting stopped early.", *notes),
        close=False,
        both=False,
        best_of_family=False,
        overruled_by="An unfinished fit",
        own_advice=f"let the fit finish first: {how_to_converge}",
    )


def _from_one_dataset(lab: Lab, settings: Settings) -> Job[Reading]:
    planned = plan(settings)
    score = yield from stage(validation.score(lab, settings), 0, 3)
    floor = _given(settings) or (yield from stage(lab.ask(validation.floor, validation.floor_key(settings)), 1, 3))
    found = _from_score(score, floor, planned.dataset.points)
    scores = yield from validation.scores(lab, settings)
    has_rivals = len({each.total for each in scores.values()}) > 1
    found = replace(found, best_of_family=has_rivals and validation.lowest(scores).value == score.value)
    if planned.table and planned.table.giveaways and settings.features is None:
        return _given_away(found, listed(planned.table.giveaways))
    if _fooled(found.walk, planned) and planned.points >= FEWEST_ROWS:
        measured = yield from stage(lab.ask(validation.split_terms, validation.validation_key(settings)), 2, 3)
        if isinstance(row := measured[planned.capacity], Terms):
            found = _by_variance(found, row, f" on subsets of {round(SHARE * planned.dataset.points):,} rows")
        elif settings.estimator is not None:
            note = setbacks.untried("the variance, without which this gap proves nothing", row)
            found = replace(found, notes=(*found.notes, note), close=True)
    if planned.family.hard_labels and floor.estimated:
        note = "Too close to call: the floor is for probabilities, which score better than the bare labels given here."
        return replace(found, notes=(*found.notes, note), close=True)
    if planned.table:
        return found
    truth = (yield from stage(lab.ask(figures, capacity_key(settings)), 2, 3)).at(planned.capacity)
    cause = f"one dataset of {planned.points:,} points gives noisy errors" + ", and a noisy floor" * floor.estimated
    return _beside_truth(found, truth, "copies of rows straddle the folds" if settings.leak else cause)


def _given_away(found: Reading, features: str) -> Reading:
    return replace(
        found,
        verdict="recheck",
        notes=(f"Scores mean little while {features} gives the target away.",),
        close=False,
        both=False,
        overruled_by="A giveaway feature",
        own_advice=f"leave out {features}, with --exclude",
    )


def _from_score(score: Score, floor: Floor, rows: int) -> Reading:
    def walk(error: float, level: float) -> flowchart.Walk:
        t, f = (max(3 * score.se, flowchart.chance_margin(each, rows)) for each in (score.train, level))
        margins = (t, f + floor.value - floor.low)
        return flowchart.walk(score.train, error, level, margins=margins, unsettled=score.unsettled)

    if floor.estimated:
        others, within = [walk(score.total, end) for end in (floor.low, floor.high)], "the floor's range"
    else:
        # One wild fold makes the standard error as large as the error, and is no reason to doubt a gap.
        totals = (score.total + by * score.se for by in (-1, 1) if not score.unsettled)
        others, within = [walk(total, floor.value) for total in totals], "one standard error"
    others = [each for each in others if each.verdict != "recheck"]
    evidence = f"{len(score.by_fold)}-fold cross-validation of {rows:,} rows"
    found = _read(walk(score.total, floor.value), evidence, floor, others, within)
    notes = (*found.notes, *[floor.caveat] * bool(floor.caveat and found.verdict == "floor"))
    return replace(found, notes=notes, unsettled=score.unsettled, error_rate=score.error_rate)


def _read(
    walk: flowchart.Walk, evidence: str, floor: Floor | None, others: list[flowchart.Walk], within: str
) -> Reading:
    """`others` are the walks that the numbers' uncertainty allows as well."""
    rivals = sorted({each.verdict for each in others} - {walk.verdict})
    doubt = f"Too close to call: within {within} it could also be {listed((_NAMES.get(v, v) for v in rivals), 'or')}."
    notes = (*([walk.oddity] if walk.oddity else []), *[doubt] * bool(rivals))
    return Reading(walk, walk.verdict, evidence, floor, notes, bool(rivals), walk.both_large)


def _given(settings: Settings) -> Floor | None:
    return None if settings.floor is None else Floor.exact(settings.floor, "given")


def _fooled(walk: flowchart.Walk, planned: Plan) -> bool:
    """Whether this model hugs its training points so closely that a gap proves nothing."""
    hugs = planned.family.name == "bagging" or walk.train <= walk.validation / 4
    return walk.verdict == "variance" and hugs and planned.family.name not in ("polynomial", "ridge")


def _by_variance(found: Reading, row: Terms, where: str = "") -> Reading:
    rest, shaky = max(row.total - row.variance - (found.walk.floor or 0), 0), "variance" in row.unsettled
    note = (
        "This model all but passes through its training points, so the gap proves nothing. The verdict comes from "
        f"measured variance{where}: {figure(row.variance, shaky)}, against {figure(rest)} for the rest of the excess."
    )
    both = not shaky and min(rest, row.variance) > (rest + row.variance) / 3
    verdict = "variance" if shaky or row.variance >= rest else "bias"
    return replace(found, verdict=verdict, notes=(note, *found.notes), both=both, overruled_by="Measured variance")


def _beside_truth(found: Reading, truth: Terms | None, cause: str) -> Reading:
    if truth is None or (state := truth.true_state) == found.verdict:
        return replace(found, truth=truth)
    said = "the model is at the floor" if state == "floor" else f"{state} is the larger term"
    note = f"The true terms disagree: {said}. The verdict misses that because {cause}."
    return replace(found, truth=truth, notes=(*found.notes, note))
