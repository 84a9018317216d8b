"""The settings as rows of a form: which are shown, what each says, and how it steps."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bvtui.core.dataset import FEWEST_ROWS
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES
from bvtui.core.settings.catalogue import WORLD_METRICS, Settings
from bvtui.core.settings.kinds import Kind, Number
from bvtui.core.settings.record import Record, Setting, checked, spelled
from bvtui.state import State

_GIVE_THE_TRUTH_AWAY = ("truth", "domain", "noise", "noise_shape", "hidden", "irrelevant", "floor", "overlap")
_SHORTENED_AT = {"data": "/", "estimator": "."}


def field_names(state: State, unfolded: bool) -> list[str]:
    """Those that apply and are common or changed, or all of them once unfolded."""
    record = state.record
    if not isinstance(record, Settings):
        return list(record.declared())
    changed, groups = record.changed(), ("World", "Model", state.page.group)

    def is_shown(name: str, declared: Setting) -> bool:
        if name in ("params", "estimator") and record.estimator is None:
            return False
        if unfolded:
            return not record.belongs_elsewhere(name)
        return (name in changed or (declared.group in groups and not declared.rare)) and not record.why_unused(name)

    return [name for name, declared in record.declared().items() if is_shown(name, declared)]


def differs_in_secret(one: State, other: State) -> bool:
    """Whether to say what sets the two apart would give away a truth that is hidden."""
    return one.truth_hidden and any(
        getattr(one.settings, name) != getattr(other.settings, name) for name in _GIVE_THE_TRUTH_AWAY
    )


@dataclass(frozen=True)
class Field:
    state: State
    name: str

    @property
    def declared(self) -> Setting:
        return self.state.record.declared()[self.name]

    def _is(self, name: str) -> bool:
        """Whether it is this setting of the experiment. Other records may use the same names."""
        return self.name == name and self.state.page.edits_experiment

    @property
    def label(self) -> str:
        if self._is("capacity"):
            return self.state.experiment.family.capacity.brief_label
        if self._is("points"):
            return self.state.experiment.source.unit
        return self.declared.label or spelled(self.name)

    @cached_property
    def value(self) -> Any:
        return self.state.value(self.name)

    @cached_property
    def kind(self) -> Kind:
        kind, experiment = self.declared.kind, self.state.experiment
        if self._is("capacity"):
            return replace(experiment.family.capacity.kind, stops=experiment.capacities)
        if self._is("points") and isinstance(kind, Number) and (rows := experiment.source.available):
            return replace(kind, stops=(*(stop for stop in kind.stops if FEWEST_ROWS <= stop < rows), rows))
        return kind

    @property
    def is_hidden(self) -> bool:
        return self.state.truth_hidden and any(map(self._is, _GIVE_THE_TRUTH_AWAY))

    @property
    def why_unused(self) -> str | None:
        return self.state.record.why_unused(self.name)

    @property
    def typed(self) -> str:
        """Its value as it would be typed."""
        return "" if self.value is None or self.is_hidden else self.declared.kind.show(self.value)

    @property
    def text(self) -> str:
        """Its value as the form shows it."""
        if self.is_hidden:
            return "hidden"
        if self._is("target") and (target := self.state.experiment.source.target):
            return target
        if self._is("floor") and self.value is None:
            return (
                "estimated"
                if self.state.settings.from_one_dataset
                else f"the true {self.state.experiment.source.loss.floor_name}"
            )
        if self.value is None:
            return "unused" if self.why_unused else self.declared.unset
        return self.typed.rpartition(_SHORTENED_AT[self.name])[2] if self.name in _SHORTENED_AT else self.typed

    @property
    def help(self) -> str:
        if reason := self.why_unused:
            return f"Not in use: {reason}."
        if self._is("family"):
            return self.state.experiment.family.about
        if self._is("capacity"):
            return "Capacity: how freely the model can bend. Right is more flexible; + and - work from any view."
        return self.declared.help

    def require_editable(self) -> None:
        if self._is("estimator"):
            raise BadInput("Only the command line and Python can name an estimator.")
        if self.why_unused:
            raise BadInput(self.help)

    def set_to(self, value: object) -> Record:
        """None puts it back to its default."""
        if self._is("capacity") and value is not None:
            checked(self.label, self.kind, value)
        return self.state.record.change(**{self.name: value})

    def stepped(self, by: int) -> Record:
        """With the next value to the right or left."""
        self.require_editable()
        if self._is("capacity"):
            return self.state.with_capacity_moved(by).settings
        value = self.kind.step(self.value, by)
        while self._is_passed_over(value):
            value = self.kind.step(value, by)
        return self.state.record if value == self.value else self.set_to(value)

    def _is_passed_over(self, value: Any) -> bool:
        """Whether it is a choice that would only be refused."""
        situation = self.state.experiment.situation
        if self._is("family"):
            return bool(FAMILIES[value].why_unsuited(situation.features, situation.of_labels))
        if self._is("metric") and not situation.is_table:
            return value not in WORLD_METRICS
        return self._is("over") and value != "capacity" and bool(self.state.settings.why_unused(value))
