"""A table as a source: its training sets are subsets of its rows, and its truth is unknown."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from bvtui.core.dataset import FEWEST_ROWS, Dataset
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family, Situation, Size
from bvtui.core.levers import ADD_A_COLUMN, ADD_FEATURES, MORE_DATA, Lever
from bvtui.core.measures.folds import group_numbers
from bvtui.core.measures.losses import ERROR_RATE, Loss
from bvtui.core.measures.plane import Plane
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.catalogue import SETS, Settings
from bvtui.core.sources.source import SWEEP_SECONDS, Dealt, Request, Run, Source
from bvtui.core.sources.subsets import HELD_OUT_ROWS, SHARE, Subsets, cut_for
from bvtui.core.stacks import Array, Values
from bvtui.core.text import only_if
from bvtui.data.mapping import mapped_features, plane_over
from bvtui.data.table import Table

_MOST_SPARE_COLUMNS = 3  # that are tried as remedies


@lru_cache(maxsize=2)  # every model in a diagnosis asks for the same one
def _sample(dataset: Dataset, points: int, seed: int) -> Dataset:
    return dataset.keep(np.sort(stream(seed, Purpose.SAMPLE_OF_ROWS).permutation(dataset.points)[:points]))


class TableSource(Source):
    title, unit = "Table", "rows"

    def __init__(self, settings: Settings, table: Table) -> None:
        self.settings, self.table, self.rows = settings, table, table.dataset.points
        self.loss, self.target = table.dataset.loss, table.target
        self.ties, self.giveaways = table.ties, table.giveaways
        self.classes = tuple(map(str, table.classes))
        self.available, self.is_pairwise = self.rows, bool(table.inputs and table.inputs.pairwise)
        self._mapped = mapped_features(table, settings.map)
        self.has_map = self._mapped is not None

    @property
    def sweep_loss(self) -> Loss:
        return ERROR_RATE if self.classes and self.settings.metric in ("error", "accuracy") else self.loss

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.table.column_names

    @cached_property
    def fine_plane(self) -> Plane:
        assert self._mapped
        return plane_over(self.table, self._mapped)

    def situation(self, points: int) -> Situation:
        powers = self.table.dataset.powers
        sizes = points, round(SHARE * points), len(powers)
        return Situation(
            *sizes, is_table=True, highest_power=max(powers), of_labels=self.loss.of_labels, spread=self.table.spread
        )

    def points_for(self, family: Family) -> int:
        points = self.settings.points or min(self.rows, family.table_rows)
        if not FEWEST_ROWS <= points <= self.rows:
            raise BadInput(f"points must be from {FEWEST_ROWS} to the table's {self.rows:,} rows, not '{points}'")
        return points

    def sets_for(self, family: Family, points: int, path: Values) -> int:
        situation = self.situation(points)
        size = Size(situation.sweep_points, situation.features, min(points // 5, HELD_OUT_ROWS) + 250, path)
        affordable = SWEEP_SECONDS / family.cost(size).seconds
        useful = 1_000_000 / points  # a long table needs few repeats: each fit is already scored on thousands of rows
        return 2 * max(int(min(affordable, useful, SETS)) // 2, 4)

    def usual_sizes(self, family: Family) -> Values:
        most = min(self.rows, family.table_rows)
        return tuple(max(round(most / 2 ** (halvings / 2)), FEWEST_ROWS) for halvings in range(8, -1, -1))

    def dataset(self, points: int) -> Dataset:
        """The table's rows, or a random sample of them."""
        if points == self.rows:
            return self.table.dataset
        return _sample(self.table.dataset, points, self.settings.seed)

    def runs(self, requests: Sequence[Request], portraits: bool) -> list[Run]:
        # Every size is cut from the same rows, so that the sizes can be compared.
        most, along = (
            max(each.points for each in requests),
            next(iter(self.table.drawable), None) if portraits else None,
        )
        return [
            Subsets(self.scored(source.dataset(most)), family, path, sets, source.settings.seed, along, points)
            for source, family, path, points, sets in requests
        ]

    def training_sets(self, family: Family, points: int, count: int, step: int) -> Iterator[Dealt]:
        dataset, seed = self.dataset(points), self.settings.seed
        groups, rng = group_numbers(dataset), stream(seed, Purpose.SUBSET_FITS)
        subsets = [part for pair in range(count // 2) for part in cut_for(dataset, groups, seed, pair)[:2]]
        size = min(map(len, subsets))
        for start in range(0, len(subsets), step):
            rows = np.array([each[:size] for each in subsets[start : start + step]])
            yield Dealt(dataset.x[0, rows], *dataset.prepare(*dataset.take(rows, family.scaling), family.scaling, rng))

    def describe_sweep(self, model: str, points: int, sets: int, training_size: int) -> str:
        size = "40% of the rows" if self.settings.swept == "points" else f"{training_size:,} rows"
        return f"{model}: {sets:,} fits, in pairs on disjoint subsets of {size} each"

    def levers(self, points: int) -> Iterator[Lever]:
        if self.table.unused:
            yield Lever(ADD_FEATURES, "all usable columns", {"features": None})
        for name, way in list(self.table.spare.items())[:_MOST_SPARE_COLUMNS]:
            named = self.table.features if way == "features" else self.settings.categories or ()
            yield Lever(ADD_A_COLUMN, name, {way: (*named, name)})

    def demonstrations(self, family: Family, points: int, at_hand: set[str]) -> Iterator[Lever]:
        if (half := points // 2) >= FEWEST_ROWS:
            detail = f"from {half:,} rows to all"
            yield Lever(MORE_DATA, detail, {"points": points}, start={"points": half}, along_points=True)

    def account(self, points: int) -> list[str]:
        sample = f"Using a random {points:,} of the {self.rows:,} rows; set points to change that."
        return [*self.table.notes, *only_if(points < self.rows, sample)]

    def positions(self, dataset: Dataset, rows: Array) -> Array:
        assert dataset.rows is not None
        return self.table.positions[dataset.rows[rows]]

    def names_of(self, dataset: Dataset, rows: Array) -> list[str]:
        noun, names = self.table.row_names
        return [f"{noun} {name}" for name in names[self.positions(dataset, rows)]]

    def has_same_points_as(self, other: Source) -> bool:
        return isinstance(other, TableSource) and np.array_equal(self.table.positions, other.table.positions)
