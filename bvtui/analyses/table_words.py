"""The sentences of a table's diagnosis."""

from collections.abc import Sequence

from bvtui.analyses.findings import Findings
from bvtui.analyses.forecast import TIMES, Forecast
from bvtui.analyses.passages import Passage
from bvtui.analyses.remedy import Remedy
from bvtui.analyses.report import paragraphs
from bvtui.analyses.score import Score
from bvtui.analyses.verdicts import VERDICTS
from bvtui.core.levers import RECALIBRATE
from bvtui.core.text import only_if, quoted, sentence, with_commas
from bvtui.experiment import Experiment

_RANKINGS = ((0.9, "very well"), (0.8, "well"), (0.65, "fairly well"), (0.55, "poorly"), (0, "no better than chance"))
_MISCALIBRATED = 0.03  # the share of the Brier score that recalibrating takes off


def opening(experiment: Experiment, score: Score) -> list[Passage]:
    """It is known first, and printed first."""
    target = f"{experiment.source.target} in {experiment.points:,} rows"
    return paragraphs([score.wordings[0], f"Model: {experiment.full_label}, for {target}."])


def step_to_take(remedy: Remedy, score: Score) -> str:
    assert remedy.scored
    name, after, gain = score.metric.spoken, score.shown(remedy.scored.after), f"{remedy.gain:.0%}"
    if score.metric.rises:
        verb = "should raise" if remedy.extrapolated else "raises"
        effect = f"{verb} {name} to {after}, which is {gain} of the way to perfect"
    else:
        effect = f"{'should cut' if remedy.extrapolated else 'cuts'} {name} by {gain}, to {after}"
    how = f" Set --points {remedy.applied.points}." if remedy.extrapolated and remedy.applied else ""
    return f"{remedy.name} ({remedy.detail}) {effect}.{how}"


def on_labels(score: Score, remedies: Sequence[Remedy]) -> list[str]:
    """A poor Brier score has two causes, with different cures."""
    if not (labels := score.labels):
        return []
    rates = f"{labels.error_rate:.1%} of labels are wrong, against {labels.baseline_error_rate:.1%}"
    said = only_if(not score.metric.is_rate, f"{rates} for always saying {quoted(labels.commonest)}.")
    if ranking := next((word for least, word in _RANKINGS if labels.auc >= least), None):
        mended = next((each for each in remedies if each.name == RECALIBRATE), None)
        calibration = ""
        if mended:
            is_poor = -mended.change > max(mended.se, _MISCALIBRATED * mended.before)
            calibration = f"; its probabilities are {'poorly' if is_poor else 'well'} calibrated"
        said.append(f"It ranks the rows {ranking} (AUC {labels.auc:.2f}){calibration}.")
    return said


def in_brief(found: Findings, loss: str) -> str:
    """What the bar splits."""
    total, floor = found.walk.validation, found.floor
    assert floor and found.shares
    noise = f"{min(floor.value, found.shares.rest) / total:.0%}"
    source = (
        f"about {noise} of it is noise" if floor.estimated else f"the floor given is {floor.value / total:.0%} of it"
    )
    return sentence(f"{loss} {with_commas(total, found.unsettled)} splits like this, and {source}")[:-1] + ":"


def on_the_route(found: Findings) -> list[str]:
    if found.verdict == found.walk.verdict:
        return ["The flowchart agrees:"]
    return [f"{found.overruled_by} overrules the flowchart, which says {VERDICTS[found.walk.verdict].name}:"]


def on_more_rows(forecast: Forecast, score: Score, found: Findings) -> list[str]:
    if not forecast.parts or found.verdict == "recheck":
        return []
    ranges = []
    for outlook in (forecast.outlook(times, score.metric) for times in TIMES):
        low, high = (score.shown(each) for each in sorted((outlook.least_gain, outlook.most_gain)))
        ranges.append(f"{outlook.times}× the rows, {low if low == high else f'{low} to {high}'}")
    return [f"Forecast: {'; '.join(ranges)}."]
