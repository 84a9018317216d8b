"""An estimator dressed as a family: one fit for each set and each value of its capacity."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from joblib import delayed

from bvtui.core.dataset import PADDING
from bvtui.core.errors import BadInput
from bvtui.core.families.family import READ_PATHS, Cost, Family, Options, Situation, Size, no_others
from bvtui.core.levers import Lever
from bvtui.core.measures.losses import likeliest
from bvtui.core.sources.source import Source
from bvtui.core.stacks import Array, Fits, Stack, Values
from bvtui.core.workers import in_processes, process_count
from bvtui.data.estimators import fitting
from bvtui.data.estimators.capacity import FIXED, Capacity
from bvtui.data.estimators.inputs import Inputs, cut
from bvtui.data.estimators.model import Model
from bvtui.data.estimators.tuning import other_settings
from bvtui.data.limits import MOST_COLUMNS
from bvtui.data.source import TableSource

TABLE_ROWS = 10_000


class _Slot(NamedTuple):
    """Where one fit's predictions belong."""

    set: int
    responses: slice
    capacities: list[int]  # the one that is fitted, and then any that are read from it


class EstimatorFits(Fits):
    """The fitted models stay with the workers, so fitting waits until the places to predict at are known.

    On a table the stack holds row numbers, by which the estimator's own inputs are cut.
    """

    def __init__(
        self,
        model: Model,
        capacity: Capacity | None,
        inputs: Inputs | None,
        stack: Stack,
        path: Values,
        options: Options,
    ) -> None:
        super().__init__()
        self.model, self.capacity, self.inputs, self.stack, self.path = model, capacity, inputs, stack, path
        self.seeds, self.reads_paths = stack.seeds(), READ_PATHS in options

    def predict(self, at: Array) -> Array:
        return self.predict_each(at)[0]

    def predict_each(self, *places: Array) -> list[Array]:
        sets, responses, points = self.stack.y.shape
        places = tuple(np.broadcast_to(at, (sets, *at.shape[1:])) for at in places)
        found = [np.zeros((sets, responses, len(self.path), at.shape[1])) for at in places]
        slots = list(self._slots())
        outcomes = in_processes(delayed(fitting.run)(self._fit(slot, places)) for slot in slots)
        for slot, outcome in zip(slots, outcomes, strict=True):
            for value in (self.path[c] for c in slot.capacities):
                if outcome.failure:
                    self.failed.setdefault(value, f"{self.model.name} failed on {points:,} rows: {outcome.failure}")
                if not outcome.converged:
                    self.unconverged[value] = self.model.how_to_converge
            for whole, part in zip(found, outcome.predictions or [None] * len(found), strict=True):
                for i, c in enumerate(slot.capacities):
                    self._store(None if part is None else part[:, i], whole[slot.set, slot.responses, c])
        return found

    def _slots(self) -> Iterator[_Slot]:
        sets, responses, _ = self.stack.y.shape
        together = self.model.classifies if self.inputs is None else self.inputs.y is not None
        for b in range(sets):
            for which in [slice(None)] if together else [slice(r, r + 1) for r in range(responses)]:
                yield from (_Slot(b, which, capacities) for capacities in self._shared_fits())

    def _shared_fits(self) -> list[list[int]]:
        """The places on the path, by the fit that serves them. The largest comes first, as it is the slowest."""
        if not (self.capacity and self.reads_paths):
            return [[c] for c in range(len(self.path))]
        left, fits = list(self.path), []
        while left:
            served = (fitted := left.pop(), *self.capacity.held_in(fitted, tuple(left)))
            left = [value for value in left if value not in served]
            fits.append([self.path.index(value) for value in served])
        return fits

    def _fit(self, slot: _Slot, places: tuple[Array, ...]) -> fitting.Fit:
        changes: dict[str, Any] = self.model.seeded(self.seeds[slot.set])
        values, sizes = [self.path[c] for c in slot.capacities], list[float]()
        if self.capacity:
            changes |= self.capacity.changes(values[0])
            sizes = [self.capacity.size(value) or 0 for value in values if len(values) > 1]
        x, y, at = self.stack.x[slot.set], self.stack.y[slot.set, slot.responses][0], [p[slot.set] for p in places]
        if (inputs := self.inputs) is None:
            classes = tuple(range(max(self.stack.y.shape[1], 2))) if self.model.classifies else ()
            y = likeliest(self.stack.y[[slot.set]])[0].astype(int) if classes else y.copy()
            return fitting.Fit(
                self.model, changes, x.copy(), y, [each.copy() for each in at], classes, sizes=tuple(sizes)
            )
        # Training rows come shuffled. Some fits depend on the order, so they get the table's own.
        order = np.argsort(x[:, 0])
        rows, drawn = x[order, 0], at[-1].dtype.kind == "f"
        x, *at = inputs.for_fit(rows, [each if each.dtype.kind == "f" else each[each != PADDING] for each in at])
        y = y[order] if inputs.y is None else cut(inputs.y, rows)
        return fitting.Fit(self.model, changes, x, y, at, inputs.classes, inputs.recodes, drawn, tuple(sizes))

    def _store(self, predicted: Array | None, into: Array) -> None:
        """`into` is (R, m), and may have padding at its end."""
        if predicted is None:
            into[:] = np.nan
        elif self.stack.labels:
            into[:, : predicted.shape[1]] = predicted[-len(into) :]
        else:  # several outputs are scaled, as the target is, so that their summed errors are the mean
            into[:, : predicted.shape[1]] = predicted / len(predicted) ** 0.5


def as_family(model: Model, source: Source) -> Family:
    settings, table = source.settings, source.table if isinstance(source, TableSource) else None
    if table is None and model.classifies and not source.classes:
        raise BadInput(f"{model.name} predicts labels, and this world has numbers; give it data, or a truth of labels")
    inputs = table.inputs if table else None
    along_capacity = settings.swept == "capacity"
    over = settings.over if along_capacity and settings.over.lower() != "capacity" else None
    rows = table.dataset.points if table else settings.points or settings.named_truth.points
    capacity = Capacity.of(model, over, rows, inputs.width if inputs else settings.world_features)
    values = settings.values if along_capacity else None
    if capacity is None and {*(values or ()), settings.capacity or 1} != {1}:
        raise BadInput(f"{model.name} is judged as given; to vary one of its parameters, name it with over")
    return Family(
        name=model.name,
        about="Your estimator.",
        capacity=capacity.axis(values) if capacity else FIXED,
        fitter=partial(EstimatorFits, model, capacity, inputs),
        coster=partial(_cost, model, inputs),
        own_levers=partial(_levers, model, capacity if table else None),
        comes_with=capacity.held_in if capacity else no_others,
        scaling="rows" if table else "none",
        bare_labels=model.gives_bare_labels,
        one_fit_for_all_responses=bool(inputs and inputs.y is not None),
        table_rows=TABLE_ROWS,
        workers=2 * process_count(),
    )


def _levers(model: Model, swept: Capacity | None, family: Family, value: float, where: Situation) -> Iterator[Lever]:
    if swept and not model.searches:
        yield from other_settings(model, swept, value)


def _cost(model: Model, inputs: Inputs | None, size: Size, options: Options) -> Cost:
    counts = (model.parameters[name] for name in model.named("n_estimators"))
    members = max((count for count in counts if isinstance(count, int)), default=1)
    features = min(inputs.width, MOST_COLUMNS) if inputs else size.features
    seconds = len(size.path) * (1e-3 + members * (3e-4 + size.points * features * 2e-7))
    # The estimate is only a guess, so it may make the sets few but must not rule out a model that the user can fit.
    return Cost(min(seconds, 10), size.points + size.places)
