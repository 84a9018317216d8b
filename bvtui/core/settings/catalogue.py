"""Everything that defines an experiment. No invalid one can be constructed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES, OPTIONS
from bvtui.core.measures.metrics import METRICS
from bvtui.core.settings.kinds import (
    NONE,
    AnyValue,
    Choice,
    HeaderLine,
    Held,
    NameOrObject,
    Names,
    Number,
    Numbers,
    Parameters,
    Switch,
    Words,
)
from bvtui.core.settings.record import Record, checked, setting
from bvtui.core.sources import truths
from bvtui.core.sources.truth import KINDS, POINTS, Clusters, Curve, Effects, Truth
from bvtui.core.text import exact, listed, only_if, quoted
from bvtui.core.verbatim import Verbatim

T = TypeVar("T")

SETS = 400
WORLD_METRICS = ("error", "brier")  # those that split into terms
MOST_POINTS, MOST_VALUES = 100_000, 2_000_000  # in a simulated training set

# The numeric settings that can be the swept axis, and the values each takes unless told otherwise.
SWEEPS: dict[str, tuple[float, ...]] = {
    "points": (10, 15, 20, 30, 50, 100, 200, 300, 500, 1_000),
    "noise": (0.0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0),
    "irrelevant": (0, 1, 2, 3, 5, 8, 12, 16, 20),
    "hidden": (0.0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0),
    "correlation": (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95),
    "overlap": (0.3, 0.5, 0.7, 0.85, 1.0, 1.25, 1.5, 2.0, 3.0),
    "balance": (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95),
    **{name: option.usual_values for name, option in OPTIONS.items() if option.usual_values},
    "sets": (20, 50, 100, 200, 400, 1_000, 2_000),
    "seed": tuple(range(1, 11)),
}
_SIMULATED: tuple[str, ...] = ("truth", "domain", "noise", "noise_shape", "inputs", "irrelevant", "hidden", "reveal")
_SIMULATED += ("sampling", "averaging", "leak", "correlation", "overlap", "balance")
_TABULAR: tuple[str, ...] = ("target", "features", "exclude", "categories", "labels", "group", "time")
_TABULAR += ("header", "missing", "encoding", "decimal", "sheet", "map")

_OF_SOME_TRUTHS = {name for kind in KINDS for name in kind.takes}
# The settings that go back to their defaults when another changes.
_DEPENDANTS = {
    "over": ("values",),
    "data": ("points", "sets", "floor", "values", "metric", *_TABULAR),
    "target": ("floor", "features", "metric", "map"),
    "labels": ("metric", "map"),
    "truth": ("domain",),
    **dict.fromkeys(("features", "exclude", "categories"), ("map",)),
}
_POINT_STOPS = (5, 8, 10, 15, 20, 30, 40, 60, 100, 150, 200, 300, 500, 1_000, 2_000, 5_000)
_NOISE_STOPS = (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.75, 1, 1.5, 2)
_NARROWEST_DOMAIN = 1e-6  # as a share of its distance from zero


def _named(kind: type[Truth]) -> str:
    return listed((name for name, truth in truths.TRUTHS.items() if isinstance(truth, kind)), "or")


def _with_family_options(cls: type[T]) -> type[T]:
    """Declare the options of every family as fields, after capacity."""
    fields = list(cls.__annotations__.items())
    after = list(cls.__annotations__).index("capacity") + 1
    cls.__annotations__ = dict([*fields[:after], *((name, Any) for name in OPTIONS), *fields[after:]])
    for name, option in OPTIONS.items():
        setattr(cls, name, setting(option.default, option.kind, "Model", option.help, unset=option.unset))
    return cls


# fmt: off
@dataclass(frozen=True)
@_with_family_options
class Settings(Record):
    truth: str = setting(
        "wave", Words("a named function or a formula in x", tuple(truths.TRUTHS)), "World",
        f"What makes the data: a curve such as wave, or a formula such as sin(pi*x); {_named(Effects)}, in several "
        f"features; or labels, from {_named(Clusters)}.")
    data: str | Held | None = setting(
        None, NameOrObject("a file, or penguins or engel"), "World",
        "A table in place of the simulated world: a CSV, text, xlsx or Parquet file, - for standard input, "
        "or penguins or engel.",
        unset="none", rare=True)
    target: str | None = setting(
        None, Words("a column name"), "World", "The column to predict: numbers, or labels.", unset="none")
    features: tuple[str, ...] | None = setting(
        None, Names(), "World", "The columns to predict from, with commas between.", unset="all usable")
    exclude: tuple[str, ...] | None = setting(
        None, Names(empty=()), "World", "Columns to leave out.", unset="none", rare=True)
    categories: tuple[str, ...] | None = setting(
        None, Names(empty=()), "World", "Columns to read as categories, exactly as they are written.",
        unset="those of text", rare=True)
    map: tuple[str, ...] | None = setting(
        None, Names(), "World", "The two numeric features that a table of labels is mapped over.",
        unset="the most telling", rare=True)
    points: int | None = setting(
        None, Number(2, whole=True, stops=_POINT_STOPS), "World",
        f"Points in each training set, up to {MOST_POINTS:,}. On a table, the rows to use.",
        unset=f"{POINTS}; {Clusters.points} for labels")
    noise: float = setting(
        0.35, Number(0, 1e6, stops=_NOISE_STOPS), "World",
        "How far points stray from the truth. Its square, σ², is error that no model can remove.",
        label="noise σ")
    correlation: float = setting(
        0.6, Number(0, 0.99, stops=SWEEPS["correlation"]), "World", "How closely every two features move together.",
        label="corr.")
    overlap: float = setting(
        1.0, Number(0.3, 5, stops=SWEEPS["overlap"]), "World",
        "How far the classes spread into each other. More overlap is more noise.")
    balance: float | None = setting(
        None, Number(0.02, 0.98, stops=SWEEPS["balance"]), "World", "The share of the points that are in class 1.",
        unset="equal")
    noise_shape: str = setting(
        "gaussian", Choice(("gaussian", "heavy", "growing")), "World",
        "Gaussian, heavy-tailed (Student's t, 4 degrees of freedom) or growing with x. All have the same σ².",
        label="shape", rare=True)
    inputs: str = setting(
        "random", Choice(("random", "grid")), "World",
        "New random x in every set, or the same evenly spaced grid.")
    domain: tuple[float, float] | None = setting(
        None, Numbers(2, 2, Number(-1e9, 1e9)), "World", "The range of x: low, then high.",
        unset="the truth's own", rare=True)
    irrelevant: int = setting(
        0, Number(0, 100, whole=True, stops=SWEEPS["irrelevant"]), "World",
        "Extra features that have nothing to do with y.", rare=True)
    hidden: float = setting(
        0.0, Number(0, 1e6, stops=SWEEPS["hidden"]), "World",
        "The size of a feature that moves y. It counts as noise until it is revealed.", rare=True)
    reveal: bool = setting(False, Switch(), "World", "Give the hidden feature to the model.")
    labels: bool = setting(False, Switch(), "World", "Treat a target of numbers as class labels.", rare=True)
    group: str | None = setting(
        None, Words("a column name"), "World", "A column whose rows must stay on one side of every split.",
        unset="none", rare=True)
    time: str | None = setting(
        None, Words("a column name"), "World", "A column that orders the rows: later ones validate earlier ones.",
        unset="none", rare=True)
    header: int | str | None = setting(
        None, HeaderLine(), "World", "The line that holds the column names. With none, they are column 1, column 2...",
        unset="found", rare=True)
    missing: tuple[str, ...] | None = setting(
        None, Names("words or numbers", empty=(NONE,)), "World",
        "What marks a gap, besides an empty cell; none for nothing else.", unset="the usual words", rare=True)
    encoding: str = setting(
        "utf-8", Words("a text encoding, such as cp1252"), "World", "The file's text encoding.", rare=True)
    decimal: str | None = setting(
        None, Choice(("point", "comma")), "World", "The decimal mark, where 1,234 or 1.234 could be read two ways.",
        unset="as the file shows", rare=True)
    sheet: str | None = setting(
        None, Words("a sheet name"), "World", "The sheet of a workbook that has several.",
        unset="the only one", rare=True)

    family: str | None = setting(
        None, Choice(tuple(FAMILIES)), "Model", "The kind of model.", unset="polynomial; knn for labels")
    estimator: str | Held | None = setting(
        None, NameOrObject("module.Class"), "Model",
        "A scikit-learn estimator in place of a family, such as sklearn.svm.SVR.", unset="none")
    params: tuple[tuple[str, Verbatim], ...] | None = setting(
        None, Parameters(), "Model", "The estimator's other parameters, as NAME=VALUE.", unset="none")
    capacity: float | None = setting(
        None, AnyValue(), "Model",
        "How flexible the model is: degree, degrees of freedom, penalty, k, depth, members, rounds or features.",
        unset="per family")
    # Each family's own options stand here.

    over: str = setting(
        "capacity", Words("capacity or a numeric setting", ("capacity", *SWEEPS)), "Sweep",
        "The swept axis: capacity, another numeric setting such as points, or an estimator's parameter.")
    values: tuple[float, ...] | None = setting(
        None, Numbers(1, 200, AnyValue()), "Sweep", "The values swept.", unset="per axis", rare=True)
    sets: int | None = setting(
        None, Number(4, 100_000, whole=True, stops=(20, 50, 100, 200, 400, 1_000, 2_000, 10_000)), "Sweep",
        "Training sets to average over, counting both halves of a pair.",
        unset=f"{SETS}; fewer for costly fits")
    seed: int = setting(
        1, Number(0, 2**32 - 1, whole=True), "Sweep", "The same seed always gives the same numbers.")
    sampling: str = setting(
        "mirrored", Choice(("mirrored", "textbook")), "Sweep",
        "Mirrored uses each draw twice, with noise +ε and −ε, which keeps bias² true. Textbook is the usual loop.",
        rare=True)

    evidence: str = setting(
        "averaged", Choice(("averaged", "dataset")), "Diagnosis",
        "Diagnose from errors averaged over all the sets, or from one dataset, as in real life.")
    folds: int = setting(
        10, Number(2, 100, whole=True, stops=(2, 3, 4, 5, 10, 20)), "Diagnosis",
        "The parts that cross-validation cuts a dataset into.")
    metric: str | None = setting(
        None, Choice(tuple(METRICS)), "Diagnosis",
        "What predictions are scored by. A world of labels takes error or brier. With --train, the two scores'.",
        unset="mse; brier on a table of labels; error in a world of them")
    floor: float | None = setting(
        None, Number(0), "Diagnosis",
        "The lowest error possible, if you know it. With --train, the best score possible, in its metric.",
        unset="σ², or estimated")
    leak: bool = setting(
        False, Switch(), "Diagnosis",
        "Record every row of the one dataset twice, so that copies straddle the folds.", rare=True)
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.estimator is None or self._is_axis(self.over.lower()):
            axes = ("capacity", *(name for name in SWEEPS if not self.why_unused(name)))
            if (over := self.over.lower()) in SWEEPS and (reason := self.why_unused(over)):
                raise BadInput(f"over {quoted(over)} cannot be used: {reason}")
            object.__setattr__(self, "over", checked("over", Choice(axes), over))
        self.refuse_unused(self.changed())
        if self.estimator is None and self.capacity is not None:
            axis = FAMILIES[self.family_name].capacity
            object.__setattr__(self, "capacity", checked(f"capacity ({axis.label})", axis.kind, exact(self.capacity)))
        if self.values:
            object.__setattr__(self, "values", tuple(dict.fromkeys(self._checked_values(self.values))))
        if self.sets and self.sets % 2 and (self.data is not None or self.is_mirrored):
            raise BadInput(f"sets must be even, since they come in pairs, not '{self.sets}'")
        if self.data is None:
            self._check_world()

    def _checked_values(self, values: tuple[float, ...]) -> tuple[float, ...]:
        if self.swept != "capacity":
            kind = self.declared()[self.swept].kind
        elif self.estimator is None:
            kind = FAMILIES[self.family_name].capacity.kind
        else:
            return values
        return tuple(checked("each of values", kind, exact(value)) for value in values)

    def _check_world(self) -> None:
        most = min(MOST_POINTS, MOST_VALUES // self.world_features)
        if (self.points or 0) > most:
            raise BadInput(f"points must be at most {most:,}, the limit in this world, not '{self.points}'")
        if self.metric not in (None, *WORLD_METRICS):
            raise BadInput(f"metric {quoted(self.metric)} does not split into terms; here use error or brier")
        if isinstance(self.named_truth, Curve):
            self._check_curve()

    def _check_curve(self) -> None:
        low, high = self.span
        domain = f"'{exact(low)} {exact(high)}'"
        if high <= low:
            raise BadInput(f"domain must run from low to high, not {domain}")
        if high - low < (least := _NARROWEST_DOMAIN * max(abs(low), abs(high), 1e-3)):
            raise BadInput(f"domain {domain} is too narrow to compute on: there it must be at least {least:g} wide")
        truths.function(self.truth, low, high)

    @property
    def family_name(self) -> str:
        if self.family or self.data is not None:
            return self.family or Curve.family
        return self.named_truth.family

    @cached_property
    def named_truth(self) -> Truth:
        return truths.named(self.truth)

    @property
    def world_features(self) -> int:
        return self.named_truth.features + self.reveal + self.irrelevant

    @property
    def is_mirrored(self) -> bool:
        return self.sampling == "mirrored" and not self.why_unused("sampling")

    @property
    def span(self) -> tuple[float, float]:
        """The range of x, in a world of numbers."""
        assert not isinstance(self.named_truth, Clusters)
        return self.domain or self.named_truth.domain

    @property
    def swept(self) -> str:
        """The setting that the sweep varies. An estimator's parameter is its capacity."""
        return self.over if self._is_axis(self.over) else "capacity"

    def _is_axis(self, name: str) -> bool:
        """Whether a name stands for a setting to sweep. To an estimator, degree or depth is a parameter of its own."""
        return name in SWEEPS and not (self.estimator is not None and name in OPTIONS)

    @property
    def from_one_dataset(self) -> bool:
        return self.data is not None or self.evidence == "dataset"

    @property
    def family_options(self) -> dict[str, Any]:
        """The values given to the family's own options."""
        values = {option.name: getattr(self, option.name) for option in FAMILIES[self.family_name].takes}
        return {name: value for name, value in values.items() if value is not None}

    def belongs_elsewhere(self, name: str) -> bool:
        """Whether a setting is for another kind of source than this."""
        return self._why_elsewhere(name) is not None

    def _why_elsewhere(self, name: str) -> str | None:
        if self.data is not None:
            return "it is for a simulated world" if name in _SIMULATED else None
        if name in _TABULAR:
            return "it is for a table, and no data is given"
        if name not in _OF_SOME_TRUTHS or name in self.named_truth.takes:
            return None
        homes = [*only_if(name == "metric", "a table"), *(kind.what for kind in KINDS if name in kind.takes)]
        return f"it is for {listed(homes, 'or')}, and {quoted(self.truth)} is {self.named_truth.what}"

    def why_unused(self, name: str) -> str | None:
        if reason := self._why_elsewhere(name):
            return reason
        if self.data is not None and name == "evidence" and self.evidence != "dataset":
            return "a table is always one dataset"
        if self.estimator is not None and name in ("family", *OPTIONS):
            return "an estimator stands in for the family; set its parameters with params"
        if name in OPTIONS and OPTIONS[name] not in FAMILIES[self.family_name].takes:
            users = listed(family.name for family in FAMILIES.values() if OPTIONS[name] in family.takes)
            own = FAMILIES[self.family_name].capacity.label == name
            return f"it is for {users}" + (f"; a {self.family_name}'s {name} is its capacity" if own else " only")
        if name == "averaging" and (self.irrelevant or self.reveal or self.over == "irrelevant"):
            return "fresh sets can be averaged on one feature only"
        if name == "averaging" and self.evidence == "dataset":
            return "one dataset has no fresh sets to average"
        if name == "params" and self.estimator is None:
            return "it is for an estimator"
        if name == "reveal" and not self.hidden and self.over != "hidden":
            return "there is no hidden feature until hidden is above 0"
        if name == "leak" and self.evidence != "dataset":
            return "it needs evidence to be dataset"
        return None

    def change(self, **changes: Any) -> Self:
        """Apply changes, and put back to its default whatever they leave without a meaning."""
        changes = self.known(changes)
        moved = {name for name, value in changes.items() if value != getattr(self, name)}
        if changes.get("family") == self.family_name:
            moved.discard("family")
        stale = self._made_stale_by(moved, changes)
        values = {name: value for name, value in self.changed().items() if name not in stale} | changes
        draft = self._unchecked(values)
        if "over" not in changes and draft.swept != "capacity" and draft.why_unused(draft.over):
            values |= {"over": None, "values": None}
        return type(self)(**{k: v for k, v in values.items() if k in changes or not draft.why_unused(k)})

    def _made_stale_by(self, moved: set[str], changes: dict[str, Any]) -> set[str]:
        stale = {name for each in moved for name in _DEPENDANTS.get(each, ())}
        if moved & {"truth", "data", "metric"}:
            stale |= self._unsuited_to(self._unchecked(self.changed() | changes))
        if (moved | stale) & {"family", "estimator"}:
            stale |= {"capacity", *OPTIONS, *only_if(self.swept == "capacity", "values")}
        if "over" in moved and self.estimator:
            stale.add("capacity")
        return stale

    def _unsuited_to(self, new: "Settings") -> set[str]:
        """What cannot be carried over to another source."""
        truth, family, is_a_world = new.named_truth, FAMILIES[self.family_name], new.data is None
        is_refused = is_a_world and family.why_unsuited(truth.features, truth.of_labels)
        loses_family = self.estimator is None and (is_refused or new.family_name != family.name)
        has_new_loss = is_a_world and (truth.of_labels, new.metric) != (self.named_truth.of_labels, self.metric)
        is_unpaired = (self.sets or 0) % 2 and new.is_mirrored
        return {*only_if(loses_family, "family"), *only_if(has_new_loss, "floor"), *only_if(is_unpaired, "sets")}

    @classmethod
    def _unchecked(cls, values: dict[str, Any]) -> Self:
        """Each value read on its own, without the rules that tie them together."""
        draft = object.__new__(cls)
        draft.__dict__.update(dict.fromkeys(cls.declared()) | values)
        Record.__post_init__(draft)
        return draft
