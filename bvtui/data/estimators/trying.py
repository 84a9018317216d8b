"""What an estimator is given: the data as it came if it can take that, and otherwise the least change that it can.

Whether it can is found by trying, since no list of what estimators accept could be complete.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from joblib import delayed

from bvtui.core.errors import BadInput
from bvtui.core.stacks import Array
from bvtui.core.text import Routine
from bvtui.core.workers import in_processes
from bvtui.data.encoding import gaps_in
from bvtui.data.estimators import fitting
from bvtui.data.estimators.family import TABLE_ROWS
from bvtui.data.estimators.inputs import cut
from bvtui.data.estimators.model import Model
from bvtui.data.estimators.offers import Offer, Offers
from bvtui.data.roles import Roles
from bvtui.data.table import Table, assemble
from bvtui.data.target import Predicts

_TRIAL_ROWS = 200


def for_estimator(roles: Roles, model: Model, predicts: Predicts) -> Table:
    offer = _accepted(Offers(roles, model, predicts))
    notes = list(offer.features.notes)
    if offer.inputs.fills:
        gaps = gaps_in(roles.columns, offer.features.names, offer.rows.positions)
        notes.append(Routine(f"Gaps, which {model.name} cannot take, filled in inside each fold: {gaps}."))
    if offer.inputs.recodes:
        notes.append(f"{model.name} cannot take these labels, so they are encoded as 0, 1 and so on, in sorted order.")
    table = assemble(roles, offer.rows, offer.features._replace(notes=notes))
    return replace(table if offer.inputs.drawable else replace(table, drawable=(), mappable=()), inputs=offer.inputs)


def _accepted(offers: Offers) -> Offer:
    model, everything = offers.model, offers.every_column
    if offers.is_whole_pair(everything):
        offer = offers.as_given(everything)
        if _needs_no_change(offers, offer):
            return offer
        if taken := _first_taken(offers, [offer]):
            return taken
    picks = model.picks_columns or model.points_at_columns or (model.runs_own_code and _passes_over_columns(offers))
    if picks and (taken := _first_taken(offers, offers.in_place(everything))):
        return taken
    if not model.picks_columns and offers.measurements:
        offer = offers.as_given(offers.measurements, undress=True)
        if taken := _first_taken(offers, [offer], as_words=True):
            return taken
    # Encoding moves columns, which a model that picks them by position would not notice.
    if model.picks_columns or model.points_at_columns or (offers.pair and offers.pair.not_columns):
        return offers.as_given(everything)
    return _encoded(offers, or_unchanged=model.runs_own_code and not picks)


def _encoded(offers: Offers, or_unchanged: bool) -> Offer:
    """If it takes nothing at all, the fault is not in the form of the data, and the real fits will name it."""
    unchanged = offers.in_place(offers.every_column) if or_unchanged else ()
    try:
        encoded = offers.encoded()
    except BadInput:
        if taken := _first_taken(offers, unchanged):
            return taken
        raise
    return _first_taken(offers, encoded) or _first_taken(offers, unchanged) or encoded[-1]


def _needs_no_change(offers: Offers, offer: Offer) -> bool:
    """A matrix of numbers with no gaps, and labels that are already codes: nothing could be encoded or filled."""
    cells = offers.roles.columns.sheet.cells[offer.features.names]
    numeric = all(map(pd.api.types.is_numeric_dtype, cells.dtypes))
    complete = not cells.isna().any(axis=None)
    return (
        len(getattr(offer.inputs.x, "shape", ())) == 2
        and numeric
        and complete
        and not _could_recode(offers.model, offer)
    )


def _could_recode(model: Model, offer: Offer) -> bool:
    classes = offer.inputs.classes
    return classes != tuple(range(len(classes))) and not model.names_classes


def _first_taken(offers: Offers, choices: Iterable[Offer], as_words: bool = False) -> Offer | None:
    for choice in choices:
        for offer in (choice, choice.changed(recodes=True)) if _could_recode(offers.model, choice) else (choice,):
            tried = _with_codes_as_words(offers, offer) if as_words else offer
            # A small sample is quick, but may fail for being small.
            if any(not _try(offers.model, tried, rows).failure for rows in _samples(offers, offer)):
                return offer
    return None


def _with_codes_as_words(offers: Offers, offer: Offer) -> Offer:
    """A model that takes only numbers would take the categories 1, 2 and 3 for numbers. Words show it up."""
    names, columns = offer.features.names, offers.roles.columns
    coded = [name for name in names if columns.readable(name) is None or columns[name].kind == "categories"]
    if not coded:
        return offer
    frame = offers.frame(names, undress=True)
    for name in coded:
        own = frame[columns.sheet.headings[name]]
        if not pd.api.types.is_numeric_dtype(own):
            words = own.astype(object).map("category {}".format, na_action="ignore")
            frame[own.name] = words.astype("category" if own.dtype == "category" else own.dtype).array
    return offer.changed(x=frame)


def _passes_over_columns(offers: Offers) -> bool:
    """Whether code of the user's own chooses among the columns, rather than using all that it gets.

    It is tried with a column that gives the target away. A model that would use that column cannot resist it.
    """
    names = offers.every_column
    if names == offers.measurements or not (offer := _first_taken(offers, offers.in_place(names))):
        return False
    frame = offers.frame(names, undress=not offer.features.verbatim)
    numeric = [i for i, dtype in enumerate(frame.dtypes) if pd.api.types.is_numeric_dtype(dtype)]
    if not (spare := [i for i in numeric if names[i] not in offers.measurements]):
        return True  # it took text or dates, which only a model that picks or encodes can do
    rows = next(_samples(offers, offer))

    by_target = offer.rows.responses.y[0].argsort().argsort()
    by_chance = np.random.default_rng(0).permutation(len(frame))

    def predictions(telling: list[int], blind: list[int]) -> Array | None:
        changed = frame.copy()
        for i in (*telling, *blind):
            changed.isetitem(i, frame.iloc[:, i].sort_values().iloc[by_target if i in telling else by_chance].array)
        x = changed.to_numpy(dtype=float) if isinstance(offer.inputs.x, np.ndarray) else changed
        return next(iter(_try(offers.model, offer.changed(x=x), rows).predictions), None)

    def ignores(columns: list[int]) -> bool:
        tempted, usual = predictions(columns, spare), predictions([], [*columns, *spare])
        if tempted is None or usual is None:
            return False
        return bool(np.allclose(tempted, usual) and np.ptp(usual, axis=-1).any())

    return ignores(spare) or ignores(numeric[-1:])


def _samples(offers: Offers, offer: Offer) -> Iterator[Array]:
    """A few rows and then many, each time with a gap from every column that has one, and a row of every class."""
    points, y = len(offer.rows.positions), offer.rows.responses.y
    read = filter(None, map(offers.roles.columns.readable, offer.features.names))
    needed = [int(column.values.isna().to_numpy()[offer.rows.positions].argmax()) for column in read]
    needed += [*y.argmax(1).tolist(), *y.argmin(1).tolist()]
    shuffled = np.random.default_rng(0).permutation(points)
    for size in dict.fromkeys((min(_TRIAL_ROWS, points), min(TABLE_ROWS, points))):
        yield np.union1d(shuffled[:size], needed)


def _try(model: Model, offer: Offer, rows: Array) -> fitting.Outcome:
    inputs = offer.inputs
    x, at = inputs.for_fit(rows, [rows])
    y = offer.rows.responses.y[0, rows] if inputs.y is None else cut(inputs.y, rows)
    fit = fitting.Fit(model, model.seeded(0), x, y, [at], inputs.classes, inputs.recodes)
    outcome: fitting.Outcome = in_processes([delayed(fitting.run)(fit)])[0]
    return outcome
