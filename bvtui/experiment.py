"""Settings resolved once: the table read, the estimator loaded and every blank filled in.

An experiment is passed down to whatever is computed, and results hold it. Nothing below it reads a file.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bvtui.core.axis import Axis
from bvtui.core.confinement import refuse_if_confined
from bvtui.core.dataset import Dataset
from bvtui.core.errors import BadInput
from bvtui.core.extras import require_data_extra
from bvtui.core.families import FAMILIES, OPTIONS
from bvtui.core.families.family import Family, Situation
from bvtui.core.measures.metrics import Metric, metric_for
from bvtui.core.settings.catalogue import SWEEPS, Settings
from bvtui.core.settings.kinds import Number
from bvtui.core.settings.record import plain_value
from bvtui.core.sources.simulated import NumberSource
from bvtui.core.sources.source import Source
from bvtui.core.stacks import Values

if TYPE_CHECKING:
    from bvtui.data.contents import Contents
    from bvtui.data.estimators.model import Model

_OF_THE_MODEL = ("estimator", "params", "over", "values", "capacity", *OPTIONS)


def read_contents(settings: Settings) -> "Contents":
    refuse_if_confined("open a table")
    require_data_extra("reading a table")
    from bvtui.data.contents import Contents

    return Contents(settings)


@dataclass(frozen=True, eq=False)
class Experiment:
    settings: Settings
    source: Source
    family: Family
    points: int
    contents: "Contents | None"
    estimator: "Model | None"
    _reduced: dict[object, "Experiment"] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls, settings: Settings, contents: "Contents | None" = None, estimator: "Model | None" = None
    ) -> "Experiment":
        """Whichever of the table and the estimator is named and not handed in is read or loaded now."""
        if settings.estimator is not None and estimator is None:
            refuse_if_confined("load an estimator")
            require_data_extra("an estimator")
            from bvtui.data.estimators.model import Model

            estimator = Model.load(settings.estimator, settings.params)
        if settings.data is not None and contents is None:
            contents = read_contents(settings)
        source = _source(settings, contents, estimator)
        family = _family(settings, source, estimator)
        if (metric := metric_for(source.loss, settings.metric)).needs_chances and family.bare_labels:
            raise BadInput(
                f"{metric.spoken} needs probabilities, which {family.name} does not give; "
                "wrap it in scikit-learn's CalibratedClassifierCV, or use accuracy or f1"
            )
        return cls(settings, source, family, source.points_for(family), contents, estimator)

    def __eq__(self, other: object) -> bool:
        """A file that is read again makes another experiment, since it may have changed."""
        return isinstance(other, Experiment) and self.contents is other.contents and self.settings == other.settings

    def __hash__(self) -> int:
        return hash(self.settings)

    # Related experiments

    def with_settings(self, settings: Settings) -> "Experiment":
        """Keeping the table and the estimator, if the settings still name them."""
        if settings == self.settings:
            return self
        return Experiment.of(settings, self.contents_for(settings), self.estimator_for(settings))

    def contents_for(self, settings: Settings) -> "Contents | None":
        return self.contents if self.contents and self.contents.serves(settings) else None

    def estimator_for(self, settings: Settings) -> "Model | None":
        same = (settings.estimator, settings.params) == (self.settings.estimator, self.settings.params)
        return self.estimator if same else None

    def is_scored_like(self, other: "Experiment") -> bool:
        """Whether their errors can be compared."""
        return self.source.sweep_loss.name == other.source.sweep_loss.name

    def is_quick_to_reach(self, settings: Settings) -> bool:
        """Whether `with_settings` would have nothing to read, load or encode."""
        contents, estimator = self.contents_for(settings), self.estimator_for(settings)
        if settings.estimator is not None and estimator is None:
            return False
        return settings.data is None or bool(contents and contents.has_table(settings, estimator))

    def change(self, **changes: object) -> "Experiment":
        """As a user would: whatever the changes leave without a meaning goes back to its default."""
        return self.with_settings(self.settings.change(**changes))

    def replacing(self, **values: Any) -> "Experiment":
        """With just these values replaced."""
        return self.with_settings(replace(self.settings, **values))

    def with_family(self, family: str, **values: Any) -> "Experiment":
        """The same points under another family, at its defaults but for `values`."""
        # A classifier has made the target labels, and it must stay labels without the classifier.
        labels = self.settings.labels or (self.estimator is not None and bool(self.contents and self.source.classes))
        blanks: dict[str, Any] = dict.fromkeys(_OF_THE_MODEL)
        return self.replacing(**blanks | {"family": family, "points": self.points, "labels": labels} | values)

    def without(self, *names: str, **values: Any) -> "Experiment":
        """With those settings blank. The metric stays in a world, where it is the loss."""
        blanks: dict[str, Any] = {name: None for name in names if name != "metric" or not self.source.world}
        return self.replacing(**blanks | values)

    @property
    def along_capacity(self) -> "Experiment":
        """The same with capacity as its swept axis."""
        if self.settings.swept == "capacity":
            return self
        return self.change(over="capacity", capacity=self.settings.capacity)

    def reduced(self, essence: Callable[["Experiment"], "Experiment"]) -> "Experiment":
        """`essence(self)`, worked out once, since every pane of every frame asks."""
        if essence not in self._reduced:
            self._reduced[essence] = essence(self)
        return self._reduced[essence]

    # The blanks, filled in

    @cached_property
    def situation(self) -> Situation:
        return self.source.situation(self.points)

    @cached_property
    def _own_capacities(self) -> Values | None:
        return self.settings.values if self.settings.swept == "capacity" else None

    @cached_property
    def capacity(self) -> float:
        if self.settings.capacity is not None:
            return self.settings.capacity
        usual, own = self.family.capacity.default, self._own_capacities
        if not own or usual in own or self.estimator:  # an estimator is judged as it was configured
            return usual
        return min(own, key=lambda value: abs(min(value, 1e18) - usual))

    @cached_property
    def capacities(self) -> Values:
        """The capacities on offer, from rigid to flexible."""
        return self.family.capacity.ordered((*(self._own_capacities or self.family.capacity.path), self.capacity))

    @cached_property
    def axis(self) -> Axis:
        """What the sweep runs along."""
        name = self.settings.swept
        if name == "capacity":
            return self.family.capacity
        declared = Settings.declared()[name]
        assert isinstance(declared.kind, Number)
        path = self.source.usual_sizes(self.family) if name == "points" else SWEEPS[name]
        return Axis(declared.label or name, declared.kind, path, self.cursor)

    @cached_property
    def values(self) -> Values:
        """The values swept: those given, in their order, or the usual ones and the current one."""
        return self.settings.values or self.axis.ordered((*self.axis.path, self.cursor))

    @property
    def cursor(self) -> float:
        """The current value on the swept axis."""
        cursor: float = self.value(self.settings.swept)
        return cursor

    @cached_property
    def sets(self) -> int:
        return self.settings.sets or self.source.sets_for(self.family, self.points, self.capacities)

    @cached_property
    def metric(self) -> Metric:
        metric, labels = metric_for(self.source.loss, self.settings.metric), self.source.classes
        return metric.for_labels(labels, float(self.dataset.y[0, -1].mean())) if labels else metric

    @cached_property
    def dataset(self) -> Dataset:
        return self.source.dataset(self.points)

    def value(self, name: str) -> Any:
        """A setting's value in effect."""
        if name in ("points", "sets", "capacity"):
            return getattr(self, name)
        if name in OPTIONS and name in self.family.options:
            return self.family.options[name]
        if name == "family":
            return self.settings.family_name
        if name == "balance" and self.source.world and self.source.classes:
            return self.settings.balance or 1 / len(self.source.classes)
        if name == "metric" and self.source.world and self.source.classes:
            return self.settings.metric or "error"
        if name == "domain" and not self.settings.why_unused(name):
            return self.settings.span
        return getattr(self.settings, name)

    # In words

    @property
    def model_label(self) -> str:
        """Such as 'polynomial, degree 4'."""
        return f"{self.family.name}, {self.family.capacity.name(self.capacity)}"

    @property
    def full_label(self) -> str:
        """With any of the family's options that were set, such as 'boosting, 50 rounds, depth 6'."""
        options = (
            f"{name} {Settings.declared()[name].kind.show(v)}" for name, v in self.settings.family_options.items()
        )
        return ", ".join([self.model_label, *options])

    @property
    def notes(self) -> tuple[str, ...]:
        """The account of what was read."""
        notes = self.source.account(self.points)
        if self.family.bare_labels:
            notes.append(f"{self.family.name} gives no probabilities, so its Brier score only counts wrong labels.")
        return tuple(notes)

    def reproduction(self) -> dict[str, Any]:
        """Settings that give this result again, as plain JSON values."""
        found = {}
        for name, declared in Settings.declared().items():
            if not self.settings.why_unused(name) and (value := self.value(name)) is not None:
                found[name] = declared.kind.show(value) if name == "params" else plain_value(value)
        return found


def _source(settings: Settings, contents: "Contents | None", estimator: "Model | None") -> Source:
    """Each kind of source is named here, and nowhere else."""
    if contents is None and not settings.named_truth.of_labels:
        return NumberSource(settings)
    if contents is None:
        from bvtui.core.sources.labelled import LabelSource

        return LabelSource(settings)
    from bvtui.data.source import TableSource

    return TableSource(settings, contents.table(settings, estimator))


def _family(settings: Settings, source: Source, estimator: "Model | None") -> Family:
    if estimator:
        from bvtui.data.estimators.family import as_family

        return as_family(estimator, source)
    chosen = settings.family_options
    family: Family = FAMILIES[settings.family_name].with_options(**chosen, seed=settings.seed)
    if reason := family.why_unsuited(
        source.situation(points := source.points_for(family)).features, source.loss.of_labels
    ):
        raise BadInput(reason)

    def suited(points: int) -> Family:
        return family.for_situation(source.situation(points)._replace(chosen=frozenset(chosen)))

    # Suiting a family to the data can change how many of the rows it can afford, and so the path that suits it.
    first = suited(points)
    return first if (affordable := source.points_for(first)) == points else suited(affordable)
