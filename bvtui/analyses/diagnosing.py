"""Putting a whole diagnosis together."""

from collections.abc import Callable
from dataclasses import replace

from bvtui.analyses.diagnosis import Diagnosis
from bvtui.analyses.findings import Findings
from bvtui.analyses.forecast import forecast
from bvtui.analyses.heats import own_score
from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Ask, Lab, along_capacity, question
from bvtui.analyses.passages import Passage
from bvtui.analyses.remedies import remedies
from bvtui.analyses.rivals import Choice, beside_the_rivals, best_model
from bvtui.analyses.score import Score
from bvtui.analyses.table_diagnosis import TableDiagnosis
from bvtui.analyses.table_words import opening
from bvtui.core.jobs import Job, stage
from bvtui.experiment import Experiment


@question(along_capacity)
def score(lab: Lab, experiment: Experiment) -> Job[Score]:
    return Score.of(experiment, (yield from own_score(lab, experiment)))


def concluded(experiment: Experiment, found: Findings, ask: Ask, choice: Choice | None = None) -> Diagnosis:
    """Where the loop ends, nothing is advised. On a table, though, a measured gain outranks an estimated floor."""
    tried, is_table = ask(remedies, experiment), experiment.situation.is_table
    ends_here = found.verdict == "recheck" or (found.verdict == "floor" and not is_table)
    judged = tuple(replace(each, advised=False) for each in tried.tried) if ends_here else tried.tried
    found = found.with_notes(*tried.notes)
    if not is_table:
        return Diagnosis(experiment, found, judged)
    _, rivals, fairly = choice or Choice(experiment)
    scored, ahead = ask(score, experiment), ask(forecast, experiment)
    return TableDiagnosis(
        subject=experiment, findings=found, remedies=judged, rivals=rivals, fairly=fairly, score=scored, forecast=ahead
    )


def diagnosis(
    lab: Lab, experiment: Experiment, opened: Callable[[list[Passage]], object] = lambda lines: None
) -> Job[Diagnosis]:
    """`opened` is given a table's first lines as soon as they are known."""

    def announced() -> Job[None]:
        opened(opening(experiment, (yield from lab.ask(score, experiment))))

    choice = yield from stage(lab.ask(best_model, experiment), 0, 4)
    experiment = choice.experiment
    if experiment.situation.is_table:
        yield from stage(beside_the_rivals(lab, experiment, announced()), 1, 4)
    found = yield from stage(lab.ask(findings, experiment), 1, 2)
    yield from stage(lab.ask(remedies, experiment), 99, 100)
    return concluded(experiment, found, lab.answer, choice)
