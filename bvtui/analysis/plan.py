"""Settings with every blank filled in: which rows or world, which model, which capacities, how many sets."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from bvtui import data
from bvtui.core.dataset import FEWEST_ROWS, Dataset
from bvtui.core.errors import BadInput
from bvtui.core.families import FAMILIES, TREE_FAMILIES
from bvtui.core.families.family import Axis, Family, Options, Size
from bvtui.core.families.random_features import path_through
from bvtui.core.kinds import Held, Number
from bvtui.core.settings import POINTS, SETS, SWEEPS, Settings
from bvtui.core.stacks import Array, Path
from bvtui.core.subsets import HELD_OUT_ROWS, SHARE
from bvtui.core.verbatim import Verbatim
from bvtui.core.world import Streams, World

if TYPE_CHECKING:
    from bvtui.data.table import Table

_SWEEP_SECONDS = 3  # what a sweep of costly fits should take when `sets` is left blank


@dataclass(frozen=True, eq=False)
class Plan:
    settings: Settings
    table: "Table | None"
    family: Family
    points: int

    @cached_property
    def world(self) -> World:
        return World(self.settings)

    @property
    def features(self) -> int:
        return self.table.dataset.x.shape[2] if self.table else self.world.features

    @cached_property
    def capacities(self) -> Path:
        """The capacities on offer, from rigid to flexible."""
        own = self.settings.values if self.settings.swept == "capacity" else None
        return self.family.capacity.ordered((*(own or self.family.capacity.path), self.capacity))

    @cached_property
    def capacity(self) -> float:
        if self.settings.capacity is not None:
            return self.settings.capacity
        usual = self.family.capacity.default
        values = self.settings.values if self.settings.swept == "capacity" else None
        # An estimator is judged as it was configured, whatever it is compared with.
        if values and usual not in values and self.settings.estimator is None:
            return min(values, key=lambda value: abs(min(value, 1e18) - min(usual, 1e18)))
        return usual

    @cached_property
    def axis(self) -> Axis:
        """What the sweep runs along."""
        name = self.settings.swept
        if name == "capacity":
            return self.family.capacity
        path, declared = SWEEPS[name], Settings.declared()[name]
        if name == "points" and self.table:
            most = min(self.table.dataset.points, self.family.table_rows)
            path = tuple(max(round(most / 2 ** (k / 2)), FEWEST_ROWS) for k in range(8, -1, -1))
        assert isinstance(declared.kind, Number)
        return Axis(declared.label or name, declared.kind, path, self.value(name))

    @cached_property
    def values(self) -> Path:
        """The values swept: those given, in their order, or the usual ones and the current one."""
        return self.settings.values or self.axis.ordered((*self.axis.path, self.cursor))

    @property
    def cursor(self) -> float:
        cursor: float = self.value(self.settings.swept)
        return cursor

    @cached_property
    def sweep_key(self) -> Settings:
        """The settings less the cursor and whatever else cannot change a sweep, so that results are reused."""
        blanks: dict[str, Any] = {"evidence": None, "folds": None, "floor": None, "leak": None}
        if self.settings.swept != "hidden":  # without a size, a hidden feature cannot stay revealed
            blanks[self.settings.swept] = None
        return replace(self.settings, **blanks, values=self.axis.ordered((*self.values, self.cursor)))

    @cached_property
    def sets(self) -> int:
        if self.settings.sets or not (self.table or self.settings.estimator):
            return self.settings.sets or SETS
        points = round(SHARE * self.points) if self.table else self.points
        size = Size(points, self.features, min(self.points // 5, HELD_OUT_ROWS) + 250, self.capacities)
        affordable = _SWEEP_SECONDS / self.family.cost(size).seconds
        # A long table needs few repeats: each fit is already scored on thousands of rows.
        useful = 1_000_000 / self.points if self.table else SETS
        return 2 * max(int(min(affordable, useful, SETS)) // 2, 4 if self.table else 20)

    @cached_property
    def dataset(self) -> Dataset:
        """The one dataset: the table's rows, or the world's first training set."""
        if self.table:
            whole = self.table.dataset
            rows = np.random.default_rng([self.settings.seed, 500]).permutation(whole.points)[: self.points]
            return whole if self.points == whole.points else whole.keep(np.sort(rows))
        streams = Streams.single if self.settings.sampling == "textbook" else Streams.separate
        drawn = self.world.draw(1, streams(self.settings.seed))
        return drawn.keep(np.arange(2 * self.points) // 2) if self.settings.leak else drawn

    @property
    def model(self) -> str:
        return f"{self.family.name}, {self.family.capacity.name(self.capacity)}"

    @property
    def notes(self) -> tuple[str, ...]:
        """What was read, for a table."""
        if not self.table:
            return ()
        rows = self.table.dataset.points
        sample = f"Using a random {self.points:,} of the {rows:,} rows; set points to change that."
        bare = f"{self.family.name} gives no probabilities, so its Brier score only counts wrong labels."
        return (*self.table.notes, *[sample] * (self.points < rows), *[bare] * self.family.hard_labels)

    def value(self, name: str) -> Any:
        """A setting's value in effect."""
        match name:
            case "points" | "sets" | "capacity":
                return getattr(self, name)
            case "depth" | "degree":
                return getattr(self.family.options, name)
            case "family":
                return self.settings.family_name
            case "domain":
                return self.settings.span
        return getattr(self.settings, name)

    def positions(self, rows: Array) -> Array:
        """Where rows of the dataset stand in the data as it was given."""
        return (
            rows if self.table is None or self.dataset.rows is None else self.table.positions[self.dataset.rows[rows]]
        )

    def reproduction(self) -> dict[str, Any]:
        """Settings that give this result again, as plain JSON values."""
        found = {}
        for name, declared in Settings.declared().items():
            if not self.settings.why_unused(name) and (value := self.value(name)) is not None:
                found[name] = declared.kind.show(value) if name == "params" else plain_value(value)
        return found


def plain_value(value: Any) -> Any:
    """A setting's value in a form that JSON and TOML can hold, and that reads back the same."""
    if isinstance(value, tuple):
        return [plain_value(each) for each in value]
    if isinstance(value, Verbatim):
        return value.value if math.isfinite(value) else value.text
    return str(value) if isinstance(value, Held) else "unlimited" if value == math.inf else value


def plan(settings: Settings) -> Plan:
    return _plan(settings, None if settings.data is None else data.table_for(settings))


def start_afresh() -> None:
    """Let go of every table read so far, which frees its memory and lets a changed file be read again."""
    _plan.cache_clear()
    data.forget_tables()


@lru_cache(maxsize=32)
def _plan(settings: Settings, table: "Table | None") -> Plan:
    features = table.dataset.x.shape[2] if table else World(settings).features
    if settings.estimator is not None:
        family = data.estimator_family(settings, table)
    else:
        family = _configured(FAMILIES[settings.family_name], settings, bool(table) and features > 1)
        if family.name in TREE_FAMILIES and (table or features > 1):
            family = data.trees_for(family, features)
    points = settings.points or POINTS
    if table:
        rows = table.dataset.points
        points = settings.points or min(rows, family.table_rows)
        if not FEWEST_ROWS <= points <= rows:
            raise BadInput(f"points must be from {FEWEST_ROWS} to the table's {rows:,} rows, not '{points}'")
    if settings.estimator is None:
        family = _sized(family, table, points, features)
    return Plan(settings, table, family, points)


def _configured(family: Family, settings: Settings, wide_table: bool) -> Family:
    degree = settings.degree or (1 if wide_table else family.options.degree)
    depth = settings.depth or family.options.depth
    options = Options(depth, settings.rate, degree, settings.averaging == "fresh", settings.seed)
    # Plain ridge on several features is expected to standardise them.
    scaling = "standard" if family.name == "ridge" and wide_table and degree == 1 else family.scaling
    return replace(family, options=options, scaling=scaling)


def _sized(family: Family, table: "Table | None", points: int, features: int) -> Family:
    """The family with a capacity path that suits this much data."""
    axis = family.capacity
    if family.name == "random-features":
        axis = replace(axis, path=path_through(round(SHARE * points) if table else points))
    elif family.name == "knn" and (table or points > 100):
        ks = (200, 150, 100, 70, 50, 40, 30, 20, 15, 12, 10, 7, 5, 4, 3, 2, 1)
        axis = replace(axis, path=tuple(k for k in ks if k <= max(points // 4, 5)))
    elif family.name == "polynomial" and table:
        axis = replace(axis, path=axis.path[: 1 + min(max(table.dataset.powers), 6 if features > 1 else 12)], default=1)
    elif family.name == "tree" and table and points > 2_000:
        axis = replace(axis, path=(*axis.path, 12, 14, 16))
    elif family.name == "ridge" and table and points > 1_000:
        axis = replace(axis, path=(100_000.0, 30_000.0, 10_000.0, 3_000.0, *axis.path[:-2]))
    return replace(family, capacity=axis)
