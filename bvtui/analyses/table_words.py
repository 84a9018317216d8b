"""The sentences of a table's diagnosis."""

import shlex
from collections.abc import Sequence

from bvtui.analyses.findings import Findings
from bvtui.analyses.forecast import TIMES, Forecast
from bvtui.analyses.passages import Passage
from bvtui.analyses.remedy import Remedy
from bvtui.analyses.report import paragraphs
from bvtui.analyses.score import Score
from bvtui.analyses.verdicts import VERDICTS
from bvtui.core.levers import ADD_A_COLUMN, ADD_FEATURES, MORE_DATA, MOVE_THE_CUT, RECALIBRATE, SMOOTH_MODEL
from bvtui.core.settings.catalogue import Settings
from bvtui.core.text import exact, only_if, quoted, sentence
from bvtui.experiment import Experiment

# The remedies that no setting applies.
BY_HAND = {
    MORE_DATA: "collect more rows, since the table has no more",
    RECALIBRATE: "wrap it in CalibratedClassifierCV",
    MOVE_THE_CUT: "wrap it in TunedThresholdClassifierCV",
    SMOOTH_MODEL: "fit one with a Matérn kernel, and a scale for each feature",
}
_OF_THE_DATA = (MORE_DATA, ADD_FEATURES, ADD_A_COLUMN)
_FEW_ROWS = 50
_LUCKY = 0.05  # of the score
_RANKINGS = ((0.9, "very well"), (0.8, "well"), (0.65, "fairly well"), (0.55, "poorly"), (0, "no better than chance"))
_MISCALIBRATED = 0.03  # the share of the Brier score that recalibrating takes off


def opening(experiment: Experiment, score: Score) -> list[Passage]:
    """It is known first, and printed first."""
    model = experiment.full_label
    if experiment.estimator and (last := experiment.estimator.last_step):
        model = model.replace(experiment.family.name, f"{last} in a pipeline", 1)
    rows = f"{experiment.source.target} in {experiment.points:,} rows"
    return paragraphs([score.wordings[0], f"Cross-validated: {model}, for {rows}."])


def step_to_take(remedy: Remedy, experiment: Experiment, score: Score) -> str:
    assert remedy.scored
    name, after, gain = score.metric.spoken, score.shown(remedy.scored.after), f"{remedy.gain:.0%}"
    if score.metric.rises:
        verb = "should raise" if remedy.extrapolated else "raises"
        effect = f"{verb} {name} to {after}, which is {gain} of the way to perfect"
    else:
        effect = f"{'should cut' if remedy.extrapolated else 'cuts'} {name} by {gain}, to {after}"
    applied = remedy.applied
    if applied and applied.estimator and remedy.name not in _OF_THE_DATA:
        return f"setting {applied.axis.label} to {exact(applied.capacity)} {effect}."
    return " ".join([f"{remedy.name} ({remedy.detail}) {effect}.", *only_if(how := _how(remedy, experiment), how)])


def _how(remedy: Remedy, experiment: Experiment) -> str:
    if not (applied := remedy.applied):
        return sentence(BY_HAND[remedy.name]) if remedy.name != MORE_DATA else ""
    names = ["points" if remedy.name == MORE_DATA else "features", "categories"]
    changed = [name for name in names if applied.value(name) not in (None, experiment.value(name))]
    if applied.family.name != experiment.family.name:
        changed = ["family", *applied.settings.family_options]
    flags = (f"--{name} {shlex.quote(Settings.declared()[name].kind.show(applied.value(name)))}" for name in changed)
    return f"Try {' '.join(flags)}" if changed else ""


def on_luck(fairly: Remedy | None, score: Score, rows: int) -> list[str]:
    said = only_if(rows < _FEW_ROWS, f"With only {rows} rows, every figure here is rough.")
    if not (fairly and fairly.scored and fairly.gain < -_LUCKY and fairly.can_be_seen):
        return said
    fair = score.shown(fairly.scored.after)
    return [*said, f"It was picked on these same rows. Without that luck, expect about {fair}."]


def on_labels(score: Score, remedies: Sequence[Remedy]) -> list[str]:
    """A poor Brier score has two causes, with different cures."""
    if not (labels := score.labels):
        return []
    rates = f"{labels.error_rate:.1%} of labels are wrong, against {labels.baseline_error_rate:.1%}"
    said = only_if(not score.metric.is_rate, f"{rates} for always saying {quoted(labels.commonest)}.")
    if ranking := next(
        (word for least, word in _RANKINGS if labels.auc is not None and round(labels.auc, 2) >= least), None
    ):
        mended = next((each for each in remedies if each.name == RECALIBRATE), None)
        calibration = ""
        if mended:
            is_poor = -mended.change > max(mended.se, _MISCALIBRATED * mended.before)
            calibration = f"; its probabilities are {'poorly' if is_poor else 'well'} calibrated"
        said.append(f"It ranks the rows {ranking} (AUC {labels.auc:.2f}){calibration}.")
    return said


def on_the_rest(found: Findings) -> str:
    """It is what ties the bar to the verdict."""
    assert found.floor and found.shares
    rest, noise = found.shares.out_of(100)[-1], round(100 * found.noise / found.walk.validation)
    if not found.floor.estimated:
        return f"By the floor given, the rest is {min(noise, rest)}% noise and {max(rest - noise, 0)}% bias."
    if noise >= rest:
        return "The rest is taken for noise, going by the best model tried."
    return f"The rest is taken as {noise}% noise, and {rest - noise}% bias that no model tried removes."


def on_the_route(found: Findings) -> list[str]:
    if found.verdict == found.walk.verdict:
        return ["The flowchart agrees:"]
    return [f"From the two errors alone, the flowchart would say {VERDICTS[found.walk.verdict].name}:"]


def on_more_rows(forecast: Forecast, score: Score, found: Findings) -> list[str]:
    if not forecast.can_be_made or found.verdict == "recheck":
        return []
    ranges = []
    for outlook in (forecast.outlook(times, score.metric) for times in TIMES):
        low, high = (score.shown(each) for each in sorted((outlook.least_gain, outlook.most_gain)))
        ranges.append(f"{outlook.times}× the rows, {low if low == high else f'{low} to {high}'}")
    return [f"Forecast: {'; '.join(ranges)}."]
