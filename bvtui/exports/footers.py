"""The small print that says which experiment a figure is of."""

import os
from typing import Any

from bvtui.core.settings.record import Record, spelled
from bvtui.experiment import Experiment

_ALWAYS = ("truth", "data", "noise", "seed")  # any other setting is named only if it was changed
_SHOWN_ELSEWHERE = ("family", "estimator", "capacity", "points", "target", "over", "values")
_LONGEST_VALUE = 60


def of_experiment(experiment: Experiment, *, with_capacity: bool = True, hidden: bool = False) -> str:
    """With the truth hidden, it says nothing of the world."""
    settings, source = experiment.settings, experiment.source
    said = [experiment.model_label if with_capacity and not experiment.axis.is_fixed else experiment.family.name]
    if source.target:
        said.append(f"predicting {_short(source.target)}")
    if settings.swept != "points":
        said.append(f"{experiment.points:,} {source.unit}")
    unsaid = (*_SHOWN_ELSEWHERE, settings.swept)
    for name in () if hidden else settings.declared():
        if (name in _ALWAYS or name in settings.changed()) and name not in unsaid and not settings.why_unused(name):
            said += _setting(settings, name, experiment.value(name))
    return " · ".join(said)


def of_record(record: Record) -> str:
    """Your own two scores, or the sum by hand."""
    return " · ".join(said for name in record.declared() for said in _setting(record, name, getattr(record, name)))


def _setting(record: Record, name: str, value: Any) -> list[str]:
    if value is None:
        return []
    declared = record.declared()[name]
    shown = declared.kind.show(value)
    # A figure travels, and the folders of its maker's machine should not go with it.
    return [f"{declared.label or spelled(name)} {_short(os.path.basename(shown) if name == 'data' else shown)}"]


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
