"""From columns to a dataset, with an account of everything used, encoded or left out."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from bvtui.core.dataset import FEWEST_ROWS, Dataset
from bvtui.core.errors import BadInput
from bvtui.core.measures.losses import BRIER, SQUARED_ERROR
from bvtui.core.stacks import ANY_POWER, Array
from bvtui.core.text import Routine, listed, only_if, quoted
from bvtui.data.cells.column import Column
from bvtui.data.copies import find_repeats, with_groups
from bvtui.data.encoding import Features, encode, gaps_in, values_of
from bvtui.data.giveaways import STRONG, is_a_copy, strength, summands
from bvtui.data.limits import MOST_CLASSES, MOST_COLUMNS
from bvtui.data.roles import Roles
from bvtui.data.sheet import Origin
from bvtui.data.target import Predicts, Responses, responses, target_column

if TYPE_CHECKING:
    from bvtui.data.estimators.inputs import Inputs

_FEW_VALUES = 5
_MANY_COPIES = 0.05  # of the rows


@dataclass(frozen=True, eq=False)
class Table:
    dataset: Dataset
    target: str
    classes: tuple[Any, ...]
    positions: Array  # where each of the dataset's rows stands in the data as it was given
    drawable: tuple[tuple[int, str], ...]  # the features' columns and names, the most telling first
    mappable: tuple[tuple[int, str], ...]  # those of them that are no categories
    column_names: tuple[str, ...]
    giveaways: tuple[str, ...]
    unused: bool  # `features` passes over other columns
    features: tuple[str, ...]
    spare: dict[str, str]  # columns that were left out, each with the setting that would bring it in
    row_names: tuple[str, Array]
    ties: str  # what makes rows depend on each other, if anything does
    notes: tuple[str, ...]
    inputs: "Inputs | None" = None  # what an estimator is given

    @cached_property
    def spread(self) -> float:
        return float(self.dataset.y[0].std(axis=1).max())


class Rows(NamedTuple):
    """The rows that have all that is needed, in order of time if there is one."""

    positions: Array
    times: Array | None
    target: Column
    responses: Responses
    lacking: list[str]  # the columns whose gaps cost rows


def for_families(roles: Roles, predicts: Predicts) -> Table:
    rows, features = encoded_rows(roles, predicts, MOST_CLASSES)
    if gaps := gaps_in(roles.columns, features.names, rows.positions):
        features.notes.append(Routine(f"Gaps, filled in inside each fold: {gaps}."))
    return assemble(roles, rows, features)


def encoded_rows(roles: Roles, predicts: Predicts, most_classes: int | None) -> tuple[Rows, Features]:
    if (pair := roles.columns.sheet.pair) and pair.not_columns:
        raise BadInput(f"{pair.not_columns}, which only an estimator of your own can take")
    names, reasons = roles.usable()
    # With one feature, a row that lacks it says nothing.
    rows = complete_rows(roles, predicts, most_classes, also_needed=names if len(names) == 1 else [])
    features = encode(roles.columns, names, rows.positions)
    return rows, features._replace(notes=[*features.notes, *left_out(roles, reasons)])


def left_out(roles: Roles, reasons: dict[str, str]) -> list[str]:
    unused_index = (name for name in roles.columns.sheet.from_index if name not in (*roles.asked, *roles.splitters))
    reasons = reasons | dict.fromkeys(unused_index, "the index") | dict.fromkeys(roles.excluded, "excluded")
    said = f"Left out: {listed(f'{name} ({reason})' for name, reason in reasons.items())}."
    is_routine = all(name in (*roles.identifiers, *roles.excluded, *roles.columns.sheet.from_index) for name in reasons)
    return only_if(reasons, Routine(said) if is_routine else said)


def complete_rows(roles: Roles, predicts: Predicts, most_classes: int | None, also_needed: list[str]) -> Rows:
    columns = roles.columns
    target = target_column(columns, roles.target, predicts)
    needed = {roles.target: target.values} | {name: columns[name].values for name in also_needed}
    if roles.group:
        needed[roles.group] = columns.labels(roles.group).values
    if roles.time:
        needed[roles.time] = columns.times(roles.time)
    positions, times = np.flatnonzero(np.all([values.notna() for values in needed.values()], axis=0)), None
    if target.values.isna().all():
        formulas = (
            "; a workbook's formulas must be saved with their values" if columns.sheet.origin is Origin.WORKBOOK else ""
        )
        raise BadInput(f"target {quoted(roles.target)} is empty in every row{formulas}")
    if len(positions) < FEWEST_ROWS:
        raise BadInput(f"only {len(positions)} rows have {listed(needed)}; at least {FEWEST_ROWS} are needed")
    if roles.time:
        times = np.unique(needed[roles.time].iloc[positions], return_inverse=True)[1]
        positions, times = positions[np.argsort(times, kind="stable")], np.sort(times)
    lacking = [name for name, values in needed.items() if values.isna().any()]
    return Rows(positions, times, target, responses(target, positions, roles.target, most_classes), lacking)


def assemble(roles: Roles, rows: Rows, features: Features) -> Table:
    (y, classes), x = rows.responses, features.x
    groups, ties, split_notes = _groups(roles, rows)
    powers = tuple(min(max(pd.Series(column).nunique() - 1, 1), ANY_POWER) for column in x.T)
    dataset = Dataset(
        x[None],
        y[None],
        powers,
        loss=BRIER if classes else SQUARED_ERROR,
        groups=groups,
        times=rows.times,
        rows=np.arange(len(x)),
    )

    strengths = _strengths(roles, rows, features.names)
    giveaways, warnings = _giveaways(roles, rows, features, strengths)
    drawable = [i for i, name in enumerate(features.sources) if name in strengths and not np.isnan(x[:, i]).all()]
    drawable.sort(key=lambda i: (powers[i] > 1, strengths[features.sources[i]]), reverse=True)
    notes = (
        *_account(roles, rows, features),
        *split_notes,
        *warnings,
    )
    spoken_for = {*roles.asked, *roles.identifiers, *roles.splitters}
    return Table(
        dataset=dataset,
        target=roles.target,
        classes=classes,
        positions=rows.positions,
        drawable=tuple((i, features.sources[i]) for i in drawable),
        mappable=tuple((i, name) for i in drawable if _is_numeric(roles, name := features.sources[i])),
        column_names=tuple(features.column_names or features.sources),
        giveaways=giveaways,
        unused=bool(roles.asked) and not spoken_for.issuperset(roles.others),
        features=tuple(features.names),
        spare=roles.spare(features.names),
        row_names=roles.row_names,
        ties=ties,
        notes=notes,
    )


def _is_numeric(roles: Roles, name: str) -> bool:
    column = roles.columns.readable(name)
    return bool(column and column.kind != "categories")


def _strengths(roles: Roles, rows: Rows, names: list[str]) -> dict[str, float]:
    """How much of the target each feature tells by itself, among those where that has a meaning."""
    columns, (y, classes), found = roles.columns, rows.responses, {}
    for name in names[:MOST_COLUMNS]:
        column = columns.readable(name)
        if column and column.kind != "objects" and not roles.set_aside(name):
            values = column.values.iloc[rows.positions] if len(names) > 1 else values_of(columns, name, rows.positions)
            found[name] = strength(values, y, bool(classes))
    return found


def _giveaways(
    roles: Roles, rows: Rows, features: Features, strengths: dict[str, float]
) -> tuple[tuple[str, ...], list[str]]:
    """The features that are the target in disguise, alone or as a sum; and what to say of those and of strong ones."""
    (y, classes), target = rows.responses, roles.target
    if len(features.names) < 2:
        return (), []
    if copies := tuple(name for name, told in strengths.items() if is_a_copy(told, y, bool(classes))):
        return copies, [f"{name} all but gives {target} away: would you know it when you predict?" for name in copies]
    columns = summands(features.x, y[0]) if len(y) == 1 and not classes else []
    if parts := tuple(dict.fromkeys(features.sources[i] for i in columns)):
        return parts, [f"{target} is a weighted sum of {listed(parts)}: would you know those when you predict?"]
    strong = (name for name, told in strengths.items() if told > STRONG)
    return (), [
        f"{name} alone tells most of {target}. That is fine if you will know it when you predict." for name in strong
    ]


def _account(roles: Roles, rows: Rows, features: Features) -> list[str]:
    columns, (y, classes) = roles.columns, rows.responses
    read, used = len(columns.sheet.cells), len(rows.positions)
    dropped = f" (dropped {read - used:,} that lack {listed(rows.lacking, 'or')})" if rows.lacking else ""
    kind = f"{len(classes)} labels" if classes else "a number"
    if len(y) > 1 and not classes:
        kind = f"{len(y)} numbers, with their errors averaged"
    interpreted = (name for name in features.names if name not in features.verbatim)
    in_use = {name: column for name in interpreted if (column := columns.readable(name))}
    counts = f"Read {read:,} rows and used {used:,}{dropped}."
    notes = [
        *columns.sheet.notes,
        counts if dropped else Routine(counts),
        Routine(f"Target: {roles.target} ({kind}). Features: {listed(features.names, most=20)}."),
        *features.notes,
        *columns.remarks(({roles.target: rows.target} | in_use).items()),
    ]
    if not classes and not (y % 1).any() and (values := len(np.unique(y))) <= _FEW_VALUES:
        notes.append(f"{roles.target} has only {values} values; if they are classes, set labels.")
    return notes


def _groups(roles: Roles, rows: Rows) -> tuple[Array | None, str, list[str]]:
    """A number for each row, shared by those that must stay together; what ties rows; and what to say of it."""
    columns = roles.columns

    def codes(column: Column) -> Array:
        return pd.factorize(column.values.iloc[rows.positions], use_na_sentinel=False)[0]

    compared = [
        columns.readable(name) or columns.labels(name) for name in roles.others if name not in roles.identifiers
    ]
    repeats = find_repeats([codes(column) for column in (rows.target, *compared)])
    groups, ties, notes = repeats.groups if repeats.copies else None, [], list[str]()
    if repeats.copies:
        notes.append(Routine(f"Duplicate rows: {repeats.copies:,}, kept on the same side of every split."))
    if repeats.by_chance:
        notes.append(
            Routine(f"Rows that repeat no more than chance explains: {repeats.by_chance:,}, counted as separate.")
        )
    if repeats.copies > _MANY_COPIES * len(rows.positions):
        ties.append("the duplicate rows")
    if roles.group:
        groups = with_groups(repeats.groups, codes(columns.labels(roles.group)))
        ties.append("the groups")
        notes.append(f"Splits keep rows together by {roles.group}.")
    if roles.time:
        ties.append("the order in time")
        first, last = (quoted(cell) for cell in columns.sheet.cells[roles.time].iloc[rows.positions[[0, -1]]])
        notes.append(f"Splits keep the order of {roles.time}, from {first} to {last}.")
    return groups, listed(ties), notes
